"""Digits as pictures: drawn, shifted and carried in the link."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier

THREE = "QMcIoMoYcgocsscyQu"


def test_digits_open_on_pictures_until_the_model_sees_something_else(open_link, stage_reply):
    assert stage_reply(open_link("data=digits"))["parts"]["scene"]["side"] == 8
    for link in ("view=plane", "features=two", "junk=2", "beside=k:1"):
        assert not open_link(f"data=digits&{link}").results.shows_pictures


@pytest.mark.parametrize("scaling", ["none", "standard", "minmax"])
def test_a_drawn_digit_travels_in_the_link_and_has_scikit_learns_neighbours(open_link, stage_reply, scaling):
    visit = open_link(f"data=digits&scaling={scaling}")
    visit.change(ink=THREE)
    results = open_link(visit.link()).results
    experiment, pin = results.experiment, results.pinned
    model = KNeighborsClassifier().fit(
        experiment.scaled[experiment.train], experiment.labels[experiment.train]
    )
    assert pin.features.tolist() == list(visit.results.pin) and set(pin.features) <= set(range(17))
    assert pin.explain(5).distances == pytest.approx(model.kneighbors(pin.query[None])[0][0])
    assert pin.explain(5).winner == 3
    assert stage_reply(visit)["parts"]["pin"]["title"] == "The pin: your picture"


def test_a_shift_moves_the_pixels_and_the_neighbours_go_far_away(open_link):
    still, moved = (open_link(f"data=digits&pin=1&shift={shift}").results.pinned for shift in ("0,0", "2,0"))
    picture = moved.features.reshape(8, 8)
    assert (picture[:, 2:] == load_digits().images[0][:, :-2]).all() and not picture[:, :2].any()
    assert moved.explain(5).distances[-1] > 2 * still.explain(5).distances[-1]


def test_picking_a_row_puts_the_drawing_and_the_shift_away(open_link):
    visit = open_link(f"data=digits&ink={THREE}&shift=1,0")
    visit.change(pin=6)
    assert visit.link() == "data=digits&pin=6"


def test_a_place_on_the_plane_does_not_follow_to_the_pictures(open_link):
    visit = open_link("data=digits&beside=k:1")
    visit.change(pin=(1.0, 2.0), zoom=(0.0, 5.0, 0.0, 5.0))
    visit.change(beside=())
    visit.change(ink=THREE)
    assert open_link(visit.link()).settings == visit.settings


@pytest.mark.parametrize("ink", ["AA", "AA.AA", "AA__", "AAA_", "AA_A"])
def test_a_dot_or_a_straight_line_is_a_picture_too(open_link, stage_reply, ink):
    visit = open_link(f"data=digits&ink={ink}&shift=3,-3&show=steps")
    assert not visit.notices and "pin" in stage_reply(visit)["parts"]


@pytest.mark.parametrize("link", ["data=digits&ink=A", "data=digits&shift=9,0", f"data=iris&ink={THREE}"])
def test_a_drawing_that_does_not_fit_gets_a_notice(open_link, link):
    visit = open_link(link)
    assert visit.notices and not visit.settings.view.ink and not any(visit.settings.view.shift)


@pytest.mark.parametrize(
    "link", ["data=digits&view=plane", "data=cancer&features=all", "data=moons&size=5000&junk=10"]
)
def test_no_circle_is_drawn_around_hundreds_that_are_not_neighbours(open_link, link):
    results = open_link(link).results
    pin, projection = results.pinned, results.projection
    radii = pin.explain(50).distances
    places = projection.queries(np.vstack([pin.position, projection.positions]))
    inside = np.searchsorted(np.sort(np.linalg.norm(places[1:] - places[0], axis=1)), radii)
    is_crowded = inside - np.arange(1, 51) >= 200
    assert is_crowded.any() and not pin.outline(radii).sizes[is_crowded].any()


def test_the_circle_stays_where_the_map_is_the_whole_space(open_link):
    pin = open_link("data=moons&size=5000").results.pinned
    assert pin.outline(pin.explain(200).distances).sizes.all()
