"""The built-in lessons: their form, and each claim against scikit-learn or plain arithmetic."""

import re
from urllib.parse import parse_qs

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_explorer.course.checks import check_course
from knn_explorer.course.course_file import built_in_course
from knn_explorer.course.solution import solve
from knn_explorer.experiment.tree_search import search_tree
from knn_explorer.stage.card import describe_lesson
from knn_explorer.stage.visit import Visit
from knn_explorer.state.navigation import move
from knn_explorer.state.settings import shows
from knn_explorer.wording import LANGUAGES, Words

COURSE = built_in_course()
each_lesson = pytest.mark.parametrize("lesson", COURSE.lessons, ids=COURSE.ids)


def solution(name, numbers=0, language="en"):
    return solve(COURSE.find(name), numbers, Visit().workspace, "", Words(language))


def accepts(found, number):
    return any(low <= number <= high for low, high in found["accepted"])


def results_of(name, **changes):
    more = "".join(f"&{key}={value}" for key, value in changes.items())
    visit = Visit(f"lesson={name}&reveal=1{more}")
    assert not visit.workspace.notices
    return visit.results


def rows_of(name, **changes):
    """Unscaled: the training features and labels, then the test ones."""
    run = results_of(name, **changes).experiment
    return [each[rows] for rows in (run.train, run.test) for each in (run.data.features, run.labels)]


def accuracy(rows, k=5, scaled=False):
    model = make_pipeline(*[StandardScaler()] * scaled, KNeighborsClassifier(k))
    return model.fit(*rows[:2]).score(*rows[2:])


def percentages(*shares):
    return [f"{share:.1%}" for share in shares]


def test_the_course_is_fit_to_give():
    assert not COURSE.warnings and not check_course(COURSE, Visit().workspace)
    assert len(COURSE.ids) == 18 and [each.id for each in COURSE.lessons if each.part] == ["vote", "variance"]


@each_lesson
def test_a_lesson_is_short_and_in_both_languages(lesson):
    texts = [lesson.title, lesson.question, lesson.explanation, *lesson.choices, *lesson.feedback]
    texts += [lesson.story, lesson.invitation, lesson.pointer.get("text"), lesson.reveal_pointer.get("text")]
    for text in filter(None, texts):
        if isinstance(text, str):
            assert re.fullmatch(r"k = \d+", text)
            continue
        assert text.keys() == set(LANGUAGES) and text["en"] != text["zh"]
        assert not re.search("the (left|right)|[左右]图", str(text)), "on a phone, maps are stacked"
    assert lesson.ask and len(lesson.feedback) == len(lesson.choices) and len(lesson.numbers) <= 2
    for text in lesson.explanation.values():
        assert len(re.findall(r"[.?!](?: |$)|[。？！]", text)) <= 3
        assert set(re.findall(r"\{(\w+)\}", text)) == set(lesson.numbers)
        assert not re.search(r"\d", text), "a number is computed, never typed"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("overfitting", "过拟合"),
        ("underfitting", "欠拟合"),
        ("bias", "偏差"),
        ("variance", "方差"),
        ("hyperparameter", "超参数"),
    ],
)
def test_the_words_of_exams_are_explained(english, chinese):
    assert any(
        english in each.explanation["en"] and chinese in each.explanation["zh"] for each in COURSE.lessons
    )


@each_lesson
def test_no_answer_shows_before_it_is_asked(lesson, open_link, stage_reply):
    visit = open_link(f"lesson={lesson.id}")
    reply = stage_reply(visit)
    assert "solution" not in reply["parts"] and lesson.explanation["en"][:25] not in str(reply)
    assert not {"verdict", "k", "weighting", "train"} & set(reply["shown"])
    if lesson.ask != "choice":
        assert not visit.settings.view.regions
    if lesson.ask in ("neighbours", "number"):
        assert "neighbours" not in reply["shown"]
    assert lesson.id == "folds" or "scores" not in reply["shown"]


@each_lesson
@pytest.mark.parametrize("revealed", [0, 1])
def test_a_lesson_opens_on_the_screen_that_it_describes(lesson, revealed, open_link):
    visit = open_link(f"lesson={lesson.id}&reveal={revealed}")
    assert not visit.notices and not describe_lesson(visit.workspace, visit.words)["isChanged"]
    assert visit.link() == f"lesson={lesson.id}" + "&reveal=1" * revealed


