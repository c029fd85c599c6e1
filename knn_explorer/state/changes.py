"""What a visitor can do to their workspace. Each function gives the next one, or raises InputError."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from knn_explorer.data.brushes import Canvas, Dab
from knn_explorer.data.catalogue import TINY
from knn_explorer.data.dataset import Dataset
from knn_explorer.state.datasets import (
    can_draw,
    is_query,
    map_kind,
    misfits,
    opens_with_regions,
    shows_pictures,
    starting_settings,
    typed_query,
    without_misfits,
)
from knn_explorer.state.drawing_history import DrawingHistory, Step
from knn_explorer.state.settings import HIDEABLE, Pin, Settings
from knn_explorer.state.workspace import Snapshot, Workspace
from knn_explorer.wording import InputError, Message

MOST_SET_ASIDE = 20


def change(workspace: Workspace, **values: Any) -> Workspace:
    """Sets settings by their flat names. Whatever no longer fits goes back to its default."""
    old = workspace.settings
    new = old.changed(**values)
    if not new.lesson.id:  # an edit may arrive just after its lesson was left
        new = replace(new, lesson=Settings.lesson)
    base = workspace.base_of(new)
    if _meaning_of_positions(new, base) != _meaning_of_positions(old, base):
        stays = isinstance(new.view.pin, int) or (
            is_query(new.view.pin, new, base) and new.data.features == "all"
        )
        new = new.changed(zoom=None, pin=new.view.pin if stays else None)
    if isinstance(values.get("pin"), int):
        new = new.changed(through=0, ink="", shift=(0, 0))
    if new.view.ink != old.view.ink and "shift" not in values:
        new = new.changed(shift=(0, 0))  # the pad shows no shift
    if "points" in (wrong := misfits(new, base)):
        raise InputError("drawing.locks")
    if wrong:
        new = without_misfits(new, base, starting_settings(new.data.name, base if workspace.table else None))
    sets_regions = "regions" in values and not new.lesson.id
    return replace(
        workspace,
        settings=new,
        history=workspace.history if _canvas_of(new) == _canvas_of(old) else DrawingHistory(),
        hides_regions=not new.view.regions if sets_regions else workspace.hides_regions,
        # A notice is about the settings it was given under, and may be untrue of any others.
        notices=workspace.notices if new == old else (),
    )


def _meaning_of_positions(settings: Settings, base: Dataset) -> object:
    """Returns a value that changes whenever the same coordinates would mean something else."""
    data = settings.data
    if map_kind(settings, base) != "plane":
        return data.x, data.y, data.features
    # The plane is fitted to the scaled training rows.
    view = settings.view.projection, shows_pictures(settings, base)
    return data.junk, settings.shape, settings.split, settings.model.scaling, view


def _canvas_of(settings: Settings) -> object:
    """Returns everything that a drawing rests on."""
    data = settings.data
    return data.name, data.table, data.rows, data.task, data.x, data.y, data.junk, settings.shape


def pin_in_view(workspace: Workspace, pin: Pin, position: Iterable[float]) -> Workspace:
    """Sets a pin that was not picked on the map, and resets the zoom if the pin lies outside it."""
    zoom, (x, y) = workspace.settings.view.zoom, position
    is_in_view = zoom and zoom[0] < x < zoom[1] and zoom[2] < y < zoom[3]
    return change(workspace, pin=pin, zoom=zoom if is_in_view else None)


def move_pin(workspace: Workspace, position: tuple[float, ...]) -> Workspace:
    """Moves the pin on the map. A typed query keeps its values in the features that the map does not show."""
    settings, base = workspace.settings, workspace.base
    pin = settings.view.pin or typed_query(settings, base)
    if not (isinstance(pin, tuple) and is_query(pin, settings, base)) or map_kind(settings, base) == "plane":
        return change(workspace, pin=position)
    data, values = settings.data, list(pin)
    across, up = (data.x, data.y) if data.features == "all" else (0, int(data.x != data.y))
    values[up], values[across] = position[1], position[0]
    return change(workspace, pin=tuple(values))


def switch_layer(workspace: Workspace, layer: str, is_shown: bool) -> Workspace:
    """Shows or hides one of the layers that `hide` can name."""
    hidden = set(workspace.settings.page.hide) - {layer} | (set() if is_shown else {layer})
    return change(workspace, hide=tuple(name for name in HIDEABLE if name in hidden))


def with_notices(workspace: Workspace, *notices: Message) -> Workspace:
    return replace(workspace, notices=notices)


def show(workspace: Workspace, snapshot: Snapshot) -> Workspace:
    """Replaces the screen. Keeps a snapshot of the old one, and sets aside a drawing that would be lost."""
    snapshots, set_aside, leaving = dict(workspace.snapshots), workspace.set_aside, workspace.settings
    displaced = [leaving] if leaving.lesson.id else []
    if not leaving.lesson.id:
        snapshots.pop(leaving.data.name, None)
        snapshots[leaving.data.name] = Snapshot(leaving, workspace.history)
    if not snapshot.settings.lesson.id and (earlier := snapshots.pop(snapshot.settings.data.name, None)):
        displaced.append(earlier.settings)
        if (
            earlier.settings.data == snapshot.settings.data
            and earlier.settings.shape == snapshot.settings.shape
        ):
            snapshot = snapshot._replace(history=earlier.history)
    keeper = None if snapshot.settings.lesson.id else snapshot.settings
    kept: list[Settings] = []
    for each in reversed([*set_aside, *displaced]):
        if (each.data.points or each.data.rows) and not any(
            _holds_drawing_of(other, each) for other in (keeper, *kept) if other
        ):
            kept.insert(0, each)
    return replace(
        workspace,
        settings=snapshot.settings,
        history=snapshot.history,
        snapshots=snapshots,
        set_aside=tuple(kept[-MOST_SET_ASIDE:]),
        notices=(),
    )


def _holds_drawing_of(settings: Settings, other: Settings) -> bool:
    has_points = set(other.data.points.points) <= set(settings.data.points.points)
    return has_points and _canvas_of(settings) == _canvas_of(other)


def with_general_settings(settings: Settings, workspace: Workspace) -> Settings:
    """Returns another dataset's settings with the model, split and page on screen, which suit any data."""
    current = workspace.settings
    settings = replace(settings, layout=replace(current.layout, beside=settings.layout.beside))
    if settings.data.name not in TINY and current.data.name not in TINY:
        model = replace(current.model, scaling=settings.model.scaling)
        settings = replace(settings, model=model, split=current.split)
    return with_hidden_layers(settings, workspace)


