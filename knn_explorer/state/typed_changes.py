"""What a visitor can do with the table that they type, and with its pin."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from knn_explorer.data import typed
from knn_explorer.data.catalogue import TYPED
from knn_explorer.data.drawing import Drawing
from knn_explorer.state.changes import change, pin_in_view, show, with_notices
from knn_explorer.state.datasets import typed_query
from knn_explorer.state.workspace import Snapshot, Workspace
from knn_explorer.tables.pasted import read_pasted_rows, read_pasted_table
from knn_explorer.tables.typed_table import TypedColumn, typed_columns
from knn_explorer.wording import InputError, Message


def rows_to_edit(workspace: Workspace) -> typed.Rows:
    """Returns the names and the rows. Drawn points are among them, and become typed rows at the next edit."""
    data = workspace.settings.data
    if data.points and workspace.base.features.shape[1] == len({data.x, data.y}):
        return typed.rows_in(data.points.over(workspace.base, data.x, data.y))
    return typed.rows_of(data.rows)


def type_rows(workspace: Workspace, rows: typed.Rows) -> Workspace:
    """Replaces the names and the rows. A column with an empty name gets one in the visitor's language."""
    data, old_columns = workspace.settings.data, _columns(workspace)
    if data.name != TYPED:
        return workspace
    if data.points and workspace.base.features.shape[1] != len({data.x, data.y}):
        raise InputError("drawing.locks")
    text = typed.text_of(rows)
    columns = typed_columns(text, data.task)
    if _layout(columns) == _layout(old_columns) and not data.points:
        return change(workspace, rows=text)
    # Numbers make better axes than 0 and 1 do.
    x, y, *_ = [index for column in sorted(columns, key=lambda c: c.is_text) for index in column.features] * 2
    changed = change(workspace, rows=text, points=Drawing(), x=x, y=y)
    return _with_pin_kept(changed, workspace, pin_to_edit(workspace))


def remove_row(workspace: Workspace, row: int) -> Workspace:
    """Removes the row with this number. The table as it was can be brought back."""
    rows = rows_to_edit(workspace)
    if workspace.settings.data.name != TYPED or not 0 < row < len(rows):
        return workspace
    before = _written_down(workspace)
    return show(before, Snapshot(type_rows(before, rows[:row] + rows[row + 1 :]).settings))


def _written_down(workspace: Workspace) -> Workspace:
    """Puts the opening table, which is in no link, into the settings, so that it can be set aside."""
    return workspace if workspace.settings.data.rows else change(workspace, rows=typed.EXAMPLE)


def remove_column(workspace: Workspace, column: int) -> Workspace:
    """Removes the column with this index. The table as it was can be brought back."""
    rows, pin = rows_to_edit(workspace), pin_to_edit(workspace)
    if workspace.settings.data.name != TYPED or not 0 <= column < len(rows[0]):
        return workspace
    if len(rows[0]) == 2:
        raise InputError("typed.last_columns")
    before = _written_down(workspace)
    task = "" if column == len(rows[0]) - 1 else workspace.settings.data.task
    after = type_rows(_cleared(before, task), [row[:column] + row[column + 1 :] for row in rows])
    after = _with_pin_kept(after, workspace, pin[:column] + pin[column + 1 :])
    return show(before, Snapshot(after.settings))


def paste_rows(workspace: Workspace, text: str, append: bool = False) -> Workspace:
    """Adds the pasted rows, or replaces the table with them. A replaced table can be brought back."""
    if workspace.settings.data.name != TYPED:
        return workspace
    header, *rows = rows_to_edit(workspace)
    if append and any(map(any, rows)):
        added, notes = read_pasted_rows(text, header)
        return with_notices(type_rows(workspace, [header, *filter(any, rows), *added]), *notes)
    table, notes = read_pasted_table(text)
    pasted = type_rows(_cleared(workspace, task=""), table)
    return with_notices(show(workspace, Snapshot(pasted.settings)), *notes)


def pin_to_edit(workspace: Workspace) -> list[str]:
    """Returns the pin as a cell for each column but the label, or [] if it cannot be typed now.

    The cell is empty for a column that the model does not use.
    """
    values = _pin_values(workspace)
    return [
        column.write([values[index] for index in column.features if index in values])
        if values.keys() >= set(column.features)
        else ""
        for column in (_columns(workspace) if values else [])
    ]


def type_pin(workspace: Workspace, texts: Sequence[str]) -> Workspace:
    """Moves the pin to these cells, one for each column but the label. An empty cell changes nothing."""
    values, data = _pin_values(workspace), workspace.settings.data
    notes: list[Message] = []
    typed_values: dict[int, float] = {}
    for column, text, old in zip(_columns(workspace), texts, pin_to_edit(workspace), strict=False):
        if text.strip() in ("", old):
            continue
        if values.keys().isdisjoint(column.features):
            raise InputError("typed.pin_unused", column=column.name)
        read, column_notes = column.read(text.strip())
        typed_values |= zip(column.features, read, strict=True)
        notes += column_notes
    if not typed_values:
        return workspace
    values = {index: typed_values.get(index, value) for index, value in values.items()}
    pin = tuple(values.values())
    moved = pin_in_view(workspace, pin, (values[data.x], values[data.y]))
    if moved.settings.view.pin != pin:
        raise InputError("pin.too_far")
    return with_notices(moved, *notes)


def _pin_values(workspace: Workspace) -> dict[int, float]:
    """Returns the pin's value for each feature in use, in a link's order. Empty if it cannot be typed."""
    settings, base = workspace.settings, workspace.base
    data, pin, width = settings.data, settings.view.pin, base.features.shape[1]
    axes = list(dict.fromkeys([data.x, data.y]))
    # A pin of two values is a position on the map, so it follows the axes.
    used = axes if data.features == "two" or width == 2 else list(range(width))
    is_off_the_map = data.features == "all" and width == 2 and len(axes) == 1
    if data.name != TYPED or data.junk or is_off_the_map or not len(base.labels):
        return {}
    if isinstance(pin, int):
        shown = data.points.over(base, data.x, data.y)
        row = shown.features[shown.row_numbers.tolist().index(pin)]
        return {index: float(row[index]) for index in used}
    start = typed_query(settings, base)
    assert isinstance(start, tuple)
    given = zip(axes if pin and len(pin) == 2 else used, pin or (), strict=False)
    return dict(zip(used, start, strict=False)) | dict(given)


def _with_pin_kept(workspace: Workspace, before: Workspace, cells: list[str]) -> Workspace:
    """Types the pin again after a change of columns, since its values then stand for other features."""
    if not isinstance(before.settings.view.pin, tuple):
        return workspace
    workspace = change(workspace, pin=None)
    for index, cell in enumerate(cells):
        with suppress(InputError):  # its column may now hold another kind of value
            workspace = type_pin(workspace, [""] * index + [cell])
    return workspace


def _columns(workspace: Workspace) -> list[TypedColumn]:
    return typed_columns(workspace.settings.data.rows, workspace.settings.data.task)


def _layout(columns: list[TypedColumn]) -> list[list[str | None]]:
    return [[origin.category for origin in column.origins] for column in columns]


def _cleared(workspace: Workspace, task: str) -> Workspace:
    settings = workspace.settings.changed(points=Drawing(), pin=None, through=0, zoom=None, task=task)
    return replace(workspace, settings=settings)
