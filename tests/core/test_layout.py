"""The library stays readable: imports run one way, and the shortcuts have one door."""

import ast
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from sklearn.datasets import load_iris

import knn_core

ROOT = Path(knn_core.__file__).parent
MODULES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}


def own_imports(module):
    names = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            dotted = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in MODULES else node.module for name in dotted}
    return names & MODULES.keys()


def test_imports_have_no_cycle():
    order = list(TopologicalSorter({module: own_imports(module) for module in MODULES}).static_order())
    assert (
        order.index("knn_core.distances") < order.index("knn_core.fast") < order.index("knn_core.neighbours")
    )


def test_the_shortcuts_have_one_door():
    outside = [module for module in MODULES if not module.startswith("knn_core.fast")]
    reached = {name for module in outside for name in own_imports(module) if name.startswith("knn_core.fast")}
    assert reached == {"knn_core.fast"}


def test_predicting_iris_takes_the_plain_path():
    rows, labels = load_iris(return_X_y=True)
    model, called, previous = knn_core.KNNClassifier().fit(rows, labels), {}, sys.getprofile()
    sys.setprofile(lambda frame, event, _: event == "call" and called.setdefault(frame.f_code))
    try:
        model.predict(rows)
    finally:
        sys.setprofile(previous)
    ours = [code for code in called if Path(code.co_filename).is_relative_to(ROOT)]
    steps = ["find", "weigh", "tally"]
    assert [code.co_name for code in ours if code.co_name in steps] == steps
    assert {Path(code.co_filename).parent for code in ours} == {ROOT}
    assert len(ours) <= 20
