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


def titles_in(screen):
    course = read_course(screen.download("Download the course"), built_in_course())
    return [lesson.title for lesson in course.lessons]


def test_a_course_outlasts_its_tab_and_two_tabs_share_it(tab_of_one_browser):
    first, second = tab_of_one_browser("tab=course"), tab_of_one_browser("tab=course")
    field(first.press("Add this screen"), "Title").press_sequentially("One and ")
    assert titles_in(first) == ["One and "]
    expect(second.page.get_by_text("1. One and")).to_be_visible()
    field(second.settle().press("Add this screen"), "Title").fill("Two")
    second.page.close()
    first.page.close()

    student = tab_of_one_browser().press("Start the lessons")
    assert student.query["lesson"] == built_in_course().ids[0]
    assert titles_in(student.leave_lesson().tab("Write lessons")) == ["One and ", "Two"]


def test_a_course_that_an_earlier_release_left_in_the_tab_is_taken_over(tab_of_one_browser):
    screen = tab_of_one_browser()
    held = {"backup": {"shelf": [], "setAside": [], "course": EARLIER_COURSE}, "screen": "", "entry": "old"}
    screen.page.add_init_script(f"sessionStorage['knn-explorer:/'] = {json.dumps(json.dumps(held))}")
    screen.reload().page.close()
    assert titles_in(tab_of_one_browser("tab=course")) == ["From before"]


def test_text_in_a_field_that_has_the_focus_outlasts_a_restart(visit):
    with ExitStack() as servers:
        server = servers.enter_context(serve())
        screen = visit("tab=course", server.url).press("Add this screen")
        screen.choose("Students answer by", "Choosing an option")
        field(screen, "choices").fill("Yes\nNo")
        servers.close()
        expect(screen.page.locator(".knn-notice")).to_contain_text("Waiting for the server")
        servers.enter_context(serve(port=server.port))
        expect(screen.page.locator(".knn-notice")).to_be_hidden(timeout=60_000)
        screen.settle().reload().press("Edit")
        expect(field(screen, "choices")).to_have_value("Yes\nNo")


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


def test_frames_keep_their_own_screens_through_a_reload_of_the_page_around_them(visit, server):
    page, tokens = visit().page, iter(range(99))

    def course_page(route):
        frames = (f'<iframe src="/?data={name}&t={next(tokens)}" width=900 height=700></iframe>' for name in names)
        route.fulfill(content_type="text/html", body="".join(frames))

    def sliders():
        return [page.frame_locator("iframe").nth(i).get_by_role("slider", name="k", exact=True) for i in (0, 1)]

    names = ("moons", "wine")
    page.route("**/course.html", course_page)
    page.goto(f"{server.url}course.html")
    sliders()[0].fill("9", timeout=60_000)
    page.wait_for_function("frames[0].location.search.includes('k=9')")
    for come_back in (page.reload, lambda: page.goto(f"{server.url}course.html?again")):
        page.route("**/course.html?again", course_page)
        come_back()
        for slider, k in zip(sliders(), ("9", "5"), strict=True):
            expect(slider).to_have_value(k, timeout=60_000)
