"""Arrays and DataFrames as a table. They have types already, so nothing is read from text."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from knn_explorer.tables.cells import Cells
from knn_explorer.tables.columns import Column
from knn_explorer.tables.features import MOST_TEXT_VALUES
from knn_explorer.tables.file import TableFile
from knn_explorer.tables.limits import check_shape
from knn_explorer.tables.notes import left_out_notes
from knn_explorer.tables.options import ReadOptions, Task
from knn_explorer.tables.spelling import make_unique
from knn_explorer.wording import InputError, Message

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")
_DATES = ("datetime64", "datetime", "date", "period")


@dataclass(eq=False)
class FrameTable(TableFile):
    """Stands in for a file, with cells that need no reading."""

    typed_cells: Cells = field(kw_only=True)

    def cells(self, options: ReadOptions) -> Cells:
        return self.typed_cells


def table_of_arrays(X: Any, y: Any, task: Task | None) -> FrameTable:
    """Returns the features and the labels as one table. Rows match by position, not by index."""
    X = X.toarray() if hasattr(X, "toarray") else X
    if np.ndim(X) != 2 or np.shape(y) not in ((len(X),), (len(X), 1)) or not np.size(X):
        raise ValueError(
            f"Expected a row of X for each label in y, got shapes {np.shape(X)} and {np.shape(y)}."
        )
    frame, labels = pd.DataFrame(X), pd.DataFrame(y).iloc[:, 0]
    check_shape(*frame.shape)
    given = (
        [*map(str, frame.columns)] if hasattr(X, "columns") else [f"x{n + 1}" for n in range(frame.shape[1])]
    )
    *names, label = make_unique([*given, labels.name if isinstance(labels.name, str) else "y"])

    notes: list[Message] = []
    columns = []
    for name, (_, values) in zip(names, frame.items(), strict=True):
        days = _as_days(values, name, notes)
        columns.append(_feature(values if days is None else days, name))
    # Every column was passed on purpose, so none is taken for an id. But each name would be a feature.
    varied = [
        column.name for column in columns if column.kind == "text" and column.distinct > MOST_TEXT_VALUES
    ]
    left_out = dict.fromkeys(varied, Message("table.off.many_values"))
    left_out |= {column.name: Message("table.off.empty") for column in columns if not column.distinct}
    notes += left_out_notes(left_out)
    features = tuple(name for name in names if name not in left_out)
    if not features:
        raise InputError("table.error.no_features", reasons=notes)
    days = _as_days(labels, label, notes)
    columns.append(_label(labels if days is None else days, label, task))
    cells = Cells(tuple(columns), len(frame), before_empty_column=len(columns), notes=tuple(notes))
    return FrameTable(
        label, b"", options=ReadOptions(label=label, features=features, task=task), typed_cells=cells
    )


def _as_days(values: pd.Series, name: str, notes: list[Message]) -> pd.Series | None:
    """Returns dates or durations as numbers of days, and adds a note. Returns None for anything else."""
    kind = pd.api.types.infer_dtype(values)
    if kind in _DATES:
        dates = pd.to_datetime(values.dt.to_timestamp() if kind == "period" else values, utc=True)
        notes.append(Message("table.note.dates", column=name, first=str(dates.min())[:10]))
        return (dates - dates.min()) / pd.Timedelta(days=1)
    if kind in ("timedelta64", "timedelta"):
        notes.append(Message("table.note.durations", column=name))
        return pd.to_timedelta(values) / pd.Timedelta(days=1)
    return None


def _feature(values: pd.Series, name: str) -> Column:
    if not isinstance(values.dtype, pd.CategoricalDtype):
        # An array that mixes numbers with words holds them all as text.
        numbers = pd.to_numeric(values, errors="coerce")
        if numbers.isna().equals(values.isna()):
            return _number_column(numbers, name)
    return _category_column(values, name)


def _label(values: pd.Series, name: str, task: Task | None) -> Column:
    if pd.api.types.infer_dtype(values.astype(object)) not in _NUMBERS:
        return _category_column(values, name)
    if isinstance(values.dtype, pd.CategoricalDtype) and task != "regression":
        classes = _category_column(values, name)
        # As numbers, so that 2 comes before 10.
        return replace(classes, kind="number", values=np.array([np.nan, *map(float, classes.declared)]))
    return _number_column(values, name)


def _number_column(numbers: pd.Series, name: str) -> Column:
    codes, distinct = pd.factorize(numbers.to_numpy(float, na_value=np.nan))
    return _column(name, codes, np.asarray(distinct), [])


def _category_column(values: pd.Series, name: str) -> Column:
    codes, distinct = pd.factorize(values.astype(object).map(str, na_action="ignore"))
    return _column(name, codes, np.full(len(distinct), np.nan), list(distinct))


def _column(name: str, codes: np.ndarray, numbers: np.ndarray, texts: list[str]) -> Column:
    """Returns a column whose first distinct cell is the gap, which pandas gives the code -1."""
    return Column(
        name=name,
        named=True,
        kind="text" if texts else "number",
        codes=codes + 1,
        values=np.append(np.nan, numbers),
        missing=np.arange(len(numbers) + 1) == 0,
        spellings=pa.array(["", *(text.encode(errors="replace") for text in texts)], pa.string()),
        unit="",
        ambiguous=None,
        declared=tuple(texts),
        merge_case=False,
    )
