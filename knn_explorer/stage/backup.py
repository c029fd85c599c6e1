"""What a browser holds for its visitor, and how it is put back after a reload or a restart."""

from collections.abc import Mapping
from typing import Any

from knn_explorer.course.editing import restore_course
from knn_explorer.state import navigation
from knn_explorer.state.workspace import Workspace


def open_address(workspace: Workspace, address: Mapping[str, Any]) -> Workspace:
    if "backup" in address:
        if text := address["backup"].get("course"):
            workspace = restore_course(workspace, text)
        return navigation.resume(workspace, address["backup"], address["lastScreen"], address["link"])
    return navigation.open_link(workspace, address["link"])
