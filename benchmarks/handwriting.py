"""Drawn digits against the Digits set: `python -m benchmarks.handwriting FILE`.

FILE is a CSV, with a header, of rows from the UCI set Pen-Based Recognition of Handwritten Digits
(E. Alpaydin and F. Alimoglu): eight (x, y) along the stroke, y upwards, each axis stretched to 0-100,
and then the digit. The pen's path between the points is lost, so both plain guesses at it are measured.
"""

import argparse

import numpy as np
from scipy.interpolate import CubicSpline
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from knn_core import KNNClassifier
from knn_explorer.data.handwriting import as_digit

TARGET = 0.8
WIDTHS = np.linspace(0.1, 1, 19)  # as shares of the height


def as_drawn(points: np.ndarray) -> np.ndarray:
    """The points lay evenly along the stroke, so take the width that makes their steps most nearly equal."""
    lengths = np.hypot(WIDTHS[:, None] * np.diff(points[:, 0]), np.diff(points[:, 1]))
    width = WIDTHS[np.argmin(lengths.std(axis=1) / lengths.mean(axis=1))]
    return points * [width, -1] + [0, 100]


def smoothed(points: np.ndarray) -> np.ndarray:
    return CubicSpline(range(len(points)), points, bc_type="natural")(np.linspace(0, len(points) - 1, 29))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    table = np.loadtxt(parser.parse_args().file, delimiter=",", skiprows=1)
    rows, _, labels, _ = train_test_split(*load_digits(return_X_y=True), train_size=0.75, random_state=5)
    model, half = KNNClassifier(5).fit(rows, labels), len(table) // 2
    strokes = [as_drawn(row[:-1].reshape(-1, 2)) for row in table]
    print(f"The target is {TARGET:.0%}.\n")
    print("| Points joined by | First half, which chose the constants | Second half | All |")
    print("| --- | ---: | ---: | ---: |")
    for name, paths in {"A smooth curve": list(map(smoothed, strokes)), "Straight lines": strokes}.items():
        hits = model.predict(np.array([as_digit([path.tolist()]) for path in paths])) == table[:, -1]
        print(f"| {name} | {hits[:half].mean():.1%} | {hits[half:].mean():.1%} | {hits.mean():.1%} |")


if __name__ == "__main__":
    main()
