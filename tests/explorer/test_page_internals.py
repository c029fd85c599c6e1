"""What we rely on inside Streamlit. After an upgrade, the test that fails names what has changed."""

import ast
import inspect
import pkgutil
import re
from functools import cache
from pathlib import Path

import pytest
import streamlit

PACKAGE = Path(__file__).parents[2] / "knn_explorer"
INTERNALS = PACKAGE / "ui" / "streamlit_internals.py"
# Each with how many arguments we pass. They are looked up as text, so that one failure hides no other.
PRIVATE_NAMES = {
    "config:set_option": 2,
    "proto.ClientState_pb2:ClientState": None,
    "runtime:get_instance": 0,
    "runtime:Runtime.is_active_session": 2,
    "runtime:Runtime.get_app_session": 2,
    "runtime:Runtime.close_session": 2,
    "runtime.app_session:AppSession.track_settling": 1,
    "runtime.app_session:AppSession.wait_until_settled": 1,
    "runtime.app_session:AppSession.request_rerun": 2,
    "runtime.memory_uploaded_file_manager:MemoryUploadedFileManager.remove_file": 3,
    "runtime.scriptrunner:get_script_run_ctx": 0,
    "runtime.state:SessionState.__init__": 1,
    "web.server.starlette.starlette_websocket:is_host_allowed": 1,
}
PRIVATE_FIELDS = [
    ("runtime.scriptrunner:ScriptRunContext", "session_id"),
    ("runtime.scriptrunner:ScriptRunContext", "session_state"),
    ("runtime.scriptrunner:ScriptRunContext", "uploaded_file_mgr"),
    ("runtime.state:SafeSessionState", "_state"),
]
MARKUP_NAMES = next(
    ast.literal_eval(node.value)
    for node in ast.parse(INTERNALS.read_text(encoding="utf-8")).body
    if isinstance(node, ast.Assign)
)


@pytest.mark.parametrize("name", PRIVATE_NAMES)
def test_a_private_name_is_still_there(name):
    found = pkgutil.resolve_name(f"streamlit.{name}")
    assert callable(found)
    if PRIVATE_NAMES[name] is not None:
        inspect.signature(found).bind(*range(PRIVATE_NAMES[name]))


@pytest.mark.parametrize(("owner", "field"), PRIVATE_FIELDS)
def test_a_private_field_is_still_there(owner, field):
    assert field in pkgutil.resolve_name(f"streamlit.{owner}").__annotations__


@cache
def streamlits_scripts():
    paths = Path(streamlit.__file__).parent.glob("static/**/index.*.js")
    return "".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize("name", MARKUP_NAMES)
def test_a_name_in_the_markup_is_still_there(name):
    is_there = name in streamlits_scripts()
    assert is_there, MARKUP_NAMES[name]


def test_the_module_lists_all_that_we_use():
    in_markup = set()
    for path in PACKAGE.rglob("*.*"):
        if path.suffix in (".py", ".js", ".css") and path != INTERNALS:
            text = path.read_text(encoding="utf-8")
            in_markup |= set(re.findall(r'(?<=[."])st[A-Z]\w+|data-stale|data-collapsed', text))
            # The command starts Streamlit as its own script does.
            assert path.name == "cli.py" or not re.search(r"from streamlit|import streamlit\.", text), path
    assert in_markup == MARKUP_NAMES.keys()
