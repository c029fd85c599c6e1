"""The sidebar: lesson and data in view, everything else folded."""

from functools import partial
from typing import Any

import streamlit as st

from knn_explorer.course.lessons import LESSONS
from knn_explorer.data.catalogue import CANVAS, SERVED, SOURCES, UPLOAD
from knn_explorer.experiment.fitted import trees_can_search
from knn_explorer.output.downloads import points_csv
from knn_explorer.stage.visit import Visit, shows
from knn_explorer.state.changes import change
from knn_explorer.state.link import link_omits
from knn_explorer.state.navigation import go_to_lesson
from knn_explorer.state.settings import KINDS, MAX_SEED, MAX_SIZE
from knn_explorer.state.table_changes import choose_data, use_table
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.file import TableFile
from knn_explorer.ui.controls import act, bound, changing, choose, download, setting, slow, uploader
from knn_explorer.ui.markup import say
from knn_explorer.ui.tabs.preview import show_refusal
from knn_explorer.wording import LANGUAGES, Words


def show_sidebar(visit: Visit, words: Words) -> None:
    st.html(f'<h1 class="knn-title">{words("title")}</h1>')
    if shows(visit.settings, "lessons"):
        _lesson_picker(visit, words)
    if shows(visit.settings, "data"):
        _data(visit, words)
    with st.container(key="folded", gap=None):
        _folded_sections(visit, words)
    choose(
        "lang",
        words("control.lang.label"),
        words.language,
        LANGUAGES,
        changing("lang"),
        label_visibility="collapsed",
        filter_mode=None,
        icon=":material/language:",
    )


def _folded_sections(visit: Visit, words: Words) -> None:
    source = SOURCES.get(visit.settings.data.name)
    sections = [
        ("shape", _shape, shows(visit.settings, "data") and source and source.knobs),
        ("upload", _upload, shows(visit.settings, "data")),
        ("distance", _distance, shows(visit.settings, "distance")),
        ("votes", _votes, shows(visit.settings, "votes")),
        ("split", _split, shows(visit.settings, "split")),
        ("display", _display, shows(visit.settings, "display")),
        ("share", _share, True),
    ]
    for name, fill, is_shown in sections:
        # Each section keeps its place, so that it stays open when one above it comes or goes.
        with st.container():
            if is_shown:
                title = words(f"section.{name}", seed=visit.settings.split.seed)
                with st.expander(title, key=f"section-{name}"):
                    fill(visit, words)


def _lesson_picker(visit: Visit, words: Words) -> None:
    titles = {0: words("control.lesson.free")} | {
        number: words("control.lesson.numbered", number=number, title=words(f"lesson.{number}.title"))
        for number in LESSONS
    }
    choose(
        "lesson",
        words("control.lesson.label"),
        visit.settings.lesson.number,
        titles,
        go_to_lesson,
        filter_mode=None,
    )


def _data(visit: Visit, words: Words) -> None:
    settings, base = visit.settings, visit.workspace.base
    names = {
        data: f"{visit.workspace.files[data].name} {data.removeprefix(UPLOAD).removeprefix(SERVED)}".strip()
        if data in visit.workspace.files
        else words(f"control.data.{data}")
        for data in visit.workspace.datasets
    }
    choose(
        "data", words("control.data.label"), settings.data.name, names, slow(choose_data), filter_mode=None
    )
    with st.container(key="axes"):
        if base.features.shape[1] > 2:
            _axes(visit, words)
        if settings.data.points:
            download(
                words("drawing.download"),
                "knn-points.csv",
                lambda: points_csv(visit.results.experiment, visit.settings, words),
            )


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
    if not uses_all or settings.view.cut == "slice":
        features = dict(enumerate(map(words.name, visit.workspace.base.feature_names)))
        choose(
            "x", words("control.x.label"), settings.data.x, features, partial(_set_axis, "x", "y"), **locked
        )
        choose(
            "y", words("control.y.label"), settings.data.y, features, partial(_set_axis, "y", "x"), **locked
        )


def _set_axis(axis: str, other: str, workspace: Workspace, feature: int) -> Workspace:
    """Picking the other axis's feature swaps the two."""
    now = workspace.settings
    return change(workspace, **{axis: feature, other: now[axis] if now[other] == feature else now[other]})


def _shape(visit: Visit, words: Words) -> None:
    if visit.settings.data.points:
        say(words("drawing.locks"), "note")
    for knob in SOURCES[visit.settings.data.name].knobs:
        setting(knob, disabled=bool(visit.settings.data.points))


def _upload(visit: Visit, words: Words) -> None:
    def receive(workspace: Workspace, file: TableFile) -> Workspace:
        return use_table(change(workspace, tab="data"), file)

    uploader("upload", words("preview.upload"), slow(receive))
    if visit.workspace.draft:
        show_refusal(visit.workspace, words, "sidebar")
    say(words("preview.see" if visit.workspace.table or visit.workspace.draft else "preview.privacy"), "note")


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
    setting("stratify")


def _display(visit: Visit, words: Words) -> None:
    settings, base = visit.settings, visit.workspace.base
    class_names = settings.data.points.class_names(base)
    setting("regions")
    layers = [layer for layer in KINDS["layer"].options if layer != "truth" or base.truth]  # type: ignore[union-attr]
    setting("layer", layers, disabled=not settings.view.regions)
    setting("score")
    classes = dict(enumerate(map(words.name, class_names)))
    if settings.view.score == "recall" and classes:
        choose(
            "recall",
            words("control.recall.label"),
            settings.view.recall,
            classes,
            changing("recall"),
        )


def _share(visit: Visit, words: Words) -> None:
    say(words("link.how"), "note")
    if omitted := link_omits(visit.settings):
        say(words(omitted), "note")
    setting("hide")
    setting("present")
