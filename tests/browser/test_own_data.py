import csv
import io
import re
import time
from itertools import count

import numpy as np
import pytest
from playwright.sync_api import expect

from knn_explorer.data.brushes import FEW_POINTS
from knn_explorer.tables import read_table, write_csv

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NAMES = ["<img src=x>", "**a**", "$x$", "=1+1"]


def awkward_table():
    rng = np.random.default_rng(0)
    rows = [[*rng.normal(index % 4, 0.4, 3).round(2), NAMES[index % 4]] for index in range(60)]
    text = io.StringIO()
    csv.writer(text).writerows([NAMES, *rows])
    return text.getvalue().encode()


def swipe(screen, *places):
    touch = screen.page.context.new_cdp_session(screen.page)
    points = [[dict(zip("xy", screen.spot(*place), strict=True))] for place in places]
    # A second apart by the events' own clock: a quick finger starts a fling, which swallows the next tap.
    seconds = count(time.time() - len(places))
    for kind, touching in [("Start", points[0]), *(("Move", point) for point in points[1:]), ("End", [])]:
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": f"touch{kind}", "touchPoints": touching, "timestamp": next(seconds)},
        )
    screen.settle()


def test_no_quick_click_is_lost_and_the_drawing_travels(visit):
    screen = visit("data=canvas")
    assert "No points yet" in screen.text("hint")
    grid = screen.results.projection.grid_steps()
    origin, corner = np.array(screen.spot(0.05, 0.05)), np.array(screen.spot(0.95, 0.95))
    spots = origin + np.random.default_rng(0).random((60, 2)) * (corner - origin)
    for spot in spots[:30]:
        screen.page.mouse.click(*spot)
    assert "Only one class" in screen.settle().text("hint")
    screen.button("C").click()
    for spot in spots[30:]:
        screen.page.mouse.click(*spot)
    data = screen.settle().results.experiment.data
    assert data.labels.tolist() == [0] * 30 + [2] * 30
    # The first few go to the nearest corner of the grid, and the rest where they were aimed.
    gaps = np.abs([screen.spot_of(position) for position in data.features] - spots)
    square = np.abs(np.subtract(screen.spot_of(grid), screen.spot_of((0, 0))))
    assert (gaps <= square / 2 + 1.5).all() and gaps[FEW_POINTS + 1 :].max() < 1.5
    screen.assert_matches_link()
    assert (visit(screen.page.url.split("?")[1]).layer(1) == screen.layer(1)).all()
    saved = screen.download("Download the points")
    screen.upload("knn-points.csv", saved)
    assert (read_table(saved, "points.csv").dataset.features == data.features).all()
    expect(screen.page.get_by_text("60 of 60 rows in use")).to_be_visible()
    expect(screen.slider("k")).to_have_attribute("max", "60")


def test_the_map_stays_still_under_the_first_points(visit):
    screen = visit("data=canvas")
    empty = screen.map.bounding_box()
    for share in (0.2, 0.5):
        screen.page.mouse.click(*screen.spot(share, share))
        assert screen.settle().map.bounding_box() == empty


def test_every_tool_and_undo_on_top_of_real_data(visit):
    screen = visit().press("Draw")

    def rows():
        return screen.results.experiment.data

    screen.press("Spray").drag(screen.spot(0.7, 0.8), screen.spot(0.9, 0.8))
    sprayed = len(rows().labels) - 150
    assert sprayed >= 3
    before = screen.picture()
    screen.press("Move").drag(screen.spot_of(rows().features[131]), screen.spot(0.1, 0.1), release=False)
    screen.await_repaint(before)
    screen.page.mouse.up()
    screen.settle()
    assert np.allclose(screen.spot_of(rows().features[131]), screen.spot(0.1, 0.1), atol=1.5)
    screen.press("Relabel").press("D").page.mouse.click(*screen.spot(0.1, 0.1))
    assert screen.settle() and rows().labels[131] == 3
    screen.press("Erase").page.mouse.click(*screen.spot(0.1, 0.1))
    assert screen.settle() and 132 not in rows().row_numbers
    screen.assert_matches_link()
    assert screen.press("Undo") and rows().labels[131] == 3
    assert screen.press("Redo") and 132 not in rows().row_numbers
    assert screen.press("Reset").query == {}
    assert screen.press("Undo") and len(rows().labels) == 149 + sprayed