def test_a_changed_screen_is_no_longer_described(open_link):
    def is_changed(link):
        return describe_lesson(open_link(link).workspace, Words("en"))["isChanged"]

    assert is_changed("lesson=vote&reveal=1&k=5") and is_changed("lesson=vote&reveal=1&pin=5,5")
    assert not is_changed("lesson=vote&reveal=1&present=1&lang=zh&zoom=0,9,0,9")


def test_a_clicker_steps_through_every_screen_and_back(open_link):
    visit = open_link("lesson=vote")
    screens = [(name, revealed) for name in COURSE.ids for revealed in (False, True)]
    for action, order in (("forward", screens), ("back", screens[::-1])):
        for screen in [*order[1:], order[-1]]:
            visit.do(move, action)
            assert (visit.settings.lesson.id, visit.settings.lesson.revealed) == screen


def test_numbered_links_open_the_lessons_that_follow_them(open_link):
    names = "vote iris overfitting variance folds scaling metric ties imbalance dimensions svm trees"
    for number, name in enumerate(names.split(), 1):
        visit = open_link(f"lesson={number}&reveal=1&k=77&lang=zh")
        assert not visit.notices
        assert parse_qs(visit.link()) == {"lesson": [name], "reveal": ["1"], "lang": ["zh"]}


@pytest.mark.parametrize(("name", "k"), [("vote", 3), ("digits", 5)])
def test_the_nearest_vote(name, k):
    results, (features, labels, *_) = results_of(name), rows_of(name)
    shares = KNeighborsClassifier(k).fit(features, labels).predict_proba([results.pinned.features])[0]
    found, winner = solution(name), results.experiment.data.class_names[shares.argmax()]
    assert found["right"] == shares.argmax() and 0.5 < shares.max() < 1
    assert found["quoted"] == [Words("en").name(winner), str(round(k * shares.max()))]
    assert all(
        f"{round(k * share)} of the {k}" in why for share, why in zip(shares, found["why"], strict=True)
    )


@pytest.mark.parametrize("numbers", range(8))
def test_exercises_are_right_for_any_numbers(numbers):
    features = rows_of("distance", numbers=numbers)[0]
    distances = np.hypot(*(features - results_of("distance", numbers=numbers).pinned.features).T)
    found = solution("distance", numbers)
    assert found["right"] == pytest.approx(distances.min()) and len(set(distances)) == 4
    assert accepts(found, round(distances.min(), 1))

    model = KNeighborsRegressor(3).fit(*rows_of("regression", numbers=numbers)[:2])
    (value,) = model.predict([results_of("regression", numbers=numbers).pinned.features])
    found = solution("regression", numbers)
    assert found["right"] == pytest.approx(value) and re.search(
        rf"\) / 3 [=≈] {found['quoted'][0]}$", found["text"]
    )
    assert accepts(found, round(value, 1)) and not accepts(found, value + 1 / 3)


def test_new_numbers_are_seeded_and_in_the_link(open_link):
    visit = open_link("lesson=distance")
    first = visit.settings.data.rows
    visit.open_lesson("distance", False, 7)
    assert visit.link() == "lesson=distance&numbers=7"
    assert first != visit.settings.data.rows == open_link(visit.link()).settings.data.rows


def test_the_boundary_is_pointed_at():
    features, labels, *_ = rows_of("boundary")
    distances = np.hypot(*(features - COURSE.find("boundary").reveal_pointer["at"]).T)
    assert distances[labels == 0].min() == pytest.approx(distances[labels == 1].min(), abs=0.05)


def test_iris_is_the_tutorial_run():
    train, test, train_labels, test_labels = train_test_split(*load_iris(return_X_y=True), random_state=5)
    assert accuracy([train, train_labels, test, test_labels]) == 36 / 38
    assert solution("iris")["quoted"] == ["36", "38"]


def test_the_middle_k_errs_least():
    errors = np.array(
        [[1 - accuracy(rows_of("overfitting", sample=n), k) for k in (1, 15, 150)] for n in (19, *range(8))]
    )
    assert solution("overfitting")["quoted"] == percentages(*errors[0, :2])
    assert (errors.argmin(axis=1) == 1).sum() >= 8 and errors.mean(axis=0).argmin() == 1


def test_the_folds_choose_k():
    features, labels, *_ = rows_of("folds")
    folds = StratifiedKFold(5, shuffle=True, random_state=5)
    best = int(solution("folds")["quoted"][0])
    means = {
        k: cross_val_score(KNeighborsClassifier(k), features, labels, cv=folds).mean()
        for k in {best, 1, 5, 25, 50, 80}
    }
    # Where rows are equally near, scikit-learn may pick another.
    assert means[best] >= max(means.values()) - 0.01
    assert np.ptp([accuracy(rows_of("folds", seed=seed)) for seed in range(20)]) > 0.1


