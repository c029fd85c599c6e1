import re

import numpy as np
import pytest
from playwright.sync_api import expect


def test_first_screen_is_the_opening_run_and_fits_a_projector(visit, server):
    screen = visit()
    assert screen.text("tile-value") == "92.1%" and screen.text("tile-detail") == "35 of 38 right"
    assert screen.query == {}
    screen.assert_matches_link()
    for name in ("sliders", "legend", "vote", "curve"):
        box = screen.page.locator(f".knn-{name}").bounding_box()
        assert box["y"] + box["height"] <= 768 and box["x"] + box["width"] <= 1366
    assert all(url.startswith((server.url, "data:", "blob:")) for url in screen.requests)


def test_all_features_show_the_tutorial_run(visit):
    screen = visit().open_sidebar()
    screen.page.get_by_text("Use all features").click()
    expect(screen.page.locator(".knn-tile").first).to_contain_text("94.7%36 of 38 right")
    assert "principal components" in screen.text("caption") and "%" not in screen.text("caption")
    screen.settle().assert_matches_link()


def test_k_repaints_while_held_and_keeps_the_zoom(visit):
    screen = visit("data=moons").press("Zoom in (or Ctrl + scroll)")
    zoom, slider = screen.query["zoom"], screen.slider("k")
    screen.drag(screen.spot(0.03, 0.5, slider), screen.spot(0.7, 0.5, slider), release=False)
    k = int(slider.input_value())
    expect(screen.map).to_have_attribute("aria-label", re.compile(f"k = {k}\\b"))
    screen.page.mouse.up()
    screen.settle()
    assert k > 20 and screen.query == {"data": "moons", "k": str(k), "zoom": zoom}
    screen.assert_matches_link()


def test_k_needs_no_server_once_its_maps_have_come(visit):
    screen = visit()
    screen.page.wait_for_function(
        """() => {
          const slider = document.querySelector("#knn-k"), map = document.querySelector(".knn-surface");
          window.tried = (window.tried ?? 5) + 1;
          slider.value = window.tried;
          slider.dispatchEvent(new Event("input"));
          return map.ariaLabel.includes(`k = ${window.tried}.`);
        }""",
        polling=700,
    )
    screen.settle().assert_matches_link()


@pytest.mark.parametrize(("name", "setting"), [("Weighting", "weighting"), ("Training share", "train")])
def test_the_other_sliders_repaint_while_held_and_end_on_the_last_value(visit, name, setting):
    screen = visit("data=moons&k=25")
    before, slider = screen.picture(), screen.slider(name)
    screen.drag(screen.spot(0.05, 0.5, slider), screen.spot(0.4, 0.5, slider), release=False)
    screen.await_repaint(before)
    screen.page.mouse.move(*screen.spot(0.95, 0.5, slider), steps=25)
    screen.page.mouse.up()
    assert float(screen.settle().query[setting]) == float(slider.input_value())
    screen.assert_matches_link()


def test_a_click_pins_that_very_row(visit):
    screen = visit("data=blobs&size=30")
    for index in (2, 11):
        screen.page.mouse.click(*screen.spot_of(screen.results.projection.positions[index]))
        assert screen.settle().query["pin"] == str(index + 1)
        assert screen.text("vote-title").startswith(f"The pin: row {index + 1},")


def test_the_pin_can_be_placed_dragged_typed_and_reloaded(visit):
    screen = visit("tab=neighbours")
    screen.page.mouse.click(*screen.spot(0.85, 0.85))
    assert screen.settle().results.pin == pytest.approx(_position(screen, 0.85, 0.85), abs=0.02)
    screen.drag(screen.spot(0.85, 0.85), screen.spot(0.4, 0.3))
    # A dragged pin keeps to the places in the table of tallies, which here are 0.04 apart.
    assert screen.results.pin == pytest.approx(_position(screen, 0.4, 0.3), abs=0.025)
    screen.assert_matches_link()

    screen.page.get_by_label("Pin a row").fill("1")
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator(".knn-verdict")).to_contain_text("among its own neighbours")
    assert "truly" in screen.press("Next mistake").text("vote-title")
    assert (
        screen.results.pinned.explain(5).winner
        != screen.results.experiment.labels[screen.results.pinned.index]
    )

    screen.page.mouse.move(0, 0)
    before = [screen.settle().picture(), screen.layer(1), screen.layer(2)]
    after = [screen.reload().picture(), screen.layer(1), screen.layer(2)]
    assert all(np.array_equal(*pair) for pair in zip(before, after, strict=True))


def test_hover_draws_lines_to_the_true_neighbours(visit):
    screen = visit("data=blobs&size=20&k=3&pin=-50,-50")
    results, before = screen.results, screen.layer(2)
    index = int(results.experiment.test[0])
    screen.page.mouse.move(*screen.spot_of(results.projection.positions[index]))
    expect(screen.page.locator(".knn-tip")).to_contain_text(f"Row {index + 1}:")
    changed = (screen.settle().layer(2) != before).any(axis=2)
    neighbours = results.experiment.model_at(3).kneighbors(results.experiment.scaled[[index]])[1][0]
    origin = np.array(screen.spot(0, 0))
    for row in results.experiment.train[neighbours]:
        x, y = (screen.spot_of(results.projection.positions[[index, row]].mean(axis=0)) - origin).astype(int)
        assert changed[y - 1 : y + 2, x - 1 : x + 2].any()


def test_a_click_on_the_curve_sets_k(visit):
    screen = visit("data=moons")
    tick = screen.page.locator(".knn-curve .xtick text", has_text="20").first.bounding_box()
    screen.page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 60)
    assert screen.settle().query["k"] == "20"
    screen.assert_matches_link()


@pytest.mark.parametrize(
    "link",
    [
        "data=wine&metric=manhattan&scaling=minmax&k=4&ties=nearest",
        "data=penguins&features=all&view=slice&pin=200&weighting=2.5&balance=1",
        "data=spirals&classes=5&metric=cosine&zoom=-1,1.5,-1,1",
        "x=2&y=2&k=9",
    ],
)
def test_painted_cells_are_the_classifiers(visit, link):
    visit(link, color_scheme="dark").assert_matches_link()


def test_a_bad_link_falls_back_with_a_note(visit):
    screen = visit("k=banana&train=50&pin=9999")
    assert "k=banana" in screen.text("notice") and "pin=9999" in screen.text("notice")
    assert screen.query == {"train": "50"}
    expect(screen.press("Dismiss").page.locator(".knn-notice")).to_be_hidden()


def test_pictures_are_saved_with_the_neighbours(visit):
    screen = visit("k=7")
    saved = {}
    for name in ("Map as SVG", "Map as PNG", "Curve as SVG", "Curve as PNG"):
        saved[name] = screen.save(name)
    assert saved["Map as PNG"].startswith(b"\x89PNG") and saved["Curve as PNG"].startswith(b"\x89PNG")
    assert b"sepal length" in saved["Map as SVG"] and saved["Map as SVG"].count(b'opacity="0.85"') == 7
    assert b">cross-<" in saved["Curve as SVG"] and b">validation<" in saved["Curve as SVG"]
    assert b"k = 7" in saved["Curve as SVG"]


def _position(screen, across, down):
    left, right, bottom, top = screen.results.bounds
    return left + across * (right - left), top - down * (top - bottom)