def test_touch_pins_drags_and_draws_on_a_phone(visit):
    screen = visit("data=moons", **PHONE)
    assert screen.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390
    swipe(screen, (0.1, 0.9), (0.1, 0.85), (0.1, 0.5))
    assert screen.query == {"data": "moons"}, "a finger that scrolls the page leaves the map alone"
    screen.page.touchscreen.tap(*screen.spot(0.1, 0.9))
    tapped = screen.settle().results.pin
    swipe(screen, (0.1, 0.9), (0.2, 0.7), (0.5, 0.2))
    assert screen.settle().results.pin[1] > tapped[1] + 1
    screen.button("Draw").tap()
    expect(screen.button("Draw")).to_have_attribute("aria-pressed", "true")
    screen.settle().page.touchscreen.tap(*screen.spot(0.9, 0.9))
    assert len(screen.settle().results.settings.data.points) == 1
    screen.assert_matches_link()


def test_awkward_names_stay_text_and_the_upload_stays_private(visit):
    screen = visit()
    screen.upload("**mine**.csv", awkward_table())
    expect(screen.page.get_by_text("**mine**.csv: 60 of 60 rows in use")).to_be_visible()
    assert all(name in screen.text("legend") for name in NAMES)
    screen.open_sidebar().page.get_by_text("Use all features", exact=True).click()
    titles = screen.settle().page.locator(".knn-sheet :is(.xtitle, .ytitle)").all_text_contents()
    assert len(titles) == 2 and set(titles) <= set(NAMES)
    screen.page.get_by_role("combobox", name="Across").click()
    assert screen.page.get_by_role("option").all_inner_texts() == NAMES[:3]
    screen.page.keyboard.press("Escape")

    screen.upload("new.csv", f"{','.join(NAMES[:3])}\n3,3,3\n0,0,0\n".encode(), box=1)
    predictions = list(
        csv.reader(io.StringIO(screen.download("Download the predictions").decode("utf-8-sig")))
    )
    assert [row[3] for row in predictions] == ["predicted", "'=1+1", "<img src=x>"]
    assert all(name in screen.tab("Report").text("blocks") for name in NAMES)
    assert not screen.page.locator('img[src="x"]').count()

    screen.open_menu("Share").press("Copy link")
    assert "not your upload" in screen.text("notice")
    other = visit(screen.page.url.split("?")[1])
    assert "links do not carry" in other.text("notice") and "setosa" in other.text("legend")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\x89PNG\r\n\x1a\n" + bytes(99), "picture"), (b"a,b,label\n1.5,2,x\n2.5,7,x\n3.1,4,x\n", "class")],
)
def test_a_refused_file_leaves_the_previous_data(visit, content, cause):
    screen = visit("data=wine")
    screen.upload("bad.csv", content)
    assert cause in screen.text("problem")
    assert screen.query["data"] == "wine"
    screen.assert_matches_link()


def test_the_preview_changes_the_label(visit):
    screen = visit()
    rows = [f"{index * 7 % 11},{index * 3 % 7}.5,{'ab'[index % 2]},{'xyz'[index % 3]}" for index in range(30)]
    screen.upload("two.csv", "\n".join(["width,height,group,class", *rows]).encode())
    assert screen.text("legend").split()[:3] == ["x", "y", "z"]
    screen.choose("Label", "group")
    assert screen.text("legend").split()[:2] == ["a", "b"]


def upload(visit, name, text, **device):
    return visit(**device).upload(name, text if isinstance(text, bytes) else text.encode())


