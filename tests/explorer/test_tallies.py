"""The votes that the browser shows without counting."""

import numpy as np
import pytest

from knn_explorer.experiment.tallies import LEADS, REASONS, tally
from knn_explorer.wording import Words

CROWD = "data=blobs&classes=8&noise=1&junk=50&size=240"


@pytest.mark.parametrize(
    "link",
    [
        *("k=2", "weighting=1", "data=blobs&weighting=3&imbalance=5", "data=blobs&balance=1&ties=nearest"),
        *(CROWD + votes for votes in ("", "&weighting=1&pin=3", "&balance=1", "&ties=nearest")),
        "data=blobs&classes=8&size=20&train=20",  # some classes have no training row
    ],
)
def test_the_tallies_are_the_classifiers_explanation_at_every_k(open_link, link):
    results = open_link(link).results
    experiment, model = results.experiment, results.settings.model
    queries = np.vstack([results.pinned.query, experiment.scaled[[experiment.train[0], experiment.test[0]]]])
    found = tally(experiment, *experiment.model.kneighbors(queries, experiment.k_max))
    for index, query in enumerate(queries):
        for k in range(1, experiment.k_max + 1):
            vote, at = experiment.model.explain(query, k), (..., k - 1, index)
            counts, (leads, percentages) = found.counts[at], np.divmod(found.percentages[at], LEADS)
            assert found.winners[at] == vote.winner
            assert counts.tolist() == np.bincount(vote.labels, minlength=len(counts)).tolist()
            assert set(np.flatnonzero(leads)) == {vote.winner, *vote.tied_classes}
            shares = experiment.shares(experiment.model_at(k).predict_proba(query[None]))[0]
            assert np.abs(percentages - 100 * shares).max() <= 0.5 + 1e-9
            own, most_of_others = counts[vote.winner], np.delete(counts, vote.winner).max()
            is_true = {
                f"tie_{model.ties}": len(vote.tied_classes),
                "nearest": k == 1,
                "unanimous": own == k,
                "coincident": vote.distances[0] == 0 and model.weighting,
                "majority": own > most_of_others and not model.weighting,
                "weighted": own > most_of_others,
                "balanced": own <= most_of_others and model.balance,
                "closer": own <= most_of_others and model.weighting,
            }
            reason = REASONS[found.reasons[at]]
            assert is_true[reason] and reason.startswith("tie") == bool(len(vote.tied_classes))


def test_every_reason_has_a_sentence_that_names_the_winner():
    sentences = Words("en").section("verdict")
    for reason in REASONS:
        assert "{name} wins" in sentences[reason]
        assert sentences[reason].startswith("A tie") == reason.startswith("tie")
