import csv
import io

import numpy as np
import pytest

from knn_explorer.experiment.scores import as_shown
from knn_explorer.output import downloads, script
from knn_explorer.tables import read_queries, write_csv
from knn_explorer.wording import Words

ENGLISH = Words("en")
# Some of the tried settings never predict a class, or leave one out of the test rows.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def assert_prints_the_screen(visit, library, capsys, words=ENGLISH):
    results = visit.results
    exec(script.Script(results.experiment, visit.settings, library, words).text(), {})
    printed, scores, report = capsys.readouterr().out, results.scores(), results.report
    recall = visit.settings.view.recall

    def shown(by_k):
        return f"{as_shown(by_k[results.k - 1], visit.settings):.1%}"

    counts = {
        "accuracy": f"{report.correct:,} / {len(report.truth):,} ",
        "error": f"{len(report.truth) - report.correct:,} / {len(report.truth):,} ",
        "recall": f"{report.confusion[recall, recall]} / {report.confusion[recall].sum()} ",
    }.get(visit.settings.view.score, "")
    assert f"{words('score.test')} {counts}{shown(scores.test)}" in printed
    assert f"{words('score.train')} {shown(scores.train)}" in printed
    assert f"{words('score.validation')} {shown(scores.validation.mean)}" in printed
    assert library != "knn_core" or f"{words('curve.best')} = {scores.validation.best_k}\n" in printed
    assert all(words.name(name) in printed for name in results.experiment.data.class_names)


@pytest.mark.parametrize("library", script.LIBRARIES)
@pytest.mark.parametrize(
    "link",
    [
        "data=wine&features=all&stratify=1&train=60&metric=minkowski&p=1.5&weighting=2.5&score=balanced_accuracy",
        "data=cancer&scaling=minmax&weighting=1&algorithm=ball_tree&k=12",
        "data=moons&score=error",
        "data=spirals&classes=4&junk=2&metric=cosine&score=recall&recall=2",
    ],
)
def test_the_script_prints_the_numbers_on_screen(open_link, capsys, link, library):
    assert_prints_the_screen(open_link(link), library, capsys)


@pytest.mark.parametrize("link", ["", "features=all", "data=penguins&balance=1&ties=nearest&k=4", "x=1&y=1"])
def test_our_script_agrees_on_tied_data_and_in_chinese(open_link, capsys, link):
    assert_prints_the_screen(open_link(link), "knn_core", capsys, Words("zh"))


@pytest.mark.parametrize("library", script.LIBRARIES)
def test_the_script_runs_for_uploaded_and_drawn_data(open_link, awkward_table, dab, capsys, library):
    visit = open_link()
    visit.upload("mine.csv", awkward_table)
    assert_prints_the_screen(visit, library, capsys)
    visit.change(features="two")
    for x in (0, 1, 2, 3):
        dab(visit, "spray", x, 2, 5)
    assert_prints_the_screen(visit, library, capsys)


@pytest.mark.parametrize(
    "link",
    [
        *(
            f"data=wine&recall=1&score={score}"
            for score in ("accuracy", "error", "balanced_accuracy", "recall")
        ),
        *(f"data=wave&score={score}" for score in ("rmse", "mae", "r2")),
    ],
)
def test_the_brief_script_prints_the_chosen_score(open_link, capsys, link):
    results = open_link(link).results
    exec(script.Script(results.experiment, results.settings, "scikit-learn", ENGLISH).text(brief=True), {})
    assert float(capsys.readouterr().out) == pytest.approx(
        as_shown(results.scores().test[4], results.settings)
    )


def test_many_rows_go_in_a_file_beside_the_script(open_link, capsys, tmp_path, monkeypatch):
    visit = open_link("data=moons&junk=100")
    assert script.needs_rows_file(visit.results.experiment)
    (tmp_path / script.ROWS_FILE).write_text(script.rows_text(visit.results.experiment))
    monkeypatch.chdir(tmp_path)
    assert_prints_the_screen(visit, "knn_core", capsys)


def test_the_script_leaves_out_what_the_page_takes_on_a_sample(open_link, capsys, tmp_path, monkeypatch):
    rows = np.random.default_rng(0).normal(size=(14_000, 3)).round(4).tolist()
    visit = open_link()
    visit.upload("large.csv", write_csv(["a", "b", "class"], [[a, b, "pq"[a > c]] for a, b, c in rows]))
    experiment, report = visit.results.experiment, visit.results.report
    (tmp_path / script.ROWS_FILE).write_text(script.rows_text(experiment))
    monkeypatch.chdir(tmp_path)
    exec(script.Script(experiment, visit.settings, "knn_core", ENGLISH).text(), {})
    printed = capsys.readouterr().out
    assert f"Test {report.correct:,} / 3,500" in printed
    assert "Training" not in printed and "Cross-validation" not in printed


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_curve_and_the_test_predictions_as_tables(open_link):
    results = open_link("features=all").results
    curve = rows_of(downloads.curve_csv(results.scores(), results.settings, ENGLISH))
    assert len(curve) == 113 and float(curve[5][2]) == 36 / 38 and curve[-1][3] == ""
    held_out = rows_of(downloads.held_out_predictions_csv(results.experiment, 5, ENGLISH))[1:]
    assert sum(true == predicted for _, true, predicted, *_ in held_out) == 36


def test_new_rows_get_a_class_and_shares_and_rows_with_gaps_stay(open_link):
    experiment = open_link("scaling=standard").results.experiment
    names = [ENGLISH.name(name) for name in experiment.data.feature_names]
    content = b"note,petal width (cm),sepal length (cm)\n=1+1,0.2,5.0\ngap,,6.1\nlast,2.3,7.5\n"
    rows = rows_of(
        downloads.new_predictions_csv(experiment, 5, read_queries(content, "new.csv", names), ENGLISH)
    )
    assert [row[0] for row in rows[1:]] == ["'=1+1", "gap", "last"]
    assert [row[3] for row in rows[1:]] == ["setosa", "", "virginica"]
    assert [float(share) for share in rows[3][4:]] == [0, 0, 1]
