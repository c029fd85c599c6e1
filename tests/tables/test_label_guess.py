"""The guess of what to predict, on tables whose columns are related as real ones are."""

import numpy as np
import pandas as pd
import pytest

ROWS = 80


def made_up():
    """Returns columns by name. Amounts follow `size`, and measurements follow the hidden kind."""
    random = np.random.default_rng(3)
    size, kind = random.uniform(20, 120, ROWS).round(1), random.integers(0, 3, ROWS)
    zone = random.integers(0, 3, ROWS)

    def noise():
        return random.normal(0, 1, ROWS)

    return {
        "size": lambda: size,
        "noise": lambda: (50 + 9 * noise()).round(1),
        "amount": lambda: (7 * size + 60 * noise() + 30 * zone).round(2),
        "whole": lambda: (7 * size + 60 * noise()).round().astype(int),
        "count": lambda: random.integers(1, 6, ROWS),
        "flag": lambda: random.integers(0, 2, ROWS),
        "yes": lambda: random.choice(["yes", "no"], ROWS),
        "word": lambda: random.choice(random.choice(list("abcdefghijklmnop"), 3, replace=False), ROWS),
        "zone": lambda: np.array(["north", "east", "south"])[zone],
        **{f"zone{n}": lambda n=n: (zone == n) * 1 for n in range(3)},
        **{f"true{n}": lambda n=n: zone == n for n in range(3)},
        "measure": lambda: (10 + 2.5 * kind + noise()).round(2),
        "kind": lambda: np.array(["ash", "elm", "oak"])[kind],
        "code": lambda: kind + 1,
        "big": lambda: np.where(size + 15 * noise() > 70, "yes", "no"),
        "name": lambda: [f"P{n}" for n in range(ROWS)],
        "id": lambda: np.arange(ROWS) + 1,
    }


def table(layout):
    """From words such as `rent:amount`. A column without a name leaves the table without a header."""
    makers = made_up()
    names, kinds = zip(*(column.split(":") for column in layout.split()), strict=True)
    frame = pd.DataFrame(dict(enumerate(makers[kind]() for kind in kinds)))
    return frame.to_csv(index=False, header=list(names) if all(names) else False)


@pytest.mark.parametrize(
    ("layout", "label"),
    [
        ("area:size rent:amount floor:count heating:word landlord:word", "rent"),
        ("price:whole area:size bedrooms:count road:yes furnishing:word", "price"),
        ("area:size roof_type:word street_quality:count price:amount", "price"),
        ("area:size cost:amount z_a:zone0 z_b:zone1 z_c:zone2", "cost"),
        ("area:size energy:amount z_b:true1 z_c:true2", "energy"),
        ("area:size energy:amount north:zone0 east:zone1 south:zone2", "energy"),
        ("fuel:word cylinders:count engine:size co2:whole", "co2"),
        ("rooms:count area:size heating_load:amount", "heating_load"),
        ("id:id soil_type:zone rain:size fertiliser:flag harvest:amount", "harvest"),
        ("season:count holiday:flag temp:size weather:word rentals:whole", "rentals"),
        ("mark:amount hours:size pupil:name", "mark"),
        ("years:size degree:word salary:whole remote:yes", "salary"),
        ("城区:zone 面积:size 房价:amount 朝向:word", "房价"),
        ("Zimmer:count Fläche:size Preis:amount Balkon:yes", "Preis"),
        (":count :size :noise :amount", "column 4"),
    ],
)
def test_a_quantity_is_predicted_as_a_number(read, layout, label):
    result = read(table(layout))
    assert (result.label, result.dataset.is_regression) == (label, True)


@pytest.mark.parametrize(
    ("layout", "label"),
    [
        ("weight:measure price:measure fruit:kind", "fruit"),
        ("age:noise salary:size buys:big", "buys"),
        ("tree:kind girth:measure height:measure mass:measure", "tree"),
        ("girth:measure tree:kind height:measure", "tree"),
        ("id:id credit_score:noise income:size owns_home:yes repaid:big", "repaid"),
        ("length:measure width:measure z_a:zone0 z_b:zone1 z_c:zone2 wood:code", "wood"),
        ("length:measure wood:kind z_a:zone0 z_b:zone1 z_c:zone2", "wood"),
        ("species:kind island:zone bill:measure sex:yes year:count", "species"),
        (":code :measure :measure :measure", "column 1"),
        (":count :measure :measure :code", "column 4"),
    ],
)
def test_classes_are_predicted_as_classes(read, layout, label):
    result = read(table(layout))
    assert (result.label, result.dataset.is_regression) == (label, False)


@pytest.mark.parametrize(
    ("layout", "meant"),
    [
        ("income:size took_offer:flag has_app:flag has_card:flag", "took_offer"),
        ("area:size energy:amount floor:count landlord:word", "energy"),
        ("shift:word early:yes sleep:noise drink:word runs:yes swims:yes reads:yes cooks:yes", "drink"),
    ],
)
def test_it_asks_where_another_column_is_plausible(read, layout, meant):
    result = read(table(layout))
    assert result.likely_labels and meant in result.label_choices


def test_every_column_that_could_be_predicted_is_offered_the_label_first(read):
    content = table("id:id area:size heating:word price:amount")
    assert read(content).label_choices == ("price", "heating", "area") and not read(content).likely_labels
    assert read(content, label="area").label_choices == ("area", "price", "heating")


def test_the_rest_of_a_one_hot_group_does_not_give_a_chosen_label_away(read):
    assert read(table("area:size z_a:zone0 z_b:zone1 z_c:zone2"), label="z_c").features == ("area",)


@pytest.mark.parametrize(
    ("content", "is_regression"),
    [("a,b,y\n3,7,13\n8,2,47\n4,5,22\n9,6,58", True), ("a,b,y\n3,7,0\n8,2,1\n4,5,2\n9,6,1", False)],
)
def test_a_few_whole_numbers_are_classes_only_if_they_look_like_codes(read, content, is_regression):
    result = read(content)
    assert (result.label, result.dataset.is_regression) == ("y", is_regression)


@pytest.mark.parametrize("sentence", ["see you at gate {} tonight", "今晚在{}号门口见面好不好"])
@pytest.mark.parametrize("rows", [8, 40])
def test_free_text_is_refused_as_free_text(refusal, sentence, rows):
    lines = [f"{sentence.format(n % (rows - 2))},{'ab'[n % 2]}" for n in range(rows)]
    assert "“message” is free text" in refusal("\n".join(["message,kind", *lines]))


def test_names_in_the_last_column_of_a_short_table_are_not_the_guess(read):
    assert (
        read("hours,mass,who\n" + "".join(f"{n % 7}.5,{n * 3}.1,P{n}\n" for n in range(24))).label == "mass"
    )
