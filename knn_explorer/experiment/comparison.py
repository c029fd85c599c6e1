"""Where two models part."""

from dataclasses import dataclass

import numpy as np

from knn_explorer.experiment.results import Results

COLUMNS = 240


@dataclass(frozen=True)
class Disagreement:
    rows: int  # test rows
    right: tuple[int, int]  # on how many of them each model is right
    area: float | None  # the share of the map; only a map of the whole space shows it truly


def disagreement(one: Results, other: Results) -> Disagreement:
    first, second = one.scored_model(), other.scored_model()
    differ, area = first.predicted != second.predicted, None
    if one.kind == "flat":
        cells = [
            each.scored_model().winners(each.projection, one.projection.home, COLUMNS)
            for each in (one, other)
        ]
        area = float(np.mean(cells[0] != cells[1]))
    return Disagreement(
        int(differ.sum()), (int(first.right[differ].sum()), int(second.right[differ].sum())), area
    )
