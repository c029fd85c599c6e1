"""Two or three maps, side by side."""

import pytest


def titles(screen):
    return screen.page.locator(".knn-map-title").all_inner_texts()


def assert_each_map_is_its_models(screen):
    every = screen.every_result.values()
    for place, (surface, results) in enumerate(zip(screen.maps.all(), every, strict=True)):
        scored_model = results.scored_model()
        screen.assert_cells(surface, results, scored_model.model)
        summary = screen.page.locator(".knn-map-summary").nth(place).inner_text()
        assert f"{scored_model.right.sum()} of {len(scored_model.right)} right" in summary


def test_a_kept_map_stays_while_the_main_one_moves_on(visit):
    screen = visit("data=moons&k=1").open_menu("Layers").press("Keep this map beside the next").set_k(25)
    assert titles(screen) == ["k = 1", "k = 25"]
    screen.tab("Compare").choose("Another model", "Decision tree")
    assert titles(screen.reload()) == ["k = 1", "k = 25", "Decision tree"]
    boxes = [surface.bounding_box() for surface in screen.maps.all()]
    assert len({(box["y"], box["width"]) for box in boxes}) == 1
    assert_each_map_is_its_models(screen)
    picture = screen.save("Map as SVG").decode()
    assert all(f"Moons: {title}<" in picture for title in titles(screen))
    assert screen.press("Back to one map").maps.count() == 1 and "beside" not in screen.query


@pytest.mark.parametrize(
    "link",
    ["data=wine&beside=scaling:none;rival:svm", "data=moons&beside=metric:manhattan;rival:logistic&tune=1"],
)
def test_every_map_paints_and_scores_its_own_model(visit, link):
    assert_each_map_is_its_models(visit(link))
