"""Weka's ARFF: declared names above quoted CSV. scipy's reader fails on strings and non-ASCII classes."""

import re

from knn_explorer.tables.grid import Grid, Opening, split
from knn_explorer.wording import InputError, Message

_RELATION = re.compile(r"^[^\S\n]*@relation\b", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[^\S\n]*@data\b", re.IGNORECASE | re.MULTILINE)
# A quote mark opens a value only at its start: O'Brien has none.
_QUOTED_OR_COMMENT = re.compile(
    r"""(?<![^\s,{])(?:'((?:\\.|[^'\\\n])*+)'|"((?:\\.|[^"\\\n])*+)")(?:[ \t]+(?=,|$))?|%.*""", re.MULTILINE
)
# The rest read text whose quoting has been made CSV's.
_VALUE = r'"((?:[^"\n]|"")*+)"'
_ATTRIBUTE = re.compile(
    rf"^[^\S\n]*@attribute\s+(?:{_VALUE}|([^\s{{]+))\s*(?:\{{((?:\"[^\"\n]*\"|[^}}@])*+))?",
    re.IGNORECASE | re.MULTILINE,
)
_DECLARED_VALUE = re.compile(rf'{_VALUE}|([^\s,"][^,\n]*)')
_ROW_WEIGHT = re.compile(r",?[ \t]?\{[ \d.eE+-]+\}[ \t]*$", re.MULTILINE)


def is_arff(text: str) -> bool:
    return _RELATION.search(text, endpos=200_000) is not None


def read_arff(text: str, encoding: str) -> Grid:
    declarations, *rest = _DATA.split(_QUOTED_OR_COMMENT.sub(_as_csv, text), maxsplit=1)
    attributes = _ATTRIBUTE.findall(declarations)
    if not attributes or not rest:
        raise InputError("table.error.arff")
    if rest[0].lstrip().startswith("{"):
        raise InputError("table.error.sparse_arff")
    rows, weighted = _ROW_WEIGHT.subn("", rest[0]) if "{" in rest[0] else (rest[0], 0)
    columns = split(
        # Blank lines stand in for the declarations, so that an error names the right line.
        ("\n" * declarations.count("\n") + rows).encode(),
        "comma" if "," in rows else "whitespace",
        len(attributes) + 1,
        padded=True,
    )
    return Grid(
        columns,
        len(attributes),
        Opening(encoding=encoding),
        names=[_unquoted(quoted, bare) for quoted, bare, _ in attributes],
        declared={
            index: tuple(_unquoted(*value) for value in _DECLARED_VALUE.findall(values))
            for index, (_, _, values) in enumerate(attributes)
            if values
        },
        notes=(Message("table.note.row_weights"),) if weighted else (),
    )


def _as_csv(match: re.Match[str]) -> str:
    value = match[1] if match[2] is None else match[2]
    if value is None:
        return ""
    return '"' + re.sub(r"\\([^nrt])", r"\1", value).replace('"', '""') + '"'


def _unquoted(quoted: str, bare: str) -> str:
    return (quoted.replace('""', '"') + bare).strip()
