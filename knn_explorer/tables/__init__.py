"""The one reader of tables: bytes -> Grid -> Body -> Cells -> Table."""

from knn_explorer.tables.cells import Cells, read_cells
from knn_explorer.tables.columns import Column
from knn_explorer.tables.download import write_csv
from knn_explorer.tables.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_MEGABYTES,
    MAX_ROWS,
)
from knn_explorer.tables.options import DECIMALS, ENCODINGS, SEPARATORS, TASKS, ReadOptions, Task
from knn_explorer.tables.queries import Queries, columns_needed, read_queries
from knn_explorer.tables.saved_drawing import write_saved_drawing
from knn_explorer.tables.table import Table, choose_columns, read_table
from knn_explorer.tables.workbook import sheet_names

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_CLASSES",
    "MAX_COLUMNS",
    "MAX_MEGABYTES",
    "MAX_ROWS",
    "SEPARATORS",
    "TASKS",
    "Cells",
    "Column",
    "Queries",
    "ReadOptions",
    "Table",
    "Task",
    "choose_columns",
    "columns_needed",
    "read_cells",
    "read_queries",
    "read_table",
    "sheet_names",
    "write_csv",
    "write_saved_drawing",
]
