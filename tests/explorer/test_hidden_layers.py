"""A hidden layer travels in the link, and no tab prints it."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from knn_explorer.data.drawing import PLACED, Drawing, Point
from knn_explorer.stage.edits import apply_edit
from knn_explorer.state.settings import LAYERS, TABS

APP = str(Path(__file__).parents[2] / "app.py")
DEPENDENTS = {"pin": {"neighbours", "verdict"}, "test": {"test_curve"}}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_is_switched_off_in_the_link_and_on_again(open_link, stage_reply, layer):
    visit = open_link()
    everything = set(stage_reply(visit)["shown"])
    visit.do(apply_edit, {"layer": [layer, False]})
    assert visit.link() == f"hide={layer}"
    assert everything - set(stage_reply(open_link(visit.link()))["shown"]) == {
        layer,
        *DEPENDENTS.get(layer, ()),
    }
    visit.do(apply_edit, {"layer": [layer, True]})
    assert visit.link() == ""


def hidden_in(visit):
    return {*visit.settings.page.hide, *([] if visit.settings.view.regions else ["regions"])}


def bring_back(visit, table):
    link = visit.link()
    visit.go_to(f"data=moons&points={Drawing((Point(301, 0.0, 0.0, 0, PLACED),)).text}")
    visit.go_to(link)
    assert visit.drawing_set_aside
    visit.do(apply_edit, {"bringBack": True})


JOURNEYS = {
    "other data": lambda visit, table: visit.choose_data("wine"),
    "data seen before": lambda visit, table: visit.choose_data("iris"),
    "tiny data": lambda visit, table: visit.choose_data("typed"),
    "through digits": lambda visit, table: [visit.choose_data("digits"), visit.choose_data("xor")],
    "upload": lambda visit, table: visit.upload("mine.csv", table),
    "another reading": lambda visit, table: [
        visit.upload("mine.csv", table),
        visit.choose_label(visit.file, "$x$"),
    ],
    "bring back": bring_back,
    "leave": lambda visit, table: [visit.open_lesson("boundary", True), visit.open_lesson("")],
    "data from a lesson": lambda visit, table: [visit.open_lesson("vote"), visit.choose_data("wine")],
}


@pytest.mark.parametrize("journey", JOURNEYS)
@pytest.mark.parametrize("hidden", [{"regions"}, {"regions", *LAYERS}, set()], ids=["regions", "all", "none"])
def test_what_is_hidden_stays_so_and_nothing_else_goes(open_link, awkward_table, journey, hidden):
    visit = open_link()
    visit.choose_data("moons")
    for name in hidden:
        visit.do(apply_edit, {"set": {name: "0"}} if name == "regions" else {"layer": [name, False]})
    JOURNEYS[journey](visit, awkward_table)
    assert hidden_in(visit) == hidden_in(open_link(visit.link())) == hidden


@pytest.mark.parametrize(
    ("link", "hidden"),
    [
        ("data=digits", set()),
        ("data=digits&regions=0", {"regions"}),
        ("lesson=scaling", set()),
        ("lesson=ties&hide=regions,verdict", {"regions", "verdict"}),
    ],
)
def test_only_the_visitors_own_hiding_follows_them_even_after_a_reload(open_link, link, hidden):
    visit = open_link(link).reloaded()
    visit.open_lesson("")
    visit.choose_data("wine")
    assert hidden_in(visit) == hidden


def test_regions_that_are_shown_again_are_shown_on_data_seen_before(open_link):
    visit = open_link("regions=0")
    visit.choose_data("wine")
    visit.change(regions=True)
    visit.choose_data("iris")
    assert visit.link() == ""


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "verdict,neighbors,regions",
            "“neighbors”, which is not a layer or a control: did you mean “neighbours”?",
        ),
        ("regions,qqq,verdict", "“qqq”, which is not a layer or a control, such as"),
    ],
)
def test_a_slip_in_hide_is_named_and_the_rest_stays_hidden(open_link, text, said):
    visit = open_link(f"hide={text}")
    assert hidden_in(visit) == {"verdict", "regions"} and said in visit.words(*visit.notices)


def test_hide_is_read_as_people_type_it(open_link):
    visit = open_link("hide=Verdict,%20Regions;scores,")
    assert (hidden_in(visit), visit.notices) == ({"verdict", "regions", "scores"}, ())


def tabs_text(link):
    texts = []
    for tab in TABS:
        app = AppTest.from_file(APP, default_timeout=120)
        app.query_params.update(link | {"tab": tab})
        assert not app.run().exception
        texts += [element.proto.body for element in app.get("html")]
        texts += [element.proto.label for element in app.button]
    return " ".join(texts)


@pytest.mark.usefixtures("inline")
@pytest.mark.parametrize(
    ("layer", "link", "answer"),
    [
        ("pin", {}, "nearest training rows"),
        ("neighbours", {}, "nearest training rows"),
        ("verdict", {"k": "2"}, "The vote is tied between"),
        ("verdict", {}, "Predict new rows"),
        ("verdict", {"pin": "73"}, "True against predicted"),  # which lists the pinned test row
        ("scores", {"beside": "k:1"}, "test rows right"),
        ("test", {"beside": "k:1"}, "test rows right"),
        ("best", {}, "The curve (CSV)"),
    ],
)
def test_no_tab_gives_a_hidden_answer(layer, link, answer):
    printed = [answer in tabs_text(link | {"hide": hidden}) for hidden in ("", layer)]
    assert printed == [True, False]
