"""Where a student can check with a pencil, equal means equal: the app against exact fractions."""

from fractions import Fraction
from itertools import pairwise
from math import isqrt

import numpy as np
import pytest

from knn_core import KNNClassifier, decision_regions_each_k
from knn_explorer.experiment.maps import draw_maps
from knn_explorer.experiment.projection import cell_centres, lattice
from knn_explorer.experiment.scores import validation_folds
from knn_explorer.experiment.tallies import tally
from knn_explorer.experiment.tree_search import KINDS, search_tree
from knn_explorer.output.script import Script
from knn_explorer.wording import Words

POWERS = {"euclidean": 2, "manhattan": 1, "minkowski": 4}
METRICS = (*POWERS, "chebyshev", "cosine")
SCALINGS = ("none", "standard", "minmax")
FOUR_ROWS = "data=typed&rows=x,y,c%0A0.5,1,A%0A0.1,1,B%0A0.9,2,B%0A0.8,3,A&pin=0.3,1&k=1"


def exact_keys(rows, query, metric, scaling):
    """Returns, for each row, a number that rises with its distance and is equal only where that is."""
    starts, squared_units = [], []
    for column in zip(*rows, strict=True):
        mean = sum(column) / len(column)
        variance = sum((value - mean) ** 2 for value in column) / len(column)
        start, squared_unit = {
            "none": (0, 1),
            "standard": (mean, variance),
            "minmax": (min(column), (max(column) - min(column)) ** 2),
        }[scaling]
        starts.append(start)
        squared_units.append(squared_unit or 1)

    def dot(one, other):
        each = zip(one, other, starts, squared_units, strict=True)
        return sum((a - start) * (b - start) / unit for a, b, start, unit in each)

    def key(row):
        if metric == "cosine":
            product, lengths = dot(row, query), dot(row, row) * dot(query, query)
            return -product * abs(product) / lengths if lengths else 0
        squares = [(a - b) ** 2 / unit for a, b, unit in zip(row, query, squared_units, strict=True)]
        if metric == "manhattan":
            return sum_of_roots(squares)
        return max(squares) if metric == "chebyshev" else sum(s ** (POWERS[metric] // 2) for s in squares)

    return [key(row) for row in rows]


def sum_of_roots(squares):
    """Roots are not fractions, so these are taken to 60 places and the sum is rounded to 40."""
    return round(Fraction(sum(isqrt(int(square * 10**120)) for square in squares), 10**20))


def exact_order(rows, query, metric, scaling):
    keys = exact_keys(rows, query, metric, scaling)
    return sorted(range(len(rows)), key=keys.__getitem__), sorted(keys)


def winners(order, labels):
    return [int(np.bincount(labels[order[:k]]).argmax()) for k in range(1, len(order) + 1)]


def random_table(rng, features):
    """Returns a link, its rows and its pin, all on a coarse grid of decimals, so that ties abound."""
    steps = [Fraction(step) for step in rng.choice(["0.1", "0.3", "0.07", "1.1"], rng.choice([1, features]))]
    offset = Fraction(rng.choice(["0", "0", "-0.2", "36.6", "2020"]))
    pin, *rows = (
        [offset + int(count) * steps[axis % len(steps)] for axis, count in enumerate(counts)]
        for counts in rng.integers(0, 5, (rng.integers(9, 16), features))
    )

    def typed(values):
        return ",".join(repr(float(value)) for value in values)

    lines = [f"{typed(row)},{'ABC'[rng.integers(3)]}" for row in rows]
    table = "%0A".join([",".join("abcd"[:features]) + ",class", *lines])
    return f"data=typed&rows={table}&pin={typed(pin)}&p=4", rows, pin


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("metric", METRICS)
def test_the_vote_the_scores_and_the_map_follow_exact_fractions(open_link, metric, scaling):
    rng, ties = np.random.default_rng([METRICS.index(metric), SCALINGS.index(scaling)]), 0
    for features in (1, 2, 2, 2, 3, 3, 4):
        link, rows, pin = random_table(rng, features)
        results = open_link(f"{link}&metric={metric}&scaling={scaling}").results
        experiment, labels = results.experiment, results.experiment.labels

        order, keys = exact_order(rows, pin, metric, scaling)
        vote = results.pinned.explain(len(rows))
        assert vote.neighbours.tolist() == order, link
        assert vote.as_near_as_next[:-1].tolist() == [a == b for a, b in pairwise(keys)]
        ties += vote.as_near_as_next.sum()
        for k in range(1, len(rows)):
            assert results.pinned.earlier_row_counts(k) == (keys[k - 1] == keys[k])
            assert results.pinned.equally_near(k).tolist() == [
                row for row, key in zip(order, keys, strict=True) if key == keys[k - 1]
            ]

        scores = results.scores()
        expected = [winners(exact_order(rows, row, metric, scaling)[0], labels) for row in rows]
        assert scores.shown_predictions.T.tolist() == expected, link
        for fold, (train, held) in enumerate(validation_folds(experiment) if scores.validation else []):
            orders = [exact_order([rows[i] for i in train], rows[row], metric, scaling)[0] for row in held]
            hits = labels[held] == np.array([winners(each, labels[train]) for each in orders]).T
            by_k = scores.validation.by_fold[:, fold]
            assert by_k == pytest.approx(hits.mean(axis=1)[: len(by_k)]), link

        if features > 1:
            # The cells' centres lie on the table's own grid, where the ties are.
            low, size = min(min(row[:2]) for row in rows), Fraction("0.2")
            bounds = [float(low + size * end) for end in (-1.5, 8.5, -1.5, 6.5)]
            cells = [[low + size * x, low + size * y, *pin[2:]] for y in range(-1, 7) for x in range(-1, 9)]
            expected = [winners(exact_order(rows, cell, metric, scaling)[0], labels) for cell in cells[::3]]
            drawn = draw_maps(results.projection, bounds, 10, range(1, len(rows) + 1)).winner
            assert drawn.reshape(len(rows), -1).T[::3].tolist() == expected, link
    assert ties


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_tree_keeps_the_earlier_rows(open_link, scaling):
    rng = np.random.default_rng(SCALINGS.index(scaling))
    for _ in range(15):
        link, rows, pin = random_table(rng, 2)
        pinned, (order, keys) = (
            open_link(f"{link}&scaling={scaling}").results.pinned,
            exact_order(rows, pin, "euclidean", scaling),
        )
        for k in (1, 2, 3):
            search = search_tree(pinned, k)
            measured = search.rows[search.kinds == KINDS.index("measure")]
            assert {row for row, key in zip(order, keys, strict=True) if key <= keys[k - 1]} <= {*measured}


@pytest.mark.parametrize("weighting", [0, 1])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_a_painted_map_is_the_vote_in_every_cell(open_link, metric, weighting):
    rng = np.random.default_rng(weighting)
    for features in (2, 3):
        results = open_link(f"{random_table(rng, features)[0]}&metric={metric}&weighting={weighting}").results
        model, projection = results.experiment.model, results.projection
        regions = decision_regions_each_k(
            model, *projection.grid(projection.home, 60), 6, plane=projection.plane
        )
        votes = model.vote_each_k(projection.queries(lattice(*cell_centres(projection.home, 60))), 6)
        assert (regions.winner.reshape(6, -1) == votes.winner).all()
        assert (regions.tied.reshape(6, -1) == votes.tied).all()


def test_the_pin_the_working_and_the_hover_table_agree_on_a_tie(open_link, stage_reply):
    visit = open_link(FOUR_ROWS)
    results = visit.results
    assert results.pinned.explain(1).winner == 0
    assert stage_reply(visit)["parts"]["panel"]["distances"][:2] == ["0.2", "0.2"]
    many = results.projection.queries(np.tile([0.3, 1], (9000, 1)))
    assert not tally(results.experiment, *results.experiment.model.kneighbors(many, 1)).winners.any()


def test_the_library_still_ranks_as_computed():
    rows, labels = [[0.5], [0.1]], ["A", "B"]
    assert KNNClassifier(1).fit(rows, labels).predict([[0.3]]) == ["B"]
    assert KNNClassifier(1, metric_params={"input_error": 0}).fit(rows, labels).predict([[0.3]]) == ["A"]


@pytest.mark.parametrize(
    "rows", ["100000,0.2,A%0A100000,0.1,B", "1700000002,0,A%0A1700000001,0,B", "2e-30,0,A%0A1e-30,0,B"]
)
def test_distances_that_differ_a_little_are_not_equal(open_link, rows):
    vote = open_link(f"data=typed&rows=x,y,c%0A{rows}&pin=0,0").results.pinned.explain(1)
    assert vote.neighbours == [1] and not vote.equally_near_left_out


def test_earlier_means_higher_in_the_table_even_after_a_split(open_link):
    assert (np.diff(open_link("data=fruit&train=75").results.experiment.train) > 0).all()


def test_elsewhere_the_rule_is_claimed_only_where_it_held(open_link):
    claims = set()
    for row in range(1, 151, 6):
        results = open_link(f"data=iris&pin={row}").results
        train, pinned = results.experiment.train, results.pinned
        squares = np.rint(100 * ((results.experiment.scaled - pinned.query) ** 2).sum(axis=1))
        by_rule = sorted(train, key=lambda index: (squares[index], index))
        for k in range(1, 8):
            is_tie = squares[by_rule[k - 1]] == squares[by_rule[k]]
            held = set(train[pinned.explain(k).neighbours]) == set(by_rule[:k])
            assert pinned.explain(k).equally_near_left_out == is_tie
            assert pinned.earlier_row_counts(k) == (is_tie and held)
            claims.add((is_tie, held))
    assert {(True, True), (True, False)} <= claims


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_script_breaks_ties_as_the_page_does(open_link, capsys, scaling):
    rng = np.random.default_rng(3)
    for _ in range(4):
        results = open_link(f"{random_table(rng, 2)[0]}&scaling={scaling}&train=60&k=1").results
        names = {}
        exec(Script(results.experiment, results.settings, "knn_core", Words("en")).text(), names)
        assert names["predicted"].tolist() == results.report.predicted.tolist()
