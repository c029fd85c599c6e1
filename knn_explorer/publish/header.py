"""The header of a recorded reply: the live page's, without what needs Python or belongs to other screens."""

from typing import Any

from knn_explorer.publish.screens import Screen
from knn_explorer.stage.controls import Control
from knn_explorer.stage.header import describe_state
from knn_explorer.stage.panels import panel_of
from knn_explorer.state.settings import KINDS
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words

# The host fills in the links, and the rest is for editing.
BLANKED = {
    **dict.fromkeys(("link", "wholeLink", "sharedLink"), ""),
    **dict.fromkeys(("drawing", "typed", "bringBack", "linkOmits")),
}


def recorded_header(screen: Screen, workspace: Workspace, words: Words) -> dict[str, Any]:
    """Returns the header for one variant of the screen, whose workspace is given."""
    header = describe_state(_screen_alone(workspace), words)
    if "ink" in screen.recorded_values:
        header["lesson"]["invitation"] = words("published.examples")
    if workspace.table:  # the live page says this above the stage
        header["story"] = f"{header['story']} · {words(workspace.table.prediction)}"
    # A layer that the teacher hid stays hidden.
    layers = [
        each
        for each in header["layers"]
        if each["value"] is True and (each.get("layer") or each["name"] == "regions")
    ]
    controls = _controls(screen, workspace, {each["name"]: each for each in header["controls"]}, words)
    view = workspace.settings.view
    # These were recorded for one pin alone.
    is_pin_fixed = panel_of(workspace.settings).explains_pin or bool(view.ink) or any(view.shift)
    return header | BLANKED | {"controls": controls, "layers": layers, "isPinFixed": is_pin_fixed}


def _screen_alone(workspace: Workspace) -> Workspace:
    """Returns a workspace that holds only what is on screen, so that no other upload or drawing is named."""
    name = workspace.settings.data.name
    return Workspace(
        workspace.course,
        workspace.settings,
        files={key: file for key, file in workspace.files.items() if key == name},
        tables={key: table for key, table in workspace.tables.items() if key[0] == name},
    )


def _controls(screen: Screen, workspace: Workspace, live: dict[str, Control], words: Words) -> list[Control]:
    """Returns the controls other than sliders, each offering only its recorded values."""
    controls: list[Control] = []
    for name, values in screen.recorded_values.items():
        if name in ("ink", "shift"):  # lists stand in for the pad and its arrows
            write = KINDS[name].write
            options = [
                [write(value), words(f"published.{name}" if index else f"published.no_{name}", number=index)]
                for index, value in enumerate(values)
            ]
            label, chosen = words(f"published.{name}_label"), write(workspace.settings[name])
            controls.append({"name": name, "label": label, "value": chosen, "options": options})
        elif control := live.get(name):
            labels = dict(control.get("options", []))
            options = [[str(value), labels.get(value, str(value))] for value in sorted(values)]
            controls.append(control if isinstance(control["value"], bool) else control | {"options": options})
    return controls
