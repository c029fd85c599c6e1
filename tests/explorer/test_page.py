"""The page through Streamlit's AppTest. The stage itself is driven in tests/browser."""

import random
import re
from html import unescape
from pathlib import Path

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from knn_explorer.course.editing import course_of
from knn_explorer.data.catalogue import SOURCES, UPLOADS
from knn_explorer.stage.edits import apply_edit
from knn_explorer.stage.visit import Visit
from knn_explorer.state.navigation import go_to_lesson, move
from knn_explorer.state.settings import KINDS, TABS

APP = str(Path(__file__).parents[2] / "app.py")
LESSONS = {lesson.id: lesson for lesson in course_of(Visit("").workspace).lessons}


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
            tile = reply["parts"]["scores"]["tiles"][0]
            assert tile["values"][report.k - 1] == f"{report.accuracy:.1%}"
            assert tile["details"][report.k - 1] == visit.words(
                "score.count_accuracy", count=report.correct, total=len(report.truth)
            )
        return app

    return assert_sound


def page(**query):
    app = AppTest.from_file(APP, default_timeout=120)
    app.query_params.update({name: str(value) for name, value in query.items()})
    return app.run()


@pytest.mark.parametrize("data", SOURCES)
def test_every_dataset_with_every_tab(check, data):
    for tab in TABS:
        check(page(data=data, tab=tab, beside="rival:tree", size=60, show="distances"))


@pytest.mark.parametrize("show", KINDS["show"].options)
def test_everything_that_can_stand_beside_the_map(check, stage_reply, show):
    app = check(page(show=show, junk=0 if show in ("tree", "code") else 3, lang="zh"))
    parts = stage_reply(app.session_state["session"].visit)["parts"]
    if show == "steps":
        assert parts["panel"]["formulas"]
    elif show == "tree":
        assert parts["panel"]["total"] == 112
    elif show == "folds":
        assert go.Figure(parts["panel"]["blocks"][0]["chart"]).layout.annotations
    elif show == "code":
        assert "load_iris" in str(parts["panel"]["blocks"])
    else:
        assert go.Figure(
            parts["scores"]["figure"] if show == "curve" else parts["panel"]["blocks"][0]["chart"]
        ).data


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_asks_first_and_explains_on_reveal(check, stage_reply, lesson):
    app = check(page(lesson=lesson))
    visit = app.session_state["session"].visit
    # The longest stretch of the explanation that holds no number.
    explanation = max(re.split(r"\{.*?\}", LESSONS[lesson].explanation["en"]), key=len)
    asked = stage_reply(visit)
    assert asked["lesson"]["question"] == LESSONS[lesson].question["en"]
    assert "solution" not in asked["parts"] and explanation not in text_of(app)
    visit.do(move, "forward")
    assert explanation in stage_reply(visit)["parts"]["solution"]["explanation"]
    check(app.run())


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_over_every_control(check, seed, awkward_table):
    dice, app = random.Random(seed), page(data=["moons", "iris", "wine", "blobs"][seed], tab=TABS[seed])
    for _ in range(45):
        kinds = ("selectbox", "selectbox", "toggle", "slider", "number_input", "button", "file_uploader")
        widgets = [widget for kind in kinds for widget in getattr(app, kind) if not widget.disabled]
        if not widgets:  # the walk has opened a lesson, which has neither sidebar nor tabs
            app.session_state["session"].visit.do(go_to_lesson, "")
            check(app.run())
            continue
        widget = dice.choice(widgets)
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
        # The stage's own lists and switches, and the tabs, change what the walk can reach next.
        if dice.random() < 0.3:
            name = dice.choice(["tab", "tab", "layer", "score", "data"])
            option = dice.choice(list(SOURCES) if name == "data" else KINDS[name].options)
            edit = {"data": option} if name == "data" else {"set": {name: option}}
            app.session_state["session"].visit.do(apply_edit, edit)
            check(app.run())


def text_of(app):
    return unescape(" ".join(element.proto.body for element in app.get("html")))


@pytest.mark.parametrize(
    ("score", "detail"),
    [
        ("recall", "13 of 14 versicolor found"),
        ("balanced_accuracy", "balanced accuracy"),
        ("error", "3 of 38 wrong"),
    ],
)
def test_the_test_tile_counts_only_what_its_score_counts(open_link, stage_reply, score, detail):
    details = stage_reply(open_link(f"score={score}&recall=1"))["parts"]["scores"]["tiles"][0]["details"]
    assert (details if isinstance(details, str) else details[4]) == detail


def test_compare_tunes_on_the_chosen_score_and_says_which():
    link = {
        "data": "moons",
        "noise": 0.55,
        "imbalance": 10,
        "tab": "compare",
        "beside": "rival:tree",
        "tune": 1,
    }
    headings = []
    for score, name in (("accuracy", "accuracy"), ("recall", "recall of B")):
        app = page(**link, score=score, recall=1)
        best_k = app.session_state["session"].visit.results.scores().validation.best_k
        headings.append(re.findall(rf">([^<]*); tuned for {name}<", text_of(app)))
        assert headings[-1][0].startswith(f"kNN, k = {best_k},")
    assert all(one != other for one, other in zip(*headings, strict=True))


@pytest.mark.parametrize(
    ("link", "notes"),
    [
        ({"k": 5}, []),
        ({"k": 6}, [("37", "36", "scikit-learn")]),
        ({"k": 6, "ties": "first_class"}, [("36", "37", "it")]),
    ],
)
def test_code_that_gives_another_score_says_so(link, notes):
    pattern = r"this code gets (\d+) of 38 right, where the page gets (\d+): (\S+)"
    app = page(**{"features": "all", "tab": "export", "ties": "nearest"} | link)
    assert re.findall(pattern, text_of(app.toggle("source").set_value(True).run())) == notes


@pytest.mark.parametrize("link", [{}, {"data": "moons", "stratify": 1}, {"beside": "k:1;rival:svm"}])
def test_with_every_row_training_the_test_score_steps_aside(check, stage_reply, link):
    for tab in TABS:
        app = check(page(**link, train=100, tab=tab))
        assert ("needs training and test points" in text_of(app)) == (
            tab not in ("data", "neighbours", "course")
        )
    visit = app.session_state["session"].visit
    scores, experiment = stage_reply(visit)["parts"]["scores"], visit.results.experiment
    assert sorted(experiment.train) == list(range(len(experiment.labels)))
    assert [tile["name"] for tile in scores["tiles"]] == ["Training", "Cross-validation"]
    assert not any("test_curve" in trace["meta"]["layers"] for trace in scores["figure"]["data"])
