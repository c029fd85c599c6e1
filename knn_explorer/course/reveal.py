"""A lesson's revealed screen, on which its answer and its numbers are worked out."""

from collections.abc import Iterator
from dataclasses import dataclass

from knn_explorer.course.lesson import Mistake
from knn_explorer.course.measures import Quantity, measure_named
from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.results import Results
from knn_explorer.runtime import lazy
from knn_explorer.state.beside import MapSettings
from knn_explorer.state.link import read_link
from knn_explorer.state.settings import Settings, shows
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError, Message


@dataclass
class Reveal:
    """The screen that the lesson gives, whatever the visitor has changed since."""

    workspace: Workspace
    link: str
    visitor: str = ""

    @lazy
    def _opened(self) -> tuple[Workspace, Settings, list[Message]]:
        return read_link(self.workspace, self.link)

    @property
    def settings(self) -> Settings:
        return self._opened[1]

    @property
    def base(self) -> Dataset:
        return self._opened[0].base_of(self.settings)

    @lazy
    def results(self) -> Results:
        """Fits the model, so it is work for a job."""
        results = Results(MapSettings(0, self.settings), self.base, self.visitor)
        if not results.k:
            raise InputError("tab.needs_training")
        return results

    def for_measure(self, measure: str) -> "Reveal":
        """Returns the screen that a measure is taken on: `test_score?k=1` changes k first."""
        changes = measure.partition("?")[2]
        return Reveal(self._opened[0], f"{self.link}&{changes}", self.visitor) if changes else self

    def take(self, measure: str) -> Quantity:
        return measure_named(measure).take(self.for_measure(measure).results)

    def check_measure(self, key: str, name: str) -> Iterator[Mistake]:
        measure, screen = measure_named(name), self.for_measure(name)
        if measure.for_regression not in (None, self.base.is_regression):
            yield Mistake(key, Message("course.other_task"))
        yield from (Mistake(key, note) for note in screen._opened[2])
        if measure.needs_test and screen.settings.split.train == 100:
            yield Mistake(key, Message("tab.needs_test"))

    def check_pin(self) -> Iterator[Mistake]:
        """Yields a mistake unless there is a pin to ask about."""
        if not (shows(self.settings, "pin") and (len(self.base.labels) or self.settings.data.points)):
            yield Mistake("ask", Message("course.needs_pin"))
