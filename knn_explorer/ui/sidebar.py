"""The sidebar: the settings that the stage leaves out."""

from functools import partial
from typing import Any

import streamlit as st

from knn_explorer.data.catalogue import CANVAS, SOURCES
from knn_explorer.experiment.fitted import trees_can_search
from knn_explorer.stage.visit import Visit
from knn_explorer.state.changes import change
from knn_explorer.state.link import link_omits
from knn_explorer.state.settings import CONTROLS, HIDEABLE, MAX_SEED, MAX_SIZE, shows
from knn_explorer.state.workspace import Workspace
from knn_explorer.ui.controls import (
    act,
    bound,
    changing,
    choose,
    panel_switches,
    setting,
)
from knn_explorer.ui.markup import say
from knn_explorer.wording import Words


def show_sidebar(visit: Visit, words: Words) -> None:
    settings = visit.settings
    source, has_data = SOURCES.get(settings.data.name), shows(settings, "data")
    st.html(f'<h2 class="knn-sidebar-title">{words("section.sidebar")}</h2>')
    with st.container(key="axes"):
        if has_data and visit.workspace.base.features.shape[1] > 2 - visit.workspace.base.is_regression:
            _axes(visit, words)
        if settings.view.score == "recall" and shows(settings, "display"):
            _recall(visit, words)
    sections = [
        ("shape", _shape, has_data and source and source.knobs),
        ("distance", _distance, shows(settings, "distance")),
        ("votes", _votes, shows(settings, "votes") and not visit.workspace.base.is_regression),
        ("split", _split, shows(settings, "split")),
        ("share", _share, True),
    ]
    with st.container(key="folded", gap=None):
        for name, fill, is_shown in sections:
            # Each section keeps its position, so that it stays open when one above it comes or goes.
            with st.container():
                if is_shown:
                    folder = st.expander(words(f"section.{name}"), key=f"section-{name}")
                    with folder.container(key=f"fields-of-{name}"):
                        fill(visit, words)
                        panel_switches(name)


def _axes(visit: Visit, words: Words) -> None:
    settings = visit.settings
    locked: dict[str, Any] = (
        {"disabled": True, "help": words("drawing.locks")} if settings.data.points else {}
    )
    uses_all = settings.data.features == "all"
    options: dict[str, Any] = {"help": words("control.features.help")} | locked
    st.toggle(
        words("control.features.label"),
        uses_all,
        **bound(
            "features", uses_all, lambda workspace, on: change(workspace, features="all" if on else "two")
        ),
        **options,
    )
    if uses_all:
        setting("view")
    if not uses_all or settings.view.projection == "slice":
        features = dict(enumerate(map(words.name, visit.workspace.base.feature_names)))
        choose(
            "x", words("control.x.label"), settings.data.x, features, partial(_set_axis, "x", "y"), **locked
        )
        if visit.workspace.base.is_regression:
            features = features | {settings.data.x: words.name(visit.workspace.base.label_name)}
        choose(
            "y", words("control.y.label"), settings.data.y, features, partial(_set_axis, "y", "x"), **locked
        )


def _set_axis(axis: str, other: str, workspace: Workspace, feature: int) -> Workspace:
    """Sets an axis. The other axis's feature swaps the two, or for regression plots the value against it."""
    now = workspace.settings
    if workspace.base.is_regression:
        return change(
            workspace, **{axis: feature} | ({"y": feature} if axis == "x" and now["x"] == now["y"] else {})
        )
    return change(workspace, **{axis: feature, other: now[axis] if now[other] == feature else now[other]})


def _shape(visit: Visit, words: Words) -> None:
    if visit.settings.data.points:
        say(words("drawing.locks"), "note")
    for knob in SOURCES[visit.settings.data.name].knobs:
        setting(knob, disabled=bool(visit.settings.data.points))


def _distance(visit: Visit, words: Words) -> None:
    settings = visit.settings
    setting("metric")
    if settings.model.distance.takes_p:
        setting("p")
    setting("scaling")
    can_add_noise = (
        not settings.data.points
        and settings.data.name != CANVAS
        and len(visit.workspace.base.labels) <= MAX_SIZE
    )
    setting("junk", disabled=not can_add_noise)
    setting("algorithm", disabled=not trees_can_search(settings))


def _votes(visit: Visit, words: Words) -> None:
    setting("balance")
    setting("ties")


def _split(visit: Visit, words: Words) -> None:
    setting("seed")
    st.button(
        words("split.reshuffle"),
        on_click=lambda: act(change, seed=(visit.settings.split.seed + 1) % (MAX_SEED + 1)),
        icon=":material/shuffle:",
        width="stretch",
    )
    if visit.workspace.base.is_regression:
        return
    setting("stratify")


def _recall(visit: Visit, words: Words) -> None:
    names = visit.settings.data.points.class_names(visit.workspace.base)
    if classes := dict(enumerate(map(words.name, names))):
        choose(
            "recall", words("control.recall.label"), visit.settings.view.recall, classes, changing("recall")
        )


def _share(visit: Visit, words: Words) -> None:
    hidden = [name for name in visit.settings.page.hide if name in CONTROLS]

    def hide(workspace: Workspace, chosen: list[str]) -> Workspace:
        layers = set(workspace.settings.page.hide) - set(CONTROLS)
        return change(workspace, hide=tuple(name for name in HIDEABLE if name in layers or name in chosen))

    st.multiselect(
        words("control.hide.label"),
        CONTROLS,
        hidden,
        lambda name: words(f"control.hide.{name}"),
        placeholder="",
        help=words("control.hide.help"),
        **bound("hide", hidden, hide),
    )
    if omitted := link_omits(visit.settings):
        say(words(omitted), "note")
