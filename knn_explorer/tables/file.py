"""A table's bytes, held in memory, with the latest readings of them. All go when the file does."""

import locale
import os
import sys
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from knn_explorer.tables import (
    MAX_BYTES,
    Cells,
    Queries,
    ReadOptions,
    Table,
    choose_columns,
    read_cells,
    read_queries,
    sheet_names,
)
from knn_explorer.tables.options import GUESS
from knn_explorer.wording import InputError, Message

# The environment variables that name the table to serve to every visitor, and its owner's language.
SERVED_FILE_VARIABLE, SERVED_LANGUAGE_VARIABLE = "KNN_EXPLORER_FILE", "KNN_EXPLORER_LANG"
MOST_READINGS_KEPT = 5
Result = TypeVar("Result")


@dataclass(eq=False)
class TableFile:
    name: str
    content: bytes
    language: str = "en"  # the owner's, which says what code page to expect
    options: ReadOptions = GUESS  # the owner's, which hold wherever a reading leaves the choice open
    _readings: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def at(cls, path: Path, language: str | None = None, options: ReadOptions = GUESS) -> "TableFile":
        try:
            with path.open("rb") as file:
                # One byte past the limit is enough for the reader to refuse it.
                return cls(path.name, file.read(MAX_BYTES + 1), language or _system_language(), options)
        except OSError as error:
            raise InputError("command.cannot_open", path=path, reason=error.strerror) from error

    def cells(self, options: ReadOptions) -> Cells:
        options = replace(options.over(self.options), label=None, features=None, task=None)
        return self._remembered(options, lambda: read_cells(self.content, self.name, options, self.language))

    def cells_or_none(self, options: ReadOptions) -> Cells | None:
        try:
            return self.cells(options)
        except InputError:
            return None

    def sheets(self) -> tuple[str, ...]:
        """Returns a workbook's sheet names, and none for a text file."""
        return self._remembered("sheets", lambda: sheet_names(self.content))

    def table(self, options: ReadOptions) -> Table:
        options = options.over(self.options)
        return self._remembered((options, "table"), lambda: choose_columns(self.cells(options), options))

    def queries(self, options: ReadOptions, features: list[str], table: Table | None) -> Queries:
        trained_on = table and (table.dataset.fingerprint, table.cells.encoding, table.cells.decimal)
        return self._remembered(
            (options, tuple(features), trained_on),
            lambda: read_queries(self.content, self.name, features, table, options, self.language),
        )

    def _remembered(self, key: Hashable, read: Callable[[], Result]) -> Result:
        """Calls `read` unless its outcome is remembered. A refusal is too, since it can take as long."""

        def attempt() -> Result | Message:
            try:
                return read()
            except InputError as error:
                return error.message

        outcome = self._readings.get(key)
        if outcome is None:
            outcome = attempt()
            # Replaced whole, since a class reads a served file together.
            self._readings = dict([*self._readings.items(), (key, outcome)][-MOST_READINGS_KEPT:])
        if isinstance(outcome, Message):
            raise InputError(outcome.key, **outcome.values)
        return outcome


def carry_roles(
    options: ReadOptions, before: Sequence[str], after: Sequence[str], same_sheet: bool
) -> tuple[ReadOptions, list[str]]:
    """Returns the chosen label and features under another reading's names, and the chosen names that it
    lacks.
    """
    # Another encoding or header renames the columns but leaves them in place.
    renamed = dict(zip(before, after, strict=True)) if same_sheet and len(before) == len(after) else {}
    renamed |= {name: name for name in after}
    chosen = [name for name in (options.label, *(options.features or ())) if name is not None]
    if same_sheet and renamed.keys().isdisjoint(chosen):
        # Likely a wrong separator. Kept choices get this reading refused, and so outlast it.
        return options, chosen
    features = tuple(renamed[name] for name in options.features or () if name in renamed)
    carried = replace(
        options,
        label=None if options.label is None else renamed.get(options.label),
        features=features or (() if options.features == () else None),
    )
    return carried, [name for name in chosen if name not in renamed]


def _system_language() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetSystemDefaultLCID(), "en")
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "en")
