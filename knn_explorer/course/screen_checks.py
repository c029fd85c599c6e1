"""What can be wrong with a lesson's screens: their links, their pin, and the measures taken on them."""

import re
from collections.abc import Iterator

from knn_explorer.course.lesson import ADDRESS, Lesson, Mistake, query_in
from knn_explorer.course.measures import MEASURES, measure_named
from knn_explorer.course.screen import LessonScreen
from knn_explorer.data.catalogue import UPLOADS
from knn_explorer.experiment.opening_pin import opening_settings
from knn_explorer.state.datasets import options_for
from knn_explorer.state.kinds import Choice, Choices, Flag, Number
from knn_explorer.state.link import OWN_NAMES
from knn_explorer.state.settings import KINDS, shows
from knn_explorer.wording import Message

# What frames, mail and social sites add to a link. Format 1 lets these pass.
ADDED_ON_THE_WAY = re.compile(r"embed|embed_options|utm_.*|fbclid|gclid|msclkid|mc_cid|mc_eid|igshid")


def check_link(key: str, link: str, screen: LessonScreen) -> Iterator[Mistake]:
    """Yields what is wrong with a link as the teacher wrote it, and with the screen that it opens."""
    if screen.notes and link.startswith(("“", "‘")):
        yield Mistake(key, Message("course.link.curly_quotes"))
    yield from (Mistake(key, _cause_of(note, screen)) for note in screen.notes)
    for name in query_in(link):
        if name not in OWN_NAMES and not ADDED_ON_THE_WAY.fullmatch(name):
            cause = Message("course.link.unknown_name", name=name[:30], names=[*KINDS])
            yield Mistake(key, cause, is_warning=bool(ADDRESS.fullmatch(link)))


def _cause_of(note: Message, screen: LessonScreen) -> Message:
    """Rewords a note to a visitor, who is shown the default, for a teacher, who must mend the link."""
    if note.key == "link.no_table":
        return Message("course.link.no_table")
    name = str(note.values.get("name"))
    if name not in KINDS or "value" not in note.values:
        return note
    if name == "lesson":
        return Message("course.link.of_lesson")
    return Message(
        "course.link.bad_value", name=name, value=note.values["value"], allowed=_allowed(name, screen)
    )


def _allowed(name: str, screen: LessonScreen) -> Message:
    """Says which values a setting can have on this screen."""
    kind, base = KINDS[name], screen.base
    if isinstance(kind, Flag):
        return Message("course.link.one_of", options=["0", "1"])
    if isinstance(kind, Choice):
        options = options_for(name, screen.settings, base)
        return Message(
            "course.link.one_of", options=[each for each in options if each and each not in UPLOADS]
        )
    if isinstance(kind, Choices):
        return Message("course.link.any_of", options=kind.options)
    if isinstance(kind, Number):
        counts = {"x": base.features.shape[1], "y": base.features.shape[1], "recall": len(base.class_names)}
        high = max(0, counts[name] - 1) if name in counts else kind.high
        key = "course.link.whole_number" if kind.step == 1 else "course.link.number"
        return Message(key, low=kind.write(kind.low), high=kind.write(high))
    return Message("course.link.pin" if name == "pin" else "course.link.as_copied")


def check_pin(lesson: Lesson, question: LessonScreen, reveal: LessonScreen) -> Iterator[Mistake]:
    """Yields whatever keeps students from being marked on the pin that they were asked about."""
    if not (shows(reveal.settings, "pin") and reveal.has_rows):
        yield Mistake("ask", Message("course.needs_pin"))
    elif not shows(question.settings, "pin"):
        yield Mistake("screen", Message("course.hides_pin"), is_warning=True)
    asked_on, marked_on = question.settings.data.name, reveal.settings.data.name
    is_moved_on_purpose = not lesson.has_copied_reveal and "pin" in query_in(lesson.reveal)
    if asked_on != marked_on:
        yield Mistake("reveal", Message("course.other_data", asked=asked_on, marked=marked_on), True)
    elif _pin_of(question) != _pin_of(reveal) and not is_moved_on_purpose:
        yield Mistake("reveal", Message("course.other_pin"), is_warning=True)


def _pin_of(screen: LessonScreen) -> object:
    """Returns the pin, or what decides it where the link leaves it to the explorer."""
    view = screen.settings.view
    return view.ink or view.pin or opening_settings(screen.settings, screen.base)


def check_measure(key: str, name: str, reveal: LessonScreen) -> Iterator[Mistake]:
    """Yields whatever keeps a measure from being taken on the revealed screen."""
    measure, screen = measure_named(name), reveal.for_measure(name)
    name, _, changes = name.partition("?")
    is_regression = reveal.base.is_regression
    if measure.for_regression not in (None, is_regression) or (key == "measure" and not measure.unit):
        fitting = [
            other
            for other, each in MEASURES.items()
            if each.for_regression in (None, is_regression) and (each.unit or key != "measure")
        ]
        yield Mistake(key, Message("course.other_measure", name=name, measures=fitting))
    if changes:
        yield from check_link(key, changes, screen)
    if measure.needs_test and screen.settings.split.train == 100:
        yield Mistake(key, Message("course.needs_test", name=name))
    if not screen.has_rows:
        yield Mistake(key, Message("course.needs_rows"), is_warning=True)
    elif lack := measure.lacks(screen.settings, screen.base):
        yield Mistake(key, lack, is_warning=True)
