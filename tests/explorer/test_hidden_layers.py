"""A hidden layer travels in the link, and no tab prints it."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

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


def tabs_text(link):
    texts = []
    for tab in TABS:
        app = AppTest.from_file(APP, default_timeout=120)
        app.query_params.update(link | {"tab": tab})
        assert not app.run().exception
        texts += [element.proto.body for element in app.get("html")]
        texts += [element.proto.label for element in app.get("download_button")]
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
