"""The measurements behind the numbers in the lessons."""

from collections.abc import Callable

import numpy as np

from knn_explorer.course.lessons import Lesson
from knn_explorer.experiment import studies
from knn_explorer.experiment.contenders import knn_contender, rival_contender
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import Maps, draw_maps
from knn_explorer.experiment.pin import PinnedPoint
from knn_explorer.experiment.projection import project
from knn_explorer.experiment.report import evaluate
from knn_explorer.experiment.scores import CrossValidation, cross_validate, score
from knn_explorer.experiment.search_counts import shares_measured
from knn_explorer.experiment.truth import true_accuracy
from knn_explorer.runtime import steps
from knn_explorer.state.datasets import load
from knn_explorer.state.settings import Settings

DRAWS = 20


class Trial:
    """An experiment at one k, with the preset that it varies."""

    def __init__(self, settings: Settings, preset: Settings) -> None:
        self.settings, self.preset, self.k = settings, preset, settings.model.k
        self.experiment = Experiment(settings, load(settings))

    def unchanged(self) -> "Trial":
        return Trial(self.preset, self.preset)

    def map(self) -> Maps:
        projection = project(self.experiment)
        return draw_maps(projection, projection.home, 250, range(self.k, self.k + 1))

    def pin_labels(self) -> tuple[np.ndarray, int]:
        """The labels of the pin's neighbours, and the winner."""
        vote = self.pin().explain(self.k)
        return vote.labels, int(vote.winner)

    def pin(self) -> PinnedPoint:
        return PinnedPoint(project(self.experiment), self.settings.view.pin)

    def validation(self) -> CrossValidation:
        found = cross_validate(self.experiment)
        assert found is not None
        return found


def _mean_recall(trial: Trial) -> float:
    """Over fresh draws of the data, since one test set holds only a few rows of a rare class."""
    draws = (
        Trial(trial.settings.changed(sample=trial.settings.shape.sample + n), trial.preset)
        for n in range(DRAWS)
    )
    recalls = [evaluate(draw.experiment, trial.k).per_class()["recall"] for draw in draws]
    return float(np.mean(recalls, axis=0)[trial.settings.view.recall])


def _unsteadiness(trial: Trial) -> float:
    fresh = load(trial.settings.changed(size=2000, sample=trial.settings.shape.sample + 1000))
    return studies.unsteadiness(trial.experiment, trial.k, fresh.features)


def _shared_neighbours(trial: Trial) -> int:
    before, after = (each.pin().explain(trial.k).neighbours for each in (trial.unchanged(), trial))
    return len(np.intersect1d(before, after))


def _pin_votes(trial: Trial) -> int:
    labels, winner = trial.pin_labels()
    return int(np.sum(labels == winner))


MEASURES: dict[str, Callable[[Trial], object]] = {
    "training_rows": lambda t: len(t.experiment.train),
    "test_rows": lambda t: len(t.experiment.test),
    "correct": lambda t: evaluate(t.experiment, t.k).correct,
    "training_accuracy": lambda t: score(t.experiment).train[t.k - 1],
    "test_accuracy": lambda t: evaluate(t.experiment, t.k).accuracy,
    "validation": lambda t: t.validation().mean[t.k - 1],
    "best_k": lambda t: t.validation().best_k,
    "test_accuracy_at_best_k": lambda t: evaluate(t.experiment, t.validation().best_k).accuracy,
    "true_accuracy": lambda t: true_accuracy(t.experiment).by_k[t.k - 1],
    "best_true_accuracy": lambda t: true_accuracy(t.experiment).by_k.max(),
    "truly_best_k": lambda t: true_accuracy(t.experiment).by_k.argmax() + 1,
    "bayes_accuracy": lambda t: true_accuracy(t.experiment).bayes,
    "pin_winner": lambda t: t.experiment.data.class_names[t.pin_labels()[1]],
    "pin_votes": _pin_votes,
    "shared_neighbours": _shared_neighbours,
    "map_tied": lambda t: t.map().tied.mean(),
    "map_changed": lambda t: np.mean(t.map().winner != t.unchanged().map().winner),
    "unsteadiness": _unsteadiness,
    "worst_split": lambda t: min(studies.accuracy_over_splits(t.experiment, t.k)),
    "best_split": lambda t: max(studies.accuracy_over_splits(t.experiment, t.k)),
    "spread_ratio": lambda t: np.divide(*t.experiment.data.features.std(axis=0)),
    "mean_recall": _mean_recall,
    "nearest_to_farthest": lambda t: studies.distance_spread(t.experiment).nearest_to_farthest,
    "tuned_knn_correct": lambda t: knn_contender(t.experiment, t.k, tune=True).right.sum(),
    "tuned_rival_correct": lambda t: rival_contender(t.experiment, "svm", tune=True).right.sum(),
    "measured_with_2_features": lambda t: shares_measured()["kd_tree"][0],
    "measured_with_32_features": lambda t: shares_measured()["kd_tree"][-2],
}


def measure(lesson: Lesson, **changes: object) -> dict[str, object]:
    """The lesson's numbers by name. `changes` vary the preset, to try its claim on other seeds."""
    preset = lesson.settings().changed(**changes)
    return {
        name: MEASURES[fact.measure](Trial(preset.changed(**fact.changes), preset))
        for name, fact in steps(list(lesson.facts.items()))
    }
