"""Rules that hold across the whole project."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from knn_explorer.wording import LANGUAGES, entries

ROOT = Path(__file__).parent.parent
# A module may import from its own layer and those below it.
LAYERS = [
    {"wording", "kinds"},
    {"data", "settings", "data_settings", "palette", "caches", "table_file"},
    {"experiment"},
    {
        "figures",
        "export",
        "lessons",
        "facts",
        "link",
        "link_migration",
        "printed_report",
        "results",
        "background",
    },
    {"visit", "drawing_history"},
    {"ui", "cli", "__main__", "__init__"},
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def layer_of(name):
    return next(depth for depth, names in enumerate(LAYERS) if name in names)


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
