"""The Data tab: how a table was read, the rows in use, and predictions for new rows."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from knn_explorer.data.tables import DECIMALS, ENCODINGS, SEPARATORS, Cells, ReadOptions, Table
from knn_explorer.export.tables import points_csv
from knn_explorer.table_file import TableFile
from knn_explorer.ui.controls import bound, choose, download
from knn_explorer.ui.markup import paragraph, say, show, table
from knn_explorer.ui.tabs.neighbours import row_cells
from knn_explorer.ui.tabs.predictions import show_predictions
from knn_explorer.visit import Visit
from knn_explorer.wording import InputError, Words

MOST_ROWS_LISTED = 100
MOST_COLUMNS_LISTED = 32


def show_data(visit: Visit, words: Words) -> None:
    settings, draft = visit.settings, visit.draft
    if draft:
        say(words("preview.refused", name=draft.file.name, problem=draft.problem), "problem")
        Preview(visit, words, draft.data, draft.file, draft.options, None).show()
    elif visit.table:
        Preview(visit, words, settings.data, visit.files[settings.data], settings.table, visit.table).show()
    else:
        _rows_in_use(visit, words)
    if visit.results.k and not settings.junk:
        show_predictions(visit, words)


class Preview:
    """What the reader understood, with a control for each of its guesses. `table` is None if it refused."""

    def __init__(
        self,
        visit: Visit,
        words: Words,
        data: str,
        file: TableFile,
        options: ReadOptions,
        table: Table | None,
    ) -> None:
        self.visit, self.words, self.data = visit, words, data
        self.file, self.options, self.table = file, options, table
        self.locked = bool(table and visit.settings.points)

    def show(self) -> None:
        words = self.words
        cells = self.table.cells if self.table else self._cells(self.options)
        if self.table:
            rows = self.table.dataset
            uses_fewer = self.visit.settings.features == "two" and len(rows.feature_names) > 2
            counts = {
                "used": len(rows.labels),
                "features": len(rows.feature_names),
                "classes": len(rows.class_names),
            }
            show(
                paragraph(
                    words("preview.summary", name=self.file.name, rows=self.table.cells.rows, **counts),
                    "question",
                ),
                *(paragraph(words(note)) for note in rows.notes),
                *([paragraph(words("preview.two_of_them"))] if uses_fewer else []),
            )
        if self.locked:
            say(words("drawing.locks"), "note")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            self._reading_controls(cells)
        if cells:
            self._column_controls(cells)
            names = [column.name for column in cells.columns[:MOST_COLUMNS_LISTED]]
            show(table(words("preview.head"), names, [row[: len(names)] for row in cells.head]))

    def _cells(self, options: ReadOptions) -> Cells | None:
        try:
            return self.file.cells(options)
        except InputError:
            return None

    def _change(self, **changes: Any) -> None:
        self.visit.use_table(self.data, self.file, replace(self.options, **changes))

    def _reread(self, option: str, value: object) -> None:
        """Another reading may give other columns, so their roles are guessed afresh."""
        self._change(label=None, features=None, **{option: value})

    def _reading_controls(self, cells: Cells | None) -> None:
        words = self.words
        # A sheet that cannot be read must not hide the others.
        sheets = cells.sheets if cells else self.file.sheets()
        choices: dict[str, dict[Any, str]] = {
            "sheet": {name: name for name in sheets},
            "encoding": {name: name for name in ENCODINGS},
            "separator": {name: words(f"preview.option.{name}") for name in SEPARATORS},
            "decimal": {name: words(f"preview.option.{name}") for name in DECIMALS},
        }
        for option, names in choices.items():
            used = getattr(cells or self.options, option)
            if used or (names and not cells and (option == "sheet" or not sheets)):
                names = {None: words("preview.guess"), **names} | (
                    {used: used} if used and used not in names else {}
                )
                apply = partial(self._reread, option)
                choose(
                    f"table-{option}",
                    words(f"preview.{option}"),
                    used,
                    names,
                    apply,
                    width=170,
                    disabled=self.locked,
                )
        if cells:
            binding = bound("table-header", cells.header, partial(self._reread, "header"))
            st.toggle(words("preview.header"), cells.header, disabled=self.locked, **binding)

    def _column_controls(self, cells: Cells) -> None:
        words, names = self.words, [column.name for column in cells.columns]
        label = self.table.label if self.table else self.options.label
        labels: dict[str | None, str] = {None: words("preview.guess"), **{name: name for name in names}}
        offered = [name for name in names if name != label]
        chosen = [
            name
            for name in (self.table.features if self.table else self.options.features or ())
            if name in offered
        ]
        with st.container(horizontal=True):
            choose(
                "table-label",
                words("preview.label"),
                label if label in labels else None,
                labels,
                lambda name: self._change(label=name, features=None),
                width=220,
                disabled=self.locked,
            )
            st.multiselect(
                words("preview.features"),
                offered,
                chosen,
                help=words("preview.features_help"),
                placeholder=words("preview.guess"),
                disabled=self.locked,
                **bound(
                    "table-features",
                    chosen,
                    lambda new: self._change(label=label, features=tuple(new) or None),
                    offered,
                ),
            )


def _rows_in_use(visit: Visit, words: Words) -> None:
    experiment = visit.results.experiment
    data = experiment.data
    listed = data.features[:MOST_ROWS_LISTED, :MOST_COLUMNS_LISTED].tolist()
    rows = [
        [*row_cells(experiment, index, words), *(f"{value:.6g}" for value in row)]
        for index, row in enumerate(listed)
    ]
    header = [
        words("neighbours.row"),
        words("neighbours.class"),
        *map(words.name, data.feature_names[:MOST_COLUMNS_LISTED]),
    ]
    show(
        table(
            words("preview.rows" if len(rows) == len(data.labels) else "preview.first_rows", count=len(rows)),
            header,
            rows,
        )
    )
    download(words("drawing.download"), "knn-points.csv", lambda: points_csv(experiment, words))
