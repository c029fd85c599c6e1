"""From bytes to a grid. The content decides the format, because file names mislead."""

import re
from dataclasses import replace

from knn_explorer.tables.arff import is_arff, read_arff
from knn_explorer.tables.decoding import UNICODE, decode, guess_encoding
from knn_explorer.tables.delimited import read_delimited
from knn_explorer.tables.grid import Grid
from knn_explorer.tables.limits import MAX_BYTES, MAX_MEGABYTES
from knn_explorer.tables.options import ReadOptions
from knn_explorer.tables.workbook import is_workbook, read_workbook
from knn_explorer.wording import InputError, Message

_DOCUMENT = re.compile(
    r'\s*(?:<!doctype|<html|<table|<\?xml|%PDF|\{\\rtf|\[?\s?\{\s*"|\[\s*[\[{])', re.IGNORECASE
)


def read_grid(content: bytes, name: str, options: ReadOptions, code_pages: tuple[str, ...]) -> Grid:
    if len(content) > MAX_BYTES:
        raise InputError("table.error.bytes", name=name, limit=MAX_MEGABYTES)
    if is_workbook(content):
        return read_workbook(content, name, options.sheet)
    if options.sheet is not None:
        raise InputError("table.error.no_sheets", name=name, sheet=options.sheet)

    encoding = options.encoding or guess_encoding(content, name, code_pages)
    text = decode(content, name, encoding)
    if _DOCUMENT.match(text, endpos=4_000):
        raise InputError("table.error.document", name=name)
    grid = read_arff(text, encoding) if is_arff(text) else read_delimited(text, encoding, options.separator)
    if options.encoding is None and encoding not in UNICODE:
        return replace(grid, notes=(*grid.notes, Message("table.note.encoding", encoding=encoding)))
    return grid
