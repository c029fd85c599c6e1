"""A pin that is typed in every feature."""

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from knn_explorer.stage.edits import apply_edit


@pytest.mark.parametrize(
    "link",
    [
        "features=all",
        "features=all&view=slice&scaling=minmax",
        "data=wine&features=all",
        "data=digits",
        "data=moons&junk=2",
        "x=2&y=2",
    ],
)
def test_a_query_is_measured_in_every_feature_and_travels(open_link, stage_reply, link):
    visit = open_link(link)
    experiment = visit.results.experiment
    query = experiment.data.features[:7].mean(axis=0).round(3)
    visit.change(pin=tuple(query.tolist()))
    expected = pairwise_distances(experiment.scale(query[None]), experiment.scaled[experiment.train])[0]
    for each in (visit, open_link(visit.link())):
        assert each.results.pinned.features == pytest.approx(query) and not each.notices
        assert each.results.pinned.explain(9).distances == pytest.approx(np.sort(expected)[:9])
        assert "pin" in stage_reply(each)["parts"]


def test_moving_the_pin_on_a_slice_keeps_the_features_out_of_sight(open_link):
    visit = open_link("features=all&view=slice&pin=5,3,4,1")
    visit.do(apply_edit, {"set": {"pin": "6,2"}})
    assert visit.results.pinned.features.tolist() == [6, 3, 4, 2]


@pytest.mark.parametrize("pin", ["1,2,3", "1,2,3,4,5", "1,2,3,nan", "1,2,3,1e50"])
def test_a_query_that_does_not_fit_falls_back_with_a_note(open_link, pin):
    visit = open_link(f"features=all&pin={pin}")
    assert visit.link() == "features=all" and visit.notices
