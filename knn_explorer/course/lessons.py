"""The twelve lessons, as records. Their words are in the locale files; their numbers, in `measures.py`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from knn_explorer.state.datasets import starting_settings
from knn_explorer.state.settings import Settings
from knn_explorer.state.workspace import Presets


class Fact:
    """A number in a lesson's text: one of `measures.MEASURES`, taken on the preset with these changes."""

    def __init__(self, measure: str, **changes: Any) -> None:
        self.measure = measure
        self.changes = changes


@dataclass(frozen=True)
class Lesson:
    preset: Mapping[str, Any]
    controls: tuple[str, ...]  # the settings that stay adjustable
    facts: Mapping[str, Fact]
    reveal: Mapping[str, Any] = field(default_factory=dict)  # what the reveal changes

    def settings(self, revealed: bool = False) -> Settings:
        changes = {**self.preset, **self.reveal} if revealed else self.preset
        return starting_settings(self.preset["data"]).changed(**changes)


LESSONS = {
    1: Lesson(
        preset={"data": "iris", "k": 1, "pin": (4.95, 1.5)},
        controls=("k",),
        reveal={"k": 7},
        facts={
            "nearest": Fact("pin_winner"),
            "winner": Fact("pin_winner", k=7),
            "votes": Fact("pin_votes", k=7),
        },
    ),
    2: Lesson(
        preset={"data": "iris", "features": "all", "ties": "nearest"},  # as in the code that it shows
        controls=("k",),
        reveal={"show": "steps"},
        facts={"rows": Fact("training_rows"), "correct": Fact("correct"), "total": Fact("test_rows")},
    ),
    3: Lesson(
        preset={"data": "mixture", "size": 250, "train": 80, "k": 1},
        controls=("k", "sample"),
        reveal={"layer": "truth", "k": 25},
        facts={
            "rows": Fact("training_rows"),
            "memorised": Fact("training_accuracy"),
            "true_at_1": Fact("true_accuracy"),
            "true_at_n": Fact("true_accuracy", k=200),
            "best_k": Fact("truly_best_k"),
            "guessed_k": Fact("best_k"),
            "true_at_best": Fact("best_true_accuracy"),
            "bayes": Fact("bayes_accuracy"),
            "lucky": Fact("test_accuracy", k=25),
        },
    ),
    4: Lesson(
        preset={"data": "moons", "noise": 0.35, "k": 1},
        controls=("k", "sample"),
        reveal={"layer": "resamples"},
        facts={"small": Fact("unsteadiness"), "large": Fact("unsteadiness", k=35)},
    ),
    5: Lesson(
        preset={"data": "iris", "features": "all"},
        controls=("k", "seed"),
        reveal={"show": "splits"},
        facts={
            "worst": Fact("worst_split"),
            "best": Fact("best_split"),
            "best_k": Fact("best_k"),
            "final": Fact("test_accuracy_at_best_k"),
        },
    ),
    6: Lesson(
        preset={"data": "wine", "x": 12, "y": 10, "k": 20, "scaling": "none"},
        controls=("k", "scaling"),
        reveal={"scaling": "standard"},
        facts={
            "ratio": Fact("spread_ratio"),
            "unscaled": Fact("validation"),
            "scaled": Fact("validation", scaling="standard"),
        },
    ),
    7: Lesson(
        preset={"data": "moons", "size": 100, "k": 25, "pin": (0.5, 0.25)},
        controls=("k", "metric"),
        reveal={"metric": "manhattan"},
        facts={
            "shared": Fact("shared_neighbours", metric="manhattan"),
            "changed": Fact("map_changed", metric="manhattan"),
        },
    ),
    8: Lesson(
        preset={"data": "blobs", "noise": 0.7, "size": 120, "k": 2},
        controls=("k", "weighting", "ties"),
        reveal={"ties": "nearest"},
        facts={
            "tied": Fact("map_tied"),
            "changed": Fact("map_changed", ties="nearest"),
            "weighted": Fact("map_tied", weighting=1.0),
        },
    ),
    9: Lesson(
        preset={"data": "moons", "noise": 0.55, "imbalance": 10, "size": 330, "k": 15}
        | {"stratify": True, "score": "recall", "recall": 1},
        controls=("k", "weighting", "balance"),
        reveal={"balance": True},
        facts={
            "equal": Fact("mean_recall"),
            "distance": Fact("mean_recall", weighting=1.0),
            "steep": Fact("mean_recall", weighting=4.0),
            "balanced": Fact("mean_recall", balance=True),
            "majority": Fact("mean_recall", recall=0),
            "majority_balanced": Fact("mean_recall", recall=0, balance=True),
        },
    ),
    10: Lesson(
        preset={"data": "moons"},
        controls=("k", "junk"),
        reveal={"junk": 100, "show": "distances"},
        facts={
            "clean": Fact("validation"),
            "noisy": Fact("validation", junk=100),
            "near_clean": Fact("nearest_to_farthest"),
            "near_noisy": Fact("nearest_to_farthest", junk=100),
        },
    ),
    11: Lesson(
        preset={"data": "digits", "k": 3, "tune": True},
        controls=("seed",),
        reveal={"beside": ((("rival", "svm"),),)},
        facts={
            "knn": Fact("tuned_knn_correct"),
            "svm": Fact("tuned_rival_correct"),
            "total": Fact("test_rows"),
        },
    ),
    12: Lesson(
        preset={"data": "moons", "size": 2000},
        controls=("algorithm",),
        reveal={"show": "search"},
        facts={"few": Fact("measured_with_2_features"), "many": Fact("measured_with_32_features")},
    ),
}


@cache
def presets() -> Presets:
    return {
        (number, revealed): lesson.settings(revealed).changed(lesson=number, reveal=revealed)
        for number, lesson in LESSONS.items()
        for revealed in (False, True)
    }
