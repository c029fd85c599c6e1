"""What the page shows is so, and what a visitor asks of it gets done."""

import re

import pytest
from playwright.sync_api import expect

from knn_explorer.experiment.report import scikit_learn_score

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def pinned_row(screen):
    return int(re.match(r"The pin: row (\d+)", screen.text("vote-title"))[1])


@pytest.mark.parametrize("place", [(6.3, 1.5), (6.1, 1.4)])
def test_a_click_pins_the_mistake_on_top_and_steps_through_the_rest(visit, place):
    screen = visit()
    experiment, report = screen.results.experiment, screen.results.report
    here = set(experiment.data.row_numbers[(experiment.data.features == place).all(axis=1)].tolist())
    mistakes = experiment.data.row_numbers[experiment.test[report.predicted != report.truth]]
    seen = []
    for _ in here:
        screen.page.mouse.move(*screen.spot_of(place))
        tip = screen.settle().text("tip")
        screen.page.mouse.click(*screen.spot_of(place))
        seen.append(pinned_row(screen.settle()))
        assert tip.startswith(f"Row {seen[-1]}:")
    assert seen[0] in mistakes and set(seen) == here
    assert f"{len(here)} rows share this place" in screen.text("stack")
    screen.button("Next row here").press("Enter")
    assert pinned_row(screen.settle()) == seen[0]
    expect(screen.button("Next row here")).to_be_focused()


def test_many_classes_add_up_to_k_and_leave_the_curve_still(visit):
    screen = visit("data=blobs&classes=8&noise=1&junk=200&pin=0,0&k=1")
    heights, widest_tie = set(), 0
    for k in range(1, 13):
        vote, bars = screen.results.pinned.explain(k), screen.page.locator(".knn-bars")
        counts = bars.locator(".knn-bar + .knn-bar-figure, small").all_text_contents()
        assert sum(int(count.strip(" ×")) for count in counts) == k
        named = bars.locator(".knn-bar-name, .knn-tie > *").all_text_contents()
        assert {"ABCDEFGH"[label] for label in vote.tied_classes} <= {name.split()[0] for name in named}
        heights.add(bars.bounding_box()["height"])
        widest_tie = max(widest_tie, len(vote.tied_classes))
        screen.slider("k").press("ArrowRight")
        screen.settle()
    assert len(heights) == 1 and widest_tie > 4


def test_a_weighting_between_the_steps_has_its_own_name(visit):
    screen = visit("weighting=0.04")
    expect(screen.slider("Weighting")).to_have_attribute("aria-valuetext", "1/d^0.04")
    assert screen.query == {"weighting": "0.04"}


def test_a_notice_goes_with_its_cause(visit):
    screen = visit("data=blobs&noise=0&K=9")
    assert "did you mean “k”" in screen.text("notice")
    assert "No test point" in screen.press("Next mistake").text("notice")
    screen.slider("k").press("End")
    expect(screen.page.locator(".knn-notice")).to_be_hidden()


def test_scikit_learns_score_shows_only_where_it_differs(visit):
    screen = visit("x=1&y=1&k=1")
    (line,) = scikit_learn_score(screen.results.report)
    crosscheck = screen.page.locator(".knn-crosscheck")
    ours = screen.text("tile-detail").removesuffix(" right").replace("of", "/")
    expect(crosscheck).to_contain_text(f"gets {line.values['theirs']}, not {ours}")
    screen.slider("k").press("End")
    expect(crosscheck).to_be_hidden()


@pytest.mark.parametrize("name", ["Map as SVG", "Curve as SVG"])
def test_save_waits_for_the_scores(visit, name):
    screen = visit("data=moons&size=1000")
    # A slider that is held keeps the scores from coming.
    slider = screen.slider("Weighting")
    screen.drag(screen.spot(0.02, 0.5, slider), screen.spot(0.5, 0.5, slider), release=False)
    expect(screen.page.locator(".knn-scoreboard.knn-outdated")).to_be_visible()
    screen.page.locator(".knn-menu button", has_text=name).evaluate("button => button.click()")
    expect(screen.page.locator(".knn-notice")).to_contain_text("will be saved")
    with screen.page.expect_download() as started:
        screen.page.mouse.up()
    expect(screen.page.locator(".knn-notice")).to_be_hidden()
    screen.settle()
    early, late = started.value.path().read_bytes(), screen.save(name)
    # The regions, whose paths have a fill rule, may be finer in the later one.
    assert re.findall(rb' d="[^"]*"(?! fill-rule)', early) == re.findall(rb' d="[^"]*"(?! fill-rule)', late)
    assert early.count(b"fill-rule") == late.count(b"fill-rule")


