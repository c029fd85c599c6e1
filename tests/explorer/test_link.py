import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knn_explorer.data.drawing import MAX_POINTS, Drawing, Point
from knn_explorer.state.kinds import Choice, Flag, Number
from knn_explorer.state.link import MOST_POINTS_IN_LINK, OWN_NAMES, link_omits, shared_link
from knn_explorer.state.settings import KINDS, MAX_K, MAX_SIZE, ModelSettings
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import Words

STORED = Path(__file__).parent / "stored"
ODD = [
    "",
    "-1",
    "nan",
    "inf",
    "1e999",
    "1e149,-1e149",
    "0,0",
    "1,1,1,1",
    "0,1e-90,0,1",
    "٣",
    "1.x",
    "{",
    "k:0",
    "[1]",
]


def texts_for(kind):
    if isinstance(kind, Choice):
        usual = st.sampled_from(kind.options)
    elif isinstance(kind, Flag):
        usual = st.sampled_from("01")
    elif isinstance(kind, Number):
        usual = st.integers(int(kind.low), int(min(kind.high, 300))).map(str) | st.sampled_from("0123")
    else:
        usual = st.lists(st.floats(-9, 9).map(str) | st.sampled_from("1234"), max_size=4).map(",".join)
    return st.one_of(usual, usual, usual, st.sampled_from(ODD), st.text(max_size=8))


@settings(
    max_examples=150,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.fixed_dictionaries({}, optional={name: texts_for(kind) for name, kind in KINDS.items()}))
def test_any_link_opens_within_the_controls_limits_and_writes_back(open_link, stage_reply, query):
    visit = open_link(urlencode(query))
    assert visit.settings.model.k <= MAX_K and len(visit.results.base.labels) <= MAX_SIZE
    reopened = open_link(visit.link())
    assert (reopened.settings, reopened.notices) == (visit.settings, ())
    assert "scene" in stage_reply(visit)["parts"]


def test_only_what_differs_is_written(open_link):
    assert (
        open_link("data=iris&features=all&k=5&weighting=0&train=75&seed=5&lang=en").link()
        == "features=all&lang=en"
    )
    assert open_link("data=wine&scaling=standard").link() == "data=wine"
    assert open_link("lesson=ties&k=2&scaling=standard").link() == "lesson=ties&scaling=standard"


@pytest.mark.parametrize(
    "bad", ["k=0", "k=201", "size=10001", "junk=201", "x=4", "pin=151", "layer=truth", "points=2.AA"]
)
def test_a_bad_value_falls_back_alone_with_a_note(open_link, bad):
    visit = open_link(f"{bad}&train=60")
    assert visit.link() == "train=60"
    assert bad in Words("en")(*visit.notices)


def test_a_link_holds_500_points_and_says_when_it_cannot(open_link, dab):
    visit, rng = open_link("data=canvas"), np.random.default_rng(0)
    for x, y in rng.uniform(0, 8, (MOST_POINTS_IN_LINK, 2)).tolist():
        dab(visit, "add", x, y, int(rng.integers(8)))
    assert link_omits(visit.settings) is None and len(visit.link()) < 6000
    assert open_link(visit.link()).settings == visit.settings
    dab(visit, "add", 1, 1)
    assert visit.link() == "data=canvas" and link_omits(visit.settings).key == "link.omits_drawing"
    assert visit.reloaded().settings == visit.settings


def test_a_link_cannot_hold_more_points_than_can_be_drawn(open_link):
    crowd = Drawing(tuple(Point(row + 1, 0.0, 0.0, 0, "p") for row in range(MAX_POINTS + 1)))
    assert not open_link(f"data=canvas&points={crowd.text}").settings.data.points


def test_a_link_gives_away_nothing_of_an_upload(open_link, awkward_table, dab):
    visit = open_link("k=7")
    visit.upload("secret.csv", awkward_table)
    visit.change(features="two")
    dab(visit, "add", 1.25, 1.25)
    visit.change(pin=(1.5, 1.5))
    assert visit.link() == visit.link(whole=True) == "data=upload&k=7"


