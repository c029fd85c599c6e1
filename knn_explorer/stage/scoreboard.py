"""The part of the stage that needs every row predicted: score tiles, curve and mistakes."""

import numpy as np

from knn_explorer.experiment.report import scikit_learn_score
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scored_models import predict_in_steps
from knn_explorer.experiment.scores import (
    Scores,
    as_shown,
    printed_score,
    rows_counted,
    score_name,
    score_of,
    scoring_of,
)
from knn_explorer.experiment.split import sample_of
from knn_explorer.experiment.truth import is_known, true_accuracy
from knn_explorer.output.figures.curve import score_curve
from knn_explorer.runtime import portion
from knn_explorer.stage.wire import pack_part
from knn_explorer.wording import Message, Words

MOST_CHECKED_FOR_COLOUR = 2000
NO_VALUE = "–"
Tile = dict[str, object]  # a name, and a value and a detail for every k or one for all


def scores_are_quick(results: Results) -> bool:
    """Tells whether the scores can go out with the map, and so follow a slider as it is dragged."""
    return results.is_small and results.settings.view.layer != "truth"


def shows_truth(results: Results) -> bool:
    view = results.settings.view
    return view.layer == "truth" and view.score in ("accuracy", "error") and is_known(results.experiment)


def scores_part(results: Results, words: Words) -> bytes:
    experiment, settings = results.experiment, results.settings
    if results.rival:
        return _rival_scores(results, words)
    with portion(1 if results.kind == "flat" else 0.9):
        scores = results.scores()
    truth = results.cached("truth", lambda: true_accuracy(experiment)) if shows_truth(results) else None
    tiles = [*_test_tile(results, scores.test, words), _train_tile(results, scores, words)]
    return pack_part(
        figure=score_curve(experiment, scores, truth, settings, words),
        tiles=tiles + _validation_tile(results, scores, words),
        offColour=_off_colour(results, scores, words),
        # Point by point, since a point's class seldom changes with k.
        predictions=None if experiment.is_regression else scores.shown_predictions.T,
    )


def _rival_scores(results: Results, words: Words) -> bytes:
    experiment, rival = results.experiment, results.scored_model()
    truth = experiment.labels[experiment.test]
    score = score_of(rival.predicted, truth, scoring_of(results.settings))
    predictions = predict_in_steps(rival.model, experiment.scaled[experiment.shown])
    return pack_part(
        tiles=_test_tile(results, np.array([score]), words),
        predictions=None if experiment.is_regression else predictions.astype(np.uint8),
    )


def crosscheck_part(results: Results, words: Words) -> bytes:
    """Packs scikit-learn's score where it differs. It is for one k, since each needs a new search."""
    lines = scikit_learn_score(results.report, results.settings) if len(results.experiment.test) else []
    return pack_part(k=results.k, text=" ".join(map(words, lines)))


def _test_tile(results: Results, scores: np.ndarray, words: Words) -> list[Tile]:
    """Returns the test score's tile, or no tile where every row trains."""
    experiment, settings = results.experiment, results.settings
    if not len(experiment.test):
        return []
    tile: Tile = {"layer": "test_score", "name": words("score.test"), "values": _printed(scores, results)}
    total = rows_counted(settings, experiment.labels[experiment.test])
    if not total:
        return [tile | {"details": words(score_name(settings, experiment))}]
    counts = (np.rint(as_shown(scores, settings) * total)).astype(int).tolist()
    name = experiment.data.class_names[settings.view.recall]
    key = f"score.count_{settings.view.score}"
    details = {count: words(key, count=count, total=total, name=name) for count in set(counts)}
    return [tile | {"details": [details[count] for count in counts]}]


def _train_tile(results: Results, scores: Scores, words: Words) -> Tile:
    experiment = results.experiment
    scored = int(np.isin(experiment.train, experiment.shown).sum())
    is_whole = scored == len(experiment.train)
    detail = (
        score_name(results.settings, experiment) if is_whole else Message("score.sampled_rows", rows=scored)
    )
    values = _printed(scores.train, results)
    return {"layer": "train_score", "name": words("score.train"), "values": values, "details": words(detail)}


def _validation_tile(results: Results, scores: Scores, words: Words) -> list[Tile]:
    validation = scores.validation
    if validation is None:
        return []
    return [
        {
            "layer": "validation_score",
            "name": words("score.validation"),
            "values": _printed(validation.mean, results)
            + [NO_VALUE] * (len(scores.test) - len(validation.mean)),
            "details": words(score_name(results.settings, results.experiment)),
            "best": words("score.best", k=validation.best_k),
            "help": words("score.validation_help", folds=validation.folds),
        }
    ]


def _off_colour(results: Results, scores: Scores, words: Words) -> list[str] | None:
    """States, for every k, the share of points that sit on a colour other than their own prediction."""
    experiment, projection = results.experiment, results.projection
    if experiment.is_regression or results.shows_pictures:
        return None
    if projection.kind == "flat" or not results.settings.view.regions or projection.grid_steps():
        return None
    checked = sample_of(np.arange(len(experiment.shown)), MOST_CHECKED_FOR_COLOUR)
    on_map = experiment.predict_each_k(projection.queries(projection.positions[experiment.shown[checked]]))
    shares = (on_map != scores.shown_predictions[:, checked]).mean(axis=1)
    return [words("map.off_colour", share=share) if share >= 0.01 else "" for share in shares.tolist()]


def _printed(scores: np.ndarray, results: Results) -> list[str]:
    return [printed_score(score, results.settings, results.base) for score in scores.tolist()]
