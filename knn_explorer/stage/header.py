"""The visitor's state as the browser needs it. It comes with every reply, so it rests on no result."""

from typing import Any

from knn_explorer.data.catalogue import SERVED, TYPED, UPLOAD
from knn_explorer.experiment.scored_models import model_details, weighting_name
from knn_explorer.stage.card import describe_lesson
from knn_explorer.stage.controls import describe_controls, layer_switches
from knn_explorer.stage.panels import describe_panel
from knn_explorer.state.beside import MapSettings, maps_of
from knn_explorer.state.datasets import can_draw
from knn_explorer.state.kinds import write_coordinates
from knn_explorer.state.link import link_omits, write_link
from knn_explorer.state.settings import HIDEABLE, SLIDERS, shows
from knn_explorer.state.typed_changes import rows_to_edit
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Message, Words


def describe_state(workspace: Workspace, words: Words) -> dict[str, Any]:
    settings, history, aside = workspace.settings, workspace.history, workspace.drawing_set_aside
    link, omits, maps = write_link(workspace), link_omits(settings), maps_of(settings)
    steps = {"undo": bool(history.past), "redo": bool(history.undone), "reset": bool(settings.data.points)}
    is_typing = settings.data.name == TYPED and shows(settings, "data")
    return {
        "link": link,
        "wholeLink": write_link(workspace, whole=True) if omits else link,
        "linkOmits": omits and words(omits),
        "settings": {name: settings[name] for name in (*SLIDERS, "present", "data", "lesson", "show", "ink")}
        | {"shift": write_coordinates(settings.view.shift)},
        "panel": describe_panel(settings),
        "zoom": settings.view.zoom,
        "weightingName": words(weighting_name(settings.model.weighting)),
        "shown": [name for name in HIDEABLE if shows(settings, name)],
        "described": words(
            "stage.described",
            details=model_details(settings.model, workspace.base.is_regression),
            share=settings.split.train,
        ),
        "maps": [_describe_map(each, maps, words) for each in maps],
        "controls": describe_controls(workspace, words),
        "layers": layer_switches(workspace, words),
        "lesson": describe_lesson(workspace, words),
        "files": {
            name: f"{file.name} {name.removeprefix(UPLOAD).removeprefix(SERVED)}".strip()
            for name, file in workspace.files.items()
        },
        "typed": {"rows": rows_to_edit(workspace), "notes": [*map(words, workspace.base.notes)]}
        if is_typing
        else None,
        "drawing": steps if shows(settings, "drawing") and can_draw(settings, workspace.base) else None,
        "bringBack": aside and words("drawing.bring_back" if aside.data.points else "typed.bring_back"),
        "notices": [words(notice) for notice in workspace.notices],
    }


def _describe_map(own: MapSettings, maps: list[MapSettings], words: Words) -> dict[str, Any]:
    """A map's title names only what sets it apart."""

    def details_of(each: MapSettings) -> list[str]:
        noise = Message("map.noise_features", count=each.settings.data.junk)
        return [*map(words, [*model_details(each.settings.model), noise])]

    every = [details_of(each) for each in maps if not each.rival]
    details = [] if own.rival else details_of(own)
    return {
        "number": own.number,
        "k": own.settings.model.k if own.has_own_k else None,
        "rival": own.rival and words(f"control.rival.{own.rival}"),
        "details": [detail for detail in details if not all(detail in others for others in every)],
    }
