import pytest
from PIL import ImageColor

from knn_explorer.output.palette import COLOURS, styles_of


def colours(*names):
    return [style.colour for style in styles_of(names)]


@pytest.mark.parametrize(
    "names", [("Red", "Green", "Blue"), ("RED", "green", "blue"), ("红色", "绿", "蓝色")]
)
def test_a_class_named_after_a_colour_has_it(names):
    for channel, colour in enumerate(colours("other", *names)[1:4]):
        assert ImageColor.getrgb(colour)[channel] == max(ImageColor.getrgb(colour))


@pytest.mark.parametrize("names", [("a", "Blue"), ("Red", "red"), ("grey", "gray", "Orange", "b")])
def test_no_two_classes_share_a_colour(names):
    assert len(set(colours(*names))) == len(COLOURS)


def test_other_names_keep_the_usual_order():
    assert colours("reddish", "evergreen") == list(COLOURS)
