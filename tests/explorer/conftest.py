from urllib.parse import parse_qsl

import numpy as np
import pytest

from knn_explorer.data.brushes import Dab
from knn_explorer.data.tables import write_csv
from knn_explorer.visit import Visit

AWKWARD = ["<img src=x>", "**a**", "$x$", "=1+1", 'it\'s "q" \\ {b} 鸢尾']


@pytest.fixture
def open_link():
    return lambda link="", served=None: Visit(dict(parse_qsl(link, keep_blank_values=True)), served)


@pytest.fixture
def dab():
    """Touches the map once with a tool, as a stroke of its own."""
    strokes = iter(range(10**6))

    def touch(visit, tool, x, y, label=0, stroke=None):
        bounds = visit.results.bounds
        brush = Dab(x, y, (bounds[1] - bounds[0]) / 40, (bounds[3] - bounds[2]) / 32, label, bounds)
        visit.draw(tool, next(strokes) if stroke is None else stroke, brush)

    return touch


@pytest.fixture
def awkward_table():
    rng = np.random.default_rng(1)
    return write_csv(AWKWARD, [[*rng.normal(row % 5, 1, 4).tolist(), AWKWARD[row % 5]] for row in range(80)])


@pytest.fixture
def ratings():
    """Answers from 1 to 5, so that many rows are equally near."""
    rng = np.random.default_rng(0)
    rows = rng.integers(1, 6, (200, 2)).tolist()
    return write_csv(
        ["taste", "price", "class"], [[a, b, "pq"[a + b + rng.normal(0, 3) > 6]] for a, b in rows]
    )
