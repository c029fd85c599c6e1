"""One of a lesson's two screens: the question's, or the reveal's, on which its answer is worked out."""

from dataclasses import dataclass

from knn_explorer.course.measures import Quantity, measure_named
from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.results import Results
from knn_explorer.runtime import lazy
from knn_explorer.state.beside import MapSettings
from knn_explorer.state.link import read_link
from knn_explorer.state.settings import Settings
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError, Message


@dataclass
class LessonScreen:
    """A screen as its link gives it, whatever the visitor has changed since. It is read on first use."""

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
    def notes(self) -> list[Message]:
        """Returns a note on each part of the link that could not be used."""
        return self._opened[2]

    @property
    def base(self) -> Dataset:
        return self._opened[0].base_of(self.settings)

    @property
    def has_rows(self) -> bool:
        return bool(len(self.base.labels) or self.settings.data.points)

    @lazy
    def results(self) -> Results:
        """Fits the model, which is work for a job."""
        results = Results(MapSettings(0, self.settings), self.base, self.visitor)
        if not results.k:
            raise InputError("tab.needs_training")
        return results

    def with_link(self, link: str) -> "LessonScreen":
        """Returns another screen, for which the served table need not be read again."""
        return LessonScreen(self._opened[0], link, self.visitor)

    def for_measure(self, measure: str) -> "LessonScreen":
        """Returns the screen that a measure is taken on: `test_score?k=1` changes k first."""
        changes = measure.partition("?")[2]
        return self.with_link(f"{self.link}&{changes}") if changes else self

    def take(self, measure: str) -> Quantity:
        return measure_named(measure).take(self.for_measure(measure).results)
