"""What the stage prints and paints is true of what it stands beside."""

import json
from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect


def test_each_saved_map_names_its_own_model(visit):
    svg = ElementTree.fromstring(visit("beside=k:1,metric:manhattan").save("Map as SVG"))
    left, right = (" ".join(each.itertext()) for each in svg.findall("{*}g")[:2])
    assert "Model: " in left and "Manhattan" in left.split("Model: ")[1]
    assert "Euclidean" not in left and "Manhattan" not in right
    assert "".join(svg.itertext()).count("Model: ") == 2


def test_a_saved_image_is_xml_whatever_the_names_hold(visit):
    screen = visit("data=typed&rows=a%01,b,c%0A1,2,x%02y%0A3,4,z%0A2,1,z")
    assert "x y" in "".join(ElementTree.fromstring(screen.save("Map as SVG")).itertext())
    assert screen.save("Map as PNG").startswith(b"\x89PNG")


def test_a_pinned_mistake_lies_above_the_training_row_with_its_values(visit):
    screen = visit("x=0&y=1&k=1")
    experiment = screen.results.experiment
    features, labels = experiment.data.features, experiment.labels
    twins = (features[experiment.test, None] == features[experiment.train]).all(axis=2)
    is_wrong = twins.any(axis=1) & (experiment.predict(experiment.test, 1) != labels[experiment.test])
    point = experiment.test[is_wrong][0]
    screen = visit(f"x=0&y=1&k=1&pin={experiment.data.row_numbers[point]}")
    name = ["setosa", "versicolor", "virginica"][labels[point]]
    colour = screen.page.locator(".knn-legend > span", has_text=name).locator("g").get_attribute("fill")
    (x, y), box = screen.spot_of(features[point]), screen.map.bounding_box()
    painted = screen.layer(2)[int(y - box["y"]), int(x - box["x"]), :3]
    assert np.abs(painted - list(bytes.fromhex(colour[1:]))).max() < 20


def test_a_hidden_test_rows_class_is_not_in_the_vote(visit):
    experiment = visit().results.experiment
    screen = visit(f"hide=test&pin={experiment.data.row_numbers[experiment.test[0]]}")
    assert "row" in screen.text("vote-title") and "truly" not in screen.text("vote-title")


def test_the_strip_of_mistakes_hides_with_the_verdict(visit):
    screen = visit("data=digits&hide=verdict")
    assert "→" not in "".join(screen.page.locator(".knn-board [role=group]").all_inner_texts())
    assert screen.page.locator(".knn-neighbour-pictures button").count() == 5


def test_the_working_and_the_verdict_print_one_figure(visit):
    screen = visit("data=typed&k=2&pin=68.0&rows=area,price%0A50,150%0A60,181%0A80,244%0A100,300%0A120,361")
    assert screen.text("outcome").count("212.5") == 2


def test_hovering_over_the_curve_gives_its_values_and_a_click_sets_that_k(visit):
    screen = visit("data=moons")
    spot = screen.spot(0.5, 0.4, screen.page.locator(".knn-curve"))
    screen.page.mouse.move(*spot, steps=3)
    label = screen.page.locator(".knn-curve .hoverlayer")
    expect(label).to_contain_text("test: ")
    text = " ".join(label.locator("text").all_text_contents())
    screen.page.mouse.click(*spot)
    screen.settle()
    assert f"k = {screen.painted_k} " in text and f"test: {screen.text('tile-value')}" in text


def test_a_step_of_k_restyles_only_what_it_changes(visit, browser):
    screen = visit("data=moons")
    screen.slider("k").press("ArrowRight")
    screen.settle()
    browser.start_tracing(page=screen.page, categories=["devtools.timeline"])
    screen.page.keyboard.press("ArrowRight")
    screen.settle()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    counts = [each["args"].get("elementCount", 0) for each in events if each["name"] == "UpdateLayoutTree"]
    assert 0 < max(counts) < 100
