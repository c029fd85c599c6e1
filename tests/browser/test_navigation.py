"""One table of link, action and result, which the live page and a published one must both obey."""

from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from benchmarks.static_host import static_host
from knn_explorer.course.course_file import built_in_course
from knn_explorer.publish.screens import lesson_screens, screen_of
from knn_explorer.publish.writing import publish
from knn_explorer.state.navigation import arrive

KEYS = {"forward": "PageDown", "back": "PageUp"}
BUTTONS = ("Next", "Previous", "Leave")
# For each link, where each action leads. One that is left out does nothing, and has no button.
RESULTS = {
    "k=9": {},
    "lesson=vote": {"forward": "lesson=vote&reveal=1", "Leave": ""},
    "lesson=vote&reveal=1&hide=lessons": {"back": "lesson=vote&hide=lessons"},
    "lesson=distance&numbers=2&hide=lessons": {"forward": "lesson=distance&reveal=1&numbers=2&hide=lessons"},
    "lesson=distance&hide=tabs,scores": {
        "forward": "lesson=distance&reveal=1&hide=tabs",
        "back": "lesson=vote&reveal=1&hide=tabs",
        "Leave": "hide=tabs,scores",
    },
    "lesson=distance&reveal=1&numbers=3&present=1&embed=1": {
        "forward": "lesson=boundary&present=1&embed=1",
        "back": "lesson=distance&numbers=3&present=1&embed=1",
        "Next": "lesson=boundary&present=1&embed=1",
        "Previous": "lesson=vote&present=1&embed=1",
        "Leave": "present=1&embed=1",
    },
}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    root, workspace = tmp_path_factory.mktemp("host"), arrive("", built_in_course())
    lessons = lesson_screens(workspace, ["vote", "distance", "boundary"])
    publish(root, [screen_of(workspace).reductions()[-1], *lessons])
    with static_host(root) as origin:
        yield f"{origin}/"


@pytest.mark.parametrize("link", RESULTS)
@pytest.mark.parametrize("host", ["live", "published"])
def test_each_action_leads_where_the_table_says(visit, request, host, link):
    for action in (*KEYS, *(name for name in BUTTONS if name in RESULTS[link])):
        screen = visit(link, request.getfixturevalue(host) if host == "published" else None)
        for name in BUTTONS:
            expect(screen.button(name)).to_be_visible(visible=name in RESULTS[link])
        if action in KEYS:
            screen.page.keyboard.press(KEYS[action])
        else:
            screen.press(action)
        assert screen.settle().query == dict(parse_qsl(RESULTS[link].get(action, link))), action
        screen.page.close()