def test_the_reading_of_a_served_file_travels_in_the_link(open_link, awkward_table):
    served = TableFile("class.csv", awkward_table)
    visit = open_link("", served)
    visit.use_table(served, replace(visit.settings.data.table, features=("**a**", "$x$")))
    assert open_link(visit.link(), served).results.base.feature_names == ("**a**", "$x$")


def test_the_stored_link_and_drawing_open_whole(open_link):
    """These files stand for what users have kept. Add to them; never change them."""
    stored = json.loads((STORED / "link-1.json").read_text())
    visit = open_link(stored["link"])
    experiment = visit.results.experiment
    assert not visit.notices
    expected = dict(stored["settings"])
    assert visit.results_of(visit.workspace)[1].settings.model == ModelSettings(**dict(expected.pop("kept")))
    for name, value in expected.items():
        assert visit.settings[name] == (tuple(value) if isinstance(value, list) else value)
    assert experiment.data.features.round(9).tolist() == stored["points"]
    assert (experiment.labels.tolist(), experiment.test.tolist()) == (stored["labels"], stored["test"])
    visit.upload("drawing-1.csv", (STORED / "drawing-1.csv").read_bytes())
    assert visit.results.base.features.round(9).tolist() == stored["points"]
    assert visit.results.base.labels.tolist() == stored["labels"]


def test_a_misspelt_name_gets_a_note_with_the_near_name(open_link):
    visit = open_link("dat=wine&K=9&banana=1&train=60")
    assert [note.values for note in visit.notices] == [
        {"name": "dat", "near": "data"},
        {"name": "K", "near": "k"},
    ]
    assert visit.link() == "train=60"


@pytest.mark.parametrize(
    "added",
    [
        "embed=true&embed_options=dark_theme&utm_source=mail&fbclid=1&gclid=2",
        "embed=1&forcedownload=0&forceview=1&id=7&sesskey=Ab3&section=2&course=41&time=1700000000",
        "token=eyJ0.eX-A&sf_verifier=ab12&verifier=x&preview=1&wrap=1&inline=1&ts=17&module_item_id=9",
        "session=ab12&date=2026-01-05&scope=openid&source=mail&class=7B&banana=1&=&flag",
    ],
)
def test_names_that_others_add_to_a_link_pass_in_silence(open_link, added):
    visit = open_link(f"{added}&k=9")
    assert (visit.link(), visit.notices) == ("k=9", ())
    assert not set(OWN_NAMES) & set(dict(parse_qsl(added)))


@pytest.mark.parametrize(
    ("link", "shared"),
    [
        ("", "data=iris"),
        ("k=9", "data=iris&k=9"),
        ("data=wine&k=9", "data=wine&k=9"),
        ("lesson=ties&reveal=1", "lesson=ties&reveal=1"),
    ],
)
def test_a_copied_link_names_its_data_and_the_address_need_not(open_link, awkward_table, link, shared):
    visit = open_link(link)
    assert (visit.link(), shared_link(visit.workspace)) == (link, shared)
    assert open_link(shared, TableFile("class.csv", awkward_table)).settings == visit.settings


def test_a_copied_link_names_the_served_table(open_link, awkward_table):
    assert shared_link(open_link("k=9", TableFile("class.csv", awkward_table)).workspace) == "data=file&k=9"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tab=lab", "show=splits"),
        *((f"tab=lab&study={study}", f"show={study}") for study in ("steps", "distances", "search")),
        ("tab=report&study=search", "tab=report"),
        ("tab=compare&rival=knn", "tab=compare"),
        ("tab=compare&rival=svm&tune=1", "tab=compare&beside=rival:svm&tune=1"),
        ("hide=train,regions", "regions=0&hide=train"),
    ],
)
def test_a_link_with_earlier_names_opens_without_a_note(open_link, old, new):
    visit = open_link(old)
    assert (visit.settings, visit.notices) == (open_link(new).settings, ())


def test_a_kept_model_in_an_earlier_link_takes_nothing_from_the_main_one(open_link):
    visit = open_link("k=25&metric=manhattan&kept=k:1&rival=tree")
    kept, main, rival = visit.results_of(visit.workspace).values()
    assert (kept.settings.model, main.k, rival.rival) == (ModelSettings(k=1), 25, "tree")
    assert open_link(visit.link()).settings == visit.settings and not visit.notices
