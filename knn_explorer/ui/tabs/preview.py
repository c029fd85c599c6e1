"""What the reader understood of a file, with a control for each of its guesses."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from knn_explorer.state.settings import shows
from knn_explorer.state.table_changes import choose_label, dismiss_draft, reread
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables import DECIMALS, ENCODINGS, SEPARATORS, Cells, ReadOptions, Table
from knn_explorer.tables.file import TableFile
from knn_explorer.ui.controls import Change, act, bound, choose
from knn_explorer.ui.markup import paragraph, say, show, table, verbatim
from knn_explorer.ui.sections import sheets_of
from knn_explorer.wording import Words

MOST_COLUMNS_LISTED = 32


def show_previews(workspace: Workspace, words: Words) -> None:
    """Draws the preview of a refused file, then that of the table in use. One file gets one preview."""
    draft, in_use = workspace.draft, workspace.files.get(workspace.settings.data.name)
    if draft and draft.file is not in_use:
        with st.container(border=True):
            show_refusal(workspace, words)
            Preview(workspace, words, "draft", draft.file, draft.options, draft.cells, None).show()
    if not (in_use and workspace.table):
        return
    is_refused = draft and draft.file is in_use
    # The controls keep their place whether or not the reading is refused, so that an open list stays open.
    with st.container():
        if is_refused:
            show_refusal(workspace, words)
        else:
            _summary(workspace, in_use, workspace.table, words)
    if draft and is_refused:
        Preview(workspace, words, "table", in_use, draft.options, draft.cells, None).show()
    else:
        Preview(
            workspace,
            words,
            "table",
            in_use,
            workspace.settings.data.table,
            workspace.table.cells,
            workspace.table,
        ).show()


def show_refusal(workspace: Workspace, words: Words) -> None:
    assert workspace.draft is not None
    is_in_use = workspace.draft.file is workspace.files.get(workspace.settings.data.name)
    sentence = "preview.reading_refused" if is_in_use else "preview.refused"
    with st.container(gap="xsmall"):
        say(words(sentence, name=workspace.draft.file.name, problem=workspace.draft.problem), "problem")
        st.button(
            words("stage.dismiss"),
            "dismiss",
            on_click=act,
            args=(dismiss_draft,),
            size="small",
        )


def show_label_question(workspace: Workspace, words: Words) -> None:
    """Says above the map what a table predicts, and offers the other columns. It asks if it is in doubt."""
    in_use, file, settings = workspace.table, workspace.file, workspace.settings
    if not (in_use and file):
        return
    can_change = shows(settings, "data") and not settings.data.points
    likely = in_use.likely_labels if can_change else ()
    if settings.page.present and not likely:
        return
    key = "label-question" if likely else "label-line"
    with st.container(
        key=key, border=bool(likely), horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        if likely:
            say(words("preview.which_label", prediction=in_use.prediction), "question")
        else:
            say(words(in_use.prediction), "note")
        if can_change:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
                _label_offers(file, in_use, words)


def _label_offers(file: TableFile, in_use: Table, words: Words) -> None:
    """Draws a button for each likely column, a list of all the others, and the switch of task."""
    pick = _label_chooser(file)
    for index, name in enumerate(in_use.likely_labels):
        label, look = verbatim(words.short_name(name, 28)), "secondary" if index else "primary"
        st.button(label, f"label-{index}", on_click=act, args=(pick, name), type=look)  # type: ignore[arg-type]
    other_task = "classification" if in_use.dataset.is_regression else "regression"
    if other_task in in_use.tasks and not in_use.likely_labels:
        switch = partial(act, reread, file, label=in_use.label, task=other_task)
        st.button(words(f"preview.as_{other_task}"), "label-task", on_click=switch)
    if others := {name: name for name in in_use.label_choices if name != in_use.label}:
        title = words("preview.other_label")
        choose(
            "other-label", title, None, {None: title, **others}, pick, width=170, label_visibility="collapsed"
        )


def _label_chooser(file: TableFile) -> Change:
    return lambda workspace, label: choose_label(workspace, file, label)


def _summary(workspace: Workspace, file: TableFile, in_use: Table, words: Words) -> None:
    rows = in_use.dataset
    counts = {"used": len(rows.labels), "features": len(rows.feature_names), "classes": len(rows.class_names)}
    notes = [*map(words, rows.notes)]
    if in_use.likely_labels:
        notes.insert(0, words("preview.which_label", prediction=in_use.prediction))
    if workspace.settings.data.features == "two" and len(rows.feature_names) > 2:
        notes.append(words("preview.two_of_them"))
    if workspace.settings.data.points:
        notes.append(words("drawing.locks"))
    summary = words(
        "preview.summary_values" if rows.is_regression else "preview.summary",
        label=in_use.label,
        name=file.name,
        rows=in_use.cells.rows,
        **counts,
    )
    show(paragraph(summary, "question"), *map(paragraph, notes))
    if len(in_use.tasks) > 1:
        tasks = {task: words(f"control.task.{task}") for task in in_use.tasks}
        choose(
            "task",
            words("control.task.label"),
            "regression" if rows.is_regression else "classification",
            tasks,
            lambda workspace, task: reread(workspace, file, task=task),
            width=260,
            filter_mode=None,
        )


@dataclass
class Preview:
    workspace: Workspace
    words: Words
    name: str  # of its widgets
    file: TableFile
    options: ReadOptions
    cells: Cells | None  # None if not even cells could be read
    table: Table | None  # None if it was refused

    @property
    def locked(self) -> bool:
        return bool(self.table and self.workspace.settings.data.points)

    def show(self) -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if self.cells:
                self._label_control(self.cells)
            self._reading_controls()
        if self.cells:
            self._feature_control(self.cells)
            self._first_and_last_rows(self.cells)

    def _first_and_last_rows(self, cells: Cells) -> None:
        names = [self.words.short_name(name, 40) for name in cells.names[:MOST_COLUMNS_LISTED]]
        rows = []
        for number, row in cells.ends.items():
            if number > 1 and number - 1 not in cells.ends:
                rows.append(["⋮"] + [""] * len(names))
            rows.append([str(number), *row[: len(names)]])
        show(table(self.words("preview.head"), [self.words("neighbours.row"), *names], rows))

    def _reread(self, option: str, workspace: Workspace, value: object) -> Workspace:
        return reread(workspace, self.file, **{option: value})

    def _reading_controls(self) -> None:
        words, cells = self.words, self.cells
        sheets = cells.sheets if cells else sheets_of(self.file)
        choices: dict[str, dict[Any, str]] = {
            "encoding": {name: name for name in ENCODINGS},
            "separator": {name: words(f"preview.option.{name}") for name in SEPARATORS},
            "decimal": {name: words(f"preview.option.{name}") for name in DECIMALS},
        }
        if sheets:
            choices = {"sheet": {name: name for name in sheets}, "decimal": choices["decimal"]}
        for option, names in choices.items():
            used = getattr(cells or self.options, option)
            if used or not cells:
                choose(
                    f"{self.name}-{option}",
                    words(f"preview.{option}"),
                    used,
                    {None: words("preview.guess"), **names} | ({used: names.get(used, used)} if used else {}),
                    partial(self._reread, option),
                    width=150,
                    disabled=self.locked,
                    accept_new_options=option == "encoding",
                )
        if not cells:
            return
        switches = {"header": cells.header}
        if twins := cells.with_case_twins:
            switches["merge_case"] = any(column.categories.case_is_merged for column in twins)
        for option, is_on in switches.items():
            binding = bound(f"{self.name}-{option}", is_on, partial(self._reread, option))
            st.toggle(words(f"preview.{option}"), is_on, disabled=self.locked, **binding)

    @property
    def _label(self) -> str | None:
        return self.table.label if self.table else self.options.label

    def _label_control(self, cells: Cells) -> None:
        labels: dict[str | None, str] = {None: self.words("preview.guess")} | {n: n for n in cells.names}
        choose(
            f"{self.name}-label",
            self.words("preview.label"),
            self._label if self._label in labels else None,
            labels,
            _label_chooser(self.file),
            width=200,
            disabled=self.locked,
        )

    def _feature_control(self, cells: Cells) -> None:
        words, label = self.words, self._label
        offered = [name for name in cells.names if name != label]
        in_use = self.table.features if self.table else self.options.features or ()
        chosen = [name for name in in_use if name in offered]

        def apply(workspace: Workspace, names: list[str]) -> Workspace:
            return reread(workspace, self.file, label=label, features=tuple(names))

        with st.container(key=f"features-of-{self.name}"):
            st.multiselect(
                words("preview.features"),
                offered,
                chosen,
                help=words("preview.features_help"),
                placeholder=words("preview.guess" if self.options.features is None else "preview.pick"),
                disabled=self.locked,
                wrap=True,
                **bound(f"{self.name}-features", chosen, apply, offered),
            )
