"""The KD-tree's search, as the map shows it."""

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from knn_explorer.experiment.tree_search import KINDS, search_tree

LI_HANG = "data=typed&rows=x1,x2,y%0A2,3,A%0A5,4,A%0A9,6,B%0A4,7,A%0A8,1,B%0A7,2,B&pin=3,4.5&k=1&show=tree"


def rows_in(search, kind):
    return search.rows[search.kinds == KINDS.index(kind)]


def test_the_worked_example(open_link):
    results = open_link(LI_HANG).results
    search = search_tree(results.pinned, 1)
    measured = {tuple(row) for row in results.experiment.data.features[rows_in(search, "measure")]}
    assert (2, 3) in measured and not measured & {(9, 6), (8, 1)}
    assert search.cuts[0, ::2] == pytest.approx([7, 7]) and search.cuts[1, 1::2] == pytest.approx([4, 4])
    assert search.reaches[-1] == pytest.approx([1.803, 1.803], abs=1e-3)


@pytest.mark.parametrize(
    "link",
    [
        "data=moons&size=2000",
        "data=wine",
        "data=penguins&scaling=minmax",
        "data=diabetes",
        "data=moons&features=all&x=1&y=0",
    ],
)
def test_it_finds_scikit_learns_neighbours_and_measures_nothing_in_a_skipped_box(open_link, link):
    results = open_link(link).results
    experiment, pin = results.experiment, results.pinned
    search = search_tree(pin, 5)
    measured = rows_in(search, "measure")
    among_all, among_measured = (
        NearestNeighbors().fit(experiment.scaled[rows]).kneighbors(pin.query[None])[0]
        for rows in (experiment.train, measured)
    )
    assert among_measured == pytest.approx(among_all)
    assert search.measured[-1] == len(set(measured)) < len(experiment.train) / 2
    places = results.projection.positions[measured]
    for box in search.boxes[search.kinds == KINDS.index("skip")]:
        assert not ((places > box[:2] + 1e-9) & (places < box[2:] - 1e-9)).all(axis=1).any()
    # The last circle passes through the last neighbour.
    farthest = results.projection.positions[experiment.train[pin.explain(5).neighbours[-1]]]
    assert np.hypot(*(farthest - pin.position) / search.reaches[-1]) == pytest.approx(1)


@pytest.mark.parametrize(
    "link", ["features=all", "data=wave", "metric=cosine", "data=moons&size=2001", "junk=1"]
)
def test_it_is_not_offered_where_it_would_be_untrue_or_too_dense(open_link, link):
    assert open_link(f"{link}&show=tree").settings.view.panel == "curve"


def test_it_grows_with_a_drawing_from_no_points(open_link, stage_reply, dab):
    visit = open_link("data=canvas&show=tree&train=100")
    assert "panel" not in stage_reply(visit)["parts"]
    for count in (1, 2, 3):
        dab(visit, "add", 2, 2)
        assert stage_reply(visit)["parts"]["panel"]["total"] == count