def test_the_focus_stays_on_the_tabs(visit):
    screen = visit()
    screen.page.get_by_role("tab", name="Data").focus()
    for name in ("Neighbours", "Report", "Compare", "Export"):
        screen.page.keyboard.press("ArrowRight")
        expect(screen.settle().page.get_by_role("tab", name=name, selected=True)).to_be_focused()
    assert screen.query == {"tab": "export"}
    screen.page.reload()
    expect(screen.settle().page.get_by_role("tab", name="Export", selected=True)).to_be_visible()


def test_the_focus_stays_in_the_pins_fields_and_a_typed_row_comes_into_view(visit):
    screen = visit("zoom=4,6,0,1&tab=neighbours")
    field = screen.page.get_by_label("Pin a row")
    # A row that does not exist puts the field back, and a row that does changes the field after it.
    for row, key, focused in (("150", "Enter", field), ("999", "Enter", field), ("7", "Tab", None)):
        field.fill(row)
        screen.page.keyboard.press(key)
        expect(
            screen.settle().page.get_by_label("sepal length (cm)") if focused is None else focused
        ).to_be_focused()
        screen.settle()
    assert screen.query == {"pin": "7", "tab": "neighbours"}


def test_the_focus_stays_on_a_control_whose_options_change(visit):
    screen = visit().open_sidebar().choose("Across", "petal width (cm)")
    expect(screen.page.get_by_role("combobox", name="Across")).to_be_focused()
    expect(screen.page.get_by_role("listbox")).to_have_count(0)
    screen.press("简体中文")
    expect(screen.button("English")).to_be_focused()


def test_code_is_copied_without_the_newer_clipboard(visit):
    screen = visit("tab=export", **CLIPBOARD)
    screen.page.add_init_script(
        "window.trueClipboard = navigator.clipboard; delete Navigator.prototype.clipboard"
    )
    screen.page.reload()
    code = screen.settle().page.get_by_test_id("stCode")
    code.hover()
    code.get_by_role("button").click()
    assert screen.page.evaluate("trueClipboard.readText()").startswith("import numpy as np\n")


def test_the_address_keeps_to_safaris_limit_and_ends_on_the_last_value(visit):
    screen = visit("hide=tabs")
    # With the clock stopped, every change falls within one of Safari's windows.
    screen.page.evaluate(
        """async () => {
          const write = history.replaceState.bind(history), stopped = performance.now();
          window.writes = 0;
          history.replaceState = (...given) => (writes++, write(...given));
          performance.now = () => stopped;
          const slider = document.querySelector("#knn-k"), map = document.querySelector(".knn-surface");
          for (let k = 6; k <= 110; k++) {
            slider.value = k;
            slider.dispatchEvent(new Event("input"));
            while (!map.dataset.link.startsWith(`k=${k}&`)) await new Promise(requestAnimationFrame);
          }
          window.writesInWindow = writes;
          delete performance.now;
        }"""
    )
    assert 0 < screen.page.evaluate("writesInWindow") < 100
    assert screen.settle().query["k"] == "110"


def test_a_refused_address_spoils_neither_the_page_nor_the_copied_link(visit, server):
    screen = visit(**CLIPBOARD)
    screen.page.evaluate(
        "() => { history.replaceState = () => { throw new DOMException('', 'SecurityError') } }"
    )
    screen.slider("k").press("ArrowRight")
    screen.open_menu("Share").press("Copy link")
    copied = screen.page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{server.url}?data=iris&k=6" != screen.page.url
    screen.page.evaluate("delete history.replaceState")
    expect(screen.page).to_have_url(f"{server.url}?k=6")
