"""The stage's controls other than its three sliders, described for the browser to draw."""

from typing import Any

from knn_explorer.data.catalogue import TYPED
from knn_explorer.state.datasets import options_for
from knn_explorer.state.kinds import Choice, Number
from knn_explorer.state.panels import PANELS
from knn_explorer.state.settings import KINDS, LAYERS, SLIDERS, shows
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.typed_table import tasks_for
from knn_explorer.wording import Words

Control = dict[str, Any]


def describe_controls(workspace: Workspace, words: Words) -> list[Control]:
    """Describes a lesson's own controls, or those that a teacher needs while the sidebar is away."""
    settings = workspace.settings
    if screen := workspace.course.screen_of(settings.lesson):
        names = [name for name in screen[1] if name not in (*SLIDERS, "drawing")]
    else:
        names = ["metric", "scaling"] if settings.page.present and shows(settings, "distance") else []
    controls = [_control(workspace, name, words) for name in names]
    if (
        settings.data.name == TYPED
        and shows(settings, "data")
        and len(tasks := tasks_for(settings.data.rows)) > 1
    ):
        task = "regression" if workspace.base.is_regression else "classification"
        options = [[each, words(f"control.task.{each}")] for each in sorted(tasks)]
        controls.append(
            {"name": "task", "label": words("control.task.label"), "value": task, "options": options}
        )
    return controls


def layer_switches(workspace: Workspace, words: Words) -> list[Control]:
    """Describes the Layers menu. A switch that names a `layer` takes it out of `hide`."""
    settings = workspace.settings
    if not shows(settings, "display"):
        return []
    of_others = {
        layer for name, panel in PANELS.items() if name != settings.view.panel for layer in panel.own_layers
    }
    names = [name for name in LAYERS if name not in of_others]
    switches = [
        {"layer": name, "label": words(f"control.hide.{name}"), "value": name not in settings.page.hide}
        for name in names
    ]
    has_pictures = workspace.base.image_shape is not None and settings.data.features == "all"
    lists = [
        _control(workspace, name, words) for name in ("layer", "show", "score", *["view"] * has_pictures)
    ]
    return [_control(workspace, "regions", words), *switches, *lists]


def _control(workspace: Workspace, name: str, words: Words) -> Control:
    kind, settings = KINDS[name], workspace.settings
    control = {"name": name, "label": words(f"control.{name}.label"), "value": settings[name]}
    if isinstance(kind, Choice):
        options = options_for(name, settings, workspace.base)
        return control | {"options": [[option, words(f"control.{name}.{option}")] for option in options]}
    return control | vars(kind) if isinstance(kind, Number) else control