def with_hidden_layers(settings: Settings, workspace: Workspace) -> Settings:
    """Returns another dataset's settings with the visitor's page, and with all that they have hidden."""
    page, hidden = workspace.settings.page, set(workspace.settings.page.hide)
    if workspace.settings.lesson.id and workspace.last_snapshot:  # the lesson chose its own layers
        hidden |= set(workspace.last_snapshot.settings.page.hide)
    page = replace(page, hide=tuple(name for name in HIDEABLE if name in hidden))
    regions = not workspace.hides_regions and (settings.view.regions or opens_with_regions(settings))
    return replace(settings, page=page).changed(regions=regions)


def return_to(workspace: Workspace, name: str) -> Workspace:
    """Shows a dataset as it was left, drawing included. A table must have been on screen before."""
    if name == workspace.settings.data.name and not workspace.settings.lesson.id:
        return workspace
    snapshot = workspace.snapshots.get(name) or Snapshot(starting_settings(name))
    return _show_with_general_settings(workspace, snapshot)


def bring_back_drawing(workspace: Workspace) -> Workspace:
    """Shows the latest drawing that was set aside on the data on screen. Each press goes one further back."""
    drawn = workspace.drawing_set_aside
    if drawn is None:
        return workspace
    shown = _show_with_general_settings(workspace, Snapshot(replace(drawn, lesson=Settings.lesson)))
    displaced_first = sorted(shown.set_aside, key=lambda each: each in workspace.set_aside)
    return replace(shown, set_aside=tuple(displaced_first))


def _show_with_general_settings(workspace: Workspace, snapshot: Snapshot) -> Workspace:
    settings = with_general_settings(snapshot.settings, workspace)
    # Another metric may have come along, under which there is no tree to show.
    return change(show(workspace, snapshot._replace(settings=settings)))


def draw(workspace: Workspace, tool: str, stroke: int, dab: Dab) -> Workspace:
    """Applies one touch of a drawing tool, if this screen can be drawn on."""
    data = workspace.settings.data
    if not can_draw(workspace.settings, workspace.base):
        return workspace
    canvas = Canvas(workspace.base, (data.x, data.y), data.points)
    return _drawn(workspace, workspace.history.dab(canvas, tool, stroke, dab))


def step_drawing(workspace: Workspace, step: str) -> Workspace:
    """Applies "undo", "redo" or "reset" to the drawing."""
    steps = {"undo": workspace.history.undo, "redo": workspace.history.redo, "reset": workspace.history.reset}
    return _drawn(workspace, steps[step](workspace.settings.data.points))


def _drawn(workspace: Workspace, step: Step) -> Workspace:
    return replace(change(workspace, points=step[0]), history=step[1])
