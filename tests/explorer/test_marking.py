"""Which screen a student is marked on, which answers are right, and what they are told is wanted."""

from dataclasses import replace

import pytest

from knn_explorer.course.checks import check_course
from knn_explorer.course.lesson import Lesson
from knn_explorer.course.lessons import Course
from knn_explorer.course.measures import MEASURES
from knn_explorer.course.questions import QUESTIONS, kind_of
from knn_explorer.course.solution import solve
from knn_explorer.stage.card import describe_lesson
from knn_explorer.stage.visit import Visit
from knn_explorer.wording import LANGUAGES, Words, entries

SQUARE = "data=typed&rows=a,b,c%0A0.5,1,A%0A0.1,1,B%0A0.3,1.1,B%0A0.8,3,A&pin=0.3,1"
PRICES = "data=typed&rows=size,price%0A50,150%0A60,181%0A80,244%0A100,300%0A120,361&pin=68.0"


def lesson_on(screen, **keys):
    return Lesson("mine", "T", screen, "Q", **keys)


def opened(lesson, more=""):
    return Visit(f"lesson=mine{more}", course=Course(lessons=(lesson,)))


def solved(lesson, numbers=0):
    return solve(lesson, numbers, Visit().workspace, "", Words("en"))


def test_every_kind_has_a_name_and_an_unknown_one_is_an_error():
    assert all(f"course.ask.{name or 'none'}" in entries("en") for name in QUESTIONS)
    with pytest.raises(KeyError):
        kind_of(lesson_on("", ask="essay"))


@pytest.mark.parametrize(
    ("screen", "reveal", "expected"),
    [
        ("http://localhost:8501/?k=1&pin=5,1", "http://localhost:8501/?pin=5,1", "pin=5,1"),
        ("data=iris&k=1&metric=cosine", "https://example.org/knn/", ""),
        ("k=1&pin=5,1", "localhost:8501/?pin=5,1#top", "pin=5,1"),
        ("?k=1&pin=5,1", "?pin=5,1", "pin=5,1"),
        ("data=moons&k=1&noise=0.5", "http://localhost:8501/?data=moons", "data=moons"),
        ("data=moons&k=1&noise=0.5", "http://localhost:8501/?k=7", "data=moons&k=7&noise=0.5"),
        ("k=1&pin=5,1", "?k=7", "k=7&pin=5,1"),
        ("k=1&pin=5,1", "metric=cosine", "k=1&pin=5,1&metric=cosine"),
    ],
)
def test_a_copied_reveal_is_a_whole_screen_and_any_other_a_list_of_changes(screen, reveal, expected):
    settings = opened(lesson_on(screen, ask="class", reveal=reveal), "&reveal=1").settings
    wanted = Visit(expected).settings
    assert replace(settings, lesson=wanted.lesson) == wanted


@pytest.mark.parametrize(
    ("screen", "measure", "right", "wrong"),
    [
        ("data=iris", "test_score", [92.1, 92, 0.92, 0.921], [93, 0.9, 9.2, 35]),
        ("data=digits", "training_rows", [1347], [1.347, 1350]),
        ("data=moons&k=1&score=error", "training_score", [0], [0.4, 1]),
        ("data=moons&k=1", "training_score", [100, 1], [99, 0.99]),
        (PRICES + "&k=2", "prediction", [212.5, 212, 213], [211, 214]),
        (PRICES + "&k=3", "prediction", [191.67, 191.7, 192], [190, 193]),
        ("data=typed&rows=a,b,c%0A100,100,A&pin=0,0", "nearest_distance", [141, 141.4], [140, 200]),
        ("data=typed&rows=a,b,c%0A10,10,A&pin=0,0", "nearest_distance", [14, 14.1], [14.3, 15]),
        ("data=typed&rows=a,b,c%0A0.1,0.1,A&pin=0,0", "nearest_distance", [0.14, 0.141], [0.1, 0.15, 0]),
    ],
)
def test_a_number_may_be_rounded_sensibly(screen, measure, right, wrong):
    solution = solved(lesson_on(screen, ask="number", measure=measure))
    accepted = [
        each for each in right + wrong if any(low <= each <= high for low, high in solution["accepted"])
    ]
    assert accepted == right and solution["fraction"] == measure.endswith("score")


@pytest.mark.parametrize(
    ("k", "required", "interchangeable"), [(1, [], [3]), (2, [3], [1, 2]), (3, [3], [1, 2])]
)
def test_an_equally_near_row_will_do(k, required, interchangeable):
    solution = solved(lesson_on(f"{SQUARE}&k={k}", ask="neighbours"))
    assert (solution["required"], solution["interchangeable"]) == (required, interchangeable)
    assert solution["right"] == [3, 1, 2][:k] and solution["text"] in solution["tie"]


@pytest.mark.parametrize(
    ("screen", "keys", "prompt"),
    [
        ("", {"ask": "class"}, ""),
        ("k=1", {"ask": "neighbours", "reveal": "k=3"}, "Pick 3 rows."),
        (SQUARE + "&k=9", {"ask": "neighbours"}, "Pick 4 rows."),
        ("", {"ask": "number", "measure": "test_score"}, "Type a percentage."),
        ("", {"ask": "number", "measure": "test_right"}, "Type a number of rows."),
        (PRICES, {"ask": "number", "measure": "prediction"}, "Type a number, in the same unit as “price”."),
    ],
)
def test_a_question_says_what_is_wanted(screen, keys, prompt):
    assert describe_lesson(opened(lesson_on(screen, **keys)).workspace, Words("en"))["prompt"] == prompt


@pytest.mark.parametrize("screen", ["data=wine", "data=mass", "data=mass&score=r2"])
def test_every_number_has_a_unit_in_every_language(screen):
    visit = Visit(screen)
    units = [each.unit(visit.settings, visit.workspace.base) for each in MEASURES.values() if each.unit]
    assert all(Words(language)(unit) for unit in units for language in LANGUAGES)


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        ("size,price%0A1,10%0A2,14%0A4,20%0A5,26", {"ask": "number", "measure": "prediction"}),
        ("a,b,c%0A1,1,10%0A2,5,20%0A4,2,30%0A5,6,40&task=classification", {"ask": "class"}),
    ],
)
def test_new_numbers_keep_an_exercise_to_its_task(rows, keys):
    lesson = lesson_on(f"data=typed&k=3&rows={rows}", exercise=True, **keys)
    assert not check_course(Course(lessons=(lesson,)), Visit().workspace)
    for numbers in range(1, 41):
        visit = opened(lesson, f"&numbers={numbers}")
        assert visit.workspace.base.is_regression == (lesson.ask == "number")
        assert solved(lesson, numbers)["text"]


def test_an_exercise_on_an_empty_table_opens(stage_reply):
    visit = opened(lesson_on("data=typed&rows=a,b", exercise=True), "&numbers=3&reveal=1")
    assert stage_reply(visit)["parts"]["solution"]["explanation"] == ""
