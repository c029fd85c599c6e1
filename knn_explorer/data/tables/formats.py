"""From bytes to a grid. The content decides the format, because file names mislead."""

import codecs
import re
from dataclasses import replace

import charset_normalizer

from knn_explorer.data.tables.arff import is_arff, read_arff
from knn_explorer.data.tables.delimited import read_delimited
from knn_explorer.data.tables.grid import Grid
from knn_explorer.data.tables.limits import MAX_BYTES, MAX_MEGABYTES
from knn_explorer.data.tables.options import DETECTED_ENCODINGS, ReadOptions
from knn_explorer.data.tables.workbook import is_workbook, read_workbook
from knn_explorer.wording import InputError, Message

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_DOCUMENT = re.compile(
    r'\s*(?:<!doctype|<html|<table|<\?xml|%PDF|\{\\rtf|\[?\s?\{\s*"|\[\s*[\[{])', re.IGNORECASE
)


def read_grid(content: bytes, name: str, options: ReadOptions) -> Grid:
    if len(content) > MAX_BYTES:
        raise InputError("table.error.bytes", name=name, limit=MAX_MEGABYTES)
    if is_workbook(content):
        return read_workbook(content, name, options.sheet)
    if options.sheet is not None:
        raise InputError("table.error.no_sheets", name=name, sheet=options.sheet)

    text, encoding = _decode(content, name, options.encoding)
    # NUL pads fixed-width exports, and Ctrl-Z ends old DOS files.
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a")
    top = text[:4_000]
    if len(_CONTROL.findall(top)) > len(top) / 50:
        raise InputError("table.error.not_text", name=name)
    if _DOCUMENT.match(top):
        raise InputError("table.error.document", name=name)
    grid = read_arff(text, encoding) if is_arff(text) else read_delimited(text, encoding, options.separator)
    if options.encoding is None and not encoding.startswith("utf"):
        return replace(grid, notes=(Message("table.note.encoding", encoding=encoding),))
    return grid


def _decode(content: bytes, name: str, encoding: str | None) -> tuple[str, str]:
    if encoding is not None:
        try:
            return content.decode(encoding), encoding
        except UnicodeError as error:
            raise InputError("table.error.encoding", name=name, encoding=encoding) from error
    match = charset_normalizer.from_bytes(content, cp_isolation=list(DETECTED_ENCODINGS)).best()
    if match is None:
        raise InputError("table.error.not_text", name=name)
    return str(match), codecs.lookup(match.encoding).name
