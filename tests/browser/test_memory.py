"""Nothing that a visitor made is lost to a reload, Back, Forward, a lesson or a restart."""

import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.harness import serve


def draw_one(screen, across=0.1, down=0.1):
    if screen.button("Draw").get_attribute("aria-pressed") != "true":
        screen.press("Draw")
    screen.page.mouse.click(*screen.spot(across, down))
    return screen.settle()


@pytest.mark.parametrize(
    ("leave", "come_back"),
    [
        (lambda screen: screen.open_lesson("boundary"), lambda screen: screen.leave_lesson()),
        (lambda screen: screen.choose_data("Wine"), lambda screen: screen.choose_data("Moons")),
    ],
    ids=["lesson", "other data"],
)
def test_a_drawing_out_of_sight_outlasts_a_reload(visit, leave, come_back):
    screen = draw_one(visit("data=moons&k=9"))
    drawn = screen.query
    assert come_back(leave(screen).reload()).query == drawn and "points" in drawn


def test_back_and_forward_restore_the_whole_address_after_a_reload(visit):
    screen = visit("data=wine&k=9").open_lesson("vote").press("Reveal")
    screen.slider("k").press("ArrowRight")
    in_lesson = screen.settle().query
    assert in_lesson == {"lesson": "vote", "reveal": "1", "k": "4"}
    assert screen.reload().travel(-1).query == {"data": "wine", "k": "9"}
    screen.assert_matches_link()
    assert screen.travel(1).query == in_lesson
    screen.assert_matches_link()


def test_a_drawing_too_large_for_a_link_outlasts_a_reload(visit):
    screen = visit("data=canvas").press("Spray")
    screen.drag(screen.spot(0.3, 0.3), screen.spot(0.6, 0.6), release=False)
    expect(screen.page.locator(".knn-hint")).to_contain_text("too large for a link", timeout=60_000)
    screen.page.mouse.up()
    points = screen.settle().layer(1)
    assert screen.query == {"data": "canvas"} and (screen.reload().layer(1) == points).all()


def test_a_drawing_that_an_older_address_lacks_can_be_brought_back(visit):
    screen = draw_one(visit("data=moons").open_lesson("vote").leave_lesson())
    drawn = screen.query
    assert screen.travel(-2).query == {"data": "moons"}
    screen.reload().page.get_by_role("button", name="Bring back your drawing").click()
    assert screen.settle().query == drawn


def test_a_random_walk_always_shows_the_link_and_loses_no_point(visit):
    dice, servers = random.Random(3), ExitStack()
    server = servers.enter_context(serve())
    screen, drawn = visit("data=blobs&size=120", server.url), {}
    entries = {"behind": 0, "ahead": 0}

    def anywhere(target=None):
        return screen.spot(dice.uniform(0.05, 0.95), dice.uniform(0.2, 0.8), target)

    def slide():
        slider = screen.slider(dice.choice(["k", "Weighting", "Training share"]))
        screen.drag(anywhere(slider), anywhere(slider), release=False)
        screen.page.mouse.up()

    def explore():
        # Several moves without a pause, so that answers and new requests cross.
        moves = [slide, slide, lambda: screen.page.mouse.click(*anywhere()), screen.button("Zoom out").click]
        for move in dice.choices(moves, k=3):
            move()

    def draw():
        data = draw_one(screen, dice.random(), dice.random()).press("Draw").results.settings.data
        drawn.setdefault(data.name, set()).update(data.points.points)

    def switch_lesson():
        if "lesson" in screen.query:
            screen.leave_lesson()
        else:
            screen.open_lesson(dice.choice(["vote", "folds", "dimensions"]))
        entries.update(behind=entries["behind"] + 1, ahead=0)

    def travel(step):
        if entries["behind" if step < 0 else "ahead"]:
            screen.travel(step)
            entries.update(behind=entries["behind"] + step, ahead=entries["ahead"] - step)

    def restart():
        servers.close()
        expect(screen.page.locator(".knn-notice")).to_contain_text("Waiting for the server")
        servers.enter_context(serve(port=server.port))

    free = [explore, draw, draw, lambda: screen.choose_data(dice.choice(["Wine", "Blobs", "Iris"]))]
    always = [switch_lesson, switch_lesson, screen.reload, lambda: travel(-1), lambda: travel(1)]
    with servers:
        for step in range(32):
            restart() if step % 16 == 11 else dice.choice(always + free * ("lesson" not in screen.query))()
            screen.settle().assert_matches_link()
        if "lesson" in screen.query:
            screen.leave_lesson()
        assert drawn
        for name, points in drawn.items():
            screen.choose_data(name.title())
            for _ in range(10):
                points -= set(screen.results.settings.data.points.points)
                if points:
                    screen.page.get_by_role("button", name="Bring back your drawing").click()
                    screen.settle()
            assert not points


def test_the_stage_works_without_streamlits_test_attributes(visit):
    screen = visit("tab=neighbours")
    screen.page.add_init_script(
        """const write = Element.prototype.setAttribute;
        Element.prototype.setAttribute = function (name, value) {
          write.call(this, name.replace("data-test", "data-renamed"), value);
        };"""
    )
    screen.page.reload()
    screen.slider("k").press("ArrowRight")
    expect(screen.page.get_by_text("The 6 nearest")).to_be_visible()
    assert screen.painted_k == 6 and not screen.page.locator("[data-testid]").count()


def test_a_reload_downloads_none_of_the_stages_files(visit):
    files = (
        visit()
        .reload()
        .page.evaluate(
            "performance.getEntriesByType('resource').filter((file) => file.name.includes('/knn/'))"
            ".map((file) => [file.name.split('/').at(-1), file.transferSize])"
        )
    )
    assert dict(files)["plotly.min.js"] == 0 and not any(dict(files).values())
