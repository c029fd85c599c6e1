"""What the charts and the pin's heading say, and keep back."""

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.neighbors import KNeighborsRegressor

from knn_explorer.experiment.report import scikit_learn_score
from knn_explorer.experiment.scores import readable
from knn_explorer.experiment.studies import accuracy_over_splits
from knn_explorer.output.figures.studies import distance_histogram, search_chart, split_histogram
from knn_explorer.wording import Words

ENGLISH = Words("en")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_hovering_names_each_curve_and_passes_over_bands_and_marks(open_link, stage_reply, language):
    words = Words(language)
    figures = [
        (stage_reply(open_link(f"lang={language}"))["parts"]["scores"]["figure"], 3),
        (split_histogram(np.array([0.9, 0.95]), 0.9, words), 1),
        (distance_histogram({"<b>%{x}": np.ones(3)}, words), 1),
        (search_chart({"kd_tree": [0.5] * 6, "ball_tree": [0.6] * 6}, words), 3),
    ]
    for content, count in figures:
        figure = go.Figure(content)  # which refuses any option that Plotly lacks
        assert figure.layout.hovermode == "x unified" and figure.layout.xaxis.fixedrange
        hovered = [trace for trace in figure.data if trace.hoverinfo != "skip"]
        assert len(hovered) == count
        assert all(trace.name and "<" not in trace.name for trace in hovered)
        assert not any(trace.name in trace.hovertemplate for trace in hovered)


@pytest.mark.parametrize(("hidden", "marks"), [("", 1), ("test", 0)])
def test_this_splits_score_is_marked_only_with_its_test_rows(open_link, stage_reply, hidden, marks):
    panel = stage_reply(open_link(f"show=splits&hide={hidden}"))["parts"]["panel"]
    _, *others = panel["blocks"][0]["chart"]["data"]
    assert [trace["meta"]["layers"] for trace in others] == [["test"]] * marks
    assert ("this split" in str(panel)) == bool(marks)


def test_one_search_of_each_split_serves_every_k(open_link):
    results = open_link("k=7").results
    by_k = accuracy_over_splits(results.experiment, 9)
    assert by_k.shape == (100, 9) and by_k[results.settings.split.seed, 6] == results.report.accuracy


def test_a_hidden_test_rows_class_is_not_in_the_pins_heading(open_link):
    experiment = open_link().results.experiment
    row = experiment.data.row_numbers[experiment.test[0]]
    assert "truly" in ENGLISH(open_link(f"pin={row}").results.pinned.title())
    assert ENGLISH(open_link(f"pin={row}&hide=test").results.pinned.title()).endswith("a test point")


def test_regression_gives_scikit_learns_score_where_it_differs(open_link, stage_reply):
    visit = open_link("data=mass&k=1")
    experiment, report = visit.results.experiment, visit.results.report
    model = KNeighborsRegressor(1).fit(
        experiment.scaled[experiment.train], experiment.labels[experiment.train]
    )
    theirs = np.sqrt(np.mean((model.predict(experiment.scaled[experiment.test]) - report.truth) ** 2))
    (line,) = map(ENGLISH, scikit_learn_score(report))
    assert f"RMSE {readable(theirs)}, not {readable(report.scores['rmse'])}" in line
    assert stage_reply(visit, waited=10)["parts"]["crosscheck"]["text"] == line
    assert not scikit_learn_score(open_link("data=wave").results.report)
