"""The course as a student takes it, a teacher gives it, and a teacher writes it."""

from pathlib import Path

from benchmarks.harness import EXPLORER, serve
from knn_explorer.course.course_file import built_in_course, read_course
from knn_explorer.course.solution import solve
from knn_explorer.stage.visit import Visit
from knn_explorer.wording import Words

FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
SCROLLS = """() => [...document.querySelectorAll("[data-testid=stMain], .knn-stage *")]
  .filter((node) => /auto|scroll/.test(getComputedStyle(node).overflowY))
  .filter((node) => node.scrollHeight > node.clientHeight + 2).map((node) => node.className)"""
BESIDE_THE_CARD = """() => [...document.querySelectorAll(".knn-figure, .knn-results")]
  .map((node) => node.innerText + node.textContent).join(" ")"""


def go_to(screen, title):
    screen.press("Contents").page.locator(".knn-contents button", has_text=title).click()
    return screen.settle()


def marks(screen):
    found = screen.press("Contents").page.locator(".knn-contents small").all_text_contents()
    screen.press("Close")
    return [*filter(None, found)]


def test_a_clicker_gives_the_whole_course(visit):
    screen = visit("lesson=vote&present=1")
    page = screen.page
    for lesson in built_in_course().lessons:
        for revealed in (False, True):
            assert (screen.query["lesson"], "reveal" in screen.query) == (lesson.id, revealed)
            assert not page.evaluate(FIND_FAULTS) + page.evaluate(SCROLLS), screen.query
            if revealed:
                solution = solve(lesson, 0, Visit().workspace, "", Words("en"))
                assert screen.text("explanation") == solution["explanation"]
                assert all(text in page.evaluate(BESIDE_THE_CARD) for text in solution["quoted"]), lesson.id
            else:
                assert not screen.text("explanation") + screen.text("feedback")
            page.keyboard.press("PageDown")
            screen.settle()
    page.keyboard.press("PageUp")
    assert screen.settle().query == {"lesson": "trees", "present": "1"}


def test_a_student_answers_on_a_phone(visit):
    screen = visit("lesson=vote", viewport={"width": 390, "height": 844}, has_touch=True)
    page = screen.page
    page.locator(".knn-options button", has_text="apple").tap()
    assert screen.settle().text("feedback") == "Not quite. apple gets 1 of the 3 votes. Answer: pear"
    screen.set_k(5)
    assert not page.locator(".knn-explanation").is_visible()
    assert screen.press("Go back to it").painted_k == 3 and page.locator(".knn-explanation").is_visible()

    screen.press("Next").page.get_by_label("Your answer").fill("2,8")
    assert screen.press("Check").text("feedback").startswith("Right.")
    screen.press("New numbers").page.get_by_label("Your answer").fill("99")
    assert "99 is too high" in screen.press("Check").text("feedback") and int(screen.query["numbers"])

    assert (
        screen.press("Next")
        .press("Along one straight line")
        .text("feedback")
        .startswith("Not quite. kNN never")
    )

    go_to(screen, "A metric")
    for place in ((8, 5), (5, 2), (7, 7)):
        page.touchscreen.tap(*screen.spot_of(place))
    assert "#1 is 4 away, but #6 only 3." in screen.press("Check").text("feedback")
    go_to(screen, "A metric").press("#4").press("#5").press("#6")
    assert screen.press("Check").text("feedback").startswith("Right.")

    go_to(screen, "Choosing k").press("Reveal")
    assert "sealed" in screen.text("results") and "of 38 right" not in screen.text("results")
    page.get_by_label("I have chosen k").check()
    assert "of 38 right" in screen.settle().text("results") and not screen.slider("k").is_visible()

    assert marks(screen.reload()) == ["try again"] * 3 + ["seen", "✓ right"]
    assert marks(visit("lesson=vote")) == []


