"""The working, evaluated as a student with a calculator would."""

import re

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import MinMaxScaler, StandardScaler

ROWS = np.array([[0, 3, 0.5], [2, 0, 0], [0, 1, 3], [0, 1, 2], [-1, 0, 1], [1, 1, -1.5]])
QUERY = [0.5, -1, 2]
TABLE = "a,b,c,class%0A" + "%0A".join(f"{a},{b},{c},{'pq'[n % 2]}" for n, (a, b, c) in enumerate(ROWS))
LINK = f"data=typed&rows={TABLE}&pin=0.5,-1,2"
SCALERS = {"standard": StandardScaler, "minmax": MinMaxScaler}
METRICS = {"euclidean": {}, "manhattan": {}, "chebyshev": {}, "cosine": {}, "minkowski": {"p": 2.5}}
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹·"
PLAIN = str.maketrans(RAISED + "−×", "0123456789.-*")
# Every figure on show is rounded to three digits.
ROUNDING = {"rel": 0.015, "abs": 0.006}


def value_of(text):
    text = re.sub(
        f"^([{RAISED}]*)√(.*)", lambda root: f"({root[2]})**(1/{root[1].translate(PLAIN) or 2})", text
    )
    text = re.sub(f"[{RAISED}]+", r"**\g<0>", re.sub(r"\|(.*?)\|", r"abs(\1)", text))
    return eval(text.translate(PLAIN), {"__builtins__": {"abs": abs, "max": max}})


def assert_comes_to(line, expected):
    stages = line.split(" = ")
    assert [*map(value_of, stages)] == pytest.approx([expected] * len(stages), **ROUNDING), line


@pytest.fixture
def working(open_link, stage_reply):
    return lambda link: stage_reply(open_link(link))["parts"]["panel"]


def test_a_line_reads_as_on_paper(working):
    formulas = working("data=typed&rows=x,y,c%0A3,1,a%0A-1,4,b&pin=5,4")["formulas"]
    assert formulas == ["√((5−3)² + (4−1)²) = √13 = 3.61", "√((5−(−1))² + (4−4)²) = √36 = 6"]


@pytest.mark.parametrize("scaling", ["none", *SCALERS])
@pytest.mark.parametrize("metric", METRICS)
def test_every_stage_of_every_formula_is_scikit_learns_distance(working, metric, scaling):
    shown, points = working(f"{LINK}&metric={metric}&p=2.5&scaling={scaling}"), np.vstack([QUERY, ROWS])
    if scaling in SCALERS:
        points = SCALERS[scaling]().fit(ROWS).transform(points)
    distances = pairwise_distances(points[:1], points[1:], metric=metric, **METRICS[metric])[0]
    for formula, figure, distance in zip(
        shown["formulas"], shown["distances"], np.sort(distances), strict=True
    ):
        assert formula.endswith(f" = {figure}")
        assert_comes_to(formula, distance)


@pytest.mark.parametrize("scaling", SCALERS)
def test_the_scaling_is_scikit_learns(working, scaling):
    scaled = SCALERS[scaling]().fit(ROWS).transform(np.vstack([QUERY, ROWS]))
    nearest_first = scaled[np.argsort(pairwise_distances(scaled[:1], scaled)[0])]
    for line, row in zip(working(f"{LINK}&scaling={scaling}")["scaled"], nearest_first, strict=True):
        for sum_, value in zip(line.split(",  "), row, strict=True):
            assert_comes_to(sum_, value)


@pytest.mark.parametrize("power", [1, 2, 0.5])
def test_the_weights_and_each_classs_total(working, power):
    shown, distances = working(f"{LINK}&weighting={power}"), pairwise_distances([QUERY], ROWS)[0]
    totals = [0, 0]
    for row, weight, total in zip(np.argsort(distances), shown["weights"], shown["totals"], strict=True):
        totals[row % 2] += distances[row] ** -power
        assert_comes_to(weight, distances[row] ** -power)
        assert_comes_to(total, totals[row % 2])


def test_a_row_under_the_pin_takes_the_whole_vote(working):
    assert working("data=typed&pin=1,2&weighting=1")["weights"] == ["1", *"00000"]


def test_long_typed_values_still_add_up(working):
    (formula, _) = working("data=typed&rows=x,y,c%0A1234.56,1,a%0A1240,4,b&pin=1234.96,1")["formulas"]
    assert_comes_to(formula, 0.4)
