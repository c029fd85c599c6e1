import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn import metrics
from sklearn.datasets import load_wine
from sklearn.model_selection import StratifiedKFold, train_test_split, validation_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_explorer.data.catalogue import SOURCES, TINY
from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.comparison import disagreement
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import draw_maps
from knn_explorer.experiment.projection import project
from knn_explorer.experiment.report import agreement
from knn_explorer.experiment.scores import cross_validate, score
from knn_explorer.experiment.split import split_rows
from knn_explorer.experiment.truth import true_accuracy
from knn_explorer.output.figures.curve import score_curve
from knn_explorer.output.figures.maps import map_frame
from knn_explorer.state.settings import Settings
from knn_explorer.wording import Words

ENGLISH = Words("en")


def dataset(rows, labels):
    rows, (names, codes) = np.array(rows, float), np.unique(list(labels), return_inverse=True)
    return Dataset(rows, codes, ("x", "y"), tuple(names), "class", np.arange(1, len(rows) + 1))


def test_the_tutorial_run_and_the_opening_screen(open_link):
    report = open_link("features=all").results.report
    assert (len(report.experiment.train), report.correct, len(report.truth)) == (112, 36, 38)
    assert np.flatnonzero(report.truth != report.predicted).tolist() == [7, 23]
    assert report.per_class()["recall"].round(2).tolist() == [1, 0.86, 1]
    assert report.per_class()["precision"].round(2).tolist() == [1, 1, 0.86]
    assert open_link().results.report.correct == 35


@pytest.mark.parametrize("stratify", [False, True])
def test_the_split_is_scikit_learns_at_every_share(open_link, stratify):
    base = open_link("data=wine").results.base
    for share in range(10, 91):
        split = split_rows(Settings().changed(train=share, seed=share, stratify=stratify), base, base)
        labels = base.labels if stratify else None
        train, test = train_test_split(
            np.arange(178), train_size=share / 100, random_state=share, stratify=labels
        )
        assert (split.train.tolist(), split.test.tolist()) == (train.tolist(), test.tolist())


@pytest.mark.parametrize("scoring", ["accuracy", "balanced_accuracy"])
def test_the_curves_are_scikit_learns(open_link, scoring):
    scores = open_link(f"data=wine&features=all&weighting=1&score={scoring}").results.scores()
    X, X_test, y, y_test = train_test_split(*load_wine(return_X_y=True), train_size=0.75, random_state=5)
    model, ks = (
        make_pipeline(StandardScaler(), KNeighborsClassifier(weights="distance")),
        np.array([1, 6, 40, 106]),
    )
    folds = StratifiedKFold(5, shuffle=True, random_state=5)
    name = "kneighborsclassifier__n_neighbors"
    _, by_fold = validation_curve(model, X, y, param_name=name, param_range=ks, cv=folds, scoring=scoring)
    assert scores.validation.mean[ks - 1] == pytest.approx(by_fold.mean(axis=1))
    assert len(scores.validation.mean) == 106 and len(scores.test) == 133
    tested = [
        metrics.get_scorer(scoring)(model.set_params(**{name: k}).fit(X, y), X_test, y_test) for k in ks
    ]
    assert scores.test[ks - 1] == pytest.approx(tested)


def test_the_report_is_scikit_learns(open_link):
    report = open_link("data=blobs&classes=5&k=4").results.report
    expected = metrics.precision_recall_fscore_support(report.truth, report.predicted, average=None)
    assert np.allclose(list(report.per_class().values()), expected)
    assert (report.confusion == metrics.confusion_matrix(report.truth, report.predicted)).all()
    assert ENGLISH(agreement(report)[0]) == "scikit-learn agrees on 75 of 75 test points."


def test_a_difference_from_scikit_learn_is_put_down_to_ties(open_link):
    lines = agreement(open_link("data=blobs&k=2&ties=nearest").results.report)
    assert lines[1].key == "agreement.tied_vote"
    assert lines[0].values["same"] + lines[1].values["count"] == 75


def test_the_scaler_never_sees_the_test_rows():
    # Seed 0 holds out the last two of four rows.
    rows = dataset([[0, 0], [10, 1], [2, 1], [0, 100]], "abba")
    experiment = Experiment(Settings().changed(y=1, train=50, seed=0, scaling="minmax"), rows)
    assert sorted(experiment.train) == [0, 1]
    assert experiment.predict(np.array([2]), 1).tolist() == [1]


@pytest.mark.parametrize("scaling", ["standard", "minmax"])
@pytest.mark.parametrize("constant", [7, 0.1])
def test_a_constant_column_is_harmless(scaling, constant):
    rows = dataset([[constant, y] for y in (1, 9, 1, 9, 1, 9)], "ababab")
    experiment = Experiment(Settings().changed(train=90, scaling=scaling), rows)
    assert experiment.model_at(1).predict(experiment.scale(np.array([[constant, 8.0]]))).tolist() == [1]
    assert np.abs(experiment.scaled).max() < 3


