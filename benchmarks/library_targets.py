"""The kinds of work that have a target."""

from itertools import product
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split, validation_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import library_work as work
from benchmarks.library_work import Run
from benchmarks.timing import (
    agreement,
    best_of,
    milliseconds,
    print_mean,
    print_row,
    print_worst,
    race,
    start_table,
    times_faster,
)
from knn_core import KNNClassifier, accuracy_by_k, decision_regions, decision_regions_each_k, score_each_k

K_MAX = 50
PAGE_K_MAX = 200
# Refitting for all 50 takes minutes. Time grows smoothly with k, so the middle of each ten stands for it.
SAMPLED_KS = (5, 16, 25, 36, 45)
# faiss ranks in float32, so it misplaces a few neighbours.
FAISS_AGREEMENT = 0.99


def regions() -> None:
    start_table(
        "Regions at 512x512, one k, equal votes",
        "Times in ms. The peer is the quickest of pykdtree, scipy's KD-tree and faiss (on 300 points; "
        "its time grows with the points), each with a numpy vote.",
        ["Points, classes, k", "Ours", "scikit-learn", "Ratio", "Quickest peer", "Ratio"],
    )
    to_sklearn, to_peer = [], []
    for n_rows, n_classes, k in product((300, 2000, 10_000), (2, 5), (1, 5, 15, 49)):
        times = _race_regions(work.flat_data(n_rows, n_classes), k)
        theirs = best_of(times, "scikit-learn")
        peer_time, peer = min((times[name], name) for name in ("pykdtree", "scipy", "faiss") if name in times)
        to_sklearn.append(theirs / times["ours"])
        to_peer.append(peer_time / times["ours"])
        print_row(
            [
                f"{n_rows:,}, {n_classes}, {k}",
                milliseconds(times["ours"]),
                milliseconds(theirs),
                times_faster(to_sklearn[-1]),
                f"{peer} {milliseconds(peer_time)}",
                times_faster(to_peer[-1]),
            ]
        )
    print()
    print_mean("scikit-learn", to_sklearn, 15)
    print_mean("the quickest peer", to_peer, 4)
    print_worst("the quickest peer", to_peer)


def _race_regions(data: work.Data, k: int) -> dict[str, float]:
    xs, ys = work.axes_around(data.rows)
    cells = work.cells_of(xs, ys)
    searches = {"pykdtree": work.pykdtree_search, "scipy": work.scipy_search}
    if len(data.rows) <= 300:
        searches["faiss"] = work.faiss_search
    runs = {
        "ours": lambda: decision_regions(work.ours(data, k), xs, ys).winner,
        **work.scikit_learn(data, lambda model: model.predict(cells), k),
        **{name: work.search_and_vote(search, data, cells, k) for name, search in searches.items()},
    }
    return race(runs, agreement(faiss=FAISS_AGREEMENT))


def each_k() -> None:
    start_table(
        f"Regions at 512x512, k = 1 to {K_MAX}",
        f"Times in ms. Refitting scikit-learn is timed at k = {', '.join(map(str, SAMPLED_KS))} "
        f"and multiplied by {K_MAX // len(SAMPLED_KS)}.",
        ["Points, classes", "Ours", "Refitting scikit-learn", "Ratio", "scipy and a running tally", "Ratio"],
    )
    to_sklearn, to_scipy = [], []
    for n_rows, n_classes in product((300, 10_000), (2, 5)):
        ours, refitting, scipy = _race_each_k(work.flat_data(n_rows, n_classes))
        to_sklearn.append(refitting / ours)
        to_scipy.append(scipy / ours)
        print_row(
            [
                f"{n_rows:,}, {n_classes}",
                milliseconds(ours),
                milliseconds(refitting),
                times_faster(to_sklearn[-1]),
                milliseconds(scipy),
                times_faster(to_scipy[-1]),
            ]
        )
    print()
    print_mean("refitting scikit-learn", to_sklearn, 250)
    print_mean("one scipy search and a running tally", to_scipy, 3)


