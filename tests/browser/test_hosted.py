"""A published page where teachers put it, and what must work in it though Python is absent."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.static_host import static_host
from knn_explorer.course.course_file import built_in_course, read_course
from knn_explorer.publish.screens import lesson_screens, screen_of
from knn_explorer.publish.writing import publish
from knn_explorer.state.navigation import arrive
from knn_explorer.tables import write_csv
from knn_explorer.tables.file import TableFile

COURSE = """format = 1
title = "{title}"
[[lesson]]
id = "one"
title = "First"
screen = "data=fruit"
question = "Look at {title}."
[[lesson]]
id = "two"
title = "Second"
screen = "data=fruit&k=1"
question = "Look again."
"""


def alone(link, table=None):
    """Returns the link's screen with its sliders fixed, which is quick to record."""
    return screen_of(arrive(link, built_in_course(), table)).reductions()[-1]


@pytest.fixture
def put(tmp_path):
    """Publishes screens to a folder of one static host, and gives its address."""
    with static_host(tmp_path) as origin:

        def published(screens, name="site"):
            publish(tmp_path / name, screens)
            return f"{origin}/{name}/"

        yield published


def test_an_open_tab_carries_on_after_publishing_again(visit, put):
    screen = visit("verifier=a1", put([alone("data=fruit"), alone("data=moons&size=40")]))
    put([alone("data=fruit"), alone("data=moons&size=80")])
    with screen.page.expect_navigation(url=re.compile("data=moons")), screen.page.expect_event("load"):
        screen.page.get_by_role("button", name="Moons").first.click()
    assert screen.settle().query == {"data": "moons", "verifier": "a1"}
    assert screen.text("tile-detail").endswith("of 20 right")


def test_a_missing_file_is_reported_and_causes_no_reload(visit, put, tmp_path):
    screen = visit(url=put([alone("data=fruit"), alone("data=moons&size=40")]))
    (tmp_path / "site" / "knn-parts").rename(tmp_path / "away")
    screen.page.evaluate("window.isSamePage = true")
    screen.page.get_by_role("button", name="Moons").first.click()
    expect(screen.page.locator(".knn-notice")).to_contain_text("could not be loaded")
    (tmp_path / "away").rename(tmp_path / "site" / "knn-parts")
    assert screen.settle().query == {"data": "moons"} and screen.page.evaluate("window.isSamePage")


def test_the_names_that_a_platform_adds_are_neither_reported_nor_dropped(visit, put):
    screen = visit("embed=1&sf_verifier=a.b&k=3", put([alone("data=fruit")]))
    expect(screen.page.locator(".knn-notice")).to_be_hidden()
    expect(screen.page.get_by_text("needs scripts")).to_have_count(0)
    assert screen.set_k(2).query == {"embed": "1", "sf_verifier": "a.b", "k": "2"}


@pytest.mark.parametrize("obstacle", ["sandbox", "no import maps"])
def test_where_scripts_cannot_run_a_sentence_says_what_to_do(browser, put, tmp_path, obstacle):
    url = put([alone("data=fruit")])
    html = tmp_path / "site" / "index.html"
    if obstacle == "no import maps":
        # An older browser passes over the element, and so finds no script to start.
        html.with_name("old.html").write_bytes(
            re.sub(rb'importmap|(?<=type=")module', b"x", html.read_bytes())
        )
    frame = f'src="{url}" sandbox' if obstacle == "sandbox" else f'src="{url}old.html"'
    with browser.new_page() as page:
        page.goto(f"{url}knn-parts/")
        page.set_content(f"<iframe {frame}></iframe>")
        for sentence in ("Open this page in a tab of its own", "单独的标签页"):
            expect(page.frame_locator("iframe").get_by_text(sentence)).to_be_visible(timeout=20_000)


def test_each_course_keeps_its_own_progress_in_either_language(visit, put):
    def put_course(title):
        course = read_course(COURSE.format(title=title).encode(), built_in_course())
        return put(lesson_screens(arrive("", course), course.ids), title)

    def marks(url, contents):
        screen.go(url).press(contents)
        return [bool(text) for text in screen.page.locator(".knn-contents small").all_text_contents()]

    first, second = put_course("Week1"), put_course("Week2")
    screen = visit(url=first).press("Reveal")
    assert screen.press("简体中文").query == {"lesson": "one", "reveal": "1", "lang": "zh"}
    assert marks(f"{first}?lesson=two&lang=zh", "目录") == [True, False]
    assert marks(f"{second}?lesson=two", "Contents") == [False, False]


def test_next_mistake_works_on_a_large_table_and_the_page_says_what_is_predicted(visit, put):
    dice = np.random.default_rng(0)
    rows = [[*dice.normal(2 * (row % 2), 1, 2).round(3).tolist(), "ab"[row % 2]] for row in range(2400)]
    screen = visit(url=put([alone("", TableFile("large.csv", write_csv(["u", "v", "kind"], rows)))]))
    expect(screen.page.get_by_text("Predicting “kind” as one of 2 classes.")).to_be_visible()
    pinned = [int(screen.press("Next mistake").query["pin"]) for _ in range(3)]
    assert len(set(pinned)) == 3 and f"{pinned[-1]}" in screen.text("vote-title")
    other_class = "ab"[pinned[-1] % 2]
    assert screen.text("verdict").startswith(f"{other_class} wins")


def test_the_chart_of_splits_follows_k(visit, put):
    screen = visit(url=put([alone("data=moons&size=40&show=splits")]))
    expect(screen.set_k(9).page.get_by_text(re.compile("100 .*splits.*k = 9|k = 9.*100 "))).to_be_visible()


def test_a_digit_can_be_compared_with_its_neighbours(visit, put):
    screen = visit(url=put([alone("data=digits")]))
    difference = screen.page.locator(".knn-pixels").last
    seen = [difference.inner_text()]
    for pictures in (".knn-mistake-pictures", ".knn-neighbour-pictures"):
        screen.page.locator(f"{pictures} button").last.click()
        expect(difference).to_be_visible()
        seen.append(screen.settle() and difference.inner_text())
    assert len(set(seen)) == 3 and all(len(text.split()) == 64 for text in seen)
