"""What Python sends the stage to show."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.harness import read_reply
from knn_explorer.experiment.report import scikit_learn_score
from knn_explorer.output.printed_report import as_text
from knn_explorer.stage import scoreboard
from knn_explorer.stage.conversation import Conversation
from knn_explorer.stage.map_plan import details
from knn_explorer.stage.requests import Request
from knn_explorer.wording import Words

ENGLISH = Words("en")


def test_the_rows_that_share_a_place_are_listed(open_link):
    assert open_link("pin=73").results.pinned.rows_here().tolist() == [73, 134]
    assert open_link("features=all&pin=102").results.pinned.rows_here().tolist() == [102, 143]
    assert not len(open_link("pin=6.3,1.5").results.pinned.rows_here())


def test_scikit_learns_score_is_given_exactly_where_it_differs(open_link, ratings):
    visit, outcomes = open_link(), set()
    visit.upload("ratings.csv", ratings)
    for k in range(1, 30):
        visit.change(k=k)
        experiment, report = visit.results.experiment, visit.results.report
        model = KNeighborsClassifier(k).fit(
            experiment.scaled[experiment.train], experiment.labels[experiment.train]
        )
        theirs = np.sum(model.predict(experiment.scaled[experiment.test]) == report.truth)
        outcomes.add(differs := theirs != report.correct)
        after_score = as_text(report, ENGLISH).split("Score:")[1].splitlines()[1]
        expected = f"scikit-learn gets {theirs} / 50, not {report.correct} / 50" if differs else ""
        assert after_score.split(":")[0] == expected
    assert outcomes == {True, False}


def test_scikit_learn_is_not_asked_where_no_points_are_equally_near(open_link, monkeypatch):
    monkeypatch.delattr("knn_explorer.experiment.report.scikit_learn_predictions")
    assert not scikit_learn_score(open_link("data=moons").results.report)


def test_scikit_learn_is_asked_only_at_rest(open_link, stage_reply, ratings, monkeypatch):
    visit, asked = open_link(), []
    visit.upload("ratings.csv", ratings)
    monkeypatch.setattr(scoreboard, "scikit_learn_score", lambda report, _: asked.append(report.k) or [])
    stage_reply(visit, waited=1, moving=True)
    assert "crosscheck" in stage_reply(visit, waited=0)["progress"] and not asked
    stage_reply(visit, waited=1)
    assert asked == [5]


def test_a_slow_map_comes_coarse_first_and_ends_sharp(open_link):
    results = open_link("data=moons&size=10000&junk=200&features=all&metric=minkowski").results
    columns = [detail.columns for detail in details(results, Request(width=600))]
    assert columns == sorted(columns) and columns[0] <= 15 and columns[-1] >= 300
    assert len(details(open_link().results, Request(width=600))) == 1


def test_a_part_is_sent_once_and_a_new_k_needs_only_the_opinion_and_a_finer_map(open_link, inline):
    visit = open_link("data=moons")
    conversation = Conversation(visit)
    conversation.request = Request(width=80)
    assert conversation.reply(1) and conversation.reply(1) is None
    visit.change(k=150)
    # The finer map comes only once the visitor has stopped.
    (opinion, _), (frames, finer) = read_reply(conversation.reply(1))["parts"]
    assert (opinion, frames, finer["count"], finer["columns"]) == ("crosscheck", "frames", 1, 80)
