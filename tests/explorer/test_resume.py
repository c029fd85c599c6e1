"""What a browser tab gives back after a reload or a restart."""

import json
from pathlib import Path

import pytest

from knn_explorer.output.downloads import points_csv
from knn_explorer.state.navigation import backup, backup_key, resume
from knn_explorer.tables import write_csv
from knn_explorer.wording import Words

STORED = Path(__file__).parent / "stored"
MARKS = write_csv(
    ["hours", "sleep", "mood", "result"],
    [[7001.5 + row % 17, row % 7 + 0.5, "xy"[row % 3 == 0], "pq"[row % 2]] for row in range(40)],
)


def outcome(visit):
    """Returns the points, their split, the test predictions and the pin."""
    results = visit.results
    experiment = results.experiment
    predicted = experiment.model_at(results.k).predict(experiment.scaled[experiment.test])
    arrays = experiment.data.features, experiment.labels, experiment.train, experiment.test, predicted
    return [array.tolist() for array in arrays], results.pin


@pytest.fixture
def drawn_on_marks(open_link, dab):
    visit = open_link()
    visit.upload("marks.csv", MARKS)
    visit.choose_label(visit.file, "mood")
    visit.reread(visit.file, features=("hours", "sleep"))
    visit.change(k=7, seed=3, scaling="minmax", x=0, y=1)
    visit.change(pin=(7005.0, 2.0))
    dab(visit, "spray", 7008, 3, 1)
    return visit


@pytest.mark.parametrize("name", ["drawing-1.csv", "drawing-2.csv"])
@pytest.mark.parametrize("dabs", [0, 2])
def test_a_saved_drawing_lasts_with_what_was_drawn_on_it(open_link, dab, name, dabs):
    visit = open_link("data=wine")
    visit.upload(name, (STORED / name).read_bytes())
    for label in range(dabs):
        dab(visit, "add", 3, 3 + label, label)
    again = visit.reloaded().reloaded()
    assert (again.settings, again.notices, again.file.name) == (visit.settings, (), name)
    assert outcome(again) == outcome(visit) and len(again.settings.data.points) == dabs


@pytest.mark.parametrize("link", ["data=wave", "data=iris&train=40&k=9", "data=moons&size=10000&lang=zh"])
def test_a_saved_drawing_lasts_out_of_sight(open_link, dab, link):
    visit = open_link(link)
    dab(visit, "add", 1, 1)
    visit.upload("mine.csv", points_csv(visit.results.experiment, visit.settings, visit.words))
    dab(visit, "add", 2, 1)
    visit.open_lesson("vote")
    again = visit.reloaded()
    visit.open_lesson(""), again.open_lesson("")
    assert again.settings == visit.settings and outcome(again) == outcome(visit)


@pytest.mark.parametrize("is_on_screen", [True, False])
def test_a_drawing_comes_back_with_the_same_file_under_any_name(drawn_on_marks, is_on_screen):
    visit, expected = drawn_on_marks, outcome(drawn_on_marks)
    if not is_on_screen:
        visit.choose_data("wine")
    again = visit.reloaded()
    assert "Your drawing on marks.csv is kept" in Words("en")(again.notices[-1]) and not again.files
    again = again.reloaded()
    again.upload("marks.csv", MARKS + b"7003,2,x,p\r\n")
    assert not again.settings.data.points
    again.upload("marks (1).csv", MARKS)
    assert outcome(again) == expected and not again.waiting


def test_the_same_file_brings_its_drawing_back_without_a_reload_too(drawn_on_marks):
    visit, drawn = drawn_on_marks, drawn_on_marks.settings
    visit.choose_data("wine")
    visit.upload("marks.csv", MARKS)
    assert visit.settings == drawn and list(visit.files) == ["upload"]


def test_a_tab_holds_none_of_a_tables_rows_and_nothing_of_one_not_drawn_on(drawn_on_marks):
    visit = drawn_on_marks
    assert "content" not in backup(visit.workspace)["snapshots"][-1]
    assert visit.link(whole=True) == "data=upload&k=7&scaling=minmax&seed=3"
    visit.step_drawing("reset")
    assert backup(visit.workspace) == {"snapshots": [""], "setAside": [], "waiting": []}


def test_the_backup_is_sent_again_for_a_stroke_but_not_for_a_slider(drawn_on_marks, dab):
    visit, before = drawn_on_marks, backup_key(drawn_on_marks.workspace)
    visit.change(k=9, train=60)
    assert backup_key(visit.workspace) == before
    dab(visit, "add", 7004, 2)
    assert backup_key(visit.workspace) != before


def test_a_backup_from_an_earlier_release_is_read(open_link):
    held = json.loads((STORED / "backup-1.json").read_text())
    visit = open_link("lesson=vote")
    visit.do(resume, held, "lesson=vote", "lesson=vote")
    visit.open_lesson("")
    assert visit.link() == "data=wine&k=9"
    visit.choose_data("canvas")
    assert len(visit.settings.data.points) == 1


JUNK = [
    None,
    7,
    "",
    "k=banana",
    [],
    {},
    [[1]],
    {"file": 1},
    {"file": "a", "digest": "b", "settings": {"k": 1}},
]


@pytest.mark.parametrize("junk", JUNK, ids=repr)
def test_junk_in_a_backup_costs_only_itself(open_link, junk):
    for held in (junk, dict.fromkeys(("snapshots", "setAside", "waiting", "shelf"), junk)):
        visit = open_link()
        visit.do(resume, held, junk, "data=wine")
        assert (visit.link(), visit.notices) == ("data=wine", ())
    visit.do(resume, {"snapshots": [junk, "data=xor&size=50", junk], "waiting": [junk]}, junk, "")
    visit.choose_data("xor")
    assert visit.link() == "data=xor&size=50"


@pytest.mark.parametrize("content", [None, 5, "é", "AAAA", "eJwDAAAAAAE="])
def test_a_drawing_waits_for_a_saved_file_that_was_damaged_in_the_tab(open_link, dab, content):
    visit, saved = open_link(), (STORED / "drawing-2.csv").read_bytes()
    visit.upload("mine.csv", saved)
    dab(visit, "add", 3, 3)
    held, again = backup(visit.workspace), open_link()
    held["snapshots"][-1]["content"] = content
    again.do(resume, held, visit.link(), visit.link())
    again.upload("mine.csv", saved)
    assert outcome(again) == outcome(visit)
