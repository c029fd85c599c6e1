"""The part of the stage that needs every row predicted: score tiles, curve and mistakes."""

import math

import numpy as np

from knn_explorer.experiment.report import scikit_learn_score
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import Scores, rows_counted, score_name
from knn_explorer.experiment.split import sample_of
from knn_explorer.experiment.truth import TrueAccuracy, is_known, true_accuracy
from knn_explorer.output.figures.curve import score_curve
from knn_explorer.runtime import portion
from knn_explorer.stage.wire import pack_part
from knn_explorer.wording import Words

MOST_CHECKED_FOR_COLOUR = 2000
NO_VALUE = "–"
Tile = dict[str, object]  # a name, and a value and a detail for every k or one for all


def scores_are_quick(results: Results) -> bool:
    """Then they are part of the picture, and follow a slider as it is dragged."""
    return results.is_small and results.settings.view.layer != "truth"


def shows_truth(results: Results) -> bool:
    view = results.settings.view
    return view.layer == "truth" and view.score == "accuracy" and is_known(results.experiment)


def scores_part(results: Results, words: Words) -> bytes:
    experiment, settings = results.experiment, results.settings
    with portion(1 if results.kind == "flat" else 0.9):
        scores = results.scores()
    truth = results.cached("truth", lambda: true_accuracy(experiment)) if shows_truth(results) else None
    name = words(score_name(settings, experiment))
    return pack_part(
        figure=score_curve(experiment, scores, truth, name, words),
        tiles=[
            _test_tile(results, scores, truth, name, words),
            _train_tile(results, scores, name, words),
            _validation_tile(scores, words),
        ],
        offColour=_off_colour(results, scores, words),
        predictions=scores.shown_predictions.T,  # point by point, since a point's class seldom changes with k
    )


def second_opinion_part(results: Results, words: Words) -> bytes:
    """For one k only, since scikit-learn searches afresh for each. Mostly there is nothing to say."""
    lines = scikit_learn_score(results.report, results.settings) if len(results.experiment.test) else []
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
    if results.settings.view.score != "accuracy":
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
    if results.settings.view.score != "accuracy":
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


def _off_colour(results: Results, scores: Scores, words: Words) -> list[str] | None:
    """For every k, the share of points that sit on a colour other than their own prediction."""
    experiment, projection = results.experiment, results.projection
    if projection.kind == "flat":
        return None
    checked = sample_of(np.arange(len(experiment.shown)), MOST_CHECKED_FOR_COLOUR)
    on_map = experiment.predict_each_k(projection.queries(projection.positions[experiment.shown[checked]]))
    shares = (on_map != scores.shown_predictions[:, checked]).mean(axis=1)
    return [
        words("map.off_colour" if results.settings.view.regions else "map.off_colour_hidden", share=share)
        for share in shares.tolist()
    ]


def _percentages(shares: np.ndarray) -> list[str]:
    return [NO_VALUE if math.isnan(share) else f"{share:.1%}" for share in shares.tolist()]
