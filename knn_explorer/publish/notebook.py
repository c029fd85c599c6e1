"""The explorer inside a notebook."""

import warnings
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np

from knn_explorer.course.course_file import built_in_course
from knn_explorer.publish.files import write_whole
from knn_explorer.publish.page import one_file
from knn_explorer.publish.screens import linked_screens, require_as_asked
from knn_explorer.state.link import OWN_NAMES
from knn_explorer.state.link_migration import FORMAT_NAME, FORMAT_VERSION
from knn_explorer.state.navigation import arrive
from knn_explorer.tables import ReadOptions, Task
from knn_explorer.tables.frames import table_of_arrays
from knn_explorer.wording import InputError, Words

ENGLISH = Words("en")


@dataclass(frozen=True, repr=False)
class Page:
    """A web page that a notebook shows inline. It holds the rows that it was given."""

    html: str

    def save(self, path: str | Path) -> None:
        write_whole(path, self.html.encode())

    def _repr_html_(self) -> str:
        look = "width: 100%; height: 720px; border: 0"
        frame = f'<iframe title="KNN Explorer" style="{look}" srcdoc="{escape(self.html)}"></iframe>'
        # A notebook that is not trusted strips the frame, and keeps the sentence.
        return f"<div>{frame}<p><small>{escape(ENGLISH('published.untrusted_notebook'))}</small></p></div>"

    def __repr__(self) -> str:
        return f"<KNN Explorer page of {len(self.html) / 1e6:.1f} MB: show it in a notebook, or save() it>"


def explore(X: Any = None, y: Any = None, /, *, task: Task | None = None, **settings: Any) -> Page:
    """Returns a page for X, an array or a DataFrame of (rows, features), with each row's label in y.

    `settings` are those of a link, such as `k=7`, or `x=0, y=2` for the axes. The task is guessed unless
    given. Whatever is left out or converted, such as a row with a gap, is told in a warning.
    """
    X = settings.pop("X", None) if X is None else X
    y = settings.pop("y", None) if y is None else y
    file = table_of_arrays(X, y, task)
    for note in file.table(ReadOptions()).dataset.notes:
        warnings.warn(ENGLISH(note), stacklevel=2)
    texts = {name: ",".join(map(str, np.ravel(value))) for name, value in settings.items()}
    if unknown := [name for name in settings if name not in OWN_NAMES]:
        raise InputError("command.no_such_setting", names=unknown)
    workspace = arrive(urlencode({FORMAT_NAME: FORMAT_VERSION} | texts), built_in_course(), file)
    require_as_asked(workspace)
    return Page(one_file(linked_screens(workspace)))
