"""What Python sends the stage to show."""

import numpy as np
import pytest

from knn_explorer.experiment.pin import MOST_BARS, PinnedVotes


@pytest.mark.parametrize("votes", ["", "&weighting=1&pin=3", "&balance=1", "&ties=nearest"])
def test_the_bars_add_up_to_k_and_name_every_tied_class(open_link, votes):
    pin = open_link(f"data=blobs&classes=8&noise=1&junk=50&size=240{votes}").results.pinned
    pinned = PinnedVotes(pin)
    bars = pinned.bars()
    for k, (order, count) in enumerate(zip(bars.order, bars.named, strict=True), 1):
        named, vote = order[:count], pin.explain(k)
        assert np.isin(vote.labels, named).sum() + bars.other_counts[k - 1] == k
        assert named[0] == vote.winner and set(vote.tied_classes) <= set(named)
        assert count + bool(bars.other_counts[k - 1]) <= MOST_BARS or count == len(vote.tied_classes)
    assert bars.other_counts.any()


def test_the_rows_that_share_a_place_are_listed(open_link):
    assert open_link("pin=73").results.pinned.rows_here().tolist() == [73, 134]
    assert open_link("features=all&pin=102").results.pinned.rows_here().tolist() == [102, 143]
    assert not len(open_link("pin=6.3,1.5").results.pinned.rows_here())
