"""The visitor's state as the browser needs it. It comes with every reply, so it rests on no result."""

from typing import Any

from knn_explorer.experiment.contenders import weighting_name
from knn_explorer.stage.visit import shows
from knn_explorer.state.datasets import can_draw
from knn_explorer.state.link import link_omits, write_link
from knn_explorer.state.settings import SLIDERS
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words


def describe_state(workspace: Workspace, words: Words) -> dict[str, Any]:
    settings, history, aside = workspace.settings, workspace.history, workspace.drawing_set_aside
    link, omits = write_link(workspace), link_omits(settings)
    steps = {"undo": bool(history.past), "redo": bool(history.undone), "reset": bool(settings.data.points)}
    return {
        "link": link,
        "wholeLink": write_link(workspace, whole=True) if omits else link,
        "linkOmits": omits and words(omits),
        "settings": {name: settings[name] for name in (*SLIDERS, "present", "data", "lesson")},
        "zoom": settings.view.zoom,
        "weightingName": words(weighting_name(settings.model.weighting)),
        "shown": [name for name in (*SLIDERS, "curve", "tabs") if shows(settings, name)],
        "drawing": steps if shows(settings, "drawing") and can_draw(settings, workspace.base) else None,
        "bringBack": aside and words("drawing.bring_back", count=len(aside.data.points)),
        "notices": [words(notice) for notice in workspace.notices],
    }
