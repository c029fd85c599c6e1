"""The Neighbours tab: type the pin, and read who votes."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from knn_explorer.data.drawing import MAX_ROW
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.results import Results
from knn_explorer.state.changes import pin_in_view
from knn_explorer.state.settings import shows
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.numerals import read_numbers
from knn_explorer.ui.controls import bound, panel_switches
from knn_explorer.ui.markup import Html, class_tag, paragraph, show, table, verbatim
from knn_explorer.wording import InputError, Words

MOST_FIELDS = 16


def show_neighbours(results: Results, words: Words) -> None:
    _pin_controls(results, words)
    panel_switches("neighbours")
    if not shows(results.settings, "neighbours"):
        return
    vote = results.pinned.explain(results.k)
    notes = [paragraph(note, "note") for note in _notes(results, vote, words)]
    show(
        _neighbour_table(
            results,
            vote,
            words("neighbours.caption" if results.k > 1 else "neighbours.caption_one", k=results.k),
            words,
        ),
        *notes,
    )


def _neighbour_table(results: Results, vote: Any, caption: str, words: Words) -> Html:
    experiment = results.experiment
    found = zip(
        experiment.train[vote.neighbours].tolist(),
        vote.distances.tolist(),
        vote.weights.tolist(),
        strict=True,
    )
    rows = [
        [str(rank), *row_cells(experiment, index, words), f"{distance:.4g}", f"{weight:.3g}"]
        for rank, (index, distance, weight) in enumerate(found, 1)
    ]
    foot = []
    if vote.first_left_out is not None:
        left_out = row_cells(experiment, experiment.train[vote.first_left_out], words)
        foot = [words("neighbours.left_out"), *left_out, f"{vote.first_left_out_distance:.4g}", "–"]
    header = [
        words(f"neighbours.{name}")
        for name in ("rank", "row", "value" if experiment.is_regression else "class", "distance", "weight")
    ]
    # Equal votes would make a column of ones.
    width = len(header) if results.settings.model.weighting else -1
    return table(caption, header[:width], [row[:width] for row in rows], foot[:width])


def row_cells(experiment: Experiment, index: int, words: Words) -> list[str]:
    label = experiment.labels[index]
    return [
        str(experiment.data.row_numbers[index]),
        f"{label:.6g}"
        if experiment.is_regression
        else class_tag(label, words.name(experiment.data.class_names[label])),
    ]


def _notes(results: Results, vote: Any, words: Words) -> list[str]:
    settings, names = results.settings, results.experiment.data.class_names
    tied = [] if results.base.is_regression else [names[label] for label in vote.tied_classes]
    applies = {
        "tied": tied and shows(settings, "verdict"),
        "equally_near": vote.equally_near_left_out,
        "earlier_counts": results.pinned.earlier_row_counts(results.k),
        "scaled": settings.model.scaling != "none",
        "relative": settings.model.weighting,
        "balanced": settings.model.balance and not results.base.is_regression,
    }
    return [words(f"neighbours.{note}", names=tied) for note, does in applies.items() if does]


def _pin_controls(results: Results, words: Words) -> None:
    row = results.pin if isinstance(results.pin, int) else None
    position = results.pinned.position.tolist()

    def pin_row(workspace: Workspace, number: int | None) -> Workspace:
        rows = results.experiment.data.row_numbers
        if number is not None and number not in rows:
            raise InputError("pin.no_such_row", row=number)
        on_map = (
            position if number is None else results.projection.positions[results.experiment.index_of(number)]
        )
        return pin_in_view(workspace, number, on_map)

    values, names = results.pinned.features.tolist(), results.experiment.data.feature_names

    def pin_values(workspace: Workspace, given: list[float]) -> Workspace:
        on_map = results.projection.place_of(np.array(given)).tolist()
        pin = tuple(on_map if len(given) == 2 else given)
        moved = pin_in_view(workspace, pin, on_map)
        if moved.settings.view.pin != pin:
            raise InputError("pin.too_far")
        return moved

    def pin_value(feature: int, workspace: Workspace, value: float) -> Workspace:
        return pin_values(workspace, [*values[:feature], value, *values[feature + 1 :]])

    def pin_text(workspace: Workspace, text: str) -> Workspace:
        return pin_values(workspace, read_numbers(text, len(values)))

    with st.container(horizontal=True, vertical_alignment="bottom", key="pin-fields"):
        binding = bound("pin-row", row, pin_row)
        st.number_input(
            words("pin.row"), 1, MAX_ROW, row, width=150, placeholder=words("pin.row_example"), **binding
        )
        if len(values) > MOST_FIELDS:
            text = ", ".join(f"{value:.10g}" for value in values)
            st.text_input(words("pin.values", count=len(values)), text, **bound("pin-values", text, pin_text))
            return
        spans = np.ptp(results.experiment.data.features[results.experiment.shown], axis=0)
        for feature, (name, value) in enumerate(zip(names, values, strict=True)):
            st.number_input(
                verbatim(words.short_name(name, 24)),
                value=value,
                step=10.0 ** np.floor(np.log10((spans[feature] or 20) / 20)).item(),
                format="%.12g",
                width=170,
                **bound(f"pin-feature{feature}", value, partial(pin_value, feature)),
            )
