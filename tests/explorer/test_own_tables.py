"""What a visitor does with a table: read it another way, correct it, predict with it, save a drawing."""

import json
from pathlib import Path

import numpy as np
import pytest

from knn_explorer.cli import main
from knn_explorer.output.downloads import points_csv
from knn_explorer.state.settings import ModelSettings, names_in
from knn_explorer.state.table_changes import predict_rows
from knn_explorer.tables import file as table_file
from knn_explorer.tables import write_csv
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import InputError, Words

STORED = Path(__file__).parent / "stored"
ENGLISH = Words("en")
RUSSIAN = "вес;рост;ширина;сорт;цвет\n" + "".join(
    f"{n * 7 % 11},5;{n * 3 % 7},25;{n % 5},5;{'ab'[n % 2]};{'xyz'[n % 3]}\n" for n in range(30)
)
ONE_CLASS = b"a,b,label\n1.5,2,x\n2.5,7,x\n3.1,2,x\n4.5,7,x\n"


def report(capsys, tmp_path, content, *options):
    (tmp_path / "table").write_bytes(content)
    assert main(["report", str(tmp_path / "table"), "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_an_upload_a_served_file_and_the_report_give_one_score(open_link, awkward_table, capsys, tmp_path):
    uploader, student = open_link(), open_link("", TableFile("class.csv", awkward_table))
    uploader.upload("mine.csv", awkward_table)
    printed = report(capsys, tmp_path, awkward_table)
    for visit in (uploader, student):
        assert list(visit.results.experiment.data.feature_names) == printed["features"]
        assert visit.results.report.confusion.tolist() == printed["confusion"]


def test_the_language_that_picks_the_code_page(open_link, capsys, tmp_path, monkeypatch):
    content = RUSSIAN.encode("cp1251")
    visit = open_link(language="ru-RU")
    visit.upload("mine.csv", content)
    assert visit.table.label == report(capsys, tmp_path, content, "--lang", "ru")["label"] == "цвет"
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert report(capsys, tmp_path, content)["label"] == "цвет"


def test_the_report_asks_about_a_doubtful_label(capsys, tmp_path):
    content = write_csv(["rooms", "area", "frontage"], [[n % 3, n * 1.7, n * 37.3] for n in range(30)])
    assert "It could be: frontage, rooms, area." in report(capsys, tmp_path, content)["notes"][0]
    assert not report(capsys, tmp_path, content, "--label", "rooms")["notes"]


def test_test_rows_that_also_train_are_counted(open_link):
    rows = np.random.default_rng(0).random((40, 2)).tolist()
    visit = open_link()
    visit.upload(
        "twice.csv", write_csv(["u", "v", "class"], [[*row, "ab"[n % 2]] for n, row in enumerate(rows * 2)])
    )
    experiment = visit.results.experiment
    count = len({index % 40 for index in experiment.test} & {index % 40 for index in experiment.train})
    assert count and ENGLISH(*experiment.notes).startswith(
        f"{count} of the 20 test rows also occur in training"
    )
    assert not open_link().results.experiment.notes


def test_another_reading_keeps_the_chosen_label_and_features(open_link):
    visit = open_link()
    visit.upload("mine.csv", RUSSIAN.encode("koi8-r"))
    file, names = visit.files["upload"], visit.table.cells.names
    visit.reread(file, label=names[3], features=(names[2], names[0]))
    visit.reread(file, encoding="utf-8")
    assert "not valid utf-8" in ENGLISH(visit.draft.problem)
    for change in ({"encoding": "koi8-r"}, {"decimal": "comma"}):
        visit.reread(file, **change)
        assert (visit.table.label, visit.table.features, visit.draft) == ("сорт", ("ширина", "вес"), None)
    visit.choose_label(file, "цвет")
    assert visit.table.features == ("ширина", "вес") and not visit.notices


def test_another_sheet_keeps_the_choices_that_it_can_and_names_the_rest(open_link, xlsx):
    rows = [[n / 3, n % 7 / 2, "ab"[n % 2], "xyz"[n % 3]] for n in range(12)]
    sheets = {"One": ["u", "v", "group", "class"], "Two": ["u", "w", "group", "class"]}
    visit = open_link()
    visit.upload("book.xlsx", xlsx(**{name: [header, *rows] for name, header in sheets.items()}))
    visit.reread(visit.files["upload"], label="group", features=("u", "v"))
    visit.reread(visit.files["upload"], sheet="Two")
    assert (visit.table.label, visit.table.features) == ("group", ("u",))
    assert "had chosen: v." in ENGLISH(*visit.notices)


@pytest.mark.parametrize("wrong", ["comma", "tab", "whitespace"])
def test_a_wrong_separator_does_not_lose_the_chosen_label_and_features(open_link, wrong):
    visit = open_link()
    visit.upload("mine.csv", RUSSIAN.encode())
    file = visit.files["upload"]
    visit.reread(file, label="сорт", features=("ширина", "вес"))
    visit.reread(file, separator=wrong)
    assert visit.draft
    visit.reread(file, separator="semicolon")
    assert (visit.table.label, visit.table.features, visit.draft) == ("сорт", ("ширина", "вес"), None)


def test_a_separator_that_loses_every_choice_can_still_be_kept(open_link):
    visit = open_link()
    visit.upload("mine.csv", RUSSIAN.encode())
    file = visit.files["upload"]
    visit.reread(file, label="сорт", features=("вес",))
    visit.reread(file, separator="comma")
    visit.choose_label(file, None)
    assert (visit.table.cells.separator, visit.draft) == ("comma", None)


def test_a_new_upload_says_where_the_drawing_stays(open_link, awkward_table, dab):
    visit = open_link()
    visit.upload("first.csv", awkward_table)
    visit.upload("second.csv", awkward_table)
    assert not visit.notices
    visit.change(features="two")
    dab(visit, "add", 2, 2)
    drawn = visit.settings
    visit.upload("third.csv", awkward_table)
    assert "Your drawing stays with second.csv" in ENGLISH(*visit.notices)
    visit.choose_data(drawn.data.name)
    assert visit.settings == drawn


def test_correcting_a_refused_file_spares_a_table_drawn_on_meanwhile(open_link, awkward_table, dab):
    visit = open_link()
    visit.upload("first.csv", awkward_table)
    visit.change(features="two")
    visit.upload("refused.csv", ONE_CLASS)
    dab(visit, "add", 2, 2)
    drawn = visit.settings
    visit.choose_label(visit.draft.file, "b")
    assert visit.table.label == "b" and not visit.draft
    visit.choose_data("upload")
    assert visit.settings == drawn and visit.files["upload"].name == "first.csv"


def test_a_refusal_is_reached_once_and_offers_the_other_sheets(open_link, xlsx, monkeypatch):
    readings, read_cells = [], table_file.read_cells
    monkeypatch.setattr(table_file, "read_cells", lambda *given: readings.append(given) or read_cells(*given))
    visit = open_link()
    visit.upload(
        "book.xlsx", xlsx(Wide=[list(range(1001))] * 2, Data=[["x", "class"], [1.5, "a"], [2.5, "b"]])
    )
    file = visit.draft.file
    with pytest.raises(InputError, match="more columns"):
        file.table(visit.draft.options)
    assert len(readings) == 1 and file.sheets() == ("Wide", "Data")
    visit.reread(file, sheet="Data")
    assert visit.table.label == "class"


def test_clearing_the_features_does_not_put_them_back(open_link, awkward_table):
    visit = open_link()
    visit.upload("mine.csv", awkward_table)
    visit.reread(visit.files["upload"], features=())
    assert visit.draft.options.features == () and len(visit.table.features) == 4
    visit.reread(visit.files["upload"], features=("$x$",))
    assert (visit.draft, visit.table.features) == (None, ("$x$",))


def test_rows_to_predict_belong_to_their_table(open_link, awkward_table):
    visit = open_link()
    visit.upload("first.csv", awkward_table)
    visit.do(predict_rows, TableFile("new.csv", b"1,2,3,4"))
    visit.reread(visit.files["upload"], decimal="point")
    assert list(visit.rows_to_predict) == ["upload"]
    visit.upload("second.csv", awkward_table)
    assert not visit.rows_to_predict


def as_it_stands(visit):
    experiment = visit.results.experiment
    return {
        "points": experiment.data.features.tolist(),
        "labels": experiment.labels.tolist(),
        "classes": [ENGLISH.name(name) for name in experiment.data.class_names],
        "train": experiment.train.tolist(),
        "test": sorted(experiment.test.tolist()),
        "recipe": sorted([name, visit.settings[name]] for name in names_in(ModelSettings)),
    }


@pytest.mark.parametrize(
    ("link", "strokes"),
    [
        ("data=canvas", [("add", n % 2) for n in range(40)]),
        ("data=canvas&k=1", [("add", 2)]),
        ("data=canvas&train=40&scaling=minmax", [("spray", 0), ("spray", 0), ("spray", 5), ("add", 5)]),
        ("k=4&weighting=1.5&seed=9&metric=manhattan", [("add", 3), ("spray", 1), ("erase", 0)]),
    ],
)
def test_a_saved_drawing_reopens_as_it_was(open_link, dab, link, strokes):
    visit, rng = open_link(link), np.random.default_rng(0)
    for tool, label in strokes:
        dab(visit, tool, rng.uniform(5, 7), rng.uniform(0.5, 2), label)
    expected = as_it_stands(visit)
    for _ in range(2):
        saved = points_csv(visit.results.experiment, visit.settings, ENGLISH)
        visit = open_link("data=wine&k=30&train=50")
        visit.upload("knn-points.csv", saved)
        assert as_it_stands(visit) == expected and not visit.table.likely_labels
    visit.change(train=50)
    assert len(visit.results.experiment.train) == max(1, len(expected["labels"]) // 2)


def test_a_saved_drawing_may_be_edited(open_link):
    saved = (STORED / "drawing-2.csv").read_bytes()
    visit = open_link()
    visit.upload("more.csv", saved + b"1,1,new\r\n")
    experiment = visit.results.experiment
    assert (experiment.data.class_names[-1], experiment.train[-1]) == ("new", len(experiment.labels) - 1)
    visit.upload("damaged.csv", saved.replace(b"classes", b"c"))
    assert "Delete its last two columns" in ENGLISH(visit.draft.problem)


def test_the_stored_drawing_of_format_2_opens_whole(open_link):
    visit = open_link()
    visit.upload("drawing-2.csv", (STORED / "drawing-2.csv").read_bytes())
    stored = json.loads((STORED / "drawing-2.json").read_text())
    assert as_it_stands(visit) == stored | {"recipe": sorted([["algorithm", "auto"], *stored["recipe"]])}


@pytest.mark.parametrize(
    "stored", json.loads((STORED / "served-links-1.json").read_text()), ids=lambda each: each["link"][:40]
)
def test_links_of_format_1_into_a_served_table_keep_their_axes_and_points(open_link, stored):
    served = TableFile.at(STORED / "served-1.csv")
    visit = open_link(stored["link"], served)
    data = visit.results.experiment.data
    assert not visit.notices and list(data.feature_names) == stored["features"]
    assert data.features * stored["old units"] == pytest.approx(np.array(stored["points"]))
    assert open_link(visit.link(), served).settings == visit.settings
