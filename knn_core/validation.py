"""Turn what the caller passed into finite float64 rows, class labels and targets, or say why not."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d, validate_data

# Beyond this, a squared difference overflows.
LARGEST_VALUE = 1e150


def check_choice(name: str, value: Any, choices: Sequence[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"Expected {name} to be one of {', '.join(choices)}, got {value!r}.")


def check_count(name: str, value: Any, n_rows: int | None = None) -> int:
    """Checks for a whole number from 1 up to the number of training rows, where that is given."""
    if not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"Expected {name} to be a whole number of at least 1, got {value!r}.")
    if n_rows is not None and int(value) > n_rows:
        raise ValueError(f"Expected {name} of at most the training rows (n_samples = {n_rows}), got {value}.")
    return int(value)


def check_rows(model: BaseEstimator, X: Any, *, fitting: bool, named: bool = True) -> Any:
    """Returns X as a C-ordered float64 array or a CSR array. Fitting records its features on the model.

    With `named=False`, a model fitted on named columns takes a bare array without a warning.
    """
    is_plain = type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and X.dtype.kind in "biuf"
    if is_plain and not (named and hasattr(model, "feature_names_in_")):
        # scikit-learn's checks take longer than a whole small prediction, so plain arrays skip them.
        if fitting:
            model.n_features_in_ = X.shape[1]
        if (
            X.shape[1] == model.n_features_in_
            and -LARGEST_VALUE <= float(X.min()) <= float(X.max()) <= LARGEST_VALUE
        ):
            return np.ascontiguousarray(X, dtype=float)
    X = validate_data(model, X, reset=fitting, accept_sparse="csr", dtype=np.float64, order="C")
    check_range("X", X.data if sparse.issparse(X) else X)
    return sparse.csr_array(X) if sparse.issparse(X) else X


def check_range(name: str, values: np.ndarray) -> None:
    if values.size and not -LARGEST_VALUE <= values.min() <= values.max() <= LARGEST_VALUE:  # NaN fails too
        largest = np.abs(values).max()
        raise ValueError(f"Expected {name} to hold numbers within ±{LARGEST_VALUE:g}, got {largest:g}.")


def check_labels(y: Any, n_rows: int) -> np.ndarray:
    """Returns y as one class label per row, by position."""
    if y is None:
        raise ValueError("KNNClassifier requires y to be passed, but the target y is None.")
    if not (type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuU"):
        y = _one_column(y)
        check_classification_targets(y)
    if len(y) != n_rows:
        raise ValueError(f"Expected {n_rows} labels, one per row of X, got {len(y)}.")
    return y


def check_targets(y: Any, n_rows: int) -> np.ndarray:
    """Returns y as finite float64, (rows,) or (rows, targets), by position."""
    if y is None:
        raise ValueError("KNNRegressor requires y to be passed, but the target y is None.")
    if not (type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuf"):
        if sparse.issparse(y) or np.asarray(y).ndim not in (1, 2):
            raise ValueError(f"Expected a dense y of shape (rows,) or (rows, targets), got {np.shape(y)}.")
        try:
            y = check_array(y, ensure_2d=False, dtype=np.float64, input_name="y")
        except ValueError as error:
            raise ValueError(f"Expected y to hold finite numbers to average: {error}") from error
    if len(y) != n_rows:
        raise ValueError(f"Expected {n_rows} targets, one per row of X, got {len(y)}.")
    targets = y.astype(float)
    check_range("y", targets)
    return targets


def _one_column(y: Any) -> np.ndarray:
    shape = y.shape if hasattr(y, "shape") else np.asarray(y).shape
    if len(shape) == 2 and shape[1] > 1:
        raise ValueError(f"Expected one label per row, got shape {shape}: multi-output y is unsupported.")
    return column_or_1d(y, warn=True)
