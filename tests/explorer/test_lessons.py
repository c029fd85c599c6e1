"""Each lesson's claim, on its preset and, where it is statistical, on other seeds."""

import re
from functools import cache

import numpy as np
import pytest

from knn_core.textbook import KNN
from knn_explorer.course.lessons import LESSONS
from knn_explorer.course.measures import measure
from knn_explorer.experiment.contenders import knn_contender, rival_contender
from knn_explorer.experiment.maps import draw_maps
from knn_explorer.wording import LANGUAGES, Words


@cache
def facts(number, **changes):
    return measure(LESSONS[number], **changes)


def over(number, setting, values):
    runs = [facts(number, **{setting: value}) for value in values]
    return {name: np.array([run[name] for run in runs]) for name in runs[0]}


@pytest.mark.parametrize("number", LESSONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_explanation_uses_every_fact(number, language):
    words = Words(language)
    assert set(re.findall(r"\{(\w+)", words.section(f"lesson.{number}")["explanation"])) == set(facts(number))
    assert "nan" not in words(f"lesson.{number}.explanation", **facts(number))


def test_1_more_voters_overturn_the_nearest():
    assert facts(1)["nearest"].key != facts(1)["winner"].key and facts(1)["votes"] > 7 / 2


def test_2_is_the_tutorial_run():
    assert facts(2) == {"rows": 112, "correct": 36, "total": 38}


def test_2_shows_what_its_code_predicts_at_every_k(open_link):
    experiment = open_link("lesson=2&reveal=1").results.experiment
    features, train, test = experiment.data.features, experiment.train, experiment.test
    for k in range(1, experiment.k_max + 1):
        by_code = KNN(k).fit(features[train], experiment.labels[train]).predict(features[test])
        assert (by_code == experiment.predict(test, k)).all(), k


def test_3_the_best_k_lies_between_and_under_the_ceiling(open_link):
    assert facts(3)["lucky"] > facts(3)["bayes"] and facts(3)["best_k"] == LESSONS[3].reveal["k"]
    found = over(3, "sample", range(8))
    assert (found["memorised"] == 1).all() and (found["rows"] == 200).all()
    assert (np.maximum(found["true_at_1"], found["true_at_n"]) < found["true_at_best"]).all()
    assert (found["true_at_best"] < found["bayes"]).all()
    projection = open_link("lesson=3").results.projection
    assert len(np.unique(draw_maps(projection, projection.home, 40, range(200, 201)).winner)) == 1


def test_4_small_k_is_less_steady():
    found = over(4, "sample", range(10))
    assert (found["small"] > 1.5 * found["large"]).all()


def test_5_the_score_ranges_as_published():
    assert (round(facts(5)["worst"], 3), facts(5)["best"]) == (0.895, 1)


def test_6_scaling_lifts_wine_from_about_70_to_about_89():
    found = over(6, "seed", range(20))
    assert (found["scaled"] > found["unscaled"] + 0.1).all()
    assert (found["unscaled"].mean(), found["scaled"].mean()) == pytest.approx((0.70, 0.89), abs=0.02)


def test_7_the_metric_changes_neighbours_and_map():
    assert LESSONS[7].preset["k"] == 25 > facts(7)["shared"] and facts(7)["changed"] > 0.01


def test_8_the_rule_changes_only_tied_areas_and_weights_clear_them():
    found = over(8, "sample", range(10))
    assert (
        (found["changed"] > 0.02) & (found["changed"] < found["tied"]) & (found["weighted"] < 0.001)
    ).all()


def test_9_weights_help_a_little_and_balance_a_lot_at_the_majoritys_cost():
    for found in (facts(9), facts(9, sample=100), facts(9, sample=200)):
        assert found["equal"] < found["distance"] < found["steep"] < 0.45 < 0.6 < found["balanced"]
        assert found["equal"] < 0.15 and found["majority_balanced"] < found["majority"] - 0.1


def test_10_noise_lowers_accuracy_and_narrows_distances():
    found = over(10, "sample", range(10))
    assert (found["noisy"] < found["clean"] - 0.1).all()
    assert (found["near_clean"] < 0.1).all() and (found["near_noisy"] > 0.6).all()


def test_11_neither_side_wins_by_more_than_seeds_differ(open_link):
    assert open_link("lesson=11").results.report.correct == facts(11)["knn"]
    gaps = [facts(11)["knn"] - facts(11)["svm"]]
    for seed in range(5):
        experiment = open_link(f"lesson=11&seed={seed}").results.experiment
        knn, svm = knn_contender(experiment, 5, True), rival_contender(experiment, "svm", True)
        gaps.append(knn.right.sum() - svm.right.sum())
    assert min(gaps) < 0 < max(gaps) and abs(gaps[0]) < np.ptp(gaps) < 15


def test_12_a_tree_skips_rows_only_while_features_are_few():
    found = over(12, "sample", range(5))
    assert (found["few"] < 0.03).all() and (found["many"] > 0.95).all()
