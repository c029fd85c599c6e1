import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import EXPLORER, ROOT, serve


def test_a_lesson_runs_by_keyboard_and_leaving_restores_free_exploring(visit):
    screen = visit("data=circles&k=9").open_lesson("folds")
    assert screen.query == {"lesson": "folds"}
    expect(screen.slider("Weighting")).to_be_hidden()
    for name in ("Reveal", "Next"):
        screen.button(name).focus()
        screen.page.keyboard.press("Enter")
        screen.settle().assert_matches_link()
    assert screen.query == {"lesson": "scaling"}
    screen.page.go_back()
    expect(screen.page.get_by_role("heading", name="6. ")).to_be_visible()
    assert screen.settle().leave_lesson().query == {"data": "circles", "k": "9"}


def test_the_keyboard_moves_the_sliders_and_the_pin(visit):
    screen = visit()
    x, y = screen.results.pin
    for name in ("k", "Weighting", "Training share"):
        screen.slider(name).press("ArrowRight")
    screen.map.press("ArrowRight")
    screen.map.press("ArrowUp")
    assert screen.settle().query.items() >= {"k": "6", "weighting": "0.1", "train": "76"}.items()
    assert screen.results.pin[0] > x and screen.results.pin[1] > y
    screen.assert_matches_link()


def test_the_language_starts_from_the_browser_and_switching_keeps_the_state(visit):
    screen = visit("data=wine&k=8&metric=manhattan", locale="zh-CN")
    assert "品种 1" in screen.text("legend")
    screen.press("English")
    assert "cultivar 1" in screen.text("legend")
    assert screen.query == {"data": "wine", "k": "8", "metric": "manhattan", "lang": "en"}


def test_a_teacher_can_hide_controls_and_present(visit):
    screen = visit("hide=train,drawing,tabs&present=1")
    for hidden in (screen.slider("Training share"), screen.button("Draw"), screen.page.get_by_role("tab")):
        expect(hidden).to_be_hidden()
    expect(screen.page.get_by_test_id("stSidebar")).to_be_hidden()
    assert screen.page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") > 18
    expect(screen.press("Stop presenting").open_sidebar().page.get_by_test_id("stSidebar")).to_be_visible()


@pytest.mark.parametrize(
    ("link", "scheme"),
    [
        ("", "light"),
        ("tab=report", "dark"),
        ("data=canvas", "light"),
        ("lesson", "light"),
        ("data=digits", "dark"),
        ("data=typed", "light"),
        ("data=wave", "dark"),
        ("show=tree", "light"),
        ("beside=k:1;rival:tree&present=1", "dark"),
    ],
)
def test_axe_finds_nothing_serious(visit, link, scheme):
    screen = visit("" if link == "lesson" else link, color_scheme=scheme)
    page = (screen.open_lesson("boundary").press("Reveal") if link == "lesson" else screen).page
    # Streamlit's syntax colours are its own.
    found = Axe().run(page, {"exclude": [["[data-testid=stCode]"]]}).response["violations"]
    serious = [
        (v["id"], [n["html"][:120] for n in v["nodes"]])
        for v in found
        if v["impact"] in ("serious", "critical")
    ]
    assert not serious


def test_the_page_comes_back_after_a_restart_under_a_sub_path(visit):
    with serve(path="class/knn") as first:
        screen = visit("data=moons", first.url).press("Draw")
        screen.page.mouse.click(*screen.spot(0.1, 0.1))
        screen.slider("k").press("ArrowRight")
        before = screen.settle().query
    with serve(path="class/knn", port=first.port):
        expect(screen.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED", timeout=60_000
        )
        assert screen.settle().query == before
        screen.page.mouse.click(*screen.spot(0.9, 0.9))
        assert len(screen.settle().results.settings.data.points) == 2
        screen.assert_matches_link()


def test_a_restart_right_after_a_whole_run_does_not_freeze_the_page(visit):
    with serve() as first:
        screen = visit("data=canvas", first.url)
        screen.page.mouse.click(*screen.spot(0.5, 0.5))
        screen.settle().choose_data("Digits").tab("Report")
    with serve(port=first.port):
        app = screen.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=60_000)
        screen.settle().slider("k").press("ArrowRight")
        screen.settle().assert_matches_link()
        assert len(screen.choose_data("Empty canvas").results.settings.data.points) == 1


def test_a_served_file_is_there_for_everyone(visit, tmp_path):
    table = tmp_path / "fruit.csv"
    table.write_text(
        "mass,fruit\n"
        + "".join(f"{n * 37 % 50 + n % 2 * 30}.5,{['fig', 'plum'][n % 2]}\n" for n in range(40))
    )
    with serve([*EXPLORER, str(table), "--host", "127.0.0.1"]) as server:
        for _ in range(2):
            screen = visit("k=3", server.url)
            assert "plum" in screen.text("legend") and "One feature" in screen.text("caption")
        assert screen.choose_data("Iris").query == {"data": "iris", "k": "3"}


def test_the_wheel_serves_the_page_with_its_theme(visit, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    home = tmp_path / "venv"
    venv.create(home)
    paths = sysconfig.get_paths(scheme="venv", vars={"base": home})
    python = Path(paths["scripts"], "python")
    # The dependencies are borrowed from this environment, so the test downloads nothing.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", "--no-deps", "--no-index", "--ignore-installed", next(tmp_path.glob("*.whl"))]
    subprocess.run([python, "-m", "pip", *install], check=True, capture_output=True)
    with serve([str(Path(paths["scripts"], "knn-explorer"))], cwd=tmp_path) as server:
        screen = visit("data=penguins", server.url)
        screen.assert_matches_link()
        colour = screen.page.locator(".knn-stage").evaluate(
            "e => getComputedStyle(e).getPropertyValue('--st-primary-color')"
        )
        assert colour == "#6645d9"
