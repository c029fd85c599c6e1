"""The explorer inside a notebook."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from knn_explorer.course.course_file import built_in_course
from knn_explorer.publish.page import one_file
from knn_explorer.publish.screens import linked_screens, require_as_asked
from knn_explorer.state.navigation import arrive
from knn_explorer.state.settings import write_table_options
from knn_explorer.tables import ReadOptions, Task, write_csv
from knn_explorer.tables.file import TableFile


@dataclass(frozen=True, repr=False)
class Page:
    """A notebook shows it. It holds the rows that it was given."""

    html: str

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        look = "width: 100%; height: 720px; border: 0"
        return (
            f'<div><iframe title="KNN Explorer" style="{look}" srcdoc="{escape(self.html)}"></iframe></div>'
        )

    def __repr__(self) -> str:
        return f"<KNN Explorer page of {len(self.html) / 1e6:.1f} MB: show it in a notebook, or save() it>"


def explore(X: Any, y: Any, *, task: Task | None = None, **settings: Any) -> Page:
    """X is (rows, features), as an array or a DataFrame, and y has a label for each row.

    `settings` are those of a link, such as `k=7` or `features="two"`. The task is guessed unless given.
    """
    if np.ndim(X) != 2 or np.ndim(y) != 1 or len(X) != len(y):
        raise ValueError(
            f"Expected a row of X for each label in y, got shapes {np.shape(X)} and {np.shape(y)}."
        )
    frame = pd.DataFrame(X)
    names = [
        str(name) if isinstance(X, pd.DataFrame) else f"x{place}"
        for place, name in enumerate(frame.columns, 1)
    ]
    label = str(getattr(y, "name", None) or "y")
    while label in names:
        label += "_"
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    labels = [None if pd.isna(value) else value for value in list(y)]
    table = TableFile(
        label, write_csv([*names, label], ([*row, value] for row, value in zip(rows, labels, strict=True)))
    )
    # Every column was passed on purpose, so none is left out as an id.
    options = ReadOptions(
        encoding="utf-8",
        separator="comma",
        decimal="point",
        header=True,
        label=label,
        features=tuple(names),
        task=task,
    )
    table.table(options)
    link = urlencode({"table": write_table_options(options), "v": 2} | settings)
    workspace = arrive(link, built_in_course(), table)
    require_as_asked(workspace)
    return Page(one_file(linked_screens(workspace)))
