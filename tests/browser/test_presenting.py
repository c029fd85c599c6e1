"""On a projector, with a clicker."""

import pytest
from playwright.sync_api import expect


def click(screen, *keys):
    for key in keys:
        screen.page.keyboard.press(key)
        screen.settle()
    return screen


@pytest.mark.parametrize(
    "link", ["", "data=typed", "beside=k:1;rival:tree", "data=digits", "lang=zh&data=wine"]
)
def test_the_figure_fills_half_the_screen_and_nothing_scrolls(visit, link):
    page = visit(f"{link}&present=1").page
    boxes = [each.bounding_box() for each in page.locator(".knn-sheet, .knn-board, .knn-chart:visible").all()]
    scrolling = page.evaluate(
        """[...document.querySelectorAll("*")].filter((node) =>
          /auto|scroll/.test(getComputedStyle(node).overflow) &&
          (node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1)
        ).map((node) => [node.className, node.scrollHeight, node.clientHeight])"""
    )
    assert not scrolling
    assert sum(box["width"] * box["height"] for box in boxes) / (1366 * 768) >= 0.5


def test_the_data_the_metric_and_the_scaling_stay_within_reach(visit):
    screen = visit().press("Present")
    for name, option in (("Data", "Wine"), ("Metric", "Manhattan"), ("Scaling", "Min-max")):
        screen.page.get_by_role("combobox", name=name).select_option(label=option)
        screen.settle()
    assert screen.query == {"data": "wine", "metric": "manhattan", "scaling": "minmax", "present": "1"}
    assert click(screen, "PageDown").query.items() >= {"k": "6", "scaling": "minmax"}.items()
    screen.assert_matches_link()


def test_the_clicker_steps_k_only_while_presenting(visit):
    screen = visit("k=2&present=1")
    assert click(screen, "PageUp", "PageUp").painted_k == 1
    screen.slider("k").focus()
    assert click(screen, "PageDown", "PageDown").painted_k == 3
    assert click(screen.press("Stop presenting"), "PageDown").query == {"k": "3"}


def test_the_clicker_steps_through_the_working(visit):
    screen = visit("data=typed&present=1")
    for key, step in (("PageUp", "2 Sort"), ("PageUp", "1 Measure"), ("PageDown", "2 Sort")):
        expect(click(screen, key).button(step)).to_have_attribute("aria-pressed", "true")


def test_the_clicker_steps_through_the_lessons(visit):
    screen = visit().open_lesson("vote")
    assert click(screen, "PageUp").query == {"lesson": "vote"}
    assert click(screen, "PageDown").query != {"lesson": "vote"}
    assert click(screen, "PageUp").query == {"lesson": "vote"}
    # Whoever has begun gets the contents.
    screen.leave_lesson().press("Start the lessons").page.get_by_role("button", name="2. Nearest").click()
    assert screen.settle().query == {"lesson": "distance"}