def test_a_doubtful_label_is_a_question_above_the_map(visit):
    rows = "".join(f"{n * 7 % 11}.5,{'ab'[n % 2]},{n % 3 + 1}\n" for n in range(30))
    screen = upload(visit, "tips.csv", "bill,**shop**,size\n" + rows)
    question = screen.page.get_by_text("Is that the right column?").first
    expect(question).to_be_in_viewport()
    assert screen.press("**shop**").text("legend").split()[:2] == ["a", "b"]
    expect(question).to_be_hidden()
    expect(screen.page.get_by_text("Predicting “**shop**” as one of 2 classes.")).to_be_in_viewport()


def test_a_sure_label_is_one_line_that_offers_the_other_columns(visit):
    rows = "".join(f"{n * 7 % 11}.5,{n * 3 % 7}.5,{n % 3 + 1}\n" for n in range(30))
    screen = upload(visit, "trees.csv", "girth,height,class\n" + rows)
    line = screen.page.get_by_text("Predicting “")
    expect(line).to_have_text("Predicting “class” as one of 3 classes.")
    screen.press("Predict as a number")
    expect(line).to_have_text("Predicting “class” as a number.")
    screen.choose("Another column", "girth")
    expect(line).to_contain_text("“girth”")


def test_the_browsers_language_picks_the_code_page(visit):
    text = "x,class\n" + "1.5,да\n2.5,нет\n" * 5
    assert "нет" in upload(visit, "ru.csv", text.encode("cp1251"), locale="ru-RU").text("legend")


def test_a_refusal_leaves_the_preview_and_can_be_dismissed(visit):
    screen = upload(visit, "good.csv", awkward_table()).upload("empty.csv", b"\n")
    expect(screen.page.get_by_test_id("stMain").get_by_text("empty.csv is empty")).to_be_visible()
    expect(screen.page.get_by_text("good.csv: 60 of 60 rows in use")).to_be_visible()
    expect(screen.press("Dismiss").page.get_by_text("empty.csv is empty")).to_have_count(0)


def test_a_file_past_the_limit_gets_a_sentence(visit, tmp_path):
    screen, large = visit(), tmp_path / "large.csv"
    sentence = screen.page.get_by_text("The limit is 50 MB").first
    expect(sentence).to_be_hidden()
    large.write_bytes(bytes(51 * 2**20))
    screen.page.locator("input[type=file]").first.set_input_files(large)
    expect(sentence).to_be_visible()


def test_thirty_features_all_show_and_can_be_cleared(visit):
    names = [f"fractal_dimension_{n}" for n in range(30)]
    rows = [[*np.random.default_rng(n).random(30).round(3), "ab"[n % 2]] for n in range(20)]
    screen = upload(visit, "wide.csv", write_csv([*names, "class"], rows))
    tags = screen.page.get_by_test_id("stMultiSelectTagsContainer").last
    assert tags.evaluate("e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth")
    assert all(name in tags.inner_text() for name in names)
    screen.press("Clear all")
    assert "fractal" not in tags.inner_text()
    screen.choose("Features", names[7])
    expect(screen.page.get_by_text("Features: 1.")).to_be_visible()


def test_predictions_show_on_screen_and_their_file_can_be_removed(visit):
    rows = "".join(f"{n}.5,{['blue', 'red', 'grey'][n % 3]},{'ab'[n > 14]}\n" for n in range(30))
    screen = upload(visit, "train.csv", "size,Group,class\n" + rows)
    expect(screen.page.get_by_text("with these columns: size, Group")).to_have_text(re.compile("Group$"))
    screen.upload("new.csv", b"size,Group\n1,red\n,red\n28,blue\n", box=1)
    shown = screen.page.get_by_role("group", name="The first rows", exact=True)
    assert shown.locator("td:first-child").all_inner_texts() == ["a", "–", "b"]
    screen.press("Remove the file")
    expect(shown).to_be_hidden()
