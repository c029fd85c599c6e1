"""A seeded walk over random links and edits: no part fails, and every screen's link opens that screen.

`KNN_WALKS=100-600 pytest tests/explorer/test_walk.py` takes other seeds.
"""

import json
import os
import random
from pathlib import Path
from urllib.parse import urlencode

import pytest

from knn_explorer.course.course_file import built_in_course
from knn_explorer.data.brushes import BRUSHES, Dab
from knn_explorer.data.catalogue import SERVED, SOURCES, TYPED, UPLOADS
from knn_explorer.data.drawing import PLACED, Drawing, Point, class_choices, value_choices
from knn_explorer.stage.edits import SET_BY_STAGE, apply_edit
from knn_explorer.state import beside, changes, navigation, table_changes, typed_changes
from knn_explorer.state.datasets import misfits
from knn_explorer.state.kinds import Choice, Choices, Flag, Number
from knn_explorer.state.settings import KINDS, LAYERS, RIVALS, LessonSettings, ModelSettings, names_in
from knn_explorer.tables.file import TableFile

FIRST, LAST = map(int, os.environ.get("KNN_WALKS", "0-60").split("-"))
STEPS = 5
STORED = Path(__file__).parent / "stored"
DATASETS = [*SOURCES, SERVED, *[TYPED] * 6]
LESSONS = built_in_course().ids
# Larger values are only slower.
HIGHEST = {"size": 150, "junk": 4, "x": 3, "y": 3, "through": 9, "recall": 3}


def random_rows(dice):
    width, labels = dice.randint(1, 4), dice.choice(["AB", "A", "ABCD", "123456789", ["0.5", "2.5", "-7"]])
    cells = dice.choice(
        ["123456789", "123456789", "1", "12", ["1", "2", "", "x"], "MF", ["1e50", "1", "-1e-50"]]
    )
    rows = [[*dice.choices(cells, k=width), dice.choice(labels)] for _ in range(dice.choice([0, 1, 2, 5, 9]))]
    return [[*"abcd"[:width], "y"], *rows]


def random_sides(dice):
    def side():
        names = dice.sample(
            [*names_in(ModelSettings), "junk", "junk", "junk", "rival", "rival"], dice.randint(1, 2)
        )
        return ",".join(f"{name}:{random_text(dice, name)}" for name in names)

    return ";".join(side() for _ in range(dice.randint(0, 2)))


def random_drawing(dice):
    rows = range(2000, 2000 + dice.randint(1, 4))
    return Drawing(tuple(Point(row, dice.random(), dice.random(), dice.randrange(3), PLACED) for row in rows))


# For the settings whose kind does not list its values. A new one fails the first test until it is here.
TEXTS = {
    "lesson": lambda dice: dice.choice(LESSONS),
    "table": lambda dice: json.dumps(dice.choice([{}, {"label": "hours"}, {"features": ["hours"]}])),
    "rows": lambda dice: "\n".join(map(",".join, random_rows(dice))),
    "points": lambda dice: random_drawing(dice).text,
    "pin": lambda dice: dice.choice(
        [
            str(dice.randint(1, 9)),
            *(",".join(f"{dice.uniform(-1, 6):.1f}" for _ in range(n)) for n in range(6)),
        ]
    ),
    "ink": lambda dice: dice.choice(["", "AA", "gAg_", "AAZZ.__"]),
    "shift": lambda dice: f"{dice.randint(-3, 3)},{dice.randint(-3, 3)}",
    "zoom": lambda dice: dice.choice(["", "0,5,0,4", "-1e6,1e6,0,1e-6", "1,1.000001,2,2.000001"]),
    "beside": random_sides,
    "rival": lambda dice: dice.choice(RIVALS),
    "tune": lambda dice: "1" if dice.random() < 0.2 else "0",  # tuning takes seconds
}


def random_text(dice, name):
    kind = KINDS.get(name)
    if name in TEXTS:
        return TEXTS[name](dice)
    if isinstance(kind, Number):
        high = HIGHEST.get(name, kind.high)
        between = kind.low + kind.step * dice.randint(0, int((high - kind.low) / kind.step))
        return kind.write(dice.choice([kind.low, high, between, between]))
    if isinstance(kind, Choices):
        return ",".join(dice.sample(kind.options, 2))
    assert isinstance(kind, Choice | Flag), f"TEXTS lacks {name}"
    return dice.choice(kind.options if isinstance(kind, Choice) else "01")


def random_link(dice, data=None):
    names = dice.sample([name for name in KINDS if name != "lesson"], dice.randint(0, 8))
    names += dice.sample(["x", "y", "pin", "beside", "features", "junk", "show"], 2)
    query = {name: random_text(dice, name) for name in names} | {"data": data or dice.choice(DATASETS)}
    if query["data"] == TYPED and dice.random() < 0.7:
        query["rows"] = random_text(dice, "rows")
    if not data and dice.random() < 0.3:
        query |= {name: random_text(dice, name) for name in names_in(LessonSettings)}
    return urlencode(query)


