"""Rules that hold across the whole project."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path
from string import Formatter

import pytest

from knn_explorer.course.questions import QUESTIONS
from knn_explorer.stage.browser_code import scripts
from knn_explorer.state.panels import PANELS
from knn_explorer.wording import LANGUAGES, entries

ROOT = Path(__file__).parent.parent
# A module may import from its own layer and those below it.
LAYERS = [
    "wording",
    "runtime",
    "data",
    "tables",
    "state",
    "experiment",
    "course",
    "output",
    "stage",
    "publish",
    "ui",
    "cli",
]
ENTRIES = {"__init__", "__main__"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def layer_of(name):
    return len(LAYERS) if name in ENTRIES else LAYERS.index(name)


def test_imports_run_one_way():
    for path in (ROOT / "knn_core").rglob("*.py"):
        assert not {name[0] for name in imports(path)} & {"knn_explorer", "streamlit", "plotly", "pandas"}, (
            path
        )
    for path in (ROOT / "knn_explorer").rglob("*.py"):
        own = path.relative_to(ROOT).parts[1].removesuffix(".py")
        for name in imports(path):
            assert name[0] != "knn_explorer" or layer_of(name[1]) <= layer_of(own), (path, name)
            # The command starts Streamlit, but draws nothing.
            assert name[0] != "streamlit" or own in ("ui", "cli"), path


def test_no_module_imports_itself_by_way_of_others():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for package in ("knn_core", "knn_explorer")
        for path in (ROOT / package).rglob("*.py")
    }

    def module_of(name):
        return ".".join(name if ".".join(name) in paths else name[:-1])

    graph = {module: set(map(module_of, imports(path))) & paths.keys() for module, path in paths.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(paths)


def test_only_the_runtime_has_threads_or_locks():
    users = {
        path.parent.name
        for path in (ROOT / "knn_explorer").rglob("*.py")
        if {name[0] for name in imports(path)} & {"threading", "concurrent", "multiprocessing"}
    }
    assert users == {"runtime"}


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_every_text_is_translated_with_the_same_values(language):
    def placeholders(texts):
        return {
            key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in texts.items()
        }

    assert placeholders(entries(language)) == placeholders(entries("en"))


def test_every_key_in_the_code_has_a_text():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "knn_explorer").rglob("*.py"))
    used = set(re.findall(r'(?:words|Message|InputError|ENGLISH)\(\s*"([\w.]+)"', source))
    assert len(used) > 100 and not used - entries("en").keys()


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readmes_example_prints_what_it_says(readme, capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / readme).read_text(encoding="utf-8"), re.DOTALL)[1]
    exec(example, {})
    assert capsys.readouterr().out.strip() == example.rsplit("# ", 1)[1].strip()


def test_a_piece_of_the_stage_holds_no_stage_and_the_model_no_element():
    for name, text in scripts().items():
        assert name.startswith(("hosts/", "stage.js")) or "stage.js" not in text, name
        assert not name.startswith("model/") or not re.search(r"lib/dom|\bdocument\.", text), name


def test_each_panel_and_kind_of_question_is_a_row_a_module_and_a_script():
    def names_in(folder, pattern):
        return {path.stem for path in (ROOT / "knn_explorer" / folder).glob(pattern)} - ENTRIES

    assert names_in("stage/panels", "*.py") == {name for name, panel in PANELS.items() if panel.has_part}
    assert names_in("stage/browser/panels", "*.js") - {"blocks"} <= PANELS.keys()
    assert names_in("stage/browser/lesson/questions", "*.js") == QUESTIONS.keys() - {""}
    names = "|".join([*PANELS, *filter(None, QUESTIONS)])
    compared = re.compile(rf"""(?:panel|show|\.name|ask)\b\s*(?:[!=]==?|in)\s*[(\[]?"(?:{names})\"""")
    for path in (ROOT / "knn_explorer").rglob("*.[pj][ys]"):
        assert not compared.search(path.read_text(encoding="utf-8")), path
