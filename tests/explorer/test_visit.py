import gc
import weakref

import numpy as np
import pytest

from knn_explorer.output.downloads import points_csv
from knn_explorer.stage.captions import state_hint
from knn_explorer.stage.conversation import Conversation
from knn_explorer.state.changes import pin_in_view
from knn_explorer.tables import ReadOptions
from knn_explorer.wording import Words


def rows_in(visit, part):
    experiment = visit.results.experiment
    return experiment.data.row_numbers[getattr(experiment, part)].tolist()


@pytest.mark.parametrize("link", ["data=moons", "data=moons&stratify=1"])
def test_an_edit_moves_no_other_point_across_the_split(open_link, dab, link):
    visit, rng = open_link(link), np.random.default_rng(0)
    for tool in rng.choice(["add", "spray", "erase", "relabel"], 60):
        before = [rows_in(visit, part) for part in ("train", "test")]
        dab(visit, tool, *rng.uniform(-0.5, 1.2, 2).tolist(), int(rng.integers(3)))
        now = set(visit.results.experiment.data.row_numbers.tolist())
        for old, part in zip(before, ("train", "test"), strict=True):
            kept = [row for row in old if row in now]
            assert rows_in(visit, part)[: len(kept)] == kept


def test_placed_points_train_and_sprayed_ones_follow_the_share(open_link, dab):
    visit = open_link("data=canvas&train=30")
    for _ in range(10):
        dab(visit, "add", 2, 2)
    assert len(rows_in(visit, "train")) == 10
    for _ in range(200):
        dab(visit, "spray", 5, 4, 1)
    assert len(rows_in(visit, "test")) / 600 == pytest.approx(0.7, abs=0.06)


def test_the_first_points_are_normal_states_with_a_hint(open_link, dab):
    visit, hints = open_link("data=canvas"), []
    for label in (0, 1, 0, 1, 0, 1):
        hints.append(getattr(state_hint(visit.results), "key", None))
        dab(visit, "add", len(hints), 4, label)
    assert hints == ["hint.no_points", "hint.one_class", None, None, None, None]


def test_a_stroke_is_one_step_to_undo(open_link, dab):
    visit = open_link("data=canvas")
    dab(visit, "add", 1, 1)
    for x in (1, 2, 3, 4):
        dab(visit, "move", x, x, stroke=-1)
    assert visit.results.experiment.data.features.tolist() == [[4, 4]]
    visit.step_drawing("undo")
    assert visit.results.experiment.data.features.tolist() == [[1, 1]]


def test_a_drawing_outlasts_other_data_and_lessons(open_link, dab):
    visit = open_link()
    dab(visit, "add", 5, 2, 3)
    drawn = visit.settings
    visit.change(features="all")
    assert visit.notices[0].key == "drawing.locks"
    visit.choose_data("wine")
    visit.choose_data("iris")
    for lesson in ("boundary", "iris", ""):
        visit.open_lesson(lesson)
    assert visit.settings == drawn and visit.history.past


def test_drawings_out_of_sight_outlast_a_restart(open_link, dab):
    visit = open_link("data=canvas")
    dab(visit, "add", 5, 2)
    visit.choose_data("wine")
    dab(visit, "spray", 13, 2)
    visit.open_lesson("boundary")
    restarted = visit.reloaded()
    for step in (lambda each: each.open_lesson(""), lambda each: each.choose_data("canvas")):
        assert restarted.settings == visit.settings
        step(visit), step(restarted)
    assert restarted.settings == visit.settings and len(restarted.settings.data.points) == 1


def test_neither_another_reading_nor_another_upload_costs_a_drawing(open_link, awkward_table, dab):
    visit = open_link()
    visit.upload("first.csv", awkward_table)
    visit.change(features="two")
    dab(visit, "add", 2, 2)
    drawn = visit.settings
    visit.use_table(visit.files["upload"], ReadOptions(decimal="comma"))
    assert visit.notices[0].key == "drawing.locks"
    visit.upload("second.csv", awkward_table)
    assert not visit.settings.data.points
    visit.choose_data("upload")
    assert visit.settings == drawn


def test_another_reading_keeps_all_features_on(open_link, awkward_table):
    visit = open_link()
    visit.upload("mine.csv", awkward_table)
    visit.use_table(visit.files["upload"], ReadOptions(features=("**a**", "$x$", "=1+1")))
    assert visit.results.experiment.data.feature_names == ("**a**", "$x$", "=1+1")


