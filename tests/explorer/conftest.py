import json
from functools import partialmethod

import numpy as np
import pytest

from benchmarks.harness import read_reply
from knn_explorer.data.brushes import Dab
from knn_explorer.runtime import SCHEDULER
from knn_explorer.stage.conversation import Conversation
from knn_explorer.stage.requests import Request
from knn_explorer.stage.visit import Visit
from knn_explorer.state import changes, navigation, table_changes
from knn_explorer.state.link import write_link
from knn_explorer.tables import write_csv
from knn_explorer.tables.file import TableFile

AWKWARD = ["<img src=x>", "**a**", "$x$", "=1+1", 'it\'s "q" \\ {b} 鸢尾']


class Visitor(Visit):
    """A visit, with a verb for each change and its workspace's fields at hand."""

    change = partialmethod(Visit.do, changes.change)
    draw = partialmethod(Visit.do, changes.draw)
    step_drawing = partialmethod(Visit.do, changes.step_drawing)
    open_lesson = partialmethod(Visit.do, navigation.go_to_lesson)
    go_to = partialmethod(Visit.do, navigation.open_link)
    choose_data = partialmethod(Visit.do, table_changes.choose_data)
    use_table = partialmethod(Visit.do, table_changes.use_table)
    reread = partialmethod(Visit.do, table_changes.reread)
    choose_label = partialmethod(Visit.do, table_changes.choose_label)

    def __getattr__(self, name):
        return getattr(self.workspace, name)

    def link(self, whole=False):
        return write_link(self.workspace, whole=whole)

    def upload(self, name, content):
        self.use_table(TableFile(name, content, self.language))

    def reloaded(self):
        """The next visit from the same browser tab."""
        again, screen = Visitor(self.link(), self.files.get("file")), self.link(whole=True)
        again.do(navigation.resume, json.loads(json.dumps(navigation.backup(self.workspace))), screen, screen)
        return again


@pytest.fixture
def open_link():
    return Visitor


@pytest.fixture
def inline(monkeypatch):
    monkeypatch.setattr(SCHEDULER, "inline", True)


@pytest.fixture
def stage_reply(inline):
    """What a browser gets on connecting, with `parts` by slot."""

    def reply(visit, waited=0, **request):
        conversation = Conversation(visit)
        conversation.request = Request(**{"width": 80} | request)
        answer = read_reply(conversation.reply(waited))
        assert not conversation.builder.problem or conversation.builder.problem.key != "failed"
        return answer | {"parts": dict(answer["parts"])}

    return reply


@pytest.fixture
def dab():
    """Touches the map once with a tool, as a stroke of its own."""
    strokes = iter(range(10**6))

    def touch(visit, tool, x, y, label=0, stroke=None):
        bounds = visit.results.bounds
        brush = Dab(x, y, (bounds[1] - bounds[0]) / 40, (bounds[3] - bounds[2]) / 32, label, bounds)
        visit.draw(tool, next(strokes) if stroke is None else stroke, brush)

    return touch


@pytest.fixture
def awkward_table():
    rng = np.random.default_rng(1)
    return write_csv(AWKWARD, [[*rng.normal(row % 5, 1, 4).tolist(), AWKWARD[row % 5]] for row in range(80)])


@pytest.fixture
def ratings():
    """Answers from 1 to 5, so that many rows are equally near."""
    rng = np.random.default_rng(0)
    rows = rng.integers(1, 6, (200, 2)).tolist()
    return write_csv(
        ["taste", "price", "class"], [[a, b, "pq"[a + b + rng.normal(0, 3) > 6]] for a, b in rows]
    )
