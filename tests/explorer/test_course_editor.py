"""What a teacher does in the editor, and that none of it loses their work."""

import pytest

from knn_explorer.course import editing, text_fields
from knn_explorer.course.capture import reveal_changes
from knn_explorer.course.checks import check_course, load_course
from knn_explorer.course.course_file import built_in_course, write_course
from knn_explorer.stage.visit import Visit
from knn_explorer.wording import InputError


def load(content):
    return load_course(content, Visit().workspace)


def downloaded(visit):
    course = editing.finished(visit.course)
    assert not check_course(course, visit.workspace)
    return write_course(course).encode()


def write(visit, name="own-1", **fields):
    """Types each text a character at a time, as the page sends it."""
    for key, text in fields.items():
        for end in range(len(text) + 1):
            visit.do(text_fields.write_field, name, key, text[:end], "en")


@pytest.fixture
def with_lesson(open_link):
    def start(link="", title="T", **keys):
        visit = open_link(link)
        visit.do(editing.add_screen)
        visit.do(editing.edit_lesson, "own-1", title=title, question=f"{title}?", **keys)
        return visit

    return start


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


def test_a_choice_that_is_cut_and_pasted_keeps_all_that_belongs_to_it(open_link):
    visit, original = open_link(), built_in_course().find("summary")
    visit.do(editing.add_built_in, "summary")
    for text in ("Training\n", "\nTraining", "Each prediction\nTraining"):
        visit.do(text_fields.write_field, "summary", "choices", text, "en")
    (moved,) = visit.course.lessons
    assert (moved.choices, moved.feedback, moved.answer) == (
        original.choices[::-1],
        original.feedback[::-1],
        1,
    )


def test_an_emptied_field_does_not_show_the_other_language(open_link):
    visit = open_link()
    visit.do(editing.add_built_in, "vote")
    write(visit, "vote", title="")
    assert text_fields.field_text(visit.workspace, "vote", "title", "en") == ""
    assert text_fields.field_text(visit.workspace, "vote", "title", "zh") == "近邻投票"


def test_feedback_can_be_typed_before_its_choices(with_lesson):
    visit = with_lesson(ask="choice")
    write(visit, feedback="one\n\nthree", choices="k = 1\nk = 15\nk = 150")
    assert visit.course.lessons[0].feedback == ("one", "", "three")


@pytest.mark.parametrize(
    ("key", "text", "cause"), [("choices", "\n".join("abcdefg"), "7 choices"), ("story", "x" * 601, "601")]
)
def test_what_passes_a_limit_is_kept_through_a_reload(key, text, cause, with_lesson, open_link):
    visit, later = with_lesson(ask="choice", choices=tuple("abcdef"), answer=2), open_link()
    visit.do(text_fields.write_field, "own-1", key, text, "en")
    later.do(editing.restore_course, write_course(visit.course))
    assert text_fields.field_text(later.workspace, "own-1", key, "en") == text
    assert later.course.lessons[0].answer == 2
    with pytest.raises(InputError, match=cause):
        downloaded(later)


def test_the_last_lesson_can_be_removed_and_put_back(with_lesson):
    visit = with_lesson()
    write(visit, "", title="Week 3")
    earlier = visit.course
    visit.do(editing.move_lesson, "own-1", None)
    assert visit.course is built_in_course() and not visit.notices
    visit.do(editing.add_screen)  # which takes its id
    visit.do(editing.put_back, earlier, "own-1")
    assert [each.title for each in visit.course.lessons] == ["T", ""] and visit.course.title == "Week 3"
    assert len(set(visit.course.ids)) == 2


@pytest.mark.parametrize("name", built_in_course().ids)
def test_a_built_in_lesson_can_be_only_thought_over(name, open_link):
    visit = open_link()
    visit.do(editing.add_built_in, name)
    visit.do(editing.edit_lesson, name, ask="")
    course = load(downloaded(visit))
    assert course.lessons[0].ask == "" and not course.warnings


def test_fields_that_are_out_of_sight_are_kept_but_block_nothing(with_lesson):
    visit = with_lesson(ask="class", measure="prediction", choices=tuple("abcdefg"), feedback=("a",))
    assert b"choices" not in downloaded(visit) and len(visit.course.lessons[0].choices) == 7


@pytest.mark.parametrize("name", ["vote", "distance", "scaling"])
def test_keys_without_a_field_do_not_block_a_built_in_lesson_on_a_new_screen(name, open_link):
    visit = open_link("data=diabetes")
    visit.do(editing.add_built_in, name)
    visit.do(editing.edit_lesson, name, ask="", explanation="")
    visit.do(editing.use_screen, name, "screen")
    assert visit.course.warnings and not load(downloaded(visit)).warnings
    assert Visit(f"lesson={name}&reveal=1", course=visit.course).settings.data.name == "diabetes"


@pytest.mark.parametrize("new", ["k=1&pin=6,2", "k=1&pin=5,1.5&metric=manhattan", "data=moons&k=1&pin=0,0"])
def test_the_reveal_follows_the_question_to_a_new_screen(new, with_lesson):
    visit = with_lesson("k=1&pin=5,1.5", ask="class")
    visit.change(k=5)
    visit.do(editing.use_screen, "own-1", "reveal")
    visit.go_to(new)
    visit.do(editing.use_screen, "own-1", "screen")
    course = load(downloaded(visit))
    marked = Visit("lesson=own-1&reveal=1", course=course).settings
    assert (marked.data, marked.view.pin) == (visit.settings.data, visit.settings.view.pin)
    assert marked.model == visit.settings.changed(k=5).model
    assert reveal_changes(course.lessons[0], visit.workspace) == ["k=5"]


def test_the_reveal_can_be_set_up_before_the_question(with_lesson):
    visit = with_lesson("k=7&pin=5,1.5", ask="class")
    visit.do(editing.use_screen, "own-1", "reveal")
    visit.change(k=1)
    visit.do(editing.use_screen, "own-1", "screen")
    assert reveal_changes(visit.course.lessons[0], visit.workspace) == ["k=7"]


def test_opening_a_file_again_adds_nothing(with_lesson):
    visit, colleague = with_lesson(choices=("unused",)), with_lesson(title="Theirs")
    visit.do(editing.add_built_in, "vote")
    mine, lessons = downloaded(visit), visit.course.lessons
    visit.do(editing.upload_course, mine)
    assert visit.course.lessons == lessons

    write(visit, question="Since then")
    for file in (mine, downloaded(colleague), downloaded(colleague), mine):
        visit.do(editing.upload_course, file)
    assert visit.course.ids == ["own-1", "vote", "own-1-1"]
    assert [visit.course.lessons[index].question for index in (0, 2)] == ["T?", "Theirs?"]