def random_dab(dice, visit):
    left, right, bottom, top = bounds = visit.results.bounds
    base = visit.base
    labels = value_choices(base) if base.is_regression else range(len(class_choices(base)))
    reach = dice.choice([40, 1])
    x, y = dice.uniform(left, right), dice.uniform(bottom, top)
    return Dab(x, y, (right - left) / reach, (top - bottom) / reach, dice.choice(labels), bounds)


def upload(workspace, name):
    return table_changes.use_table(workspace, TableFile(name, (STORED / name).read_bytes()))


def random_change(dice, visit):
    """Returns a change and its arguments."""
    name = dice.choice(sorted(SET_BY_STAGE))
    axis = dice.choice(["x", "y", "pin", "features", "junk", "beside", "show", "layer", "train"])
    return dice.choice(
        [
            *[(apply_edit, {"set": {name: random_text(dice, name)}})] * 4,
            *[(apply_edit, {"set": {axis: random_text(dice, axis)}})] * 4,
            *[(changes.draw, dice.choice([*BRUSHES]), dice.randrange(10**6), random_dab(dice, visit))] * 3,
            *[(table_changes.choose_data, dice.choice(visit.datasets))] * 2,
            (changes.step_drawing, dice.choice(["undo", "redo", "reset"])),
            (changes.switch_layer, dice.choice(LAYERS), dice.random() < 0.3),
            (changes.bring_back_drawing,),
            (beside.keep_map,),
            (beside.choose_rival, dice.choice([None, *RIVALS])),
            (typed_changes.type_rows, random_rows(dice)),
            (upload, dice.choice(["drawing-1.csv", "drawing-2.csv", "served-1.csv"])),
            (navigation.go_to_lesson, dice.choice([*LESSONS, ""]), dice.random() < 0.5, dice.randrange(3)),
            (navigation.move, dice.choice([*navigation.moves(visit.workspace)])),
            (navigation.open_link, random_link(dice)),
        ]
    )


@pytest.fixture
def check(open_link, stage_reply, caplog):
    """Asserts that a visit's screen is whole, and that its link and a reload both give it back."""

    def check_screen(visit):
        settings, link = visit.settings, visit.link(whole=True)
        assert not misfits(settings, visit.base), link
        try:
            reply = stage_reply(visit, hovering=True, width=40)
        finally:
            assert not [record for record in caplog.records if record.exc_info], link
        assert "scene" in reply["parts"], link
        is_upload = settings.data.name in UPLOADS
        if not is_upload:
            reopened = open_link(link, visit.files.get(SERVED))
            assert (reopened.settings, reopened.notices) == (settings, ()), link
        if not is_upload or visit.base.saved:
            assert visit.reloaded().settings == settings, link

    return check_screen


@pytest.mark.parametrize("name", KINDS)
def test_the_walk_has_values_for_every_setting(name):
    dice = random.Random(0)
    assert len({KINDS[name].write(KINDS[name].read(random_text(dice, name))) for _ in range(30)}) > 1


@pytest.mark.parametrize("seed", range(FIRST, LAST))
def test_a_random_walk(open_link, check, seed):
    dice = random.Random(seed)
    data = DATASETS[seed % len(DATASETS)] if seed % 3 else None
    served = TableFile.at(STORED / "served-1.csv") if data == SERVED or dice.random() < 0.2 else None
    visit = open_link(random_link(dice, data), served)
    check(visit)
    for _ in range(STEPS):
        before, change = visit.settings, random_change(dice, visit)
        print(visit.link(whole=True), *change)  # shown if the walk fails
        visit.do(*change)
        if visit.settings != before:
            check(visit)


@pytest.mark.parametrize(
    "link",
    [
        "data=typed&x=1",
        "data=typed&y=0&junk=2",
        "data=typed&rows=a,y%0A1e50,9%0A1,7%0A-1e-50,2%0A2,3.5&beside=rival:tree",
        "data=wave&pin=2.0&beside=junk:3",
        "data=wave&pin=2.0&beside=junk:1",
        "data=iris&features=all&junk=1&pin=5,3,4,1,0&beside=junk:0;junk:4",
        "data=moons&features=all&x=1&y=0&junk=1&pin=1,2,0&beside=junk:0",
    ],
)
def test_a_link_that_once_crashed_opens_as_asked(open_link, check, link):
    visit = open_link(link)
    assert not visit.notices
    check(visit)


def test_a_map_with_other_noise_features_is_asked_about_the_same_point(open_link):
    visit = open_link("data=moons&features=all&x=1&y=0&junk=1&pin=1,2,3&beside=junk:0;junk:2")
    pinned = [results.pinned.features.tolist() for results in visit.results_of(visit.workspace).values()]
    assert pinned == [[1, 2], [1, 2, 3], [1, 2, 3, 0]]
