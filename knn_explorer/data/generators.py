"""Made-up data. Each generator takes rows per class, a noise level and a seed."""

import numpy as np
from sklearn.datasets import make_circles, make_moons

from knn_explorer.data.dataset import Dataset
from knn_explorer.data.mixture import Mixture
from knn_explorer.wording import Message

CLASS_LETTERS = "ABCDEFGH"
# The mixture's centres stay put, so that a new sample comes from the same population.
MIXTURE_SEED = 14


def class_sizes(rows: int, classes: int, imbalance: int) -> np.ndarray:
    """Returns each class's number of rows.

    The first class has `imbalance` times the rows of each other class.
    """
    small = max(1, rows // (imbalance + classes - 1))
    return np.array([rows - small * (classes - 1)] + [small] * (classes - 1))


def moons(sizes: np.ndarray, noise: float, seed: int) -> Dataset:
    return _dataset(*make_moons(tuple(sizes), noise=noise, random_state=seed))


def circles(sizes: np.ndarray, noise: float, seed: int) -> Dataset:
    return _dataset(*make_circles(tuple(sizes), noise=noise, factor=0.5, random_state=seed))


def spirals(sizes: np.ndarray, noise: float, seed: int) -> Dataset:
    rng, labels = _shuffled_labels(sizes, seed)
    radii = np.sqrt(rng.uniform(0.02, 1, len(labels)))
    angles = 2 * np.pi * (1.25 * radii + labels / len(sizes))
    return _dataset(rng.normal(3 * radii[:, None] * _on_unit_circle(angles), noise), labels)


def xor(sizes: np.ndarray, noise: float, seed: int) -> Dataset:
    rng, labels = _shuffled_labels(sizes, seed)
    side = rng.choice([-1, 1], len(labels))
    quadrants = np.column_stack([side, np.where(labels == 0, side, -side)])
    return _dataset(rng.normal(quadrants * rng.uniform(0, 2, quadrants.shape), noise), labels)


def blobs(sizes: np.ndarray, noise: float, seed: int) -> Dataset:
    centres = _on_unit_circle(2 * np.pi * np.arange(len(sizes)) / len(sizes) + np.pi / 6)
    # A cloud without spread would have no density.
    return _sample(Mixture(centres[:, None], 0.1 + noise, sizes / sizes.sum()), sizes, seed)


def mixture(sizes: np.ndarray, noise: float, seed: int) -> Dataset:
    """Draws two classes as The Elements of Statistical Learning does in section 2.3.3, with fixed noise."""
    centres = np.random.default_rng(MIXTURE_SEED).normal(np.eye(2)[:, None], 1, (2, 10, 2))
    return _sample(Mixture(centres, np.sqrt(1 / 5), sizes / sizes.sum()), sizes, seed)


def wave(sizes: np.ndarray, noise: float, seed: int) -> Dataset:
    """Draws a noisy sine wave: one feature, and a number to predict."""
    rng, rows = np.random.default_rng(seed), np.arange(1, sizes.sum() + 1)
    xs = rng.uniform(0, 10, len(rows))
    return Dataset(xs[:, None], rng.normal(np.sin(xs), noise), ("x",), (), "y", rows, is_regression=True)


def blank() -> Dataset:
    """Returns a dataset with no rows."""
    return _dataset(np.empty((0, 2)), np.empty(0, int))


def _sample(truth: Mixture, sizes: np.ndarray, seed: int) -> Dataset:
    rng, labels = _shuffled_labels(sizes, seed)
    return _dataset(truth.draw(labels, rng), labels, truth)


def _shuffled_labels(sizes: np.ndarray, seed: int) -> tuple[np.random.Generator, np.ndarray]:
    rng = np.random.default_rng(seed)
    return rng, rng.permutation(np.repeat(np.arange(len(sizes)), sizes))


def _on_unit_circle(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _dataset(features: np.ndarray, labels: np.ndarray, truth: Mixture | None = None) -> Dataset:
    classes = tuple(CLASS_LETTERS[: labels.max(initial=-1) + 1])
    rows = np.arange(1, len(labels) + 1)
    return Dataset(features, labels, ("x", "y"), classes, Message("data.label"), rows, truth=truth)
