"""The stage's menus, dialogs and pin, with no mouse."""

import pytest
from playwright.sync_api import expect


def keys(screen, *names):
    for name in names:
        screen.page.keyboard.press(name)
        screen.settle()
    return screen


def enter(screen, name):
    screen.button(name).focus()
    return keys(screen, "Enter")


def test_one_menu_is_open_at_a_time_and_escape_closes_it(visit):
    screen = enter(visit(), "Layers")
    regions = screen.page.get_by_role("checkbox", name="Regions")
    expect(regions).to_be_visible()
    enter(screen, "Share")
    expect(regions).to_be_hidden()
    keys(screen, "Tab")
    expect(screen.button("Copy link")).to_be_focused()
    keys(screen, "Escape")
    expect(screen.button("Copy link")).to_be_hidden()
    expect(screen.button("Share")).to_be_focused()


@pytest.mark.parametrize(("name", "setting"), [("Beside the map", "show"), ("Overlay", "layer")])
def test_a_list_in_layers_keeps_the_focus(visit, name, setting):
    screen = enter(visit(), "Layers")
    field = screen.page.get_by_role("combobox", name=name)
    field.focus()
    seen = {keys(screen, "ArrowDown").query[setting] for _ in range(2)}
    assert len(seen) == 2
    expect(field).to_be_focused()
    keys(screen, "Escape")
    expect(screen.button("Layers")).to_be_focused()


def test_the_focus_outlasts_present_a_dialog_and_a_lesson(visit):
    screen = enter(visit(), "Present")
    expect(screen.button("Stop presenting")).to_be_focused()
    expect(keys(screen, "Enter").button("Present")).to_be_focused()
    expect(keys(enter(screen, "More data"), "Escape").button("More data")).to_be_focused()
    for name in ("Start the lessons", "Reveal", "Leave"):
        assert enter(screen, name).page.evaluate("document.activeElement.closest('.knn-stage') !== null"), (
            name
        )


def test_arrow_keys_move_only_a_pin_that_shows(visit):
    screen = visit("hide=pin")
    screen.map.focus()
    assert keys(screen, "ArrowRight").query == {"hide": "pin"}
    screen = visit()
    screen.map.focus()
    assert "pin" in keys(screen, "ArrowRight").query
