"""Hovering and dragging answer from the tallies that Python sent."""

import numpy as np
import pytest
from playwright.sync_api import expect


def vote_at(results, place):
    return results.experiment.model.explain(results.projection.queries(np.array([place]))[0], results.k)


def test_hover_shows_the_vote(visit):
    screen = visit("data=blobs&size=60&noise=1&k=7&pin=-50,-50")
    experiment, tip = screen.results.experiment, screen.page.locator(".knn-tip")
    for index in experiment.test[:4]:
        vote = experiment.model.explain(experiment.scaled[index], 7)
        screen.page.mouse.move(*screen.spot_of(screen.results.projection.positions[index]))
        counts = sorted(np.unique(vote.labels, return_counts=True)[1].tolist(), reverse=True)
        expect(tip.locator("div").first).to_contain_text(f"Row {index + 1}:")
        expect(tip.locator("div").last).to_have_text(f"{' '.join(map(str, counts))} → {'ABCD'[vote.winner]}")


def test_a_dragged_pin_answers_within_the_event_and_is_exact_on_release(visit):
    screen = visit("data=moons&k=15&weighting=1&pin=0,0")
    results = screen.results
    screen.page.mouse.move(*screen.spot_of((0, 0)))
    screen.settle().page.mouse.down()
    # This listener hears each event after the map's own, before any frame or reply can come between.
    screen.page.evaluate(
        """() => {
          window.seen = [];
          const map = document.querySelector(".knn-surface");
          addEventListener("pointermove", () => seen.push([
            map.dataset.pin, document.querySelector(".knn-vote .knn-verdict strong").textContent,
            map.children[2].toDataURL(),
          ]));
        }"""
    )
    path = [(0.3, 0.7), (0.9, -0.4), (0.5, 0.25)]
    for place in path:
        screen.page.mouse.move(*screen.spot_of(place))
    seen = screen.page.evaluate("seen")
    assert len({picture for *_, picture in seen}) == len(path)
    for aim, (pin, verdict, _) in zip(path, seen, strict=True):
        place = tuple(map(float, pin.split(",")))
        vote = vote_at(results, place)
        assert place == pytest.approx(aim, abs=0.04) and verdict.startswith(f"{'AB'[vote.winner]} wins")
        assert f" {np.sum(vote.labels == vote.winner)} " in verdict
    screen.page.mouse.up()
    assert screen.settle().results.pin == place and screen.text("verdict").startswith(verdict)
    screen.assert_matches_link()
