"""A course being written, and edits on their way, outlast the tab and the server."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.harness import serve
from knn_explorer.course.course_file import built_in_course, read_course

EARLIER_COURSE = 'format = 1\n[[lesson]]\nid = "own-1"\ntitle = "From before"\nscreen = "data=moons"\n'


@pytest.fixture
def tab_of_one_browser(visit, request):
    """Opens tabs that share their storage, and that no other test's do."""
    return lambda query="", url=None: visit(query, url, user_agent=request.node.name, is_shared=True)


def field(screen, name):
    return screen.page.get_by_role("textbox", name=name, exact=name == "Title")


def expect_titles(screen, *titles):
    expect(screen.page.locator(".st-key-tabs .knn-heading")).to_have_text(
        [f"{number}. {title}" for number, title in enumerate(titles, 1)], timeout=60_000
    )


def test_a_course_outlasts_its_tab_and_two_tabs_share_it(tab_of_one_browser):
    first, second = tab_of_one_browser("tab=course"), tab_of_one_browser("tab=course")
    field(first.press("Add this screen"), "Question").fill("Which?")
    field(first.settle(), "Title").press_sequentially("One and ")
    (lesson,) = read_course(first.download("Download the course"), built_in_course()).lessons
    assert lesson.title.strip() == "One and"
    expect_titles(second, "One and")
    field(second.settle().press("Add this screen"), "Title").fill("Two")
    second.page.close()
    first.page.close()

    student = tab_of_one_browser().press("Start the lessons")
    assert student.query["lesson"] == built_in_course().ids[0]
    expect_titles(student.leave_lesson().tab("Write lessons"), "One and", "Two")


def test_a_course_that_an_earlier_release_left_in_the_tab_is_taken_over(tab_of_one_browser):
    screen = tab_of_one_browser()
    held = {"backup": {"shelf": [], "setAside": [], "course": EARLIER_COURSE}, "screen": "", "entry": "old"}
    screen.page.add_init_script(f"sessionStorage['knn-explorer:/'] = {json.dumps(json.dumps(held))}")
    screen.reload().page.close()
    expect_titles(tab_of_one_browser("tab=course"), "From before")


def test_text_typed_before_and_during_a_restart_outlasts_it(visit):
    with ExitStack() as servers:
        server = servers.enter_context(serve())
        screen = visit("tab=course", server.url).press("Add this screen")
        screen.choose("Students answer by", "Choosing an option")
        field(screen, "choices").fill("Yes\nNo")
        servers.close()
        expect(screen.page.locator(".knn-notice")).to_contain_text("Waiting for the server")
        expect(
            screen.page.get_by_role("button", name="Add this screen", include_hidden=True)
        ).to_be_disabled()
        screen.page.keyboard.type("t at all")
        servers.enter_context(serve(port=server.port))
        expect(screen.page.locator(".knn-notice")).to_be_hidden(timeout=60_000)
        screen.settle().reload().press("Edit")
        expect(field(screen, "choices")).to_have_value("Yes\nNot at all")


@pytest.mark.parametrize("is_another_address", [False, True])
def test_a_reload_keeps_edits_that_the_server_has_not_confirmed(visit, server, is_another_address):
    screen = visit("data=moons").press("Draw")
    screen.page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    screen.page.mouse.click(*screen.spot(0.1, 0.1))
    screen.slider("k").press("ArrowRight")
    if is_another_address:
        assert screen.go(f"{server.url}?data=wine").query == {"data": "wine"}
        screen.choose_data("Moons")
    else:
        assert screen.reload().query["k"] == "6"
    assert len(screen.reload().results.settings.data.points) == 1


def test_full_storage_gets_a_notice(visit):
    screen = visit()
    screen.page.evaluate(
        """() => {
          for (let size = 2 ** 22, count = 0; size; )
            try { sessionStorage[count++] = "x".repeat(size) } catch { size >>= 1 }
        }"""
    )
    notice = screen.choose_data("Wine").page.locator(".knn-notice")
    expect(notice).to_contain_text("storage is full")
    notice.get_by_role("button").click()
    expect(notice).to_be_hidden()


def test_a_frame_keeps_its_screen_through_a_reload_of_the_page_around_it(visit, server):
    page = visit("data=iris&k=3").page

    def open_frame(query):
        page.goto(f"{server.url}_stcore/health")
        page.set_content(f'<iframe src="/?{query}" width="900" height="700"></iframe>')
        return page.frame_locator("iframe").get_by_role("slider", name="k", exact=True)

    open_frame("data=moons&token=1").fill("9", timeout=60_000)
    page.wait_for_function("frames[0].location.search.includes('k=9')")
    expect(open_frame("data=wine&token=2")).to_have_value("5", timeout=60_000)
    expect(open_frame("data=moons&token=3")).to_have_value("9", timeout=60_000)
