"""The button that saves screens as one web page."""

from collections.abc import Callable

from knn_explorer.publish.page import one_file
from knn_explorer.publish.screens import Screen
from knn_explorer.state.workspace import Workspace
from knn_explorer.ui.controls import download
from knn_explorer.ui.session import current_visit


def web_page_button(label: str, file_name: str, screens_of: Callable[[Workspace], list[Screen]]) -> None:
    visit = current_visit()

    def build() -> bytes:
        """It takes seconds, so it takes turns with everyone's sliders."""
        workspace, jobs = visit.workspace, visit.new_client()
        try:
            return (
                jobs.want("page", object(), lambda: one_file(screens_of(workspace)))
                .result(patience=None)
                .encode()
            )
        finally:
            jobs.release()

    download(label, file_name, build)
