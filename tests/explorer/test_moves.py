"""What the clicker and the lesson card's buttons do, from each kind of screen."""

import pytest

from knn_explorer.course.editing import add_screen
from knn_explorer.state.navigation import move, moves

ACTIONS = ("forward", "back", "next", "previous", "leave")
# For each link, the link that each action leads to. An action that is left out does nothing.
OUTCOMES = {
    "k=9": {},
    "lesson=vote": {"forward": "lesson=vote&reveal=1", "leave": ""},
    "lesson=distance&numbers=7": {
        "forward": "lesson=distance&reveal=1&numbers=7",
        "back": "lesson=vote&reveal=1",
        "leave": "",
    },
    "lesson=distance&reveal=1&numbers=7&present=1": {
        "forward": "lesson=boundary&present=1",
        "back": "lesson=distance&numbers=7&present=1",
        "next": "lesson=boundary&present=1",
        "previous": "lesson=vote&present=1",
        "leave": "present=1",
    },
    "lesson=distance&hide=lessons": {"forward": "lesson=distance&reveal=1&hide=lessons"},
    "lesson=vote&reveal=1&hide=lessons": {"back": "lesson=vote&hide=lessons"},
}


@pytest.mark.parametrize("link", OUTCOMES)
@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_is_offered_exactly_where_it_leads_somewhere(open_link, link, action):
    visit = open_link(link)
    assert (moves(visit.workspace)[action] is not None) == (action in OUTCOMES[link])
    visit.do(move, action)
    assert visit.link() == OUTCOMES[link].get(action, link)


def test_nothing_follows_the_last_answer(open_link):
    offered = moves(open_link(f"lesson={open_link().course.ids[-1]}&reveal=1").workspace)
    assert [action for action in ACTIONS if offered[action]] == ["back", "previous", "leave"]


def test_a_lessons_switch_does_nothing_once_the_lesson_is_left(open_link):
    visit = open_link("lesson=folds&reveal=1")
    visit.do(move, "leave")
    visit.change(opened=True)
    assert visit.link() == ""


def test_the_built_in_lessons_still_follow_each_other_beside_ones_own(open_link):
    visit = open_link("")
    visit.do(add_screen)
    visit.go_to("lesson=vote&reveal=1")
    visit.do(move, "forward")
    assert visit.link() == "lesson=distance"