def test_a_download_uploads_back_to_the_same_points(open_link, awkward_table, dab):
    visit = open_link()
    visit.upload("mine.csv", awkward_table)
    visit.change(features="two")
    dab(visit, "spray", 2, 2, 1)
    drawn = visit.results.experiment.data
    visit.upload("again.csv", points_csv(visit.results.experiment, visit.settings, Words("en")))
    again = visit.results.base
    assert (again.feature_names, again.class_names) == (drawn.feature_names, drawn.class_names)
    assert (again.features == drawn.features).all() and (again.labels == drawn.labels).all()


def test_repeated_edits_are_applied_once(open_link):
    visit = open_link("data=canvas")
    edits = [
        {
            "dab": {"tool": "add", "stroke": n, "label": 0, "brush": f"{n},1,0.2,0.2", "view": "0,10,0,8"},
            "number": n,
        }
        for n in (1, 2, 3)
    ]
    for count in (1, 3, 2, 3):
        said = {"number": 1, "width": 500, "moving": False, "hovering": False, "edits": edits[:count]}
        Conversation(visit).hear(said)
    assert len(visit.settings.data.points) == 3


def test_public_results_are_shared_and_own_ones_are_not(open_link, awkward_table):
    one, other = open_link("data=xor&lang=zh&pin=3"), open_link("data=xor&k=9")
    assert one.results.experiment is other.results.experiment
    for visit in (one, other):
        visit.upload("same.csv", awkward_table)
    assert one.results.experiment is not other.results.experiment
    assert "upload" not in open_link().datasets
    held = [weakref.ref(visit.results.experiment) for visit in (one, other)]
    one.leave()
    gc.collect()
    assert [reference() is None for reference in held] == [True, False]


@pytest.mark.parametrize(
    "move",
    [lambda v: v.change(k=9), lambda v: v.choose_data("wine"), lambda v: v.open_lesson("boundary")],
    ids=["setting", "data", "lesson"],
)
def test_a_notice_lasts_until_the_settings_change(open_link, move):
    visit = open_link("k=banana")
    visit.change(k=visit.settings.model.k)
    assert visit.notices
    move(visit)
    assert not visit.notices


@pytest.mark.parametrize("change", [{"scaling": "minmax"}, {"junk": 5}, {"seed": 6}, {"train": 50}])
def test_a_place_goes_when_the_plane_moves_but_a_row_or_a_place_on_features_stays(open_link, change):
    links = ("features=all&pin=1,1&zoom=0,2,0,2", "features=all&pin=7", "pin=5,1&zoom=4,6,0,2")
    visits = [open_link(link) for link in links]
    for visit in visits:
        visit.change(**change)
    left = [(visit.settings.view.pin, visit.settings.view.zoom) for visit in visits]
    assert left == [(None, None), (7, None), ((5, 1), (4, 6, 0, 2))]


@pytest.mark.parametrize("pin", ["", "&pin=0.5,0.5"])
def test_a_place_does_not_follow_two_features_onto_a_plane(open_link, pin):
    visit = open_link(f"data=moons&features=all{pin}")
    assert isinstance(visit.results.pin, tuple)
    visit.change(junk=3)
    assert visit.results.kind == "plane" and isinstance(visit.results.pin, int)


@pytest.mark.parametrize(
    ("pin", "position", "zoom"),
    [(1, (5.1, 0.2), (4, 6, 0, 1)), (150, (5.9, 1.8), None), ((7.0, 2.0), (7, 2), None)],
)
def test_a_typed_pin_leaves_the_zoom_only_to_come_into_view(open_link, pin, position, zoom):
    visit = open_link("zoom=4,6,0,1")
    visit.do(pin_in_view, pin, position)
    assert (visit.settings.view.pin, visit.settings.view.zoom) == (pin, zoom)


@pytest.mark.parametrize(
    ("link", "values", "shift"),
    [
        ("pin=7", {"ink": "AAZZ"}, (0, 0)),
        ("ink=AAZZ", {"ink": "BBYY"}, (0, 0)),
        ("ink=AAZZ", {"ink": ""}, (0, 0)),
        ("ink=AAZZ", {"pin": 7}, (0, 0)),
        ("ink=AAZZ", {"k": 7}, (2, 1)),
        ("pin=7", {"ink": "AAZZ", "shift": (2, 1)}, (2, 1)),
    ],
)
def test_a_new_or_cleared_digit_starts_unshifted(open_link, link, values, shift):
    visit = open_link(f"data=digits&shift=2,1&{link}")
    visit.change(**values)
    assert visit.settings.view.shift == shift
