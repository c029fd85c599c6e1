"""What is hidden is gone from the page and from saved pictures."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

SPOKE, PIN, STAR = 'opacity="0.85"', ">?</text>", 'class="point"'
# By its name in the menu: what it puts in the link, on the page, and in a saved picture.
LAYERS = {
    "The pin": ("hide=pin", ["The pin, at", "wins"], "Map", [PIN, SPOKE, "wins"]),
    "Its neighbours": ("hide=neighbours", [], "Map", [SPOKE, 'stroke-dasharray="4,4"']),
    "Its vote and verdict": ("hide=verdict", ["wins", "The pin, at"], "Map", ["wins"]),
    "Test points": ("hide=test", ["test point", "35 of 38", "mistake"], "Map", ["test point", "35 of 38"]),
    "Scores and mistakes": ("hide=scores", ["92.1%", "97.3%", "mistake"], "Map", ["92.1%", "mistake"]),
    "Regions": ("regions=0", ["tie"], "Map", ['fill-rule="evenodd"']),
    "The best k": ("hide=best", ["best k"], "Curve", [STAR, "best k"]),
    "Training curve": ("hide=train_curve", ["[training]"], "Curve", [">training<"]),
    "Test curve": ("hide=test_curve", ["[test]"], "Curve", [">test<"]),
    "Cross-validation": (
        "hide=validation_curve",
        ["[cross-validation]"],
        "Curve",
        [">validation<", STAR],
    ),
}


def on_show(screen):
    """The stage's text, with the curve's labels in brackets."""
    labels = screen.page.locator(".knn-curve .annotation-text").all_text_contents()
    return screen.text("stage") + "".join(f"[{label}]" for label in labels)


def switch(screen, name):
    screen.open_menu("Layers").page.get_by_role("checkbox", name=name, exact=True).click()
    screen.page.keyboard.press("Escape")
    return screen.settle()


@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_goes_from_the_link_the_page_and_the_picture(visit, name):
    link, texts, subject, marks = LAYERS[name]
    screen, paintings = visit(), set()
    for is_shown in (True, False):
        page, picture = on_show(screen), screen.save(f"{subject} as SVG").decode()
        assert {text: text in page for text in texts} == dict.fromkeys(texts, is_shown)
        assert {mark: mark in picture for mark in marks} == dict.fromkeys(marks, is_shown)
        paintings.add(screen.layer(0 if name == "Regions" else 2).tobytes())
        assert switch(screen, name).page.url.partition("?")[2] == link * is_shown
    assert len(paintings) == (2 if subject == "Map" and link != "hide=verdict" else 1)


def test_an_exam_question_holds_no_answer_and_its_map_takes_the_room(visit):
    screen = visit("data=typed&regions=0&hide=neighbours,verdict,scores")
    screen.page.mouse.move(*screen.spot_of((5, 3)))
    expect(screen.page.locator(".knn-tip")).to_have_text(re.compile(r"^Row 5: \w+$"))
    text = screen.settle().text("stage") + screen.save("Map as SVG").decode()
    assert not re.search("wins|√|→|right", text) and PIN in text and "#6" in text
    assert not screen.layer(0).any()
    usual = visit(viewport={"width": 1024, "height": 768}).map.bounding_box()["width"]
    bare = visit("hide=verdict,scores,curve", viewport={"width": 1024, "height": 768})
    assert bare.map.bounding_box()["width"] > usual


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ("hide=verdict", "→ (setosa|versicolor|virginica)"),
        ("hide=verdict&show=steps", "wins"),
        ("hide=verdict,scores&beside=k:1;rival:tree", "wins|right"),
        ("hide=scores&show=splits", "test accuracy runs from"),
    ],
)
def test_no_other_view_prints_what_is_hidden(visit, link, answer):
    screen = visit(link)
    screen.page.mouse.move(*screen.spot(0.3, 0.3, screen.maps.first))
    assert not re.findall(answer, screen.settle().text("stage"))


def test_a_saved_map_is_true_paths_with_a_caption(visit):
    picture = visit("data=mixture&layer=truth&k=9&metric=manhattan").save("Map as SVG")
    svg = ElementTree.fromstring(picture)
    text = " ".join(" ".join(svg.itertext()).split())
    assert not svg.findall(".//{*}image")
    assert "Gaussian mixture: k = 9" in text and "Manhattan" in text and "Bayes boundary" in text
    # Regions, their boundary and the Bayes line. A staircase would have level and upright steps only.
    paths = [path.get("d") for path in svg.findall(".//{*}path[@fill-rule]")]
    assert len(paths) >= 4
    for path in paths[-2:]:
        corners = re.findall(r"L([\d.-]+) ([\d.-]+)", path)
        slanted = [x != u and y != v for (x, y), (u, v) in pairwise(corners)]
        assert sum(slanted) > len(slanted) / 2
