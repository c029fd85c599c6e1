"""Predicting a number, from the link to the report, against scikit-learn."""

import csv
import io
import json

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_explorer.cli import main
from knn_explorer.experiment.maps import draw_field
from knn_explorer.experiment.projection import cell_centres, lattice
from knn_explorer.experiment.scores import as_shown
from knn_explorer.output import downloads, script
from knn_explorer.tables import read_queries, write_csv
from knn_explorer.wording import Words

ENGLISH = Words("en")
METRICS = {
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "r2": metrics.r2_score,
}
BY_HAND = "data=typed&rows=x,y%0A0,0%0A1,0%0A2,1%0A3,1&task=regression&k=2"


def table(name):
    """Shaped like the tables that courses use."""
    rng, rows = np.random.default_rng(0), 200

    def measure(mean, digits=2):
        return rng.normal(mean, mean / 5, rows).round(digits)

    def one_of(*values):
        return rng.choice(values, rows)

    columns = {
        "price": {"rooms": one_of(1, 2, 3), "area": measure(70, 1), "price": measure(1500)},
        "boston": {"CRIM": measure(3), "CHAS": one_of(0, 0, 0, 1), "RM": measure(6)}
        | {"RAD": one_of(1, 2, 4, 5, 24), "LSTAT": measure(12), "MEDV": measure(22, 1)},
        "insurance": {"age": one_of(*range(18, 65)), "sex": one_of("female", "male"), "bmi": measure(30)}
        | {"children": one_of(0, 1, 2, 3), "smoker": one_of("yes", "no")}
        | {"region": one_of("southwest", "southeast", "northwest"), "charges": measure(13000)},
        "wine": {"pH": measure(3), "sulphates": measure(1), "alcohol": measure(10)}
        | {"quality": one_of(4, 5, 5, 6, 6, 7)},
    }[name]
    return write_csv(list(columns), list(zip(*(each.tolist() for each in columns.values()), strict=True)))


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def parts_of(experiment):
    return train_test_split(experiment.data.features, experiment.labels, train_size=0.75, random_state=5)


@pytest.mark.parametrize("score", METRICS)
@pytest.mark.parametrize("link", ["data=wave&scaling=standard", "data=diabetes&features=all&weighting=1"])
def test_the_curve_and_the_report_are_scikit_learns(open_link, link, score):
    results = open_link(f"{link}&score={score}&k=7").results
    train, test, known, truth = parts_of(results.experiment)
    weights = "distance" if "weighting" in link else "uniform"
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(7, weights=weights)).fit(train, known)
    folds, scorer = KFold(5, shuffle=True, random_state=5), metrics.make_scorer(METRICS[score])
    scores, expected = results.scores(), METRICS[score](truth, model.predict(test))
    assert results.report.scores[score] == pytest.approx(expected)
    assert as_shown(scores.test, results.settings)[6] == pytest.approx(expected)
    assert as_shown(scores.validation.mean, results.settings)[6] == pytest.approx(
        cross_val_score(model, train, known, cv=folds, scoring=scorer).mean()
    )
    best = (np.argmax if score == "r2" else np.argmin)(as_shown(scores.validation.mean, results.settings))
    assert scores.validation.best_k == best + 1


@pytest.mark.parametrize("link", ["data=wave", "data=wave&junk=1", "data=diabetes&features=all"])
def test_the_drawn_curve_or_field_is_scikit_learns(open_link, link):
    results = open_link(link).results
    experiment, projection = results.experiment, results.projection
    xs, ys = cell_centres(results.bounds, 40)
    queries = projection.queries(lattice(xs, ys[:1] if projection.is_strip else ys))
    for k, drawn in zip(range(3, 6), draw_field(projection, results.bounds, 40, range(3, 6)), strict=True):
        model = KNeighborsRegressor(k).fit(
            experiment.scaled[experiment.train], experiment.labels[experiment.train]
        )
        assert drawn.ravel() == pytest.approx(model.predict(queries), rel=1e-5, abs=1e-6)


@pytest.mark.parametrize(
    ("link", "ending"),
    [("pin=1.4", "= 0.5"), ("pin=1.4&weighting=1", "≈ 0.4"), ("pin=2.0&weighting=1", "= 1")],
)
def test_the_worked_example(open_link, stage_reply, link, ending):
    assert stage_reply(open_link(f"{BY_HAND}&{link}"))["parts"]["panel"]["totals"][1].endswith(ending)


@pytest.mark.parametrize("data", ["wave", "mass", "diabetes"])
@pytest.mark.parametrize("features", ["x=0&y=0", "", "features=all", "features=all&view=slice", "junk=2"])
def test_every_part_of_the_stage_is_built(open_link, stage_reply, data, features):
    for more in ("show=steps&lang=zh", "beside=rival:line;rival:tree&tune=1", "show=distances&train=100"):
        visit = open_link(f"data={data}&{features}&{more}")
        reply = stage_reply(visit, waited=1, hovering=True)
        assert not visit.notices and reply["parts"].keys() >= {"scene", "pin", "frames", "scores"}