def test_the_test_rows_are_sealed_until_k_is_chosen(open_link):
    visit = open_link("lesson=folds&reveal=1")
    assert open_link("lesson=folds").settings.split != visit.settings.split, "the question shows a test score"
    for opened in (False, True):
        visit.change(opened=opened)
        assert shows(visit.settings, "test") == shows(visit.settings, "test_curve") == opened
        assert shows(visit.settings, "k") != opened


def test_scaling_lifts_the_score():
    runs = [rows_of("scaling", seed=seed) for seed in (5, *range(5))]
    scores = np.array([[accuracy(rows), accuracy(rows, scaled=True)] for rows in runs])
    assert solution("scaling")["quoted"] == percentages(*scores[0])
    assert (scores[:, 1] > scores[:, 0] + 0.08).all()


def test_a_small_k_has_variance_and_a_large_one_bias():
    samples = [rows_of("variance", sample=sample)[:2] for sample in range(20)]
    places, truth, *_ = rows_of("variance", sample=99, size=1000, noise=0)
    small, large = (
        np.mean([KNeighborsClassifier(k).fit(*rows).predict(places) for rows in samples], axis=0)
        for k in (1, 61)
    )
    assert np.mean(small * (1 - small)) > 1.5 * np.mean(large * (1 - large))
    assert np.mean(large.round() != truth) > np.mean(small.round() != truth) + 0.03


def test_the_metric_changes_every_neighbour():
    features, labels, *_ = rows_of("metric")
    crow, taxi = (np.argsort(np.linalg.norm(features - 5, power, axis=1))[:3] for power in (2, 1))
    found = solution("metric")
    assert set(labels[crow]) == {0} and set(labels[taxi]) == {1} and found["quoted"] == ["A", "B"]
    assert sorted(found["right"]) == sorted(taxi + 1) and float(found["distances"][1]) == 4


def test_weights_overturn_the_vote():
    models = [KNeighborsClassifier(5, weights=weights) for weights in ("uniform", "distance")]
    winners = ["AB"[model.fit(*rows_of("weighting")[:2]).predict([[5, 5]])[0]] for model in models]
    assert solution("weighting")["quoted"] == winners == ["B", "A"]


def test_an_odd_k_ends_ties():
    features, labels, *_ = rows_of("ties")
    places = np.random.default_rng(0).uniform(features.min(axis=0), features.max(axis=0), (2000, 2))
    even, odd = (KNeighborsClassifier(k).fit(features, labels).predict_proba(places) == 0.5 for k in (2, 3))
    assert even.mean() > 0.1 and not odd.any()


def test_balance_finds_the_rare_class_and_raises_false_alarms():
    for sample in range(5):
        features, labels, test, truth = rows_of("imbalance", sample=sample)
        shares = KNeighborsClassifier(41).fit(features, labels).predict_proba(test)
        plain, balanced = shares.argmax(axis=1), (shares / np.bincount(labels)).argmax(axis=1)
        recalls = plain[truth == 1].mean(), balanced[truth == 1].mean()
        assert recalls[0] < 0.4 and recalls[1] > 0.6 and balanced[truth == 0].sum() > plain[truth == 0].sum()
        assert sample or solution("imbalance")["quoted"] == percentages(*recalls)


def test_noise_features_lower_the_score():
    for sample in range(5):
        scores = [accuracy(rows_of("dimensions", sample=sample, junk=n), scaled=True) for n in (0, 100)]
        assert scores[1] < scores[0] - 0.15
        assert sample or solution("dimensions")["quoted"] == percentages(*scores)


def test_knn_and_the_svm_are_close():
    for sample in range(3):
        visit = Visit(f"lesson=svm&reveal=1&sample={sample}")
        knn, svm = (each.scored_model().right.mean() for each in visit.results_of(visit.workspace).values())
        assert abs(knn - svm) < 0.04 and knn > 0.88
        assert sample or solution("svm")["quoted"] == percentages(knn)


def test_a_tree_measures_a_handful():
    counts = [search_tree(results_of("trees", sample=n).pinned, 1).measured[-1] for n in range(6)]
    assert solution("trees")["quoted"] == [str(counts[0]), "60"]
    assert 1 < counts[0] < 15 and np.median(counts) < 15
