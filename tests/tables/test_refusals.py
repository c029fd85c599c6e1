import io
import random
import string

import numpy as np
import pytest
from PIL import Image

from knn_explorer.tables import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, read_queries
from knn_explorer.wording import InputError, Words, entries

CLEAN = "length,mass,kind\n5.1,1200,pear\n4.9,950,pear\n6.25,1430.5,apple\n7,2000,apple\n"


def picture():
    content = io.BytesIO()
    Image.effect_mandelbrot((40, 40), (-2, -1, 1, 1), 30).save(content, "PNG")
    return content.getvalue()


def numbered(header, row, count):
    return header + "\n" + "".join(row(n) + "\n" for n in range(count))


CAUSES = {
    "sample is empty": " \n\n",
    "header but no rows": "length,mass,kind\n",
    "picture": picture(),
    "web page": "<!DOCTYPE html>\n<html>",
    "Only one column": "length\n1\n2\n",
    "only one class, “pear”": CLEAN.replace("apple", "pear"),
    "“class” looks continuous": numbered("size,class", lambda n: f"{n / 7},{n % 26}", 260),
    "26 classes, and the limit is 20": numbered("a,letter", lambda n: f"{n / 7},{chr(65 + n % 26)}", 260),
    "“product” has 100 classes": numbered("a,shop,product", lambda n: f"{n / 7},s{n % 4},p{n % 100}", 300),
    "different in every row": numbered("a,label", lambda n: f"{n / 7},{chr(65 + n)}", 12),
    "Row 2 of “mass” is infinite": CLEAN.replace("950", "-Infinity"),
    "squared distances overflow": CLEAN.replace("950", "1e200"),
    "never closed": CLEAN.replace("950", '"950'),
    "Row 2 has more values": CLEAN.replace("4.9", "4,9"),
    "Line 1502 has more values": "a,b\n" + "1,x\n" * 1500 + "1,2,3,x\n",
    "Sparse ARFF": "@relation r\n@attribute a real\n@data\n{0 1}\n",
    "lacks its @attribute": "@relation r\n",
    "limit of 200,000": "1,a\n" * (MAX_ROWS + 1),
    "limit of 1,000": ("1.5," * MAX_COLUMNS + "a\n") * 2,
}


@pytest.mark.parametrize("cause", CAUSES)
def test_names_the_cause(refusal, cause):
    assert cause in refusal(CAUSES[cause])


def test_too_many_bytes(refusal):
    assert "limit of 50 MB" in refusal(bytes(MAX_BYTES + 1))


def test_the_largest_number_of_rows_is_read(read):
    assert len(read("x,class\n" + "1,a\n2,b\n" * (MAX_ROWS // 2)).dataset.labels) == MAX_ROWS


def test_one_hot_encoding_is_bounded(refusal):
    text = numbered("name,class", lambda n: f"n{n},{n % 2}", MAX_COLUMNS + 1)
    assert "1,001 features" in refusal(text, features=("name",))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"separator": ";"}, "“;” is not a choice for separator"),
        ({"decimal": ["comma"]}, "is not a choice for decimal"),
        ({"header": "yes"}, "'yes' is not a valid value for header"),
        ({"features": (1,)}, "valid value for features"),
        ({"sheet": "Data"}, "no sheet “Data”"),
        ({"label": "colour"}, "no column “colour”. The columns are: length, mass, kind."),
        ({"features": ("kind",)}, "“kind” is the label"),
        ({"features": ()}, "at least one feature"),
    ],
)
def test_names_a_bad_option(refusal, options, named):
    assert named in refusal(CLEAN, **options)


def test_both_languages_fill_in_the_same_values():
    def blanks(language):
        texts = {key: text for key, text in entries(language).items() if key.startswith("table.")}
        return {
            key: {part[1] for part in string.Formatter().parse(text)} - {None} for key, text in texts.items()
        }

    assert blanks("en") == blanks("zh")


PIECES = [
    *",;\t |\"'\n\r\0#%.-e?\\=",
    "NA",
    "inf",
    "1e999",
    "1,5",
    "类",
    "\ufeff",
    "\n\n",
    "@data\n",
    "class",
]
ARFF = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {pear,apple}\n@data\n"
SEEDS = [CLEAN, CLEAN.replace(",", " "), CLEAN.replace(",", ";"), ARFF + CLEAN.partition("\n")[2], ""]


def damage(chance):
    content = bytearray(chance.choice(SEEDS).encode())
    for _ in range(chance.randint(1, 8)):
        start = chance.randint(0, len(content))
        piece = chance.choice(PIECES).encode() if chance.random() < 0.97 else chance.randbytes(2)
        content[start : start + chance.choice([0, 0, 1, 5, 40])] = piece
    return bytes(content)


@pytest.mark.filterwarnings("error")
def test_damaged_files_give_a_result_or_a_message(read):
    chance, results = random.Random(0), 0
    for _ in range(300):
        content = damage(chance)
        try:
            table = read(content, header=chance.choice([None, None, True, False]))
            queries = read_queries(content, "sample", table.dataset.feature_names, table)
        except InputError as error:
            assert Words("zh")(error.message)
            continue
        assert np.isfinite(table.dataset.features).all() and np.isfinite(queries.features).all()
        data = table.dataset
        assert np.isfinite(data.labels).all()
        assert data.is_regression or set(data.labels) == set(range(len(data.class_names)))
        results += 1
    assert results > 30
