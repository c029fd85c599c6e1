"""A table's bytes, held in memory, with each way of reading them remembered."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

from knn_explorer import caches
from knn_explorer.data.tables import (
    MAX_BYTES,
    Cells,
    Queries,
    ReadOptions,
    Table,
    choose_columns,
    read_cells,
    read_queries,
)
from knn_explorer.wording import InputError

# The environment variable that names the table to serve to every visitor.
SERVED_FILE_VARIABLE = "KNN_EXPLORER_FILE"


@dataclass(frozen=True, eq=False)
class TableFile:
    name: str
    content: bytes
    owner: str = ""  # the visitor who sent it
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @classmethod
    def at(cls, path: Path) -> "TableFile":
        try:
            with path.open("rb") as file:
                # One byte past the limit is enough for the reader to refuse it.
                return cls(path.name, file.read(MAX_BYTES + 1))
        except OSError as error:
            raise InputError("command.cannot_open", path=path, reason=error.strerror) from error

    def cells(self, options: ReadOptions) -> Cells:
        options = replace(options, label=None, features=None)
        return caches.OWNED.get(
            (self.owner, self.id, options), lambda: read_cells(self.content, self.name, options)
        )

    def sheets(self) -> tuple[str, ...]:
        """Empty for a text file, or for one that cannot be read."""
        try:
            return self.cells(ReadOptions()).sheets
        except InputError:
            return ()

    def table(self, options: ReadOptions) -> Table:
        key = (self.owner, self.id, options, "table")
        return caches.OWNED.get(key, lambda: choose_columns(self.cells(options), options))

    def queries(self, options: ReadOptions, features: list[str], table: Table | None) -> Queries:
        key = (self.owner, self.id, options, tuple(features), table and table.dataset.fingerprint)
        return caches.OWNED.get(key, lambda: read_queries(self.content, self.name, features, table, options))
