"""Runs the scripts' own unit tests, which need no page, on the Node that Playwright ships."""

import json
import os
import subprocess
import sys
from pathlib import Path

import playwright
import pytest

from knn_explorer.tables.numerals import number_rules, readings_of

HERE = Path(__file__).parent
BROWSER = HERE.parent.parent / "knn_explorer" / "stage" / "browser"
NODE = next((Path(playwright.__file__).parent / "driver").glob("node*"))
TYPED = [
    *("1,347", "1.347", "142,000", "1,234.5", "1.234,5", "1 234", "0,5", ".5", "5.", "−2.5", "+3", " 7 "),
    *("１２．５", "1e3", "1,23,456", "abc", "", "1,,2", "1.2.3", "0x10", "Infinity", "--1", "1 2"),
]


def node(*arguments):
    setting = {"cwd": HERE.parent.parent, "env": os.environ | {"PYTHON": sys.executable}}
    done = subprocess.run([NODE, *arguments], capture_output=True, encoding="utf-8", **setting)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
def test_script(name):
    assert "\n# skipped 0\n" in node("--test", "--test-reporter=tap", HERE / name)


def test_the_browser_reads_a_typed_number_as_the_table_reader_does():
    code = f"""import {{ readingsOf }} from "{(BROWSER / "lib" / "text.js").as_uri()}";
    const rules = {json.dumps(number_rules())};
    console.log(JSON.stringify({json.dumps(TYPED)}.map((text) => readingsOf(text, rules))));"""
    read = json.loads(node("--input-type=module", "--eval", code))
    assert [set(each) for each in read] == [set(readings_of(text)) for text in TYPED]
