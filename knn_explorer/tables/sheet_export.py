"""A script that turns one sheet into CSV. It imports nothing of the package, to start quickly.

Standard input: a line of JSON (the sheet and the limits), then the workbook.
Standard output: a line of JSON (what was found, or a problem), then the rows.
"""

import contextlib
import csv
import io
import json
import os
import re
import sys
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MEMORY_ALLOWED = 768 * 2**20
_LOOKS_GROUPED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def main() -> None:
    _limit_memory()
    request = json.loads(sys.stdin.buffer.readline())
    rows = io.StringIO()
    try:
        found = _export(CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), request, rows)
    except PasswordError:
        found = {"problem": "password"}
    except BaseException as error:  # a panic in calamine is not an Exception
        oversized = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        found = {"problem": "oversized" if oversized else "workbook"}
    sys.stdout.buffer.write(f"{json.dumps(found)}\n{rows.getvalue()}".encode())


def _limit_memory() -> None:
    os.environ["RUST_BACKTRACE"] = "0"
    if sys.platform != "win32":
        import resource

        # A core dump would put the upload on disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS declines
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_ALLOWED, MEMORY_ALLOWED))


def _export(book: CalamineWorkbook, request: dict[str, Any], rows: io.StringIO) -> dict[str, Any]:
    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in worksheets]
    visible = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    if request["names_only"]:
        return {"sheets": names}
    name = request["sheet"] if request["sheet"] in names else _guess_sheet(book, visible or names)
    sheet = book.get_sheet_by_name(name)
    if 0 < sheet.height <= request["rows"] and sheet.width <= request["columns"]:
        writer = csv.writer(rows)
        for row in _with_merged_cells_filled(sheet):
            writer.writerow(map(_spell, row))
            if rows.tell() > request["bytes"]:
                raise MemoryError
    return {"sheets": names, "sheet": name, "height": sheet.height, "width": sheet.width}


def _with_merged_cells_filled(sheet: CalamineSheet) -> list[list[Any]]:
    """Repeats a cell that is merged downwards in each of its rows. One merged across is only a heading."""
    cells: list[list[Any]] = sheet.to_python(preserve_errors=True)
    first_row, first_column = sheet.start or (0, 0)
    with contextlib.suppress(MergedCellsNotSupported):  # in ODS
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            column = left - first_column
            if top >= first_row and 0 <= column < sheet.width:
                merged = cells[top - first_row : bottom - first_row + 1]
                for row in merged[1:]:
                    row[column] = merged[0][column]
    return cells


def _guess_sheet(book: CalamineWorkbook, names: list[str]) -> str:
    """Returns the first sheet that is not dwarfed by another, as a page of notes would be."""
    if len(names) == 1:
        return names[0]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    sizes = {sheet.name: sheet.height * max(sheet.width - 1, 0.01) for sheet in sheets}
    largest = max(sizes.values())
    return next(name for name, size in sizes.items() if 5 * size >= largest)


def _spell(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()  # as the spreadsheet shows it, and writes it to CSV
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is no thousand, whatever the text cells around it suggest.
        return text + "0" if _LOOKS_GROUPED.fullmatch(text) else text
    return cell.value if isinstance(cell, CellError) else str(cell).replace("\0", "")


if __name__ == "__main__":
    main()
