"""The button that saves screens as one web page."""

from collections.abc import Callable

from knn_explorer.publish.page import one_file
from knn_explorer.publish.screens import Screen
from knn_explorer.state.workspace import Workspace
from knn_explorer.ui.controls import download
from knn_explorer.ui.session import current_visit


def web_page_button(label: str, file_name: str, screens_of: Callable[[Workspace], list[Screen]]) -> None:
    workspace = current_visit().workspace
    download(label, file_name, lambda: one_file(screens_of(workspace)).encode())
