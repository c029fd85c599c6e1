"""The content of the panel beside the map. Each row of `state/panels.py` has a module of its name here.

A module has `build(results, words)`, which gives the fields for its script, or `blocks` of charts, text and
code. If these change with more than the experiment, such as k, its `depends_on(results)` gives that.
"""

from collections.abc import Hashable
from importlib import import_module
from types import ModuleType
from typing import Any

from knn_explorer.experiment.results import Results
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.panels import PANELS, Panel
from knn_explorer.state.settings import Settings, shows
from knn_explorer.wording import Words


def panel_of(settings: Settings) -> Panel:
    return PANELS[settings.view.panel]


def is_shown(settings: Settings) -> bool:
    return all(shows(settings, layer) for layer in panel_of(settings).needs_layers)


def describe_panel(settings: Settings) -> dict[str, Any]:
    """Gives the panel's traits to the browser."""
    panel = panel_of(settings)
    return {
        "name": settings.view.panel,
        "needsLayers": panel.needs_layers,
        "explainsPin": panel.explains_pin,
        "isWide": panel.is_wide,
        "replaces": panel.replaces,
    }


def depends_on(results: Results) -> Hashable:
    own = getattr(_module(results), "depends_on", lambda results: None)
    return results.settings.view.panel, own(results)


def panel_part(results: Results, words: Words) -> bytes:
    name = results.settings.view.panel
    if panel_of(results.settings).needs_test_rows and not len(results.experiment.test):
        return pack_part(name=name, blocks=[{"text": words("tab.needs_test")}])
    return pack_part(name=name, **_module(results).build(results, words))


def _module(results: Results) -> ModuleType:
    return import_module(f"{__name__}.{results.settings.view.panel}")
