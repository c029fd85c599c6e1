"""Every way of searching finds the very rows and distances that measuring and sorting them all does."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist

from knn_core import KNNClassifier
from knn_core.fast.ranking import smallest
from knn_core.fast.repeats import without_surplus_copies
from tests.core import oracle
from tests.core.oracle import KINDS, METRIC_SETTINGS, awkward_rows


@pytest.mark.parametrize("metric", METRIC_SETTINGS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n_features", "k"), [(1, 3), (2, 1), (3, 20), (9, 5), (40, 7)])
def test_every_algorithm_matches_the_plain_ranking(metric, kind, n_features, k):
    data = awkward_rows(kind, 720, n_features, np.random.default_rng(n_features))
    rows, queries = data[:700], data[680:][:: 1 if n_features < 9 else 4]
    distances, indices = oracle.neighbours(KNNClassifier(**METRIC_SETTINGS[metric]), rows, queries, k)
    for algorithm in ("auto", "brute") if metric == "cosine" else ("auto", "brute", "kd_tree", "ball_tree"):
        model = KNNClassifier(k, algorithm=algorithm, **METRIC_SETTINGS[metric]).fit(rows, np.arange(700) % 3)
        assert_array_equal(model.kneighbors(queries)[1], indices)
        assert_array_equal(model.kneighbors(queries)[0], distances)
        assert_array_equal(model.kneighbors(queries, return_distance=False), indices)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("k", [1, 4, 300, 5003])
def test_the_matrix_product_is_exact_on_many_rows(kind, k):
    data = awkward_rows(kind, 5023, 20, np.random.default_rng(k))
    rows, queries = data[:5003], data[4993:]
    queries = np.vstack([queries, queries[:1] * 1e30])  # too large for single precision
    model = KNNClassifier(k).fit(rows, np.arange(len(rows)) % 2)
    assert_array_equal(
        model.kneighbors(queries, return_distance=False), oracle.neighbours(model, rows, queries, k)[1]
    )


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("kind", ["ties", "far clusters", "flat"])
def test_many_queries_where_the_first_shortlister_may_not_suit(metric, kind):
    rng = np.random.default_rng(0)
    data = (
        rng.normal(size=(9300, 3)) @ rng.normal(size=(3, 12))
        if kind == "flat"
        else awkward_rows(kind, 9300, 12, rng)
    )
    rows, queries = data[:9000], data[9000:]
    model = KNNClassifier(metric=metric).fit(rows, np.arange(9000) % 2)
    assert_array_equal(model.kneighbors(queries), oracle.neighbours(model, rows, queries, 5))


@pytest.mark.parametrize("n_features", [1, 2, 7, 8, 9, 200])
@pytest.mark.usefixtures("either_path")
def test_distances_are_the_textbook_formulas(n_features):
    rows, queries = np.random.default_rng(0).normal(size=(2, 30, n_features))

    def measured(**settings):
        return KNNClassifier(30, **settings).fit(rows, np.arange(30) % 2).kneighbors(queries)[0]

    assert_array_equal(measured(), np.sort(np.sqrt(((queries[:, None] - rows) ** 2).sum(axis=2))))
    for p in (1, 1.5, 3, np.inf):
        assert_allclose(measured(p=p), np.sort(cdist(queries, rows, "minkowski", p=p)), rtol=1e-13)
    assert_allclose(measured(metric="cosine"), np.sort(cdist(queries, rows, "cosine")), atol=1e-14)


@pytest.mark.parametrize("scale", [1e-100, 1e-3, 1e3, 1e100])
@pytest.mark.parametrize("p", [7.5, 1000, 1e300])
@pytest.mark.usefixtures("either_path")
def test_large_p_neither_overflows_nor_underflows(p, scale):
    model = KNNClassifier(2, p=p).fit(scale * np.array([[3, 3], [0, 2]]), ["a", "b"])
    assert_allclose(model.kneighbors([[0, 0]])[0] / scale, [[2, 3 * 2 ** (1 / p)]])


@pytest.mark.parametrize("n_rows", [3, 3000])
def test_cosine_puts_a_zero_vector_at_distance_one(n_rows):
    rows = np.zeros((n_rows, 20))
    rows[1:, 0] = -np.arange(1, n_rows)
    rows[1:, 1] = 1
    rows[2, :2] = [4, 0]
    model = KNNClassifier(2, metric="cosine").fit(rows, np.arange(n_rows) % 2)
    distances, indices = model.kneighbors(np.vstack([np.eye(1, 20), np.zeros(20)]))
    assert distances.tolist() == [[0, 1], [1, 1]]
    assert indices.tolist() == [[2, 0], [0, 1]]


def test_parallel_rows_are_at_cosine_distance_zero():
    model = KNNClassifier(3, metric="cosine").fit([[3, 21], [1, 7], [11, 77]], [0, 1, 1])
    distances, indices = model.kneighbors([[5, 35]])
    assert distances.tolist() == [[0, 0, 0]]
    assert indices.tolist() == [[0, 1, 2]]


@pytest.mark.parametrize("width", [1, 2, 5, 16, 17, 64, 65, 300, 3001])
def test_smallest_is_a_stable_argsort_even_in_the_last_bits(width):
    rng = np.random.default_rng(width)
    table = rng.integers(0, 4, (60, width)) * (1 + rng.integers(0, 5, (60, width)) * np.finfo(float).eps)
    table[:20] = rng.random((20, width)) * 10.0 ** rng.integers(-300, 300, (20, 1))
    table[rng.random(table.shape) < 0.05] = np.inf
    for k in {1, min(2, width), (width + 1) // 2, width}:
        distances, columns = smallest(table, k)
        assert_array_equal(columns.T, np.argsort(table, axis=1, kind="stable")[:, :k])
        assert_array_equal(distances.T, np.sort(table, axis=1)[:, :k])


@pytest.mark.parametrize("n_values", [3, 100, 1000, 10**9])
def test_smallest_keeps_the_earlier_column_when_it_skips_groups(n_values):
    table = np.random.default_rng(0).integers(0, n_values, (40, 2003)).astype(np.float32)
    assert_array_equal(smallest(table, 7).indices.T, np.argsort(table, axis=1, kind="stable")[:, :7])


def test_a_tree_over_sparse_rows_says_that_it_is_not_used():
    with pytest.warns(UserWarning, match="brute force, not by kd_tree"):
        model = KNNClassifier(1, algorithm="kd_tree").fit(sparse.eye_array(3), [0, 1, 2])
    assert model.predict(np.eye(3)).tolist() == [0, 1, 2]


def test_only_the_first_copies_of_a_row_are_searched():
    rows = np.tile([[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]], (400, 1))
    assert without_surplus_copies(rows, 2).tolist() == [0, 1, 2, 3, 4, 5]
    assert without_surplus_copies(np.random.default_rng(0).random((1200, 2)), 2) is None


@pytest.mark.parametrize("metric", METRIC_SETTINGS)
@pytest.mark.parametrize("n_features", [10, 300])
@pytest.mark.parametrize("values", ["whole", "real", "huge offset"])
@pytest.mark.usefixtures("either_path")
def test_sparse_rows_give_what_dense_rows_give(metric, n_features, values):
    rng = np.random.default_rng(1)
    data = rng.normal(size=(120, n_features)) * (rng.random((120, n_features)) < 4 / n_features)
    if values != "real" and metric != "cosine":
        data = np.round(2 * data)
    if values == "huge offset" and metric != "cosine":
        data[:, 0] += 1.7e9
    data[5], data[7] = 0, data[3]
    rows, queries = data[:100], np.vstack([data[:10], data[100:]])
    model = KNNClassifier(6, **METRIC_SETTINGS[metric])
    distances, indices = oracle.neighbours(model, rows, queries, 6)
    for rows_as, queries_as in [
        (sparse.csr_array, sparse.coo_matrix),
        (sparse.csc_matrix, np.array),
        (np.array, sparse.csr_array),
    ]:
        found = model.fit(rows_as(rows), np.arange(100) % 3).kneighbors(queries_as(queries))
        assert_allclose(found[0], distances, rtol=1e-12)
        if metric in ("euclidean", "manhattan", "chebyshev", "cosine"):  # other powers of whole numbers round
            assert_array_equal(found[1], indices)


def test_without_queries_each_row_is_left_out_of_its_own_neighbours():
    model = KNNClassifier(1).fit([[0], [0], [0], [5], [7]], [0, 0, 0, 1, 1])
    assert model.kneighbors()[1].ravel().tolist() == [1, 0, 0, 4, 3]
    assert model.score(None, [0, 0, 0, 1, 1]) == 1


@pytest.mark.parametrize("algorithm", ["kd_tree", "ball_tree", "brute"])
def test_threads_and_leaf_size_change_no_answer(algorithm):
    rows = awkward_rows("tenths", 3000, 3, np.random.default_rng(0))
    labels = np.arange(3000) % 3
    expected = KNNClassifier().fit(rows, labels).kneighbors(rows)
    model = KNNClassifier(algorithm=algorithm, leaf_size=2, n_jobs=3).fit(rows, labels)
    assert_array_equal(model.kneighbors(rows), expected)
