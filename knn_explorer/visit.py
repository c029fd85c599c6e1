"""One visitor's state, and everything they can do to it. The page only calls these methods."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from knn_explorer import caches
from knn_explorer.background import Jobs
from knn_explorer.data.brushes import Canvas, Dab
from knn_explorer.data.catalogue import SERVED, SOURCES, UPLOADS
from knn_explorer.data.dataset import Dataset
from knn_explorer.data.tables import Cells, ReadOptions, Table
from knn_explorer.data.tables.spelling import first_few
from knn_explorer.data_settings import can_draw, load, misfits, saved_settings, shows_plane, starting_settings
from knn_explorer.drawing_history import DrawingHistory
from knn_explorer.lessons import LESSONS
from knn_explorer.link import fits_in_link, read_link, write_link
from knn_explorer.results import Results
from knn_explorer.settings import GENERATOR, Pin, Settings
from knn_explorer.table_file import TableFile, carry_roles
from knn_explorer.wording import InputError, Message

# These are about the visitor and the room, so they outlast a change of lesson.
PERSONAL = ("lang", "hide", "present")
# These mean the same on any data, so they outlast a change of dataset.
GENERAL = (
    *(*PERSONAL, "k", "weighting", "train", "seed", "stratify", "metric", "p", "balance", "ties"),
    *("algorithm", "tab", "study", "rival", "tune"),
)
# A place on the map means something else once one of these changes.
AXES = ("x", "y", "features", "view")
# The principal plane is fitted to the scaled training rows, so these move it as well.
PLANE = (*GENERATOR, "junk", "scaling", "train", "seed", "stratify")
FREE = "before the lessons"


@dataclass(frozen=True)
class Draft:
    """A table that could not be used as it was read. The preview offers other readings."""

    file: TableFile
    options: ReadOptions
    problem: Message
    cells: Cells | None
    names: Sequence[str]  # of the columns that the options' label and features were chosen among


class Visit:
    def __init__(
        self, query: Mapping[str, str], served: TableFile | None = None, language: str = "en"
    ) -> None:
        self.id = secrets.token_hex(8)
        self.language = language  # the browser's
        self.jobs = Jobs()
        self.files = {SERVED: served} if served else {}
        self.tables: dict[str, Table] = {}
        self.draft: Draft | None = None
        self.history = DrawingHistory()
        self._left: dict[str, tuple[Settings, DrawingHistory]] = {}  # each dataset, and FREE, as it was left
        self.rows_to_predict: dict[str, tuple[TableFile, ReadOptions]] = {}  # by the data that they go with
        self._results: Results | None = None
        self._settings = Settings()
        self.notices: list[Message] = []
        self.open(query)

    def open(self, query: Mapping[str, str]) -> None:
        served = self.files.get(SERVED)
        opened = read_link(query, partial(self._read, SERVED, served) if served else None)
        self.settings, self.notices = opened.settings, opened.notes

    def leave(self) -> None:
        """Nothing of theirs stays in a cache or a queue. If they come back, it is worked out again."""
        self.jobs.drop_all()
        caches.OWNED.forget(self.id)

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        """A notice is about the settings it was given under, and may be untrue of any others."""
        if settings != self._settings:
            self.notices = []
        self._settings = settings

    @property
    def results(self) -> Results:
        settings, before = self.settings, self._results
        if before is None or before.settings is not settings:
            before = self._results = Results(settings, self._base(settings), self.id, before)
        return before

    @property
    def table(self) -> Table | None:
        return self.tables.get(self.settings.data)

    @property
    def datasets(self) -> list[str]:
        return [*self.files, *SOURCES]

    def link(self) -> str:
        return self._link_of(self.settings, whole=False)

    def backup(self) -> list[tuple[str, str]]:
        """For the browser to hold against a restart: what is out of sight but drawn on, then the screen."""
        left = {
            place: settings for place, (settings, _) in self._left.items() if settings.points or place == FREE
        }
        kept = [
            (place, each)
            for place, each in left.items()
            if each.data not in UPLOADS and place != self.settings.data
        ]
        return [(place, self._link_of(each, whole=True)) for place, each in [*kept, ("", self.settings)]]

    def restore(self, backup: list[tuple[str, str]]) -> None:
        for place, link in backup[-len(self.datasets) - 2 :]:
            self.open(dict(parse_qsl(link, keep_blank_values=True)))
            if place == FREE or place in self.datasets:
                self._left[place] = (self.settings, DrawingHistory())

    def _link_of(self, settings: Settings, whole: bool) -> str:
        table = self.tables.get(settings.data)
        return write_link(settings, table.dataset if table else None, SERVED in self.files, whole)

    @property
    def link_omits(self) -> Message | None:
        if self.settings.data in UPLOADS:
            return Message("link.omits_upload")
        return None if fits_in_link(self.settings.points) else Message("link.omits_drawing")

    def shows(self, control: str) -> bool:
        """Whether the teacher's link and the lesson leave this control on the page."""
        lesson = LESSONS.get(self.settings.lesson)
        in_lesson = lesson is None or control in (*lesson.controls, "lessons", "curve")
        return in_lesson and control not in self.settings.hide

    def change(self, **changes: Any) -> None:
        old = self.settings
        new = replace(old, **changes)
        base = self._base(new)
        frame = (*AXES, *PLANE) if shows_plane(old, base) or shows_plane(new, base) else AXES
        if new.values(*frame) != old.values(*frame):
            new = replace(new, zoom=None, pin=new.pin if isinstance(new.pin, int) else None)
        if isinstance(changes.get("pin"), int):
            new = replace(new, through=0)
        elif "pin" in changes and self.results.sheet[0] == "slice" and isinstance(self.results.pin, int):
            new = replace(new, through=self.results.pin)
        wrong = misfits(new, base)
        if "points" in wrong:
            raise InputError("drawing.locks")
        if wrong:
            start = starting_settings(new.data, None if new.data in SOURCES else base)
            new = replace(new, **start.values(*wrong))
        if new.values(*GENERATOR, *AXES, "junk") != old.values(*GENERATOR, *AXES, "junk"):
            self.history = DrawingHistory()
        self.settings = new

    def choose_data(self, data: str) -> None:
        """A dataset comes back as it was left, drawing included."""
        self._left[self.settings.data] = (self.settings, self.history)
        if data in self.files and data not in self._left:
            self.use_table(self.files[data], ReadOptions())
            return
        settings, self.history = self._left.get(data) or (starting_settings(data), DrawingHistory())
        self.settings = replace(settings, **self.settings.values(*GENERAL))
        if self.draft and self.draft.file in self.files.values() and self.draft.file.owner:
            self.draft = None  # a refused reading of a table that has left the screen

    def use_table(self, file: TableFile, options: ReadOptions, names: Sequence[str] = ()) -> None:
        """Another reading of the table on screen keeps its settings, and its axes where they remain."""
        data = self._place_for(file)
        before = self.table if data == self.settings.data and file is self.files[data] else None
        table = self._read(data, file, options, names)
        if table is None:
            return
        rows = table.dataset
        self._left[self.settings.data] = (self.settings, self.history)
        kept = self.settings.values(*(name for name in GENERAL if before or name not in saved_settings(rows)))
        if before:
            kept |= self.settings.values("features", "view", "scaling", "regions", "layer", "score")
            axes = [before.dataset.feature_names[index] for index in (self.settings.x, self.settings.y)]
            if len(set(axes) & set(rows.feature_names)) == 2 and before.label == table.label:
                kept |= dict(zip("xy", map(rows.feature_names.index, axes), strict=True))
        self._left.pop(data, None)
        self.settings, self.history = (
            replace(starting_settings(data, rows), table=options, **kept),
            DrawingHistory(),
        )

    def _place_for(self, file: TableFile) -> str:
        """The file's own place, or else the first whose table has not been drawn on."""
        held = [
            self.settings,
            *(settings for place, (settings, _) in self._left.items() if place != self.settings.data),
        ]
        drawn_on = {settings.data for settings in held if settings.points}
        own = next((data for data, other in self.files.items() if other is file), None)
        if own in drawn_on:
            raise InputError("drawing.locks")
        place = own or next((data for data in UPLOADS if data not in drawn_on), None)
        if place is None:
            raise InputError("drawing.too_many_uploads", limit=len(UPLOADS))
        return place

    def upload(self, name: str, content: bytes) -> None:
        self.use_table(TableFile(name, content, self.id, self.language), ReadOptions())

    def upload_rows_to_predict(self, name: str, content: bytes) -> None:
        self.rows_to_predict[self.settings.data] = (
            TableFile(name, content, self.id, self.language),
            ReadOptions(),
        )

    def reread(self, file: TableFile, **changes: Any) -> None:
        """The chosen label and features are kept, or a notice says that the new reading lacks them."""
        old, names = self._reading_of(file)
        options, lost = replace(old, **changes), list[str]()
        if cells := file.cells_or_none(options):
            options, lost = carry_roles(options, names, cells.names, same_sheet=options.sheet == old.sheet)
        self.use_table(file, options, names)
        if lost:
            self.notices = [Message("preview.lost_columns", columns=first_few(lost))]

    def choose_label(self, file: TableFile, label: str | None) -> None:
        chosen = self._reading_of(file)[0].features if label else None
        others = tuple(name for name in chosen or () if name != label)
        self.reread(file, label=label, features=others or None)

    def dismiss_draft(self) -> None:
        self.draft = None

    def _reading_of(self, file: TableFile) -> tuple[ReadOptions, Sequence[str]]:
        if self.draft and self.draft.file is file:
            return self.draft.options, self.draft.names
        return self.settings.table, self.table.cells.names if self.table else ()

    def open_lesson(self, number: int) -> None:
        """Lesson 0 is free exploring, as it was before the first lesson was opened."""
        if not self.settings.lesson:
            self._left[FREE] = (self.settings, self.history)
        personal = self.settings.values(*PERSONAL)
        if number:
            self.settings, self.history = replace(LESSONS[number].settings(), lesson=number), DrawingHistory()
        elif FREE in self._left:
            self.settings, self.history = self._left.pop(FREE)
        else:
            self.open({})
        self.settings = replace(self.settings, **personal)

    def reveal(self) -> None:
        """Whatever was tried meanwhile, the screen then shows what the explanation describes."""
        revealed = LESSONS[self.settings.lesson].settings(revealed=True)
        self.settings = replace(revealed, reveal=True, **self.settings.values("lesson", *PERSONAL))

    def pin_in_view(self, pin: Pin) -> None:
        """For a pin that was not picked on the map, and so may lie outside the zoom."""
        self.change(pin=pin)
        if self.settings.zoom:
            left, right, bottom, top = self.settings.zoom
            x, y = self.results.pinned.position
            if not (left < x < right and bottom < y < top):
                self.change(zoom=None)

    def step_through_mistakes(self, direction: int) -> None:
        report, pin = self.results.report, self.results.pin
        experiment = report.experiment
        rows = np.sort(experiment.data.row_numbers[experiment.test[report.predicted != report.truth]])
        if not len(rows):
            raise InputError("pin.no_mistakes")
        here = pin if isinstance(pin, int) else 0
        after = np.searchsorted(rows, here, "right") if direction > 0 else np.searchsorted(rows, here) - 1
        self.change(pin=int(rows[after % len(rows)]), zoom=None)

    @property
    def can_draw(self) -> bool:
        return can_draw(self.settings, self.results.base)

    def draw(self, tool: str, stroke: int, dab: Dab) -> None:
        settings = self.settings
        base = self._base(settings)
        if can_draw(settings, base):
            canvas = Canvas(base, (settings.x, settings.y), settings.points)
            self.change(points=self.history.dab(canvas, tool, stroke, dab))

    def step_drawing(self, step: str) -> None:
        """Undo, redo or reset."""
        steps = {"undo": self.history.undo, "redo": self.history.redo, "reset": self.history.reset}
        self.change(points=steps[step](self.settings.points))

    def _base(self, settings: Settings) -> Dataset:
        if settings.data in self.tables:
            return self.tables[settings.data].dataset
        return caches.SHARED.get(
            ("rows", *settings.values("data", *GENERATOR).values()), lambda: load(settings)
        )

    def _read(
        self, data: str, file: TableFile, options: ReadOptions, names: Sequence[str] = ()
    ) -> Table | None:
        """Where the table is refused, the previous data stays."""
        try:
            table = file.table(options)
        except InputError as error:
            cells = file.cells_or_none(options)
            self.draft = Draft(file, options, error.message, cells, cells.names if cells else names)
            return None
        if self.files.get(data) is not file:
            self.rows_to_predict.pop(data, None)
        if self.draft and (self.draft.file is file or self.files.get(data) is not file):
            self.draft = None
        self.files[data], self.tables[data] = file, table
        return table
