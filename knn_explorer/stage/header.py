"""Describes the visitor's state for the browser. It comes with every reply, so it rests on no result."""

from typing import Any

from knn_explorer.data.catalogue import SERVED, SOURCES, TYPED, UPLOAD
from knn_explorer.experiment.scored_models import model_details, weighting_name
from knn_explorer.stage.card import describe_lesson
from knn_explorer.stage.controls import describe_controls, layer_switches
from knn_explorer.stage.panels import describe_panel
from knn_explorer.state.beside import MapSettings, maps_of
from knn_explorer.state.datasets import can_draw
from knn_explorer.state.kinds import write_coordinates
from knn_explorer.state.link import link_omits, shared_link, write_link
from knn_explorer.state.navigation import moves
from knn_explorer.state.settings import HIDEABLE, SLIDERS, shows
from knn_explorer.state.typed_changes import pin_to_edit, rows_to_edit
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Message, Words


def describe_state(workspace: Workspace, words: Words) -> dict[str, Any]:
    settings, history, aside = workspace.settings, workspace.history, workspace.drawing_set_aside
    link, omits, maps = write_link(workspace), link_omits(settings), maps_of(settings)
    steps = {"undo": bool(history.past), "redo": bool(history.undone), "reset": bool(settings.data.points)}
    data = settings.data.name
    files = {
        name: f"{file.name} {name.removeprefix(UPLOAD).removeprefix(SERVED)}".strip()
        for name, file in workspace.files.items()
    }
    return {
        "link": link,
        "wholeLink": write_link(workspace, whole=True) if omits else link,
        "sharedLink": shared_link(workspace),
        "linkOmits": omits and words(omits),
        "settings": {name: settings[name] for name in (*SLIDERS, "present", "data", "lesson", "ink")}
        | {"shift": write_coordinates(settings.view.shift)},
        "panel": describe_panel(settings),
        "zoom": settings.view.zoom,
        "weightingName": words(weighting_name(settings.model.weighting)),
        "shown": [name for name in HIDEABLE if shows(settings, name)],
        "story": words(f"story.{data}") if data in SOURCES else files.get(data, ""),
        "moves": [action for action, outcome in moves(workspace).items() if outcome],
        "maps": [_describe_map(each, maps, workspace.base.is_regression, words) for each in maps],
        "controls": describe_controls(workspace, words),
        "layers": layer_switches(workspace, words),
        "lesson": describe_lesson(workspace, words),
        "files": files,
        "typed": _describe_typed(workspace, words) if data == TYPED and shows(settings, "data") else None,
        "drawing": steps if shows(settings, "drawing") and can_draw(settings, workspace.base) else None,
        "bringBack": aside and words("drawing.bring_back" if aside.data.points else "typed.bring_back"),
        "notices": [words(notice) for notice in workspace.notices],
    }


def _describe_typed(workspace: Workspace, words: Words) -> dict[str, Any]:
    rows, base = rows_to_edit(workspace), workspace.base
    unnamed = [words("typed.feature_name", number=number) for number in range(1, len(rows[0]))]
    return {
        "rows": rows,
        "placeholders": [*unnamed, words.name(base.label_name)],
        "pin": pin_to_edit(workspace),
        "notes": [*map(words, base.notes)],
    }


def _describe_map(
    own: MapSettings, maps: list[MapSettings], is_regression: bool, words: Words
) -> dict[str, Any]:
    """Describes a map's model whole, for a saved image, and by what sets it apart, for its title."""

    def details_of(each: MapSettings) -> list[str]:
        noise = Message("map.noise_features", count=each.settings.data.junk)
        return [*map(words, [*model_details(each.settings.model), noise])]

    every = [details_of(each) for each in maps if not each.rival]
    details = [] if own.rival else details_of(own)
    rival = own.rival and words(f"control.rival.{own.rival}")
    model = rival or model_details(own.settings.model, is_regression)
    return {
        "number": own.number,
        "k": own.settings.model.k if own.has_own_k else None,
        "rival": rival,
        "described": words("stage.described", details=model, share=own.settings.split.train),
        "details": [detail for detail in details if not all(detail in others for others in every)],
    }
