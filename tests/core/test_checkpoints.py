"""Long calls reach checkpoints often, and can be cancelled at any of them. Work is counted, never timed."""

import threading
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from knn_core import (
    METRICS,
    KNNClassifier,
    Metric,
    Plane,
    accuracy_by_k,
    checkpoints,
    decision_regions,
    neighbourhood_outline,
)
from knn_core.blocks import BLOCK_SIZE
from knn_core.distances import manhattan
from tests.core.oracle import METRIC_SETTINGS

ROWS = np.random.default_rng(0).normal(size=(1500, 30))
LABELS = np.arange(len(ROWS)) % 3
GRID = np.linspace(-2, 2, 24)
SLICE = Plane(ROWS[0], *np.eye(2, 30))
CALLS = {
    "find": lambda model: model.kneighbors(ROWS[:300])[1],
    "slice": lambda model: decision_regions(model, GRID, GRID, plane=SLICE).winner,
    "skew plane": lambda model: decision_regions(model, GRID, GRID, plane=Plane(*ROWS[:3])).winner,
    "curve": lambda model: model.predict_each_k(ROWS[:300], 100),
    "folds": lambda model: accuracy_by_k(model, ROWS[:500], LABELS[:500], 20)[1],
}


class Cancelled(Exception):
    pass


def cancel_at(number):
    reached = count(1)

    def callback():
        if next(reached) >= number:
            raise Cancelled

    return checkpoints(callback)


@pytest.mark.parametrize("metric", METRIC_SETTINGS)
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_cancelled_call_leaves_the_model_usable(metric, call):
    model, untouched = (KNNClassifier(20, **METRIC_SETTINGS[metric]).fit(ROWS, LABELS) for _ in range(2))
    reached = []
    with checkpoints(lambda: reached.append(None)):
        expected = call(untouched)
    assert len(reached) >= 4
    for number in (1, 2, len(reached) // 2):
        with cancel_at(number), pytest.raises(Cancelled):
            call(model)
    assert_array_equal(call(model), expected)


@pytest.mark.parametrize("name", ["euclidean", "manhattan", "chebyshev", "minkowski", "cosine", "undeclared"])
def test_a_formula_gets_few_numbers_between_checkpoints(name, monkeypatch):
    row, stretches = METRICS.get(name, Metric(manhattan)), [0]

    def counting(a, b, **options):
        stretches[-1] += np.broadcast(a, b).size
        return row.between(a, b, **options)

    monkeypatch.setitem(METRICS, name, replace(row, between=counting))
    model = KNNClassifier(200, metric=name, p=3, weights="distance").fit(ROWS, LABELS)
    with checkpoints(lambda: stretches.append(0)):
        for call in CALLS.values():
            call(model)
        neighbourhood_outline(model, ROWS[0], np.arange(50.0), SLICE)
    assert sum(stretches) > 20 * BLOCK_SIZE
    assert max(stretches) <= 4 * BLOCK_SIZE


def test_worker_threads_reach_the_callers_checkpoints():
    model, threads = KNNClassifier(p=1, n_jobs=2).fit(ROWS, LABELS), set()
    with checkpoints(lambda: threads.add(threading.current_thread())):
        model.predict(ROWS)
    assert threads - {threading.current_thread()}
    with cancel_at(4), pytest.raises(Cancelled):
        model.predict(ROWS)


def test_the_inner_callback_holds_until_its_block_ends():
    model = KNNClassifier(1).fit(ROWS, LABELS)
    with cancel_at(1):
        with checkpoints(lambda: None):
            assert_array_equal(model.predict(ROWS), LABELS)
        with pytest.raises(Cancelled):
            model.predict(ROWS)
    assert_array_equal(model.predict(ROWS), LABELS)
