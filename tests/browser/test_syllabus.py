"""Regression, a digit that is drawn, and a tree that is watched."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsRegressor

from knn_explorer.experiment.tree_search import search_tree

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
THREE = [
    (0.25, 0.2),
    (0.45, 0.12),
    (0.64, 0.2),
    (0.62, 0.38),
    (0.45, 0.5),
    (0.66, 0.6),
    (0.66, 0.8),
    (0.25, 0.86),
]


def assert_average(screen):
    """The sentence is scikit-learn's prediction, which is returned with its model."""
    results = screen.results
    experiment = results.experiment
    model = KNeighborsRegressor(results.k)
    model.fit(experiment.scaled[experiment.train], experiment.labels[experiment.train])
    [average] = model.predict(results.pinned.query[None])
    assert f"The prediction is {round(average, 2):g}:".replace("-", "−") in screen.text("verdict")
    return model


def test_the_wave_follows_k_the_pin_and_a_drawn_point(visit):
    screen = visit("data=wave&layer=none")
    assert_average(screen)
    model = assert_average(screen.set_k(30))
    # The only thing on the lowest canvas is the curve.
    ink = screen.layer(0)[:, :, 3]
    left, right, bottom, top = screen.results.bounds
    heights = top - (np.arange(len(ink)) + 0.5) @ ink / ink.sum(axis=0) / len(ink) * (top - bottom)
    expected = model.predict(np.linspace(left, right, len(heights))[:, None])
    assert np.quantile(abs(heights - expected), 0.9) < 0.03

    screen.page.mouse.click(*screen.spot(0.2, 0.9))
    assert_average(screen.settle())
    clicked = screen.query["pin"]
    screen.map.press("ArrowRight")
    assert screen.settle().query["pin"] != clicked
    screen.press("Draw").page.mouse.click(*screen.spot_of((2, -1.5)))
    assert screen.settle().results.experiment.labels[-1] == pytest.approx(-1.5, abs=0.02)
    assert_average(screen.reload().tab("Report"))
    expect(screen.page.get_by_text(f"RMSE {screen.text('tile-value')}")).to_be_visible()


def pixels(screen, grid=0):
    cells = screen.page.locator(".knn-pixels").nth(grid).locator("span").all_text_contents()
    return np.array([int(cell.replace("−", "-")) for cell in cells])


def assert_pictures(screen):
    results = screen.results
    vote = results.pinned.explain(results.k)
    assert pixels(screen).tolist() == results.pinned.features.tolist()
    labels = screen.page.locator(".knn-neighbour-pictures strong").all_text_contents()
    assert labels == [str(label) for label in vote.labels]
    screen.assert_vote(vote, results.k)
    return vote


def test_a_digit_is_drawn_with_a_finger_shifted_and_reloaded(visit):
    screen = visit("data=digits", **PHONE)
    page, pad = screen.page, screen.page.locator(".knn-pad")
    finger, before = page.context.new_cdp_session(page), pixels(screen)
    for index, place in enumerate(THREE):
        x, y = screen.spot(*place, of=pad)
        touch = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y, "id": 0}]}
        finger.send("Input.dispatchTouchEvent", touch)
    # A second finger leaves no mark.
    palm = {"x": x - 20, "y": y - 100, "id": 1}
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y, "id": 0}, palm]}
    )
    expect(page.locator(".knn-vote-title")).to_have_text("The pin: your picture")  # the finger is still down
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    vote = assert_pictures(screen.settle())
    drawn, experiment = pixels(screen), screen.results.experiment
    assert vote.winner == 3 and len(screen.query["ink"]) == 2 * len(THREE)

    page.locator(".knn-neighbour-pictures button").nth(2).tap()
    expect(page.get_by_text("Neighbour 3 minus the pin")).to_be_visible()
    assert (pixels(screen, 1) == experiment.data.features[experiment.train[vote.neighbours[2]]] - drawn).all()
    assert_pictures(screen.press("Shift right").reload())
    assert (pixels(screen).reshape(8, 8)[:, 1:] == drawn.reshape(8, 8)[:, :-1]).all()
    assert (pixels(screen.press("Clear")) == before).all()

    for key in ("Space", *["ArrowDown"] * 8, "Space"):
        pad.press(key)
    assert assert_pictures(screen.settle()).winner == 1
    mistakes, report = page.locator(".knn-mistake-pictures button"), screen.results.report
    assert mistakes.count() == len(report.truth) - report.correct
    mistakes.first.tap()
    assert mistakes.first.inner_text().endswith(f"→{assert_pictures(screen.settle()).winner}")
    assert "ink" not in screen.query


def test_the_tree_is_stepped_through_and_played(visit):
    # The clock that is installed below stays with the context, so this visitor has one of their own.
    screen = visit("data=moons&size=80&k=1&show=tree", timezone_id="UTC")
    page, search = screen.page, search_tree(screen.results.pinned, 1)
    counters, sentence = page.locator(".knn-counters .knn-bar-figure"), page.locator(".knn-tree-sentence")
    expect(counters).to_have_text([str(search.measured[-1]), "60"])
    seen = set()
    for measured in search.measured:
        screen.button("Step").press("Enter")
        page.evaluate("new Promise(requestAnimationFrame)")
        expect(counters.first).to_have_text(str(measured))
        seen.add(sentence.inner_text().split()[0])
    assert seen >= {"Go", "Row", "Back", "This"}

    screen.press("Finish").page.clock.install()
    screen.button("Play").click()
    expect(screen.button("Pause")).to_be_visible()
    page.clock.run_for(30_000)
    expect(sentence).to_contain_text(f"measured {search.measured[-1]} of the 60")
    page.mouse.click(*screen.spot(0.3, 0.3))
    moved = search_tree(screen.set_k(9).results.pinned, 9)
    expect(counters.first).to_have_text(str(moved.measured[-1]))
