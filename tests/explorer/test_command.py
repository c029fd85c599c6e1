import json

import pytest

from knn_explorer import cli
from knn_explorer.cli import main


@pytest.fixture
def run(capsys):
    def run_command(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run_command


def test_without_a_file_it_prints_the_tutorial_run(run):
    status, out, err = run("report")
    assert (status, err) == (0, "")
    assert "36 / 38" in out and "94.7%" in out and "sepal length" in out and out.count("wrong") == 2


def test_json_for_a_file_with_options(run, tmp_path, awkward_table):
    (tmp_path / "mine.csv").write_bytes(awkward_table)
    report = json.loads(run("report", tmp_path / "mine.csv", "--k", 3, "--train", 50, "--json")[1])
    assert (report["rows"], report["test_rows"], report["k"]) == (80, 40, 3)
    assert report["features"] == ["<img src=x>", "**a**", "$x$", "=1+1"] and report["classes"]["=1+1"] == 16
    assert report["accuracy"] == report["correct"] / 40 and isinstance(report["notes"], list)


def test_its_options_are_the_pages_settings(run, open_link):
    options = [
        "--data",
        "wine",
        "--x",
        12,
        "--y",
        10,
        "--weighting",
        2,
        "--p",
        1.5,
        "--balance",
        "--stratify",
    ]
    page = open_link("data=wine&x=12&y=10&weighting=2&metric=minkowski&p=1.5&balance=1&stratify=1").results
    assert json.loads(run("report", *options, "--json")[1])["confusion"] == page.report.confusion.tolist()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", "missing.csv"], "missing.csv"),
        (["report", "--k", 0], "from 1 to 200"),
        (["report", "--k", 150], "112 training rows"),
        (["report", "--x", 9], "--x"),
        (["report", "--label", "species"], "need a FILE"),
        (["missing.csv"], "missing.csv"),
    ],
)
def test_errors_go_to_stderr_with_their_cause(run, arguments, cause):
    status, out, err = run(*arguments)
    assert status and not out and cause in err and "Traceback" not in err


def test_the_host_must_be_one_address(run):
    status, _, err = run("--host", "0.0.0.0")
    assert status == 1 and "one specific address" in err


HOMES = (
    "area;floors;price\n" + "".join(f"{n},5;{n % 3 + 1};{n * 7 + n % 5}\n" for n in range(20, 50)) + ";1;9\n"
)


@pytest.fixture
def homes(tmp_path):
    (tmp_path / "homes.csv").write_text(HOMES)
    return tmp_path / "homes.csv"


@pytest.fixture
def published(monkeypatch):
    """The screens that the command would record."""
    screens = []
    monkeypatch.setattr(cli, "publish", lambda out, chosen: screens.extend(chosen) or [])
    return screens


def test_a_report_says_what_it_predicts_and_what_it_could(run, homes):
    assert run("report", homes)[1].startswith("Predicting “price” as a number.")
    assert json.loads(run("report", homes, "--json")[1])["label_choices"] == ["price", "floors", "area"]


def test_publish_takes_the_reading_options_and_prints_the_notes(run, homes, published):
    status, out, _ = run("publish", "site", homes, "--label", "floors", "--columns", "area")
    assert status == 0 and "“floors” as one of 3 classes" in out and "gaps in area: 1 (row 31)" in out
    assert published[0].workspace.base.feature_names == ("area",)
    assert "need a FILE" in run("publish", "site", "--label", "floors")[2]


@pytest.mark.parametrize(
    ("link", "k"),
    [
        ("http://localhost:8501", 5),
        ("localhost:8501/", 5),
        ("https://example.org/knn/?k=7#top", 7),
        ("?k=7", 7),
        ("k=7&data=typed&rows=x,why?%0A1,a", 7),
    ],
)
def test_publish_takes_an_address_with_or_without_a_query(run, published, link, k):
    assert run("publish", "site", "--link", link)[0] == 0
    assert [screen.workspace.settings.model.k for screen in published] == [k]


def test_an_interrupted_publish_ends_quietly(run, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "publish", interrupted)
    assert run("publish", "site", "--link", "k=3") == (130, "", "")
