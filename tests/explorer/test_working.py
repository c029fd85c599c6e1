"""The working, evaluated as a student with a calculator would."""

import re
from itertools import pairwise

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_explorer.experiment.working import average_text, number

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
    parts = re.split(" ([=≈]) ", line)
    values = [*map(value_of, parts[::2])]
    assert values == pytest.approx([expected] * len(values), **ROUNDING), line
    for (left, right), sign in zip(pairwise(values), parts[1::2], strict=True):
        assert sign == "≈" or left == pytest.approx(right, rel=1e-9), line


@pytest.fixture
def working(open_link, stage_reply):
    return lambda link: stage_reply(open_link(link))["parts"]["panel"]


def test_a_line_reads_as_on_paper(working):
    formulas = working("data=typed&rows=x,y,c%0A3,1,a%0A-1,4,b&pin=5,4")["formulas"]
    assert formulas == ["√((5−3)² + (4−1)²) = √13 ≈ 3.61", "√((5−(−1))² + (4−4)²) = √36 = 6"]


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
        assert formula.endswith(f" {figure}")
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


HOUSES = "data=typed&rows=m2,price%0A50,150%0A60,181%0A80,244%0A100,300%0A120,361&pin=68.0"


@pytest.mark.parametrize("link", [HOUSES, f"{HOUSES}&weighting=1", "data=mass&show=steps"])
def test_the_average_ends_in_the_verdicts_figure_at_every_k(open_link, stage_reply, link):
    visit = open_link(link)
    parts = stage_reply(visit)["parts"]
    decimals = parts["scene"]["target"]["decimals"]
    for k, line in enumerate(parts["panel"]["totals"][:5], 1):
        average = visit.results.pinned.explain(k).prediction
        assert line.endswith(f" {average_text(average, decimals)}")
        assert_comes_to(line, average)


def test_a_small_tables_average_keeps_its_half(working):
    totals = working(HOUSES)["totals"]
    assert totals[1:3] == ["(181 + 244) / 2 = 212.5", "(181 + 244 + 150) / 3 ≈ 191.67"]


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [(212.5, 0, "213"), (-0.125, 2, "−0.13"), (300, 2, "300"), (-0.001, 2, "0"), (1.5e50, 2, "1.5e+50")],
)
def test_an_average_is_rounded_as_the_browser_rounds(value, decimals, text):
    assert average_text(value, decimals) == text


def test_a_long_whole_number_stays_whole():
    assert [number(1700000003.0), number(0.1 + 0.2), number(2 / 3)] == ["1700000003", "0.3", "0.667"]
    assert [number(2 / 5**0.5), number(1234.96 - 1234.56), number(1234.5678)] == ["0.894", "0.4", "1234.5678"]


def test_it_says_what_the_standard_deviation_divides_by(working):
    assert "divides by n" in working(f"{LINK}&scaling=standard")["scaling"]
