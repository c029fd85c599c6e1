"""Weka's ARFF: declared names above quoted CSV. scipy's reader fails on strings and non-ASCII classes."""

import re

from knn_explorer.data.tables.grid import Grid, Source, split
from knn_explorer.wording import InputError

_RELATION = re.compile(r"^[^\S\n]*@relation\b", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[^\S\n]*@data\b.*", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[^\S\n]*@attribute\s+(?:'((?:\\.|[^'\\\n])*)'|"([^"\n]*)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE
)
_COMMENT = re.compile(r"^[^\S\n]*%.*", re.MULTILINE)


def is_arff(text: str) -> bool:
    return _RELATION.search(text, endpos=200_000) is not None


def read_arff(text: str, encoding: str) -> Grid:
    declarations, *rest = _DATA.split(text, maxsplit=1)
    names = ["".join(forms).replace("\\'", "'") for forms in _ATTRIBUTE.findall(declarations)]
    if not names or not rest:
        raise InputError("table.error.arff")
    rows = _COMMENT.sub("", rest[0])
    if rows.lstrip().startswith("{"):
        raise InputError("table.error.sparse_arff")
    columns = split(
        # Blank lines stand in for the declarations, so that an error names the right line.
        ("\n" * declarations.count("\n") + rows).encode(),
        "comma" if "," in rows else "whitespace",
        len(names) + 1,
        quote='"' if rows.count('"') > rows.count("'") else "'",
        escape="\\",
        padded=True,
    )
    return Grid(columns, len(names), Source(encoding=encoding), names=names)
