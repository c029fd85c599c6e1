"""What the browser stores is put back whole, and what visitors leave is freed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from knn_explorer.course import editing, text_fields
from knn_explorer.stage.backup import course_text, field_key, open_address
from knn_explorer.ui import sweeper


def with_lesson(workspace, title):
    added = editing.add_screen(workspace)
    return text_fields.write_field(added, editing.own_course(added).ids[-1], "title", title, "en")


def titles_after_merging(own, stored, last_seen):
    merged = open_address(own, {"storedCourse": course_text(stored), "lastSeen": course_text(last_seen)})
    return [lesson.title for lesson in editing.own_course(merged).lessons]


def test_two_tabs_lessons_are_merged_and_a_removed_one_stays_removed(open_link):
    empty = open_link().workspace
    shared = with_lesson(empty, "Shared")
    mine, theirs = with_lesson(shared, "Mine"), with_lesson(shared, "Theirs")
    assert titles_after_merging(mine, theirs, shared) == ["Shared", "Theirs", "Mine"]
    assert titles_after_merging(mine, shared, mine) == ["Shared"]
    assert titles_after_merging(shared, empty, shared) == []


def test_typed_text_finds_its_field_by_the_key_alone(open_link):
    workspace = with_lesson(open_link().workspace, "Old")
    typed = {field_key("own-1", "title", "zh"): "新", field_key("gone", "title", "zh"): "x"}
    assert editing.own_course(open_address(workspace, {"typed": typed})).lessons[0].title == "新"


def test_a_stored_course_that_cannot_be_read_costs_nothing_else(open_link):
    held = {"backup": {"course": "[[["}, "lastScreen": "k=9", "link": "k=9"}
    workspace = open_address(open_link().workspace, held)
    assert workspace.settings.model.k == 9 and len(workspace.notices) == 1


def test_the_sweeper_logs_a_fault_and_goes_on(monkeypatch, caplog):
    broken, sound = SimpleNamespace(), SimpleNamespace(has_uploaded=True)
    returns = []

    def return_memory():
        returns.append(True)
        raise OSError if len(returns) == 1 else asyncio.CancelledError

    monkeypatch.setattr(sweeper, "SESSIONS", {"a": broken, "b": sound})
    monkeypatch.setattr(sweeper, "SWEEP_SECONDS", 0)
    monkeypatch.setattr(sweeper, "_end_if_gone", lambda session: session.has_uploaded)
    monkeypatch.setattr(sweeper, "return_memory", return_memory)
    with ThreadPoolExecutor(1) as thread:  # the browser tests leave a loop running in this one
        assert isinstance(
            thread.submit(asyncio.run, sweeper.sweep_for_ever()).exception(), asyncio.CancelledError
        )
    assert [record.exc_info[0] for record in caplog.records] == [AttributeError, OSError, AttributeError]