def test_a_class_of_one_row_stays_in_training_with_a_note():
    experiment = Experiment(
        Settings().changed(train=50, stratify=True), dataset(np.arange(14).reshape(7, 2), "aaabbbc")
    )
    assert 6 in experiment.train
    assert ENGLISH(experiment.notes[0]).endswith("stays in training: c.")
    assert len(score(experiment).test) == 4


def test_the_validation_curve_stops_at_the_smallest_fold():
    experiment = Experiment(
        Settings().changed(train=84, stratify=True), dataset(np.arange(24).reshape(12, 2), "ab" * 6)
    )
    assert (experiment.k_max, len(cross_validate(experiment).mean)) == (10, 8)


def test_classes_keep_their_number_when_one_has_no_training_row():
    rows = dataset([[0, 0], [10, 0], [5, 5], [5, 6]], "acbb")
    projection = project(Experiment(Settings().changed(train=50, seed=0), rows))
    assert set(draw_maps(projection, projection.home, 40, range(1, 2)).winner.ravel()) == {0, 2}


def test_the_number_of_cells_does_not_depend_on_the_units():
    rng = np.random.default_rng(0)
    rows = dataset(rng.uniform([18, 15_000], [60, 150_000], (40, 2)), "ab" * 20)
    projection = project(Experiment(Settings(), rows))
    assert draw_maps(projection, projection.home, 280, range(5, 6)).winner.shape == (1, 224, 280)


@pytest.mark.parametrize(
    "link",
    [
        "data=moons&metric=manhattan",
        "data=wine&metric=minkowski&p=3.5&scaling=minmax",
        "data=penguins&features=all&view=slice&metric=chebyshev&pin=30",
        "data=wine&features=all&pin=0.5,0.5",
        "data=moons&metric=cosine&scaling=standard",
    ],
)
def test_the_outline_is_as_far_as_the_last_neighbour(open_link, link):
    pin = open_link(link).results.pinned
    # On Wine's plane, a larger circle would hold half of the points, and is left out.
    radii = pin.explain(3 if "pin=0.5" in link else 20).distances
    outline = pin.outline(radii)
    corners = pin.position + outline.shapes[-1] * outline.sizes[-1]
    # A wedge ends in an arc; its edges are what is at the last neighbour's distance.
    corners = corners[[1, -2]] if "cosine" in link else corners
    probe = pin.experiment.unfitted_model().fit(pin.query[None], [0])
    assert probe.kneighbors(pin.projection.queries(corners))[0] == pytest.approx(radii[-1], rel=1e-6)


def test_true_accuracy_matches_a_large_fresh_sample_and_the_textbook_bayes_rate(open_link):
    experiment = open_link("data=mixture&imbalance=2").results.experiment
    rng, truth = np.random.default_rng(1), experiment.base.truth
    labels = rng.choice(2, 100_000, p=truth.priors)
    sampled = experiment.model_at(15).score(truth.draw(labels, rng), labels)
    assert true_accuracy(experiment).by_k[14] == pytest.approx(sampled, abs=0.005)
    # Two unit clouds, two standard deviations apart: the normal distribution at 1.
    two_clouds = open_link("data=blobs&classes=2&noise=0.9").results.experiment
    assert true_accuracy(two_clouds).bayes == pytest.approx(0.8413, abs=0.001)


@pytest.mark.parametrize("rival", ["knn", "svm", "logistic", "tree"])
def test_a_comparison_uses_one_split_and_finds_the_disagreements(open_link, rival):
    visit = open_link(f"data=moons&k=25&kept=k:1,scaling:standard&rival={rival}")
    *_, last = every = [*visit.results_of(visit.workspace).values()]
    first, second = every[0].scored_model(), last.scored_model()
    kept = Experiment(visit.settings.changed(scaling="standard"), last.base)
    assert (first.predicted == kept.predict(kept.test, 1)).all()
    assert (second.experiment.test == kept.test).all() and second.right.mean() > 0.7
    found = disagreement(every[0], last)
    assert 0 < found.area < 0.4 and found.rows == np.sum(first.predicted != second.predicted) == sum(
        found.right
    )
    assert found.right[0] - found.right[1] == first.right.sum() - second.right.sum()


@pytest.mark.parametrize("data", [name for name in SOURCES if name != "canvas"])
def test_every_dataset_opens_well_with_figures_that_plotly_accepts(open_link, data):
    results = open_link(f"data={data}").results
    # A tiny table starts with every row training, and so without a test curve.
    is_tiny = data in TINY
    if results.base.is_regression:
        assert results.report.scores["r2"] > 0.3
    else:
        assert (results.scores().train[results.k - 1] if is_tiny else results.report.accuracy) > 0.75
    go.Figure(map_frame(results.projection, ENGLISH))
    curve = score_curve(results.experiment, results.scores(), None, results.settings, ENGLISH)
    assert len(go.Figure(curve).data) == 6 - is_tiny
