"""The Neighbours tab: move the pin by number, and read who votes."""

from functools import partial

import numpy as np
import streamlit as st

from knn_core import Explanation
from knn_explorer.data.drawing import MAX_ROW
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.style import row_picture
from knn_explorer.state.changes import change, pin_in_view
from knn_explorer.state.workspace import Workspace
from knn_explorer.ui.controls import bound
from knn_explorer.ui.markup import Html, class_tag, paragraph, show, table
from knn_explorer.wording import InputError, Words


def show_neighbours(results: Results, words: Words) -> None:
    _pin_controls(results, words)
    vote = results.pinned.explain(results.k)
    notes = [paragraph(note, "note") for note in _notes(results, vote, words)]
    show(
        *_pictures(results, vote, words),
        neighbour_table(results, vote, words("neighbours.caption", k=results.k), words),
        *notes,
    )


def neighbour_table(results: Results, vote: Explanation, caption: str, words: Words) -> Html:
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
    header = [words(f"neighbours.{name}") for name in ("rank", "row", "class", "distance", "weight")]
    return table(caption, header, rows, foot)


def row_cells(experiment: Experiment, index: int, words: Words) -> list[str]:
    label = experiment.labels[index]
    return [
        str(experiment.data.row_numbers[index]),
        class_tag(label, words.name(experiment.data.class_names[label])),
    ]


def _notes(results: Results, vote: Explanation, words: Words) -> list[str]:
    settings, names = results.settings, results.experiment.data.class_names
    applies = {
        "tied": len(vote.tied_classes),
        "equally_near": vote.equally_near_left_out,
        "scaled": settings.model.scaling != "none",
        "relative": settings.model.weighting,
        "balanced": settings.model.balance,
    }
    tied = [names[label] for label in vote.tied_classes]
    return [words(f"neighbours.{note}", names=tied) for note, does in applies.items() if does]


def _pictures(results: Results, vote: Explanation, words: Words) -> list[Html]:
    """The pinned picture and its neighbours, where rows are pictures."""
    experiment = results.experiment
    if not experiment.has_pictures:
        return []

    def picture(index: int, caption: str) -> str:
        row, tag = row_cells(experiment, index, words)
        image = f'<img src="{row_picture(results.base, index)}" alt="{words("neighbours.picture", row=row)}">'
        return f"<figure>{image}<figcaption>{caption or tag}</figcaption></figure>"

    pinned = results.pinned.index
    figures = [] if pinned is None else [picture(pinned, words("neighbours.pinned"))]
    figures += [picture(index, "") for index in experiment.train[vote.neighbours]]
    return [Html(f'<div class="knn-pictures">{"".join(figures)}</div>')]


def _pin_controls(results: Results, words: Words) -> None:
    row = results.pin if isinstance(results.pin, int) else None
    position = results.pinned.position.tolist()

    def pin_row(workspace: Workspace, number: int | None) -> Workspace:
        rows = results.experiment.data.row_numbers
        if number is not None and number not in rows:
            raise InputError("pin.no_such_row", row=number)
        place = (
            position if number is None else results.projection.positions[results.experiment.index_of(number)]
        )
        return pin_in_view(workspace, number, place)

    def pin_place(axis: int, workspace: Workspace, value: float) -> Workspace:
        place = (value, position[1]) if axis == 0 else (position[0], value)
        through = row if row and results.kind == "slice" else results.settings.view.through
        return pin_in_view(change(workspace, through=through), place, place)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input(
            words("pin.row"),
            1,
            MAX_ROW,
            row,
            width=150,
            placeholder=words("pin.row_example"),
            **bound("pin-row", row, pin_row),
        )
        for axis, name in enumerate("x" if results.projection.is_strip else "xy"):
            span = results.bounds[2 * axis + 1] - results.bounds[2 * axis]
            st.number_input(
                words(f"pin.{name}"),
                value=position[axis],
                step=10.0 ** np.floor(np.log10(span / 20)).item(),
                format=f"%.{results.projection.digits(axis) + 2}g",
                width=150,
                **bound(f"pin-{name}", position[axis], partial(pin_place, axis)),
            )
