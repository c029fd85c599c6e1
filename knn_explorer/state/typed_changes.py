"""What a visitor can do with the table that they type."""

from dataclasses import replace

from knn_explorer.data import typed
from knn_explorer.data.catalogue import TYPED
from knn_explorer.data.drawing import Drawing
from knn_explorer.state.changes import change, show, with_notices
from knn_explorer.state.workspace import Snapshot, Workspace
from knn_explorer.tables import ReadOptions, choose_columns, read_cells
from knn_explorer.wording import InputError

LONGEST_PASTE = 20_000


def rows_to_edit(workspace: Workspace) -> typed.Rows:
    """Drawn points are among them, and become typed rows at the next edit."""
    data = workspace.settings.data
    if data.points and workspace.base.features.shape[1] == len({data.x, data.y}):
        return typed.rows_in(data.points.over(workspace.base, data.x, data.y))
    return typed.rows_of(data.rows)


def type_rows(workspace: Workspace, rows: typed.Rows) -> Workspace:
    data, width = workspace.settings.data, workspace.base.features.shape[1]
    if data.name != TYPED:
        return workspace
    if data.points and width != len({data.x, data.y}):
        raise InputError("drawing.locks")
    text, new_width = typed.text_of(rows), len(rows[0]) - 1
    axes = {"x": 0, "y": min(1, new_width - 1)} if new_width != width or data.points else {}
    return change(workspace, rows=text, points=Drawing(), **axes)


def paste_rows(workspace: Workspace, text: str) -> Workspace:
    """It is read as an uploaded file would be. The table that it replaces can be brought back."""
    if len(text) > LONGEST_PASTE:
        raise InputError("typed.size", rows=typed.MOST_ROWS, features=typed.MOST_COLUMNS - 1)
    cells = read_cells(text.encode(errors="replace"), "table", ReadOptions(encoding="utf-8"))
    # In a table this small, a column of 1, 2, 3 is more likely a feature than an id.
    numeric = tuple(column.name for column in cells.columns[:-1] if column.kind == "number")
    table = choose_columns(cells, ReadOptions(label=cells.names[-1], features=numeric or None))
    cleared = replace(
        workspace, settings=workspace.settings.changed(points=Drawing(), pin=None, zoom=None, task="")
    )
    pasted = type_rows(cleared, typed.rows_in(table.dataset))
    return with_notices(show(workspace, Snapshot(pasted.settings)), *table.dataset.notes)
