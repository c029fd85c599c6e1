"""What `knn-explorer publish` does."""

import re

from knn_explorer.course.course_file import built_in_course
from knn_explorer.course.lessons import Course
from knn_explorer.publish.screens import (
    Screen,
    dataset_screens,
    lesson_screens,
    linked_screens,
    require_as_asked,
)
from knn_explorer.state.navigation import arrive
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import InputError


def choose_screens(table: TableFile | None, course: Course | None, link: str | None) -> list[Screen]:
    """Returns the screens that were named, or else everything that is built in."""
    workspace = arrive(_query_in(link or ""), course or built_in_course(), table)
    if workspace.draft:
        raise InputError(workspace.draft.problem.key, **workspace.draft.problem.values)
    require_as_asked(workspace)
    if link is not None:
        return linked_screens(workspace)
    lessons = lesson_screens(workspace, workspace.course.ids) if course or not table else []
    return (dataset_screens(workspace) if table or not course else []) + lessons


def _query_in(link: str) -> str:
    """Returns the settings of a link, which may be a whole address, a bare one, or only its query."""
    link = link.strip()
    start, mark, query = link.partition("?")
    if "=" in start:
        return link
    is_address = mark or re.search("[/:.]|^localhost$", start)
    return query.partition("#")[0] if is_address else link
