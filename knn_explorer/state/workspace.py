"""Everything that one visitor has chosen and made, as one immutable value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from knn_explorer.data.catalogue import SOURCES
from knn_explorer.data.dataset import Dataset
from knn_explorer.state.datasets import load
from knn_explorer.state.drawing_history import DrawingHistory
from knn_explorer.state.settings import LessonSettings, Settings
from knn_explorer.tables import Cells, ReadOptions, Table
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import Message


class Syllabus(Protocol):
    """What this layer needs of a course."""

    @property
    def ids(self) -> list[str]: ...

    def ids_around(self, name: str) -> list[str]: ...

    def screen_of(self, chosen: LessonSettings) -> tuple[str, tuple[str, ...]] | None: ...


class Snapshot(NamedTuple):
    """A dataset as it was left."""

    settings: Settings
    history: DrawingHistory = DrawingHistory()


class WaitingDrawing(NamedTuple):
    """A drawing on an upload that a reload or a restart has lost. It comes back when the same file does."""

    file_name: str
    digest: str
    settings: Settings


@dataclass(frozen=True)
class Draft:
    """A table that could not be used as it was read. The preview offers other readings."""

    file: TableFile
    options: ReadOptions
    problem: Message
    cells: Cells | None
    names: Sequence[str]  # of the columns that the options' label and features were chosen among


@dataclass(frozen=True, eq=False)
class Workspace:
    course: Syllabus
    settings: Settings = Settings()  # on screen
    history: DrawingHistory = DrawingHistory()
    # The datasets out of sight, the latest last: that is where leaving the lessons returns to.
    snapshots: Mapping[str, Snapshot] = field(default_factory=dict)
    # Drawings that an address would have replaced. The page offers them back.
    set_aside: tuple[Settings, ...] = ()
    waiting: tuple[WaitingDrawing, ...] = ()
    # The visitor's own choice, as opposed to a lesson's or a dataset's. It follows them to other data.
    hides_regions: bool = False
    # These three go by the name of the data: the served file's, or an upload's.
    files: Mapping[str, TableFile] = field(default_factory=dict)
    tables: Mapping[tuple[str, ReadOptions], Table] = field(default_factory=dict)
    rows_to_predict: Mapping[str, tuple[TableFile, ReadOptions]] = field(default_factory=dict)
    draft: Draft | None = None
    notices: tuple[Message, ...] = ()

    @property
    def datasets(self) -> list[str]:
        return [*self.files, *SOURCES]

    @property
    def last_snapshot(self) -> Snapshot | None:
        return next(reversed([*self.snapshots.values()]), None)

    @property
    def file(self) -> TableFile | None:
        return self.files.get(self.settings.data.name)

    @property
    def table(self) -> Table | None:
        return self.table_of(self.settings)

    @property
    def base(self) -> Dataset:
        return self.base_of(self.settings)

    def table_of(self, settings: Settings) -> Table | None:
        return self.tables.get((settings.data.name, settings.data.table))

    def base_of(self, settings: Settings) -> Dataset:
        """Returns the rows that these settings ask for, before any drawing."""
        table = self.table_of(settings)
        return table.dataset if table else load(settings)

    @property
    def drawing_set_aside(self) -> Settings | None:
        """Returns the latest drawing that was set aside on the data on screen."""
        name = None if self.settings.lesson.id else self.settings.data.name
        return next((each for each in reversed(self.set_aside) if each.data.name == name), None)
