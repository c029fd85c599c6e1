"""Which rows train, which test, and the folds of cross-validation."""

import math
from dataclasses import dataclass, replace

import numpy as np
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold, train_test_split

from knn_explorer.data.catalogue import SOURCES, TINY
from knn_explorer.data.dataset import Dataset
from knn_explorer.data.drawing import PLACED, SPRAYED
from knn_explorer.state.datasets import saved_settings
from knn_explorer.state.settings import Settings
from knn_explorer.wording import Message

FOLDS = 5
Fold = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True, eq=False)
class Split:
    train: np.ndarray  # the order counts: of equally near rows, the earlier is nearer
    test: np.ndarray
    notes: tuple[Message, ...] = ()


def split_rows(settings: Settings, base: Dataset, data: Dataset) -> Split:
    """Splits `data`, which is `base` with the drawing on it. An edit moves no other point across."""
    split = _split_base(settings, base)
    if settings.data.name in TINY:  # on paper, "earlier" means higher up in the table
        split = replace(split, train=np.sort(split.train))
    if settings.data.name not in SOURCES and not settings.data.points:
        repeated = np.isin(base.row_hashes[split.test], base.row_hashes[split.train])
        if repeated.any():
            note = Message("table.note.repeated", count=int(repeated.sum()), total=len(repeated))
            split = replace(split, notes=(*split.notes, note))
    if not settings.data.points:
        return split
    drawn = np.array(settings.data.points.rows_with(PLACED, SPRAYED), int)
    lots = np.random.default_rng(settings.split.seed).random(drawn.max(initial=0) + 1)[drawn]
    trains = np.isin(drawn, settings.data.points.rows_with(PLACED)) | (lots < settings.split.train / 100)

    def locate(from_base: np.ndarray, new_rows: np.ndarray) -> np.ndarray:
        rows = np.concatenate([base.row_numbers[from_base], new_rows])
        return np.searchsorted(data.row_numbers, rows[np.isin(rows, data.row_numbers)])

    return Split(locate(split.train, drawn[trains]), locate(split.test, drawn[~trains]), split.notes)


def _split_base(settings: Settings, base: Dataset) -> Split:
    rows = np.arange(len(base.labels))
    if base.saved and vars(settings.split).items() <= saved_settings(base).items():
        return Split(base.saved.train, np.setdiff1d(rows, base.saved.train))
    if len(rows) < 2 or settings.split.train == 100:
        return Split(rows, rows[:0])
    notes: tuple[Message, ...] = ()
    if settings.split.stratify and not base.is_regression:
        alone = _alone_in_class(base.labels)
        labels = base.labels[~alone]
        count = _training_count(settings, len(labels))
        if min(count, len(labels) - count) >= len(set(labels)):
            train, test = train_test_split(
                rows[~alone], train_size=count, random_state=settings.split.seed, stratify=labels
            )
            if alone.any():
                notes = (Message("split.alone", classes=[base.class_names[c] for c in base.labels[alone]]),)
            return Split(np.concatenate([train, rows[alone]]), test, notes)
        notes = (Message("split.cannot_stratify"),)
    count = _training_count(settings, len(rows))
    # This is what `train_test_split` does, after checks that take several times as long.
    train, test = next(ShuffleSplit(1, train_size=count, random_state=settings.split.seed).split(rows))
    return Split(train, test, notes)


def _training_count(settings: Settings, rows: int) -> int:
    """Counts the training rows as scikit-learn rounds a share, but never as zero."""
    return max(1, math.floor(settings.split.train / 100 * rows))


def folds_of(data: Dataset, rows: np.ndarray, seed: int) -> list[Fold]:
    """Returns the folds of cross-validation, as indices into `rows`."""
    if not data.is_regression:
        return _stratified_folds(data.labels[rows], seed)
    return (
        list(KFold(min(FOLDS, len(rows)), shuffle=True, random_state=seed).split(rows))
        if len(rows) > 1
        else []
    )


def _stratified_folds(labels: np.ndarray, seed: int) -> list[Fold]:
    """Makes five folds, or as many as the smallest class has rows. A class of one row always trains."""
    alone = _alone_in_class(labels)
    rows = np.flatnonzero(~alone)
    if not len(rows):
        return []
    count = min(FOLDS, int(np.unique(labels[rows], return_counts=True)[1].min()))
    folds = StratifiedKFold(count, shuffle=True, random_state=seed).split(rows, labels[rows])
    return [(np.union1d(rows[train], np.flatnonzero(alone)), rows[test]) for train, test in folds]


def sample_of(rows: np.ndarray, most: int) -> np.ndarray:
    """Returns at most `most` of the rows, in their order, and the same ones every time."""
    if len(rows) <= most:
        return rows
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), most, replace=False))]


def _alone_in_class(labels: np.ndarray) -> np.ndarray:
    return np.bincount(labels)[labels] == 1
