"""The published page, with no explorer running: only a static server, or a file on disk."""

import random
import re
from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.firefox import firefox, firefox_on_path
from benchmarks.static_host import static_host
from knn_explorer.cli import main
from knn_explorer.course.course_file import built_in_course
from knn_explorer.tables import write_csv

NAMES = ["</script>", "<img src=x>", "${a}"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    assert main(["publish", str(root / "class" / "knn")]) == 0
    assert sum(path.stat().st_size for path in root.rglob("*")) < 48e6
    with static_host(root) as origin:
        yield f"{origin}/class/knn/"


def assert_voters_are_marked(screen):
    """Checks that each true neighbour has its solid mark on the moving layer."""
    results, marks = screen.results, screen.layer(2)
    rows = results.experiment.train[results.pinned.explain(results.k).neighbours]
    left, right, bottom, top = results.bounds
    spots = (
        (results.projection.positions[rows] - (left, top)) / (right - left, bottom - top) * marks.shape[1::-1]
    )
    assert (marks[(*spots.astype(int).T[::-1], 3)] == 255).all()


def test_a_seeded_walk_matches_the_classifier_and_asks_nobody_else(visit, site):
    screen, dice = visit(url=site, color_scheme="dark"), random.Random(0)

    def slide(name):
        screen.page.mouse.click(*screen.spot(dice.uniform(0.02, 0.98), 0.5, screen.slider(name)))

    moves = [
        *(partial(slide, name) for name in ("k", "k", "Weighting", "Training share")),
        lambda: screen.page.mouse.click(*screen.spot(dice.uniform(0.2, 0.8), dice.uniform(0.2, 0.8))),
        lambda: screen.map.press(dice.choice(["ArrowLeft", "ArrowUp"])),
        lambda: screen.choose_data(dice.choice(["Wine", "Moons", "Penguins", "Blobs"])),
        screen.reload,
    ]
    seen = set()
    for _ in range(30):
        dice.choice(moves)()
        screen.settle().assert_matches_link(columns_per_pixel=0.4)
        assert_voters_are_marked(screen)
        seen |= screen.query.keys()
    assert seen >= {"data", "k", "weighting", "train", "pin"}
    assert all(url.startswith((site, "data:", "blob:")) for url in screen.requests)


def test_a_clicker_goes_through_the_whole_course_in_chinese(visit, site):
    screen = visit("lesson=1&present=1", site, locale="zh-CN")
    for lesson in built_in_course().lessons:
        expect(screen.page.get_by_role("heading", name=lesson.title["zh"])).to_be_visible()
        screen.page.keyboard.press("PageDown")
        opening = re.split(r"\{", lesson.explanation["zh"])[0]
        expect(screen.page.locator(".knn-explanation")).to_contain_text(opening)
        screen.page.keyboard.press("PageDown")


def test_questions_new_numbers_and_a_lessons_controls_work_by_touch(visit, site):
    screen = visit(
        "lesson=distance", site, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
    )
    screen.page.get_by_role("textbox").fill("2.8")
    screen.button("Check").tap()
    assert screen.settle().text("feedback").startswith("Right")
    screen.button("New numbers").tap()
    assert screen.settle().query == {"lesson": "distance", "numbers": "1"}
    assert f"{screen.results.pinned.explain(1).distances[0]:.2f}".rstrip("0.") in screen.press("Reveal").text(
        "feedback"
    )
    screen.go(f"{site}?lesson=metric&reveal=1").page.get_by_role("combobox").select_option("chebyshev")
    expect(screen.page.locator(".knn-map-title").last).to_contain_text("Chebyshev")
    expect(screen.page.locator(".knn-explanation")).to_be_hidden()


def test_what_needs_python_is_absent_and_a_link_says_what_was_not_recorded(visit, site):
    screen = visit("data=moons&metric=cosine&train=55", site)
    assert "metric=cosine, train=55" in screen.text("notice") and screen.query == {
        "data": "moons",
        "train": "50",
    }
    expect(screen.button("Draw")).to_be_hidden()
    expect(screen.page.locator("footer")).to_contain_text("full KNN Explorer")
    assert not re.search("By hand|Upload|Empty canvas", screen.press("More data").text("cards"))


def test_a_fixed_pin_is_not_offered_and_too_large_a_k_is_named(visit, tmp_path):
    out = tmp_path / "tree.html"
    assert main(["publish", str(out), "--link", "data=moons&size=100&show=tree"]) == 0
    screen = visit(url=f"{out.as_uri()}?k=999")
    assert "k=999" in screen.text("notice") and "Drag" not in screen.text("masthead")
    expect(screen.button("Next mistake")).to_be_hidden()
    expect(screen.map).to_have_accessible_name("Decision regions, k = 5.")


def test_it_works_in_a_frame(visit, site):
    page = visit(url=site).page
    page.set_content(f'<iframe src="{site}?data=wine&k=9" style="width: 100%; height: 720px"></iframe>')
    expect(page.frame_locator("iframe").get_by_role("img", name="Decision regions, k = 9.")).to_be_visible()


def test_a_table_goes_into_one_file_as_text(visit, tmp_path, capsys):
    rows = [[*np.random.default_rng(row).normal(row % 3, 1, 2).tolist(), NAMES[row % 3]] for row in range(90)]
    (tmp_path / "mine.csv").write_bytes(write_csv(NAMES, rows))
    out = tmp_path / "page.html"
    assert main(["publish", str(out), str(tmp_path / "mine.csv"), "--link", "k=7"]) == 0
    assert "The rows of mine.csv are in the page" in capsys.readouterr().out and out.stat().st_size < 6e6
    screen = visit(url=out.as_uri())
    assert screen.painted_k == 7 and all(name in screen.text("legend") for name in NAMES)
    expect(screen.page.locator(".knn-sheet .xtitle")).to_have_text(NAMES[0])
    assert not [url for url in screen.requests if url.startswith("http")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["mine.html"], "is not a published"), (["a.html", "--link", "k=0"], "k=0 cannot be used.")],
)
def test_a_refusal_names_its_cause_and_overwrites_nothing(tmp_path, capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.html").write_text("my own page")
    assert main(["publish", *arguments]) == 1 and cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my own page"]


def test_the_live_page_saves_its_screen_with_its_hidden_layers(visit, tmp_path):
    out = tmp_path / "saved.html"
    out.write_bytes(visit("data=circles&k=9&hide=verdict,scores&tab=export").download("Save as a web page"))
    screen = visit(url=out.as_uri())
    assert screen.painted_k == 9 and out.stat().st_size < 6e6
    assert not re.search("wins|right", screen.page.locator("main").inner_text())


@pytest.mark.skipif(not firefox_on_path(), reason="Firefox is not installed")
def test_it_works_in_firefox(site, tmp_path):
    label, calm = (
        "document.querySelector('.knn-surface')?.ariaLabel",
        "document.querySelector('[aria-busy=false]')",
    )
    assert main(["publish", str(tmp_path / "page.html"), "--link", "k=5"]) == 0
    with firefox() as browser:
        for url in (site, (tmp_path / "page.html").as_uri()):
            browser.go(url)
            assert (
                browser.wait_for(f"{calm} && document.querySelector('.knn-tile-detail').textContent")
                == "35 of 38 right"
            )
            browser.click("#knn-k", 0.005)
            browser.wait_for(f"{calm} && {label}.includes('k = 1.')")
            browser.press("\ue014")  # the right arrow
            browser.wait_for(f"{calm} && {label}.includes('k = 2.')")
            browser.click(".knn-surface", 0.9, 0.1, pointer="touch")
            verdict = "location.search.includes('pin') && document.querySelector('.knn-verdict').textContent"
            assert browser.wait_for(verdict).startswith("virginica wins: all 2")
            assert browser.wait_for("location.href").startswith(f"{url}?k=2&pin=")
