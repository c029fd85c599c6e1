"""The part of the stage that needs every row predicted: score tiles, curve and mistakes."""

import math

import numpy as np

from knn_explorer.experiment.report import scikit_learn_score
from knn_explorer.experiment.scores import Progress, Scores, rows_counted, score_name
from knn_explorer.experiment.split import sample_of
from knn_explorer.experiment.truth import TrueAccuracy, is_known, true_accuracy
from knn_explorer.figures.curve import score_curve
from knn_explorer.results import Results
from knn_explorer.ui.stage.wire import pack_part
from knn_explorer.wording import Words

MOST_CHECKED_FOR_COLOUR = 2000
NO_VALUE = "–"
Tile = dict[str, object]  # a name, and a value and a detail for every k or one for all


def shows_truth(results: Results) -> bool:
    settings = results.settings
    return settings.layer == "truth" and settings.score == "accuracy" and is_known(results.experiment)


def scores_part(results: Results, words: Words, progress: Progress) -> bytes:
    experiment, settings = results.experiment, results.settings
    scores = results.scores(progress)
    truth = results.cached("truth", lambda: true_accuracy(experiment)) if shows_truth(results) else None
    name = words(score_name(settings, experiment))
    return pack_part(
        figure=score_curve(experiment, scores, truth, name, words),
        tiles=[
            _test_tile(results, scores, truth, name, words),
            _train_tile(results, scores, name, words),
            _validation_tile(scores, words),
        ],
        astray=_astray(results, scores, words),
        predictions=scores.shown_predictions.T,  # point by point, since a point's class seldom changes with k
    )


def second_opinion_part(results: Results, words: Words) -> bytes:
    """For one k only, since scikit-learn searches afresh for each. Mostly there is nothing to say."""
    lines = scikit_learn_score(results.report, results.settings)
    return pack_part(k=results.k, text=" ".join(map(words, lines)))


def _test_tile(results: Results, scores: Scores, truth: TrueAccuracy | None, name: str, words: Words) -> Tile:
    experiment = results.experiment
    if not len(experiment.test):
        return {"name": words("score.test"), "values": NO_VALUE, "details": words("score.no_test")}
    shares = _percentages(scores.test)
    total = rows_counted(results.settings, experiment.labels[experiment.test])
    if not total:
        return {"name": words("score.test"), "values": shares, "details": name}
    counts = [words("score.of", correct=round(share * total), total=total) for share in scores.test.tolist()]
    if results.settings.score != "accuracy":
        names = [words("score.test_with", count=count) for count in counts]
        return {"name": names, "values": shares, "details": name}
    if truth:
        shares = [
            words("score.with_truth", test=test, true=true)
            for test, true in zip(shares, _percentages(truth.by_k), strict=True)
        ]
    return {"name": words("score.test"), "values": counts, "details": shares}


def _train_tile(results: Results, scores: Scores, name: str, words: Words) -> Tile:
    experiment = results.experiment
    scored = int(np.isin(experiment.train, experiment.shown).sum())
    detail = words("score.rows" if scored == len(experiment.train) else "score.sampled_rows", rows=scored)
    if results.settings.score != "accuracy":
        detail = name
    return {"name": words("score.train"), "values": _percentages(scores.train), "details": detail}


def _validation_tile(scores: Scores, words: Words) -> Tile:
    tile: Tile = {"name": words("score.validation")}
    validation = scores.validation
    if validation is None:
        return tile | {"values": NO_VALUE, "details": words("score.no_validation")}
    low, high = validation.near_best
    return tile | {
        "values": _percentages(validation.mean) + [NO_VALUE] * (len(scores.test) - len(validation.mean)),
        "details": "★ "
        + words("score.best" if low == high else "score.best_range", k=validation.best_k, low=low, high=high),
        "help": words("score.best_explained", folds=validation.folds),
    }


def _astray(results: Results, scores: Scores, words: Words) -> list[str] | None:
    """For every k, the share of points that sit on a colour other than their own prediction."""
    experiment, projection = results.experiment, results.projection
    if projection.kind == "flat":
        return None
    checked = sample_of(np.arange(len(experiment.shown)), MOST_CHECKED_FOR_COLOUR)
    on_map = experiment.predict_each_k(projection.queries(projection.positions[experiment.shown[checked]]))
    shares = (on_map != scores.shown_predictions[:, checked]).mean(axis=1)
    return [
        words("map.astray" if results.settings.regions else "map.astray_hidden", share=share)
        for share in shares.tolist()
    ]


def _percentages(shares: np.ndarray) -> list[str]:
    return [NO_VALUE if math.isnan(share) else f"{share:.1%}" for share in shares.tolist()]
