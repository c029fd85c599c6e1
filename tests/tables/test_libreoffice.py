"""Three small workbooks as LibreOffice saves them, and their CSV exports in English and in German."""

from pathlib import Path

import numpy as np
import pytest

from knn_explorer.tables import read_queries, read_table

FORMS = ["xlsx", "xls", "ods", "csv", "german.csv"]


def saved(name, form):
    return (Path(__file__).parent / "saved_by_libreoffice" / f"{name}.{form}").read_bytes()


@pytest.mark.parametrize("form", FORMS)
def test_percentages_money_truth_values_and_a_merged_label(form):
    table = read_table(saved("training", form), "training")
    assert table.features == ("hours", "attendance", "fee", "tutor", "Gruppe")
    assert table.dataset.labels.tolist() == [0] * 12 + [1] * 12
    assert table.dataset.features.tolist() == [
        [
            1.5 + n / 4,
            round(0.301 + n * 0.027, 3),
            950.5 + n * 7 % 5 * 100,
            n % 3 == 0,
            *np.eye(3)[n // 2 % 3],
        ]
        for n in range(24)
    ]


@pytest.mark.parametrize("form", FORMS)
def test_a_header_merged_over_two_rows(form):
    table = read_table(saved("two_header_rows", form), "flowers")
    assert table.features == ("Sepal Length", "Sepal Width", "Petal Length", "Petal Width")
    assert (table.label, table.dataset.features[0].tolist(), table.cells.rows) == (
        "Kind",
        [5, 3, 1.5, 0.25],
        12,
    )


@pytest.mark.parametrize("new_form", FORMS)
@pytest.mark.parametrize("form", FORMS)
def test_rows_to_predict_mean_the_same_in_every_form(form, new_form):
    table = read_table(saved("training", form), "training")
    queries = read_queries(saved("new", new_form), "new", table.dataset.feature_names, table)
    assert [row[0] for row in queries.rows()] == ["Zoë", "Ann", "", "Total", "Bo"]
    assert queries.usable.tolist() == [False, True, False, True, False]
    assert queries.features.tolist() == [[3, 0.45, 1050.5, 1, 0, 1, 0], [6.5, 0.905, 999, 0, 0, 0, 0]]
