import json

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from knn_core import KNNClassifier, KNNRegressor
from knn_explorer import explore

SOLUTIONS = {
    "distance": "np.sqrt(((rows - query) ** 2).sum(axis=1))",
    "vote": 'np.bincount(labels[np.argsort(distances(rows, query), kind="stable")[:k]]).argmax()',
    "choice": "np.mean([np.mean([predict(X_train[kept], y_train[kept], X_train[row], k) == y_train[row]"
    " for row in held]) for kept, held in folds])",
}


def run_lab(solutions):
    """Returns what its last cell shows."""
    cells, names = json.loads((ROOT / "docs/lab.ipynb").read_text())["cells"], {}
    *steps, last = (cell for cell in cells if cell["cell_type"] == "code")
    for cell in steps:
        (tag,) = cell["metadata"].get("tags", [None])
        exec("".join(cell["source"]).replace("return ...", f"return {solutions.get(tag, '...')}"), names)
    return eval("".join(last["source"]), names), names


@pytest.mark.parametrize(
    ("task", "attempt"),
    [*((task, "...") for task in SOLUTIONS), ("distance", "abs(rows - query).sum(axis=1)"), ("vote", "0")],
)
def test_the_lab_notices_missing_and_wrong_work(task, attempt):
    with pytest.raises(AssertionError, match=r"Return one|not the|differ"):
        run_lab(SOLUTIONS | {task: attempt})


def test_the_labs_solutions_pass_and_its_page_works_in_a_frame(browser):
    shown, names = run_lab(SOLUTIONS)
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(shown._repr_html_())
        frame, k = page.frame_locator("iframe"), names["best_k"]
        expect(frame.get_by_role("img", name=f"Decision regions, k = {k}.")).to_be_visible()
        expect(frame.locator(".knn-tile-value").first).to_have_text(f"{names['test_score']:.1%}")
        frame.get_by_role("slider", name="k", exact=True).press("ArrowRight")
        expect(frame.get_by_role("img", name=f"Decision regions, k = {k + 1}.")).to_be_visible()
        expect(frame.locator(".xtitle").first).to_be_visible()


def test_arrays_and_values_to_predict_can_be_explored_and_saved(browser, tmp_path):
    xs = np.linspace(0, 5, 40)
    explore(xs[:, None], np.sin(xs), k=2).save(tmp_path / "page.html")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "page.html").as_uri())
        expect(page.locator(".knn-verdict")).to_contain_text("the average of the 2 neighbours")


@pytest.mark.parametrize(
    ("X", "y", "settings", "cause"),
    [
        (np.zeros((3, 2)), [0, 1], {}, "a row of X for each label"),
        (pd.DataFrame({"a": [1.5, 2.5, 3.5]}), list("ppp"), {}, "class"),
        ([[1.5], [2.5], [3.5], [4.5]], list("pqpq"), {"kk": 3}, "kk"),
    ],
)
def test_explore_names_what_is_wrong(X, y, settings, cause):
    with pytest.raises(ValueError, match=cause):
        explore(X, y, **settings)


def test_an_explanation_shows_as_a_table_of_text():
    html = KNNClassifier(2).fit([[0], [1], [5]], ["<b>", "<b>", "c"]).explain([0.25])._repr_html_()
    assert "<caption>&lt;b&gt; wins</caption>" in html and "<td>1</td><td>&lt;b&gt;</td><td>0.75</td>" in html
    assert "average 2" in KNNRegressor(2).fit([[0], [1], [5]], [1, 3, 9]).explain([0])._repr_html_()