def _race_each_k(data: work.Data) -> tuple[float, float, float]:
    xs, ys = work.axes_around(data.rows)
    cells = work.cells_of(xs, ys)
    runs: dict[str, Run] = {
        "ours": lambda: decision_regions_each_k(work.ours(data), xs, ys, K_MAX).winner,
        "scipy": lambda: work.search_and_running_tally(data, cells, K_MAX),
    }
    for k in SAMPLED_KS:
        refits = work.scikit_learn(data, lambda model: model.predict(cells), k)
        runs |= {f"k={k} {name}": refit for name, refit in refits.items()}

    def check(answers: dict[str, Any]) -> None:
        agreement()({name: answers[name] for name in ("ours", "scipy")})
        for k in SAMPLED_KS:
            refits = {name: answer for name, answer in answers.items() if name.startswith(f"k={k} ")}
            agreement()({"ours": answers["ours"][k - 1], **refits})

    times = race(runs, check)
    refitting = K_MAX / len(SAMPLED_KS) * sum(best_of(times, f"k={k} ") for k in SAMPLED_KS)
    return times["ours"], refitting, times["scipy"]


def _curve_data() -> dict[str, work.Data]:
    return {
        "Moons, 300": work.flat_data(300, 2),
        "Moons, 10,000": work.flat_data(10_000, 2),
        "Digits": work.Data(*load_digits(return_X_y=True)),
    }


def curve() -> None:
    start_table(
        "The page's curve",
        f"Times in ms, for k = 1 to {PAGE_K_MAX} or the smallest training fold: training and test scores on "
        "a 75% split, and five-fold validation of the training rows. scikit-learn refits for each k; "
        "it is timed at the middle of each fifth of the range, and multiplied up.",
        ["Data", "Ours", "Refitting scikit-learn", "Ratio"],
    )
    ratios = []
    for scaled, (name, data) in product((False, True), _curve_data().items()):
        ours, theirs = _race_curve(data, scaled)
        ratios.append(theirs / ours)
        label = f"{name}, standardised" if scaled else name
        print_row([label, milliseconds(ours), milliseconds(theirs), times_faster(ratios[-1])])
    print()
    print_mean("refitting scikit-learn", ratios)


