import json

import pytest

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