def test_a_teacher_writes_a_course_and_serves_it(visit, tmp_path):
    screen = visit("data=typed&rows=a,b,kind%0A1,1,p%0A2,1,p%0A5,5,q&pin=4,4&k=1&tab=course")
    page, awkward = screen.page, "</script><b>{x}</b> **a**"

    def write(**fields):
        for label, text in fields.items():
            field = page.get_by_role("textbox", name=label, exact=label == "Title")
            field.fill(text)
            field.blur()
            screen.settle()

    screen.press("Add this screen")
    write(Title="Typed", Question=awkward)
    screen.choose("Students answer by", "Picking a class").set_k(3).press("Reveal the screen above")

    screen.choose_data("Moons").press("Draw")
    page.mouse.click(*screen.spot(0.5, 0.5))
    screen.settle().press("Add this screen")
    write(Title="Drawn")
    page.get_by_text("Lesson 2 still needs “Question”").wait_for()
    screen.reload()
    page.locator(".st-key-lesson-own-2").get_by_role("button", name="Edit").click()
    screen.settle().choose("Students answer by", "Choosing an option")
    write(Question="Is it?", choices="Yes\nNo", Why="It is.\nLook again.")
    screen.choose("The right choice", "Yes")
    for title in ("Choosing k", "How good is it?"):
        screen.choose("Add a built-in lesson", title)
    for name, action in (("folds", "Remove"), ("iris", "Move up")):
        page.locator(f".st-key-lesson-{name}").get_by_role("button", name=action).click()
        screen.settle()
    assert screen.press("Try it").reload().text("asked") == awkward
    file = tmp_path / "course.toml"
    file.write_bytes(screen.leave_lesson().download("Download the course"))
    course = read_course(file.read_bytes(), built_in_course())
    assert course.ids == ["own-1", "iris", "own-2"] and "points=" in course.lessons[2].screen

    colleague = visit("tab=course").upload("course.toml", file.read_bytes())
    assert colleague.download("Download the course") == file.read_bytes()

    saved = tmp_path / "course.html"
    saved.write_bytes(colleague.download("Save the course as a web page"))
    assert visit(url=saved.as_uri()).press("p").text("feedback") == "Right. p gets 2 of the 3 votes."

    with serve([*EXPLORER, "--course", str(file)]) as server:
        student = visit(url=server.url).press("Start the lessons")
        assert student.text("asked") == awkward
        assert student.press("p").text("feedback") == "Right. p gets 2 of the 3 votes."
        assert go_to(student, "Drawn").press("No").text("feedback") == "Not quite. Look again. Answer: Yes"


def test_typing_loses_no_character_and_is_downloaded_without_leaving_the_field(visit):
    screen = visit("tab=course").press("Add this screen").choose("Students answer by", "Choosing an option")
    page, typed = screen.page, {"Title": "A title, typed fast", "Question": "Is  it kept? "}
    for label, text in (typed | {"choices": "k = 1\nk = 15\n\nc\nd\ne\nf\ng"}).items():
        field = page.get_by_role("textbox", name=label, exact=label in typed)
        field.click()
        # In bursts, so that the server's answers arrive in the middle of the next one.
        for start in range(0, len(text), 6):
            page.keyboard.type(text[start : start + 6], delay=20)
            page.wait_for_timeout(280)
        assert field.input_value() == text and field.evaluate("field => field === document.activeElement")
    field.blur()
    page.get_by_text("All of this is kept, but there are 7 choices").wait_for()
    field.fill("k = 1\nk = 15")
    field.blur()
    screen.settle().choose("The right choice", "k = 15")

    page.get_by_role("textbox", name="Why each").click()
    page.keyboard.type("Too few.\nEnough.")
    (lesson,) = read_course(screen.download("Download the course"), built_in_course()).lessons
    assert (lesson.title, lesson.question) == tuple(typed.values())
    assert (lesson.choices, lesson.answer, lesson.feedback) == (
        ("k = 1", "k = 15"),
        2,
        ("Too few.", "Enough."),
    )


def test_a_file_shows_its_warnings_and_its_last_lesson_can_be_removed_and_put_back(visit):
    file = b'[[lesson]]\nid = "a"\ntitle = "Mine"\nquestion = "Q"\nchoices = ["x", "y"]'
    screen = visit("tab=course").upload("course.toml", file).upload("course.toml", file)
    page = screen.page
    assert page.get_by_text('it has no effect without ask = "choice"').is_visible()
    assert page.get_by_role("button", name="Remove").count() == 1
    assert not screen.press("Remove").button("Remove").is_visible()
    assert screen.press("Undo").page.get_by_text("1. Mine").is_visible()
    screen.upload("course.toml", file.replace(b'"Q"', "“Q”".encode()))
    assert page.get_by_text("has curly quotes").is_visible()


def test_two_courses_on_one_server_keep_their_progress_apart(visit):
    def lesson(question):
        return f'[[lesson]]\nid = "a"\ntitle = "T"\nquestion = "{question}"\nask = "class"'.encode()

    screen = visit("tab=course").upload("course.toml", lesson("One")).press("Try it").press("setosa")
    assert marks(screen) == ["✓ right"]
    screen.leave_lesson().press("Remove").upload("course.toml", lesson("Two")).press("Try it")
    assert not {"try again", "✓ right"} & set(marks(screen))
    screen.leave_lesson().press("Remove").upload("course.toml", lesson("One")).press("Try it")
    assert marks(screen) == ["✓ right"]
