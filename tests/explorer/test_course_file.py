"""Course files: what opens, what is refused and why, and what is written."""

import json
from dataclasses import fields
from pathlib import Path

import pytest
import tomli_w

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
    assert course.ids == list(expected) and not course.warnings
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
        ({"screen": "data=iris&k=0"}, "screen", "k=0 cannot be used; expected a whole number from 1 to 200"),
        ({"reveal": "metirc=cosine"}, "reveal", "“metric”"),
        ({"ask": "essay"}, "ask", "neighbours"),
        ({"ask": "choice"}, "choices", "missing"),
        ({"ask": "choice", "choices": ["a", "b"], "answer": 3}, "answer", "counted from 1"),
        ({"ask": "choice", "choices": ["a", "b"], "answer": 0}, "answer", "counted from 1, up to 2"),
        ({"answer": "2"}, "answer", '"2" cannot be used'),
        ({"screen": "data=irs"}, "screen", "one of: iris, wine"),
        ({"screen": "data=iris&x=4"}, "screen", "from 0 to 3"),
        ({"screen": "data=iris&score=rmse"}, "screen", "one of: accuracy, error"),
        ({"screen": "data=upload"}, "screen", "cannot carry an upload"),
        ({"screen": "lesson=vote"}, "screen", "inside a lesson"),
        ({"screen": "“data=iris”"}, "screen", "curly quotes"),
        ({"reveal": "k:7"}, "reveal", "name=value"),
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
    assert (
        start == f"Lesson 2 ({changes.get('id', 'mine')}), key “{key}”"
        and cause in rest
        and "default" not in rest
    )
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


def typed_file(lines):
    return f'[[lesson]]\nid = "mine"\ntitle = "T"\nquestion = "Q"\n{lines}'.encode()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("story = “Once”", "curly quotes"),
        ("story = “She said “no” twice”", "curly quotes"),
        ('choices = [\n"a",\n‘b’\n]', "curly quotes"),
        ('choices = ["a"，"b"]', "full-width"),
        (r'story = "“\sqrt{2}”"', "backslash"),
        ("exercise = True", "small letters"),
        ("ask = class", "quotes around its text"),
        ('story = "a "b" c"', "quotes inside"),
        ('story = "abc', "does not close"),
        ('title = "U"', "second time"),
        ('choices = ["a" "b"]', "commas"),
    ],
)
def test_a_mistake_in_toml_gets_its_true_cause(lines, cause):
    start, _, rest = refusal(typed_file(lines)).partition(": ")
    assert start == f"Lesson 1 (mine), key “{lines.split()[0]}”" and cause in rest
    assert lines.split()[0] in refusal(typed_file(lines), "zh")


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"choices": ["a", "b"], "answer": 2}, "choices", 'ask = "choice"'),
        ({"ask": "class", "measure": "votes"}, "measure", 'ask = "number"'),
        ({"explanation": "{winer}", "numbers": {"winner": "winner"}}, "explanation", "are: winner"),
        ({"explanation": "{test_score}"}, "explanation", "no “numbers”"),
        ({"story": "{n}", "numbers": {"n": "test_rows"}}, "story", "Only “explanation”"),
        ({"ask": "number", "measure": "tree_measured", "screen": "features=all"}, "measure", "two features"),
        ({"numbers": {"n": "tree_measured?metric=cosine"}}, "numbers", "euclidean"),
        ({"ask": "number", "measure": "votes", "screen": "hide=pin", "reveal": "hide="}, "screen", "hides"),
        ({"ask": "class", "reveal": "data=wine"}, "reveal", "marked on data=wine"),
        ({"ask": "class", "reveal": "seed=1"}, "reveal", "another point"),
        ({"ask": "class", "screen": "pin=5,1", "reveal": "data=iris&k=7"}, "reveal", "another point"),
        ({"ask": "choice", "choices": ["a", "a"], "answer": 1}, "choices", "all different"),
        ({"story": {"en": "a", "cn": "b"}}, "story", "en, zh"),
        ({"pointer": {"text": "a", "at": [1, 1], "map": 1}}, "pointer", "one of: 0"),
        ({"screen": "data=typed&rows=a,b", "exercise": True}, "exercise", "no rows"),
    ],
)
def test_a_slip_that_format_1_lets_pass_is_a_warning(changes, key, cause):
    course = load(file_of(PLAIN | changes))
    (warning,) = course.warnings
    assert ENGLISH(warning).startswith(f"Warning: Lesson 1 (mine), key “{key}”") and cause in ENGLISH(warning)
    assert key in Words("zh")(warning) and "explanation" in solved(course.lessons[0])


@pytest.mark.parametrize(
    "changes",
    [
        {"explanation": "The set {a}, or x^{2}."},
        {"use": "boundary", "ask": "", "screen": "data=fruit"},
        {"ask": "class", "reveal": "pin=5,1"},
        {"screen": "https://example.org/?embed=true&k=3#top"},
    ],
)
def test_what_is_meant_gets_no_warning(changes):
    assert not load(file_of(PLAIN | changes)).warnings


def test_a_backslash_that_toml_took_is_put_back():
    course = load(typed_file(r'story = "\frac{a}{b} \times \beta\nnext\tcolumn"'))
    assert course.lessons[0].story == r"\frac{a}{b} \times \beta" + "\nnext\tcolumn"
    assert "key “story”" in ENGLISH(*course.warnings) and not load(write_course(course).encode()).warnings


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


def progress_key(*lessons, title="", language="en"):
    course = load(tomli_w.dumps({"title": title, "lesson": list(lessons)}).encode())
    return describe_course(Visit(course=course).workspace, Words(language))["progressKey"]


@pytest.mark.parametrize("title", ["", "Week 3"])
def test_progress_is_kept_apart_for_each_course_and_outlasts_additions(title):
    first, other = [{"use": "vote"}, PLAIN], [{"use": "vote"}, PLAIN | {"question": "Another"}]
    key = progress_key(*first, title=title)
    assert key not in (progress_key(*other, title=title), progress_key(*first, title="Week 4"))
    assert key == progress_key(*first, title=title, language="zh")
    assert key == progress_key(*first, PLAIN | {"id": "more"}, title=title)
    assert key == progress_key(first[0], PLAIN | {"question": {"en": "Q", "zh": "问"}}, title=title)


def test_progress_through_the_built_in_course_is_where_it_was():
    course = describe_course(Visit().workspace, ENGLISH)
    assert course["progressKey"] == "e0d753515052abaa9bf7"
    assert all(lesson["progressKey"] == lesson["id"] for lesson in course["lessons"])
