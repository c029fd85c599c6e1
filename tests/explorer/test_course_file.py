"""Course files: what opens, what is refused and why, and what the editor writes."""

import json
from dataclasses import fields
from pathlib import Path

import pytest
import tomli_w

from knn_explorer.course import editing, text_fields
from knn_explorer.course.checks import load_course
from knn_explorer.course.course_file import MOST_BYTES, MOST_LESSONS, built_in_course, write_course
from knn_explorer.course.lesson import Lesson
from knn_explorer.course.measures import MEASURES
from knn_explorer.course.solution import solve
from knn_explorer.stage.card import describe_course, describe_lesson
from knn_explorer.stage.visit import Visit
from knn_explorer.wording import LANGUAGES, InputError, Words

STORED = Path(__file__).with_name("stored")
MANUAL = (Path(__file__).parents[2] / "docs" / "courses.md").read_text(encoding="utf-8")
ENGLISH = Words("en")
PLAIN = {"id": "mine", "title": "T", "question": "Q", "screen": "data=iris"}


def file_of(*lessons):
    return tomli_w.dumps({"lesson": list(lessons)}).encode()


def load(content):
    return load_course(content, Visit().workspace)


def solved(lesson):
    return solve(lesson, 0, Visit().workspace, "", ENGLISH)


def refusal(content, language="en"):
    with pytest.raises(InputError) as raised:
        load(content)
    return Words(language)(raised.value.message)


def test_the_stored_course_opens_as_it_did():
    course = load((STORED / "course-1.toml").read_bytes())
    expected = json.loads((STORED / "course-1.json").read_text(encoding="utf-8"))
    assert course.ids == list(expected)
    for lesson in course.lessons:
        assert {key: solved(lesson)[key] for key in expected[lesson.id]} == expected[lesson.id]


def test_the_manuals_examples_open_and_it_names_every_key():
    examples = [block.partition("```")[0] for block in MANUAL.split("```toml")[1:]]
    assert examples and all(solved(each) for text in examples for each in load(text.encode()).lessons)
    assert all(f"`{name}`" in MANUAL for name in [*(each.name for each in fields(Lesson)), *MEASURES])


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"questoin": "Q"}, "questoin", "question"),
        ({"question": ""}, "question", "missing"),
        ({"title": 3}, "title", "expected text"),
        ({"story": "x" * 601}, "story", "600"),
        ({"id": "12"}, "id", "not digits alone"),
        ({"id": "first"}, "id", "earlier lesson"),
        ({"use": "nothing"}, "use", "overfitting"),
        ({"screen": 1}, "screen", "link"),
        ({"screen": "data=iris&k=0"}, "screen", "k=0"),
        ({"reveal": "metirc=cosine"}, "reveal", "“metric”"),
        ({"ask": "essay"}, "ask", "neighbours"),
        ({"ask": "choice"}, "choices", "missing"),
        ({"ask": "choice", "choices": ["a", "b"], "answer": 3}, "answer", "counted from 1"),
        ({"choices": list("abcdefg")}, "choices", "up to 6"),
        ({"choices": ["a", "b"], "feedback": ["a"]}, "feedback", "each choice"),
        ({"ask": "number"}, "measure", "missing"),
        ({"ask": "number", "measure": "luck"}, "measure", "test_score"),
        ({"ask": "number", "measure": "prediction"}, "measure", "does not apply"),
        ({"ask": "number", "measure": "test_score", "reveal": "train=100"}, "measure", "test points"),
        ({"numbers": {"a": "best_k?k=0"}}, "numbers", "k=0"),
        ({"ask": "class", "screen": "data=wave"}, "ask", "does not apply"),
        ({"ask": "class", "reveal": "hide=pin"}, "ask", "pin"),
        ({"exercise": True}, "exercise", "typed table"),
        ({"exercise": "yes"}, "exercise", "true or false"),
        ({"controls": ["colour"]}, "controls", "metric"),
        ({"pointer": {"text": "here"}}, "pointer", "[x, y]"),
    ],
)
def test_a_mistake_names_the_lesson_the_key_and_the_cause(changes, key, cause):
    content = file_of(PLAIN | {"id": "first"}, PLAIN | changes)
    start, _, rest = refusal(content).partition(": ")
    assert start == f"Lesson 2 ({changes.get('id', 'mine')}), key “{key}”" and cause in rest
    assert all(key in refusal(content, language) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "[[lesson]]"),
        (b"title = \n", "line 1"),
        ('title = "第三周"'.encode("gbk"), "UTF-8"),
        (b"format = 2", "format 1"),
        (b"titel = 'x'\n" + file_of(PLAIN), "titel"),
        (b" " * (MOST_BYTES + 1), "1 MB"),
        (file_of(*[PLAIN] * (MOST_LESSONS + 1)), "60 lessons"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_course_says_why(content, cause):
    assert cause in refusal(content)


def test_text_stays_text():
    text = '</script><b>{x} {0} {votes.real} **a** "\\'
    course = load(
        file_of(PLAIN | {"question": text, "explanation": text + "{n}", "numbers": {"n": "test_rows"}})
    )
    assert describe_lesson(Visit("lesson=mine", course=course).workspace, ENGLISH)["question"] == text
    assert solved(course.lessons[0])["explanation"] == text + "38"
    assert load(write_course(course).encode()).lessons == course.lessons


def test_what_is_written_is_read_back():
    for course in (built_in_course(), load((STORED / "course-1.toml").read_bytes())):
        again = load(write_course(course).encode())
        assert (again.title, again.lessons) == (course.title, course.lessons)


def test_untitled_courses_keep_their_progress_apart():
    courses = [load(file_of(PLAIN | {"question": question})) for question in "ab"]
    assert len({describe_course(Visit(course=each).workspace, ENGLISH)["key"] for each in courses}) == 2


def test_a_course_is_written_reordered_and_restored(open_link, dab):
    visit = open_link("data=moons&size=40")
    dab(visit, "add", 0.5, 0.5)
    drawing = visit.settings.data.points
    visit.do(editing.add_screen)
    visit.upload("shops.csv", b"a,b,kind\n" + b"1,2,p\n2,1,p\n8,9,q\n9,7,q\n" * 3)
    visit.do(editing.add_screen)
    for name in ("vote", "ties"):
        visit.do(editing.add_built_in, name)
    visit.do(editing.move_lesson, "vote", -1)
    visit.do(editing.move_lesson, "ties", None)

    later = open_link()
    later.do(editing.restore_course, write_course(visit.course))  # unfinished, as it is
    for name in ("own-1", "own-2"):
        later.do(editing.edit_lesson, name, title="T", question="Q", ask="class")
    course = load(write_course(later.course).encode())
    assert course.ids == ["own-1", "vote", "own-2"]
    assert Visit("lesson=own-1", course=course).settings.data.points == drawing
    assert Visit("lesson=own-2", course=course).workspace.base.features.shape == (12, 2)


def test_rewording_choices_keeps_the_other_language_and_the_feedback(open_link):
    visit = open_link()
    visit.do(editing.add_built_in, "summary")
    visit.do(text_fields.write_field, "summary", "choices", "Fitting\nPredicting", "en")
    (lesson,) = visit.course.lessons
    assert lesson.choices[0] == {"en": "Fitting", "zh": "训练"}
    assert lesson.feedback == built_in_course().find("summary").feedback

    visit.do(text_fields.write_field, "summary", "choices", "Predicting\nNothing\nFitting", "en")
    (moved,) = visit.course.lessons
    assert moved.answer == 1 and moved.feedback == (lesson.feedback[1], "", lesson.feedback[0])
