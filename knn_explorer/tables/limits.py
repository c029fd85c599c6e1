"""How large a table may be."""

from knn_explorer.wording import InputError

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CLASSES = 20
# As many as the largest file can spell out. Short rows or one-hot features could ask for far more.
MAX_CELLS = MAX_BYTES // 2
# Squares of differences, summed over every row or column, stay within float64.
MAX_MAGNITUDE = 1e150
# Titles, headers, totals and empty margins do not count towards the limits on data.
MARGIN = 1_000


def check_shape(rows: int, columns: int, margin: int = 0) -> None:
    if columns > MAX_COLUMNS + margin:
        raise InputError("table.error.columns", limit=MAX_COLUMNS)
    if rows > MAX_ROWS + margin:
        raise InputError("table.error.rows", limit=MAX_ROWS)
    if rows * columns > MAX_CELLS:
        raise InputError("table.error.cells", limit=MAX_CELLS)
