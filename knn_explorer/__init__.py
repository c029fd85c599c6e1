"""The explorer built around `knn_core`: data, experiments, lessons, the page and the command."""

from typing import Any


def __getattr__(name: str) -> Any:
    """`explore` rests on every layer, so it is imported only when it is asked for."""
    if name != "explore":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from knn_explorer.publish.notebook import explore

    return explore
