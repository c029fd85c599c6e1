"""The models that can stand side by side: our classifier, or one of scikit-learn's others."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import ParameterGrid, cross_val_score

from knn_core import KNNClassifier
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import cell_queries, draw_maps
from knn_explorer.experiment.projection import Projection
from knn_explorer.experiment.rivals import Rival, rival_for
from knn_explorer.experiment.scores import ERRORS, cross_validate, score_of
from knn_explorer.experiment.split import folds_of, sample_of
from knn_explorer.runtime import checkpoint, in_child_process, steps
from knn_explorer.state.settings import Bounds, ModelSettings
from knn_explorer.wording import InputError, Message

MOST_TUNED_ON = 1500
# An SVM's fit grows with the square of the rows.
MOST_RIVAL_ROWS = 10_000
# Rows squared, times features: about half a second of an SVM's fit, which cannot be paused.
MOST_WORK_IN_ONE_PIECE = 5e8


@dataclass(frozen=True, eq=False)
class ScoredModel:
    experiment: Experiment
    model: Any  # fitted on the experiment's scaled training rows
    description: Message
    predicted: np.ndarray  # for the test rows
    is_tuned: bool  # not where the rows were too few, even if that was asked for

    @property
    def right(self) -> np.ndarray:
        return self.predicted == self.experiment.labels[self.experiment.test]

    def winners(self, projection: Projection, bounds: Bounds, columns: int) -> np.ndarray:
        """Returns the model's answer in each cell of a map."""
        if isinstance(self.model, KNNClassifier):
            k = self.model.n_neighbors
            return draw_maps(projection, bounds, columns, range(k, k + 1)).winner[0]
        return predict_in_steps(self.model, cell_queries(projection, bounds, columns)).reshape(-1, columns)

    @property
    def nbytes(self) -> int:
        return self.experiment.nbytes


def scored_knn(experiment: Experiment, k: int, tune: bool, scoring: Any = "accuracy") -> ScoredModel:
    validation = cross_validate(experiment, scoring) if tune else None
    k = validation.best_k if validation else experiment.usable_k(k)
    description = describe_knn(experiment, k)
    predicted = experiment.predict(experiment.test, k)
    return ScoredModel(experiment, experiment.model_at(k), description, predicted, validation is not None)


def describe_knn(experiment: Experiment, k: int) -> Message:
    return Message(
        "compare.knn", k=k, details=model_details(experiment.settings.model, experiment.is_regression)
    )


def model_details(model: ModelSettings, is_regression: bool = False) -> list[Message]:
    details = [weighting_name(model.weighting), Message(f"control.metric.{model.metric}")]
    details += [Message("compare.p", p=model.p)] if model.distance.takes_p else []
    details.append(Message(f"compare.scaling.{model.scaling}"))
    if is_regression:
        return details
    details += [Message("compare.balanced")] if model.balance else []
    return details + ([Message("compare.nearest")] if model.ties != "first_class" else [])


def scored_rival(experiment: Experiment, name: str, tune: bool, scoring: Any = "accuracy") -> ScoredModel:
    scaled, labels = experiment.scaled[experiment.train], experiment.labels[experiment.train]
    if len(set(labels)) < 2 and not experiment.is_regression:
        raise InputError("compare.one_class")
    if len(labels) > MOST_RIVAL_ROWS:
        raise InputError("compare.too_many", limit=MOST_RIVAL_ROWS)
    rival = rival_for(experiment, name)
    options = _tuned_options(experiment, rival, scoring) if tune else {}
    fit = rival.make(**options).fit
    is_slow = name == "svm" and len(labels) ** 2 * (scaled.shape[1] + 20) > MOST_WORK_IN_ONE_PIECE
    model = in_child_process(fit, scaled, labels) if is_slow else fit(scaled, labels)
    details: list[object] = [f"{option} = {value:g}" for option, value in options.items()]
    scaling = "standard" if rival.standardises else experiment.settings.model.scaling
    details.append(Message(f"compare.scaling.{scaling}"))
    description = Message("compare.other", name=Message(f"control.rival.{name}"), details=details)
    predicted = predict_in_steps(model, experiment.scaled[experiment.test])
    return ScoredModel(experiment, model, description, predicted, bool(options))


def predict_in_steps(model: Any, scaled: np.ndarray) -> np.ndarray:
    size = max(100, 20_000 // scaled.shape[1] // 4)
    parts = [model.predict(scaled[start : start + size]) for start in steps(range(0, len(scaled), size))]
    return np.concatenate([np.empty(0, int), *parts])


def weighting_name(power: float) -> Message:
    return Message(
        {0.0: "weighting.equal", 1.0: "weighting.distance"}.get(power, "weighting.power"), power=power
    )


def _tuned_options(experiment: Experiment, rival: Rival, scoring: Any) -> dict[str, Any]:
    """Returns the options that do best on the folds that choose k."""
    rows = sample_of(experiment.train, MOST_TUNED_ON)
    features, labels = experiment.data.features[rows], experiment.labels[rows]
    folds = folds_of(experiment.data, rows, experiment.settings.split.seed)
    if not folds or len(set(labels)) < 2:
        return {}

    def scorer(model: Any, held: np.ndarray, truth: np.ndarray) -> float:
        checkpoint()
        return score_of(model.predict(held), truth, scoring) * (-1 if scoring in ERRORS else 1)

    candidates = list(ParameterGrid(rival.choices(experiment.scaled[rows])))
    scores = []
    for options in steps(candidates):
        model = experiment.with_scaler(rival.make(**options))
        scores.append(cross_val_score(model, features, labels, cv=folds, scoring=scorer, n_jobs=1).mean())
    if np.isnan(scores).all():  # the recall of a class that no fold holds back
        return {}
    return candidates[int(np.argmax(scores))]
