"""Excel and ODS workbooks.

A few bytes of workbook can make calamine ask for gigabytes, and a failed allocation aborts the
process. So each is opened by sheet_export.py in a process of its own, with bounded memory and time.
"""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from knn_explorer.tables.grid import Grid, Opening, split
from knn_explorer.tables.limits import (
    MARGIN,
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_MEGABYTES,
    MAX_ROWS,
    check_shape,
)
from knn_explorer.tables.spelling import first_few, shorten
from knn_explorer.wording import InputError, Message

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXPORTER = Path(__file__).with_name("sheet_export.py")
SECONDS_ALLOWED = 60


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def sheet_names(content: bytes) -> tuple[str, ...]:
    """Returns a workbook's sheet names, and none for other files.

    It reads no sheet, as one may be refused.
    """
    with suppress(InputError):
        if is_workbook(content) and len(content) <= MAX_BYTES:
            return tuple(_export(content, "", None, names_only=True)[0]["sheets"])
    return ()


def read_workbook(content: bytes, name: str, sheet: str | None) -> Grid:
    found, rows = _export(content, name, sheet)
    sheets = tuple(found["sheets"])
    if sheet is not None and sheet not in sheets:
        raise InputError(
            "table.error.option", option="sheet", value=shorten(sheet), choices=first_few(sheets)
        )
    if not found["height"] and len(sheets) > 1:
        raise InputError("table.error.empty_sheet", sheet=shorten(found["sheet"]))
    check_shape(found["height"], found["width"], MARGIN)
    notes = (Message("table.note.sheet", sheet=found["sheet"]),) if len(sheets) > 1 and sheet is None else ()
    columns = split(rows, "comma", max(found["width"], 1))
    return Grid(columns, len(columns), Opening(sheets, found["sheet"]), notes=notes)


def _oversized() -> InputError:
    return InputError("table.error.oversized", megabytes=MAX_MEGABYTES, rows=MAX_ROWS, columns=MAX_COLUMNS)


def _unpacked_size(content: bytes, name: str) -> int:
    try:
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError("table.error.workbook", name=name) from error


def _export(
    content: bytes, name: str, sheet: str | None, names_only: bool = False
) -> tuple[dict[str, Any], bytes]:
    """Runs the export script. Returns what it found, and the sheet's rows as CSV."""
    if content.startswith(_ZIP) and _unpacked_size(content, name) > MAX_BYTES:
        raise InputError("table.error.unpacked", limit=MAX_MEGABYTES)
    limits = {"rows": MAX_ROWS + MARGIN, "columns": MAX_COLUMNS + MARGIN, "bytes": MAX_BYTES}
    request = {"sheet": sheet, "names_only": names_only, **limits}
    try:
        output = subprocess.run(
            [sys.executable, "-P", _EXPORTER],
            input=json.dumps(request).encode() + b"\n" + content,
            capture_output=True,
            timeout=SECONDS_ALLOWED,
            check=True,
        ).stdout
    except subprocess.SubprocessError as error:
        raise _oversized() from error
    summary, _, rows = output.partition(b"\n")
    found = json.loads(summary)
    if found.get("problem") == "oversized":
        raise _oversized()
    if "problem" in found:
        raise InputError(f"table.error.{found['problem']}", name=name)
    return found, rows
