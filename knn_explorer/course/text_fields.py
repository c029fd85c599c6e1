"""The editor's text fields: what each shows, and what typing in it does to the course."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from knn_explorer.course.editing import edit_lesson, own_course, retitle
from knn_explorer.course.lesson import TEXT_KEYS, Lesson, Text, in_language
from knn_explorer.state.workspace import Workspace

# These hold a text on each line.
LIST_KEYS = ("choices", "feedback")


def field_text(workspace: Workspace, lesson_id: str, key: str, language: str) -> str:
    """Returns what a field shows. No id means the course's title, and a field that is gone is empty."""
    course = own_course(workspace)
    if not lesson_id:
        return _as_edited(course.title, language)
    if lesson_id not in course.ids or key not in (*TEXT_KEYS, *LIST_KEYS):
        return ""
    value = getattr(course.find(lesson_id), key)
    if key in LIST_KEYS:
        return "\n".join(_as_edited(line, language) for line in value).rstrip()
    return _as_edited(value, language)


def write_field(workspace: Workspace, lesson_id: str, key: str, text: str, language: str) -> Workspace:
    """Takes all that a field holds, even beyond a limit. A field that is gone changes nothing."""
    course = own_course(workspace)
    if not lesson_id:
        return retitle(workspace, _reworded(course.title, text, language))
    lesson = course.find(lesson_id) if lesson_id in course.ids else None
    if lesson is None or key not in (*TEXT_KEYS, *LIST_KEYS):
        return workspace
    if key in TEXT_KEYS:
        return edit_lesson(workspace, lesson_id, **{key: _reworded(getattr(lesson, key), text, language)})
    if key == "feedback":
        return edit_lesson(workspace, lesson_id, **_with_feedback(lesson, _lines_in(key, text), language))
    # While lines are missing, the lesson that had them is kept, so that pasting them back loses nothing.
    before, lines = course.before_deleting.get((lesson_id, language), lesson), _lines_in(key, text)
    edited = edit_lesson(workspace, lesson_id, **_with_choices(before, lines, language))
    remembered = {(lesson_id, language): before} if len(lines) < len(before.choices) else {}
    return replace(edited, course=replace(own_course(edited), before_deleting=remembered))


def _as_edited(text: Text, language: str) -> str:
    """Returns a text as its field shows it. One that was emptied does not fall back to another language."""
    return text if isinstance(text, str) else text.get(language, in_language(text, language))


def _reworded(old: Text, new: str, language: str) -> Text:
    """Returns a text with new wording in one language, and its other languages kept."""
    return new if isinstance(old, str) else {**old, language: new}


def _lines_in(key: str, text: str) -> list[str]:
    """Splits what is typed for a list of texts. A blank line of feedback stands for a choice without any."""
    lines = [line.strip() for line in text.rstrip().splitlines()]
    return lines if key == "feedback" else [*filter(None, lines)]


def _with_feedback(lesson: Lesson, lines: list[str], language: str) -> dict[str, Any]:
    """Returns the new feedback. Lines beyond the last choice are kept, since their choices may be to come."""
    lines = lines + [""] * (len(lesson.choices) - len(lines))
    pairs = zip_longest(lesson.feedback[: len(lines)], lines, fillvalue="")
    feedback = tuple(_reworded(old, new, language) for old, new in pairs)
    return {"feedback": feedback if any(feedback) else ()}


def _with_choices(lesson: Lesson, lines: list[str], language: str) -> dict[str, Any]:
    """Returns the new choices, with their feedback and the answer moved along with them."""
    old = [_as_edited(choice, language) for choice in lesson.choices]

    def origin_of(index: int, line: str) -> int:
        """Finds where a line was. A new one rewords the choice in its position, if that is gone."""
        if line in old:
            return old.index(line)
        return index if index >= len(old) or old[index] not in lines else -1

    # A line that is being typed may equal another on the way, as "k = 1" does before "k = 15".
    has_moved = len(lines) != len(old) or sum(map(str.__ne__, lines, old)) > 1
    origins = [origin_of(index, line) if has_moved else index for index, line in enumerate(lines)]
    old_choices, old_feedback = dict(enumerate(lesson.choices)), dict(enumerate(lesson.feedback))
    feedback = (
        *(old_feedback.get(each, "") for each in origins),
        *lesson.feedback[max(len(old), len(lines)) :],
    )
    return {
        "choices": tuple(
            _reworded(old_choices.get(origin, ""), line, language)
            for origin, line in zip(origins, lines, strict=True)
        ),
        "feedback": feedback if any(feedback) else (),
        "answer": origins.index(lesson.answer - 1) + 1
        if lesson.answer and lesson.answer - 1 in origins
        else 0,
    }
