"""Two contenders side by side: their maps, their scores and where they disagree."""

from dataclasses import dataclass

import numpy as np

from knn_core import KNNClassifier
from knn_explorer.experiment.contenders import Contender, knn_contender, predict_in_steps, rival_contender
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import draw_maps
from knn_explorer.experiment.projection import Projection, cell_centres, lattice, project
from knn_explorer.experiment.scores import scoring_of
from knn_explorer.state.settings import Settings

COLUMNS = 240


@dataclass(frozen=True, eq=False)
class Comparison:
    a: Contender
    b: Contender
    projection: Projection
    maps: tuple[np.ndarray, np.ndarray] | None  # each side's winner in every cell

    @property
    def differ(self) -> np.ndarray:
        """For each test row."""
        return self.a.predicted != self.b.predicted

    @property
    def cells_differ(self) -> np.ndarray | None:
        return None if self.maps is None else self.maps[0] != self.maps[1]

    @property
    def nbytes(self) -> int:
        return 2 * self.a.experiment.nbytes + 2 * COLUMNS**2


def compare(experiment: Experiment, settings: Settings) -> Comparison:
    """A is the kept setting, or the current one if none is kept. B is the current one, or a rival."""
    kept, scoring = settings.panel.kept or settings.model, scoring_of(settings)
    a = knn_contender(experiment.with_settings(**vars(kept)), kept.k, settings.panel.tune, scoring)
    if settings.panel.rival == "knn":
        b = knn_contender(experiment, settings.model.k, settings.panel.tune, scoring)
    else:
        b = rival_contender(a.experiment, settings.panel.rival, settings.panel.tune, scoring)
    projection = project(b.experiment)
    # Only a map of the whole space shows truly where two models part.
    if projection.kind != "flat" or not settings.view.regions:
        return Comparison(a, b, projection, None)
    return Comparison(a, b, projection, (_map_of(a, projection), _map_of(b, projection)))


def _map_of(side: Contender, shared: Projection) -> np.ndarray:
    projection = project(side.experiment)
    if isinstance(side.model, KNNClassifier):
        k = side.model.n_neighbors
        return draw_maps(projection, shared.home, COLUMNS, range(k, k + 1)).winner[0]
    places = lattice(*cell_centres(shared.home, COLUMNS))
    return predict_in_steps(side.model, projection.queries(places)).astype(np.uint8).reshape(-1, COLUMNS)
