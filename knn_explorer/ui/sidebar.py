"""The sidebar: lesson and data in view, everything else folded."""

from typing import Any

import streamlit as st

from knn_explorer.data.catalogue import CANVAS, SERVED, SOURCES, UPLOAD
from knn_explorer.experiment.fitted import trees_can_search
from knn_explorer.export.tables import points_csv
from knn_explorer.lessons import LESSONS
from knn_explorer.settings import KINDS, MAX_SEED, MAX_SIZE
from knn_explorer.ui.controls import act, bound, choose, download, setting, uploader
from knn_explorer.ui.markup import say
from knn_explorer.ui.session import current_visit
from knn_explorer.ui.tabs.preview import show_refusal
from knn_explorer.visit import Visit
from knn_explorer.wording import LANGUAGES, Words


def show_sidebar(visit: Visit, words: Words) -> None:
    st.html(f'<h1 class="knn-title">{words("title")}</h1>')
    if visit.shows("lessons"):
        _lesson_picker(visit, words)
    if visit.shows("data"):
        _data(visit, words)
    with st.container(key="folded", gap=None):
        _folded_sections(visit, words)
    choose(
        "lang",
        words("control.lang.label"),
        words.language,
        LANGUAGES,
        lambda language: visit.change(lang=language),
        label_visibility="collapsed",
        filter_mode=None,
        icon=":material/language:",
    )


def _folded_sections(visit: Visit, words: Words) -> None:
    source = SOURCES.get(visit.settings.data)
    sections = [
        ("shape", _shape, visit.shows("data") and source and source.knobs),
        ("upload", _upload, visit.shows("data")),
        ("distance", _distance, visit.shows("distance")),
        ("votes", _votes, visit.shows("votes")),
        ("split", _split, visit.shows("split")),
        ("display", _display, visit.shows("display")),
        ("share", _share, True),
    ]
    for name, fill, is_shown in sections:
        # Each section keeps its place, so that it stays open when one above it comes or goes.
        with st.container():
            if is_shown:
                title = words(f"section.{name}", seed=visit.settings.seed)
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
        visit.settings.lesson,
        titles,
        visit.open_lesson,
        filter_mode=None,
    )


def _data(visit: Visit, words: Words) -> None:
    settings, base = visit.settings, visit.results.base
    names = {
        data: f"{visit.files[data].name} {data.removeprefix(UPLOAD).removeprefix(SERVED)}".strip()
        if data in visit.files
        else words(f"control.data.{data}")
        for data in visit.datasets
    }
    choose("data", words("control.data.label"), settings.data, names, visit.choose_data, filter_mode=None)
    with st.container(key="axes"):
        if base.features.shape[1] > 2:
            _axes(visit, words)
        if settings.points:
            download(
                words("drawing.download"),
                "knn-points.csv",
                lambda: points_csv(visit.results.experiment, visit.settings, words),
            )


def _axes(visit: Visit, words: Words) -> None:
    settings = visit.settings
    locked: dict[str, Any] = {"disabled": True, "help": words("drawing.locks")} if settings.points else {}
    uses_all = settings.features == "all"
    options: dict[str, Any] = {"help": words("control.features.help")} | locked
    st.toggle(
        words("control.features.label"),
        uses_all,
        **bound("features", uses_all, lambda on: visit.change(features="all" if on else "two")),
        **options,
    )
    if uses_all:
        setting("view")
    if not uses_all or settings.view == "slice":
        features = dict(enumerate(map(words.name, visit.results.base.feature_names)))
        choose(
            "x", words("control.x.label"), settings.x, features, lambda x: _set_axis("x", "y", x), **locked
        )
        choose(
            "y", words("control.y.label"), settings.y, features, lambda y: _set_axis("y", "x", y), **locked
        )


def _set_axis(axis: str, other: str, feature: int) -> None:
    """Picking the other axis's feature swaps the two."""
    visit = current_visit()
    now = visit.settings.values(axis, other)
    visit.change(**{axis: feature, other: now[axis] if now[other] == feature else now[other]})


def _shape(visit: Visit, words: Words) -> None:
    if visit.settings.points:
        say(words("drawing.locks"), "note")
    for knob in SOURCES[visit.settings.data].knobs:
        setting(knob, disabled=bool(visit.settings.points))


def _upload(visit: Visit, words: Words) -> None:
    def receive(name: str, content: bytes) -> None:
        visit.upload(name, content)
        visit.change(tab="data")

    uploader("upload", words("preview.upload"), receive)
    if visit.draft:
        show_refusal(visit, words, "sidebar")
    say(words("preview.see" if visit.table or visit.draft else "preview.privacy"), "note")


def _distance(visit: Visit, words: Words) -> None:
    settings = visit.settings
    setting("metric")
    if settings.metric == "minkowski":
        setting("p")
    setting("scaling")
    can_add_noise = (
        not settings.points and settings.data != CANVAS and len(visit.results.base.labels) <= MAX_SIZE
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
        on_click=lambda: act(visit.change, seed=(visit.settings.seed + 1) % (MAX_SEED + 1)),
        icon=":material/shuffle:",
        width="stretch",
    )
    setting("stratify")


def _display(visit: Visit, words: Words) -> None:
    settings, results = visit.settings, visit.results
    setting("regions")
    layers = [layer for layer in KINDS["layer"].options if layer != "truth" or results.base.truth]  # type: ignore[union-attr]
    setting("layer", layers, disabled=not settings.regions)
    setting("score")
    classes = dict(enumerate(map(words.name, results.experiment.data.class_names)))
    if settings.score == "recall" and classes:
        choose(
            "recall",
            words("control.recall.label"),
            settings.recall,
            classes,
            lambda c: visit.change(recall=c),
        )


def _share(visit: Visit, words: Words) -> None:
    say(words("link.how"), "note")
    if omitted := visit.link_omits:
        say(words(omitted), "note")
    setting("hide")
    setting("present")
