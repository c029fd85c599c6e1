"""The table of edits that the browser can ask for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from knn_explorer.data.brushes import Dab
from knn_explorer.data.drawing import class_choices, value_choices
from knn_explorer.stage.backup import open_address
from knn_explorer.state import beside, changes, navigation, table_changes, typed_changes
from knn_explorer.state.kinds import read_coordinates
from knn_explorer.state.settings import KINDS, MAX_SEED
from knn_explorer.state.workspace import Workspace

# The rest have an edit of their own, or are only for Streamlit's controls.
SET_BY_STAGE = KINDS.keys() - {"lesson", "reveal", "numbers", "data", "table", "points", "rows"}
Edit = Mapping[str, Any]


def _set(workspace: Workspace, texts: Edit) -> Workspace:
    values: dict[str, Any] = {}
    for name in texts.keys() & SET_BY_STAGE:
        with suppress(ValueError):  # such as a zoom past what floats can tell apart
            values[name] = KINDS[name].read(str(texts[name]))
    if isinstance(values.get("pin"), tuple) and len(values["pin"]) == 2:
        workspace = changes.move_pin(workspace, values.pop("pin"))
    return changes.change(workspace, **values)


def _dab(workspace: Workspace, dab: Edit) -> Workspace:
    x, y, reach_x, reach_y = read_coordinates(dab["brush"], 4)
    base = workspace.base
    labels = value_choices(base) if base.is_regression else range(len(class_choices(base)))
    label = labels[int(dab["label"]) % len(labels)]
    touch = Dab(x, y, reach_x, reach_y, label, read_coordinates(dab["view"], 4), tuple(dab.get("grid") or ()))
    return changes.draw(workspace, dab["tool"], dab["stroke"], touch)


def _go_to_lesson(workspace: Workspace, lesson: Edit) -> Workspace:
    numbers = int(lesson.get("numbers") or 0) % (MAX_SEED + 1)
    return navigation.go_to_lesson(workspace, lesson["id"], bool(lesson.get("revealed")), numbers)


# An edit is its number, and one of these names with a value.
EDITS: dict[str, Callable[[Workspace, Any], Workspace]] = {
    "set": _set,
    "dab": _dab,
    "open": open_address,
    "step": changes.step_drawing,
    "layer": lambda workspace, switch: changes.switch_layer(workspace, *switch),
    "keepMap": lambda workspace, _: beside.keep_map(workspace),
    "data": table_changes.choose_data,
    "rows": typed_changes.type_rows,
    "paste": typed_changes.paste_rows,
    "pasteBelow": lambda workspace, text: typed_changes.paste_rows(workspace, text, append=True),
    "typedPin": typed_changes.type_pin,
    "removeRow": typed_changes.remove_row,
    "removeColumn": typed_changes.remove_column,
    "lesson": _go_to_lesson,
    "move": navigation.move,
    "bringBack": lambda workspace, _: changes.bring_back_drawing(workspace),
    "dismiss": lambda workspace, _: changes.with_notices(workspace),
}


def apply_edit(workspace: Workspace, edit: Edit) -> Workspace:
    for name in edit.keys() & EDITS.keys():
        workspace = EDITS[name](workspace, edit[name])
    return workspace