def test_the_straight_line_is_least_squares(open_link):
    visit = open_link("data=mass&beside=rival:line")
    [line] = [each for each in visit.results_of(visit.workspace).values() if each.rival]
    train, test, known, _ = parts_of(line.experiment)
    assert line.scored_model().predicted == pytest.approx(LinearRegression().fit(train, known).predict(test))


@pytest.mark.parametrize("library", script.LIBRARIES)
@pytest.mark.parametrize("link", ["data=wave&weighting=2", "data=diabetes&features=all&score=mae&lang=zh"])
def test_the_script_prints_the_numbers_on_screen(open_link, capsys, link, library):
    visit = open_link(link)
    results = visit.results
    exec(script.Script(results.experiment, visit.settings, library, visit.words).text(), {})
    printed = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    validation = as_shown(results.scores().validation.mean, visit.settings)[4]
    assert printed[:4] == pytest.approx([*results.report.scores.values(), validation])


def test_new_rows_and_test_rows_get_a_number(open_link):
    experiment = open_link("data=wave").results.experiment
    train, test, known, _ = parts_of(experiment)
    model = KNeighborsRegressor().fit(train, known)
    queries = read_queries(b"note,x\na,1.5\ngap,\nb,4\n", "new.csv", ["x"])
    first, gap, last = (
        row[2] for row in rows_of(downloads.new_predictions_csv(experiment, 5, queries, ENGLISH))[1:]
    )
    assert not gap and [float(first), float(last)] == pytest.approx(model.predict([[1.5], [4]]))
    held_out = rows_of(downloads.held_out_predictions_csv(experiment, 5, ENGLISH))[1:]
    assert [float(row[2]) for row in held_out] == pytest.approx(model.predict(test))


@pytest.mark.parametrize(
    ("link", "place", "value"),
    [
        ("data=wave", (3, 1.5), 1.5),
        ("data=mass", (200, 6000), 6000),
        ("data=diabetes", (40, 4), 250),
        (BY_HAND, (2.5, 0.5), 0.5),
    ],
)
def test_a_drawing_comes_back_from_its_link_and_its_file(open_link, dab, link, place, value):
    visit = open_link(link)
    dab(visit, "add", *place, label=250 if "diabetes" in link else 0)
    assert visit.results.experiment.labels[-1] == value
    dab(visit, "spray", *place, label=100)
    drawn, other = visit.results.experiment, open_link()
    other.upload("drawing.csv", downloads.points_csv(drawn, visit.settings, ENGLISH))
    for again in (open_link(visit.link()).results.experiment, other.results.experiment):
        assert again.is_regression and again.train.tolist() == drawn.train.tolist()
        assert again.labels.tolist() == drawn.labels.tolist()
        assert again.scaled == pytest.approx(drawn.scaled)


def test_the_stage_outlasts_erasing_every_value(open_link, stage_reply, dab):
    visit = open_link(BY_HAND)
    for place in [(0, 0), (1, 0), (2, 1), (3, 1)]:
        dab(visit, "erase", *place)
        stage_reply(visit, waited=1, hovering=True)
    assert not len(visit.results.experiment.labels)


@pytest.fixture
def report(capsys, tmp_path):
    def printed(content, *options):
        (tmp_path / "table.csv").write_bytes(content)
        assert main(["report", str(tmp_path / "table.csv"), *options]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in options else out

    return printed


@pytest.mark.parametrize(
    ("name", "label"), [("price", "price"), ("boston", "MEDV"), ("insurance", "charges")]
)
def test_a_continuous_label_needs_no_option(open_link, stage_reply, report, name, label):
    visit, printed = open_link(), report(table(name), "--json")
    visit.upload("mine.csv", table(name))
    assert (printed["task"], printed["label"]) == ("regression", label)
    assert visit.results.report.scores == {score: printed[score] for score in METRICS}
    assert stage_reply(visit)["parts"]["scene"]["target"]["name"] == label
    assert "RMSE" in report(table(name)) and "均方根误差" in report(table(name), "--lang", "zh")


def test_the_task_can_be_switched_where_both_fit(open_link, stage_reply, report):
    visit, content = open_link(), table("wine")
    visit.upload("wine.csv", content)
    visit.change(beside=((("rival", "svm"),),), score="recall", layer="shading")
    assert report(content, "--json")["task"] == "classification" and not visit.base.is_regression
    visit.reread(visit.file, task="regression")
    assert stage_reply(visit)["parts"]["scene"]["target"]
    assert visit.results.report.scores["rmse"] == report(content, "--json", "--task", "regression")["rmse"]
    visit.reread(visit.file, task="classification")
    assert stage_reply(visit)["parts"]["scene"]["classes"] == ["4", "5", "6", "7"]


@pytest.mark.parametrize("setting", ["balance=1", "stratify=1", "ties=nearest"])
def test_settings_about_classes_change_nothing(open_link, setting):
    plain, other = (open_link(f"data=diabetes&{each}").results for each in ("", setting))
    assert other.report.scores == plain.report.scores


def test_a_pinned_rows_value_is_written_out(open_link):
    visit = open_link("data=typed&pin=1&rows=area,price%0A50,212000%0A60,281500%0A80,344000")
    assert visit.words(visit.results.pinned.title()).endswith("truly 212000")
