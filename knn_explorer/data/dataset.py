"""The one shape that every source of data takes."""

import hashlib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from knn_explorer.data.mixture import Mixture
from knn_explorer.runtime import lazy
from knn_explorer.wording import Message

Name = str | Message


@dataclass(frozen=True, eq=False)
class SavedState:
    """What a saved drawing holds besides its points."""

    train: np.ndarray  # indices, in the order that settles ties
    settings: dict[str, str]  # as in a link


@dataclass(frozen=True, eq=False)
class Dataset:
    features: np.ndarray  # (rows, features), finite float64
    labels: np.ndarray  # (rows,), indices into class_names; for regression, finite float64 targets
    feature_names: tuple[Name, ...]
    class_names: tuple[Name, ...]  # empty for regression
    label_name: Name
    row_numbers: np.ndarray  # (rows,), rising from 1; a row that was left out leaves a gap
    notes: tuple[Message, ...] = ()
    truth: Mixture | None = None  # the distribution behind generated Gaussian data
    image_shape: tuple[int, int] | None = None  # set where a row is a picture
    saved: SavedState | None = None
    is_regression: bool = False

    @lazy
    def fingerprint(self) -> str:
        """Returns a digest that is equal for equal data, to stand for it in a cache key."""
        digest = hashlib.blake2b(repr((self.feature_names, self.class_names)).encode(), digest_size=12)
        for array in (self.features, self.labels, self.row_numbers):
            digest.update(array.tobytes())
        if self.saved:
            digest.update(self.saved.train.tobytes() + repr(self.saved.settings).encode())
        return digest.hexdigest()

    @lazy
    def row_hashes(self) -> np.ndarray:
        """Returns a hash for each row, equal where the features and the label are."""
        rows = pd.DataFrame(self.features, copy=False).assign(label=self.labels)
        return pd.util.hash_pandas_object(rows, index=False).to_numpy()

    @lazy
    def magnitude(self) -> float:
        return float(np.abs(self.features).max(initial=1))

    @property
    def nbytes(self) -> int:
        return self.features.nbytes + self.labels.nbytes + self.row_numbers.nbytes
