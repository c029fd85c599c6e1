import numpy as np
import pytest
from sklearn.datasets import load_digits

from knn_core import KNNClassifier
from knn_explorer.data.handwriting import as_digit, shifted

TURN = np.linspace(0, 2 * np.pi, 40)
DRAWINGS = {
    0: [np.column_stack([50 + 22 * np.sin(TURN), 50 - 35 * np.cos(TURN)])],
    1: [[(50, 10), (50, 90)]],
    2: [[(28, 25), (38, 11), (55, 12), (62, 28), (52, 58), (30, 88), (80, 88)]],
    3: [[(28, 16), (50, 10), (66, 22), (46, 46), (70, 60), (70, 80), (50, 90), (28, 84)]],
    4: [[(52, 10), (24, 62), (80, 60)], [(62, 36), (56, 90)]],
    6: [[(58, 10), (36, 34), (30, 66), (42, 89), (66, 86), (72, 66), (54, 54), (32, 64)]],
    7: [[(28, 12), (72, 12), (44, 90)], [(36, 50), (78, 50)]],
}


@pytest.mark.parametrize("digit", DRAWINGS)
def test_a_drawing_finds_its_own_digit_wherever_and_however_large_it_is(digit):
    model = KNNClassifier(5).fit(*load_digits(return_X_y=True))
    pixels = as_digit(DRAWINGS[digit])
    small = as_digit([np.array(stroke) / 4 + [70, 3] for stroke in DRAWINGS[digit]])
    assert model.predict([pixels, small]).tolist() == [digit, digit]
    assert np.abs(pixels - small).max() <= 1


@pytest.mark.parametrize(
    "strokes", [[], [[]], [[(5, 5)]], [[(5, 5)] * 3], [[(0, 50), (100, 50)]], DRAWINGS[4]]
)
def test_anything_becomes_64_whole_numbers_up_to_16(strokes):
    pixels = as_digit(strokes)
    assert pixels.shape == (64,) and pixels.dtype.kind == "i" and 0 <= pixels.min() <= pixels.max() <= 16
    assert pixels.any() == any(map(len, strokes))


def test_a_leaning_stroke_is_set_upright_and_fills_the_height():
    picture = as_digit([[(65, 10), (40, 90)]]).reshape(8, 8)
    assert picture[:, 3:5].all() and picture.sum() == picture[:, 3:5].sum()


def test_refuses_what_is_not_a_stroke():
    with pytest.raises(ValueError, match="finite"):
        as_digit([[(0, np.nan)]])


def test_a_shift_loses_what_passes_the_edge():
    picture = np.arange(1, 65).reshape(8, 8)
    moved = shifted(picture.ravel(), 2, -1)
    assert moved.shape == (64,) and np.count_nonzero(moved) == 7 * 6
    assert np.array_equal(moved.reshape(8, 8)[:7, 2:], picture[1:, :6])
    assert np.array_equal(shifted(picture, 0, 0), picture) and not shifted(picture, 9, 0).any()
