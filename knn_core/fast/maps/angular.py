"""Under cosine, a row reduces to three numbers on any plane, however many features it has.

Every query is a mix of the plane's origin and its two directions. The cosine is a dot product,
so only a row's shadow in the space of those three vectors counts.
"""

import numpy as np

from knn_core.blocks import blocks
from knn_core.distances import Metric, divide_rows
from knn_core.fast.maps.geometry import DistanceRange, Ends, Geometry
from knn_core.fast.measuring import FEW_FEATURES, UNDERFLOW, by_feature
from knn_core.plane import Plane


class AngularGeometry(Geometry):
    def __init__(self, rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray) -> None:
        super().__init__(rows, metric, plane, extent)
        basis, self.plane_in_basis = np.linalg.qr(np.column_stack([plane.origin, *plane.directions]))
        # Unlike a matrix product, einsum gives copies of a row the very same shadow.
        parts = [np.einsum("ij,kj->ik", rows[block], basis.T.copy()) for block in blocks(*rows.shape)]
        self.shadows = np.concatenate(parts)
        self.squared_lengths = np.vecdot(self.shadows, self.shadows)
        # Changing the basis rounds the plane's vectors too.
        sizes = np.linalg.norm(self.plane_in_basis, axis=0)
        self.query_error += self.relative_error * (sizes[0] + extent @ sizes[1:])
        self.has_estimates = rows.shape[1] >= FEW_FEATURES

    def ranges(self, xs: Ends, ys: Ends, members: np.ndarray) -> DistanceRange:
        centres, centre_errors = self._headings((xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2)
        corners, errors = zip(*(self._headings(x, y) for x in xs for y in ys), strict=True)
        chords = np.sqrt(np.max([((corner - centres) ** 2).sum(axis=-1) for corner in corners], axis=0))
        radii = chords + 4 * (np.max(errors, axis=0) + centre_errors)
        radii = np.where(radii < 1, radii, 2)  # corners round the origin say nothing
        # Turning a query by a chord r moves a cosine by at most r |across| + r^2 / 2 |along|.
        along = centres @ self.shadows.take(members, axis=0, mode="clip").mT
        squared_lengths = self.squared_lengths.take(members, mode="clip")[:, None] + 8 * self.relative_error
        change = np.square(along)
        np.sqrt(np.subtract(squared_lengths, change, out=change), out=change)
        change *= radii[..., None]
        margins = 8 * self.relative_error + radii**2 / 2 * np.sqrt(squared_lengths.max(axis=-1))
        ones = np.where(members < len(self.rows), 1, np.inf)[:, None]  # the padding is infinitely far
        distances = np.subtract(ones, along, out=along).reshape(-1, members.shape[1])
        change = change.reshape(distances.shape)
        high, low = distances + change, np.subtract(distances, change, out=change)
        return DistanceRange(np.maximum(low, 0, out=low), np.abs(high, out=high), margins.ravel())

    def _estimates(
        self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        headings, errors = self._headings(xs, ys)
        shadows = self.shadows.T.take(members, axis=1, mode="clip")
        table = np.ones((*errors.shape, members.shape[1]))
        for axis, shadow in enumerate(shadows):  # term by term, so that copies of a row stay equal
            table -= headings[..., axis, None] * shadow[:, None]
        return self._without_padding(np.abs(table, out=table), members), errors.ravel()

    def _headings(self, xs: np.ndarray, ys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns each cell's unit vector, (tiles, cells, 3), and its error, which grows near zero."""
        origin, across, down = self.plane_in_basis.T
        points = origin + xs[:, None, :, None] * across + ys[:, :, None, None] * down
        points = by_feature(points.reshape(len(xs), -1, len(origin)))
        lengths = np.sqrt((points**2).sum(axis=-1))
        errors = 2 * self.relative_error + 2 * self.query_error / np.maximum(lengths, UNDERFLOW)
        return divide_rows(points, np.where(lengths > UNDERFLOW, lengths, 0)), np.minimum(errors, 2)