def _race_curve(data: work.Data, scaled: bool) -> tuple[float, float]:
    """Times the calls that `knn_explorer.experiment.scores` makes."""
    parts = train_test_split(np.arange(len(data.labels)), train_size=0.75, random_state=0)
    train = work.Data(data.rows[np.sort(parts[0])], data.labels[np.sort(parts[0])])
    folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(*train))
    k_max = min(PAGE_K_MAX, *(len(fold) for fold, _ in folds))
    sampled_ks = [k_max * tenth // 10 for tenth in (1, 3, 5, 7, 9)]
    rows = StandardScaler().fit(train.rows).transform(data.rows) if scaled else data.rows

    def scores(model: Any, predict: Any, validate: Any) -> np.ndarray:
        validated = validate(make_pipeline(StandardScaler(), model) if scaled else model)
        predicted = predict(model.fit(rows[np.sort(parts[0])], train.labels))
        return np.array([*(score_each_k(predicted[:, i], data.labels[i]) for i in parts), validated])

    def ours() -> np.ndarray:
        return scores(
            KNNClassifier(n_jobs=-1),
            lambda model: model.vote_each_k(rows, k_max).winner,
            lambda model: accuracy_by_k(model, *train, k_max, folds, train_scores=False)[1].mean(axis=1),
        )

    def theirs(k: int, n_jobs: int | None) -> np.ndarray:
        return scores(
            KNeighborsClassifier(k, n_jobs=n_jobs),
            lambda model: model.predict(rows)[None],
            lambda model: [cross_val_score(model, *train, cv=folds).mean()],
        )

    def refits(n_jobs: int | None) -> Run:
        return lambda: np.hstack([theirs(k, n_jobs) for k in sampled_ks])

    def check(answers: dict[str, Any]) -> None:
        expected = answers.pop("ours")[:, np.array(sampled_ks) - 1]
        for answer in answers.values():
            np.testing.assert_allclose(answer, expected, atol=_tie_allowance(data))

    times = race({"ours": ours, **{f"scikit-learn {n}": refits(n) for n in (None, -1)}}, check)
    return times["ours"], best_of(times, "scikit-learn") * k_max / len(sampled_ks)


def _tie_allowance(data: work.Data) -> float:
    """Returns how far scores may differ.

    Digits has equal distances, which scikit-learn orders its own way: one row in a fold is 0.003.
    """
    return 0.006 if data.rows.shape[1] > 2 else 1e-12


def accuracy() -> None:
    start_table(
        f"Accuracy for k = 1 to {K_MAX}, five folds",
        "Times in ms, for training and test scores. With a scaler, each fold needs a search of its own.",
        ["Data", "Ours", "`validation_curve`", "Ratio"],
    )
    ratios: dict[bool, list[float]] = {False: [], True: []}
    for scaled, (name, data) in product(ratios, _curve_data().items()):
        times = _race_accuracy(data, scaled)
        theirs = best_of(times, "scikit-learn")
        ratios[scaled].append(theirs / times["ours"])
        label = f"{name}, standardised" if scaled else name
        print_row(
            [label, milliseconds(times["ours"]), milliseconds(theirs), times_faster(ratios[scaled][-1])]
        )
    print()
    print_mean("`validation_curve`", ratios[False], 100)
    print_mean("`validation_curve`, with a scaler", ratios[True])


def _race_accuracy(data: work.Data, scaled: bool) -> dict[str, float]:
    folds = StratifiedKFold(5, shuffle=True, random_state=0)

    def wrap(model: Any) -> Any:
        return Pipeline([("scale", StandardScaler()), ("knn", model)]) if scaled else model

    def theirs(n_jobs: int | None) -> Run:
        name, ks = "knn__n_neighbors" if scaled else "n_neighbors", range(1, K_MAX + 1)
        model = wrap(KNeighborsClassifier())
        return lambda: validation_curve(
            model, *data, param_name=name, param_range=ks, cv=folds, n_jobs=n_jobs
        )

    def check(answers: dict[str, Any]) -> None:
        for answer in answers.values():
            np.testing.assert_allclose(answer, answers["ours"], atol=_tie_allowance(data))

    runs = {
        "ours": lambda: accuracy_by_k(wrap(KNNClassifier(n_jobs=-1)), *data, K_MAX, folds),
        **{f"scikit-learn {n_jobs}": theirs(n_jobs) for n_jobs in (None, -1)},
    }
    return race(runs, check)


PREDICT_SIZES = [
    (112, 38, 4),
    (100_000, 100_000, 2),
    (50_000, 5000, 8),
    (20_000, 5000, 64),
    (10_000, 2000, 784),
]


def predict() -> None:
    start_table(
        "Fit and predict, k = 5",
        "Times in ms. faiss (flat) and the bare float32 product of all pairs are not exact; "
        "the product finds no neighbours at all.",
        [
            "Rows x queries x features",
            "Ours",
            "scikit-learn",
            "Ratio",
            "faiss",
            "Ratio",
            "Bare product",
            "Ratio",
        ],
    )
    ratios: dict[str, list[float]] = {"scikit-learn": [], "faiss": [], "the bare product": []}
    for size in PREDICT_SIZES:
        times = _race_predict(*work.clouds(*size))
        cells = [" x ".join(f"{n:,}" for n in size), milliseconds(times["ours"])]
        for name, against in ratios.items():
            against.append(best_of(times, name) / times["ours"])
            cells += [milliseconds(best_of(times, name)), times_faster(against[-1])]
        print_row(cells)
    print()
    for name, against in ratios.items():
        print_mean(name, against, 2 if name == "scikit-learn" else None)
    print_worst("scikit-learn", ratios["scikit-learn"])


def _race_predict(data: work.Data, queries: np.ndarray) -> dict[str, float]:
    runs = {
        "ours": lambda: work.ours(data).predict(queries),
        **work.scikit_learn(data, lambda model: model.predict(queries)),
        "faiss": work.search_and_vote(work.faiss_search, data, queries, 5),
        "the bare product": work.bare_product(data.rows, queries),
    }
    return race(runs, agreement(faiss=FAISS_AGREEMENT))
