"""The page through Streamlit's AppTest. The stage itself is driven in tests/browser."""

import random
import re
from html import unescape
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from knn_explorer.course.lessons import LESSONS
from knn_explorer.data.catalogue import SOURCES, UPLOADS
from knn_explorer.state.settings import STUDIES, TABS
from knn_explorer.wording import entries

APP = str(Path(__file__).parents[2] / "app.py")


pytestmark = pytest.mark.usefixtures("inline")


@pytest.fixture
def check(caplog, open_link, stage_reply):
    def assert_sound(app):
        """Nothing failed, and the stage shows what its own link stands for."""
        assert not app.exception
        assert not [record for record in caplog.records if record.exc_info]
        visit = app.session_state["session"].visit
        reply, results = stage_reply(visit), visit.results
        if visit.settings.data.name not in UPLOADS:
            reopened = open_link(reply["link"])
            assert reopened.settings == visit.settings and not reopened.notices
        if len(results.experiment.test) and visit.settings.view.score == "accuracy":
            report = results.report
            shown = reply["parts"]["scores"]["tiles"][0]["values"][report.k - 1]
            assert shown == f"{report.correct:,} / {len(report.truth):,}"
        return app

    return assert_sound


def page(**query):
    app = AppTest.from_file(APP, default_timeout=120)
    app.query_params.update({name: str(value) for name, value in query.items()})
    return app.run()


@pytest.mark.parametrize("data", SOURCES)
def test_every_dataset_with_every_tab(check, data):
    for tab in TABS:
        check(page(data=data, tab=tab, rival="tree", size=60, study="distances"))


@pytest.mark.parametrize("study", STUDIES)
def test_every_study(check, study):
    app = check(page(tab="lab", study=study, junk=3, lang="zh"))
    assert app.get("plotly_chart") or app.code


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_asks_first_and_explains_on_reveal(check, lesson):
    app = check(page(lesson=lesson))
    # The longest stretch of the explanation that holds no number.
    explanation = max(re.split(r"\{.*?\}", entries("en")[f"lesson.{lesson}.explanation"]), key=len)
    assert entries("en")[f"lesson.{lesson}.question"] in text_of(app) and explanation not in text_of(app)
    next(button for button in app.button if button.label == "Reveal").click().run()
    assert explanation in text_of(check(app))


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_over_every_control(check, seed, awkward_table):
    dice, app = random.Random(seed), page(data=["moons", "iris", "wine", "blobs"][seed], tab=TABS[seed])
    for _ in range(45):
        kinds = ("selectbox", "selectbox", "toggle", "slider", "number_input", "button", "file_uploader")
        widgets = [widget for kind in kinds for widget in getattr(app, kind) if not widget.disabled]
        widget = dice.choice([each for each in widgets if not (each.key or "").startswith("present")])
        if widget.type == "selectbox":
            widget.select_index(dice.randrange(len(widget.options)))
        elif widget.type == "toggle":
            widget.set_value(not widget.value)
        elif widget.type == "button":
            widget.click()
        elif widget.type == "file_uploader":
            widget.upload("mine.csv", dice.choice([awkward_table, b"", b"a,b\n1,2\n"]))
        elif widget.type == "slider":
            widget.set_value(type(widget.value)(dice.randint(int(widget.min), int(min(widget.max, 200)))))
        else:
            widget.set_value(dice.randint(1, 9))
        check(app.run())


def text_of(app):
    return unescape(" ".join(element.proto.body for element in app.get("html")))


@pytest.mark.parametrize(("score", "name"), [("recall", "Test (1 / 8)"), ("balanced_accuracy", "Test")])
def test_the_test_tile_counts_only_what_its_score_counts(open_link, stage_reply, score, name):
    names = stage_reply(open_link(f"lesson=9&score={score}"))["parts"]["scores"]["tiles"][0]["name"]
    assert (names if isinstance(names, str) else names[14]) == name


def test_compare_tunes_on_the_chosen_score_and_says_which():
    link = {"data": "moons", "noise": 0.55, "imbalance": 10, "tab": "compare", "rival": "tree", "tune": 1}
    headings = []
    for score, name in (("accuracy", "accuracy"), ("recall", "recall of B")):
        app = page(**link, score=score, recall=1)
        best_k = app.session_state["session"].visit.results.scores().validation.best_k
        headings.append(re.findall(rf"Model .: ([^<]*); tuned for {name}<", text_of(app)))
        assert headings[-1][0].startswith(f"kNN, k = {best_k},")
    assert all(one != other for one, other in zip(*headings, strict=True))


@pytest.mark.parametrize(
    ("link", "notes"),
    [
        ({"lesson": 2, "reveal": 1}, []),
        ({"lesson": 2, "reveal": 1, "k": 6}, [("37", "36", "scikit-learn")]),
        ({"features": "all", "tab": "lab", "study": "steps", "k": 6}, [("36", "37", "it")]),
    ],
)
def test_code_that_gives_another_score_says_so(link, notes):
    pattern = r"this code gets (\d+) of 38 right, where the page gets (\d+): (\S+)"
    assert re.findall(pattern, text_of(page(**link))) == notes
