"""One frozen Settings: it is the link, a lesson's preset, the cache key and the export's input.

Settings come in groups, by what they outlast. In a link, and in `changed`, each has one flat name.
"""

import json
import math
import re
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, NamedTuple

from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core import ALGORITHMS, METRICS, TIE_BREAKS, Metric
from knn_explorer.data import generators, typed
from knn_explorer.data.catalogue import SERVED, SOURCES, UPLOADS
from knn_explorer.data.drawing import MAX_ROW, Drawing
from knn_explorer.data.ink import checked_ink
from knn_explorer.state.kinds import (
    Choice,
    Choices,
    Custom,
    Flag,
    Kind,
    Number,
    read_coordinates,
    write_coordinates,
)
from knn_explorer.state.panels import PANELS
from knn_explorer.tables import ReadOptions
from knn_explorer.wording import LANGUAGES

MAX_K = 200
MAX_SIZE = 10_000
MAX_SEED = 999_999
SCALERS = {"none": None, "standard": StandardScaler, "minmax": MinMaxScaler}
TABS = ("data", "neighbours", "report", "compare", "export", "course")
SLIDERS = ("k", "weighting", "train")
CONTROLS = (*SLIDERS, "lessons", "data", "distance", "votes", "split", "display", "drawing", "tabs")
CURVE_LAYERS = ("curve", "train_curve", "test_curve", "validation_curve")
LAYERS = ("pin", "neighbours", "verdict", "test", "scores", "best", *CURVE_LAYERS)
HIDEABLE = (*CONTROLS, *LAYERS)
RIVALS = ("svm", "logistic", "line", "tree")
CLASSIFICATION_SCORES = ("accuracy", "error", "balanced_accuracy", "recall")
REGRESSION_SCORES = ("rmse", "mae", "r2")
FARTHEST_SHIFT = 3
MOST_BESIDE = 2
# A layer goes with the one that it would give away.
RESTS_ON = {"neighbours": "pin", "verdict": "pin", "test_curve": "test"}
LESSON_ID = re.compile(r"[a-z0-9_-]{1,40}")
LESSON_CONTROLS = (
    *SLIDERS,
    "metric",
    "scaling",
    "balance",
    "ties",
    "seed",
    "sample",
    "junk",
    "drawing",
    "opened",
)

# A row number; a position on the map; a value for each feature in use; or the explorer's pick.
Pin = int | tuple[float, ...] | None
Side = tuple[tuple[str, Any], ...]  # what a map beside the main one has of its own
Bounds = tuple[float, ...]  # left, right, bottom, top


def _setting(default: Any, kind: Kind, link_name: str | None = None) -> Any:
    return field(default=default, metadata={"kind": kind, "link_name": link_name})


def _read_lesson_id(text: str) -> str:
    if text and not LESSON_ID.fullmatch(text):
        raise ValueError(f"{text!r} is no lesson's id")
    return text


def _read_pin(text: str) -> Pin:
    if not text:
        return None
    return (
        int(Number(1, MAX_ROW).read(text)) if text.isdigit() else read_coordinates(text, text.count(",") + 1)
    )


def _write_pin(pin: Pin) -> str:
    """Returns a pin's text. A lone value keeps its decimal point, which tells it from a row number."""
    if isinstance(pin, int):
        return str(pin)
    return repr(pin[0]) if pin and len(pin) == 1 else write_coordinates(pin)


def _read_shift(text: str) -> tuple[int, ...]:
    across, down = (Number(-FARTHEST_SHIFT, FARTHEST_SHIFT).read(each) for each in text.split(","))
    return across, down


def _read_zoom(text: str) -> Bounds | None:
    if not text:
        return None
    bounds = read_coordinates(text, 4)
    if not all(high - low > max(1e-100, 1000 * math.ulp(high)) for low, high in (bounds[:2], bounds[2:])):
        raise ValueError(f"{text!r} has no room for cells")
    return bounds


def _read_beside(text: str) -> tuple[Side, ...]:
    """Reads the side maps from a text such as `k:1,scaling:none;rival:svm`."""
    kinds = {name: KINDS[name] for name in (*names_in(ModelSettings), "junk")} | {"rival": Choice(RIVALS)}
    sides = [dict(item.split(":") for item in side.split(",")) for side in text.split(";") if side]
    if len(sides) > MOST_BESIDE or not all(side.keys() <= kinds.keys() for side in sides):
        raise ValueError(f"{text!r} does not describe maps")
    return tuple(tuple((name, kinds[name].read(value)) for name, value in side.items()) for side in sides)


def _write_beside(sides: tuple[Side, ...]) -> str:
    return ";".join(
        ",".join(f"{name}:{KINDS[name].write(value) if name in KINDS else value}" for name, value in side)
        for side in sides
    )


def _read_table_options(text: str) -> ReadOptions:
    try:
        given = json.loads(text)
        return ReadOptions(**given | ({"features": tuple(given["features"])} if "features" in given else {}))
    except (TypeError, RecursionError) as error:
        raise ValueError(f"{text!r} does not say how to read a table") from error


def write_table_options(options: ReadOptions) -> str:
    given = {name: value for name, value in asdict(options).items() if value is not None}
    return json.dumps(given, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class LessonSettings:
    """Which lesson is open, and how far the visitor is in it."""

    id: str = _setting("", Custom(_read_lesson_id, str), "lesson")  # empty is free exploring
    revealed: bool = _setting(False, Flag(), "reveal")
    numbers: int = _setting(0, Number(0, MAX_SEED))  # the seed of an exercise's new numbers
    opened: bool = _setting(False, Flag())  # the test rows, in a lesson that seals them
    hidden: tuple[str, ...] = ()  # by the lesson itself, so not part of the link


@dataclass(frozen=True)
class DataSettings:
    """Which rows, and which of their columns. These stay with their dataset."""

    name: str = _setting("iris", Choice([*SOURCES, SERVED, *UPLOADS]), "data")
    table: ReadOptions = _setting(ReadOptions(), Custom(_read_table_options, write_table_options))
    x: int = _setting(0, Number(0, MAX_ROW))
    y: int = _setting(1, Number(0, MAX_ROW))
    features: str = _setting("two", Choice(["two", "all"]))
    junk: int = _setting(0, Number(0, 200))
    rows: str = _setting("", Custom(lambda text: text and typed.text_of(typed.rows_of(text)), str))
    # Of the typed rows; empty is a guess.
    task: str = _setting("", Choice(["", "classification", "regression"]))
    points: Drawing = _setting(Drawing(), Custom(Drawing.from_text, lambda drawing: drawing.text))


@dataclass(frozen=True)
class ShapeSettings:
    """A generator's knobs. These stay with their dataset."""

    size: int = _setting(300, Number(20, MAX_SIZE))
    noise: float = _setting(0.25, Number(0, 1, 0.05))
    classes: int = _setting(2, Number(2, len(generators.CLASS_LETTERS)))
    imbalance: int = _setting(1, Number(1, 20))
    sample: int = _setting(0, Number(0, MAX_SEED))


@dataclass(frozen=True)
class ModelSettings:
    """What makes one model differ from another on the same rows. Only the scaling stays with its dataset."""

    k: int = _setting(5, Number(1, MAX_K))
    weighting: float = _setting(0.0, Number(0, 4, 0.1))
    metric: str = _setting("euclidean", Choice(METRICS))
    p: float = _setting(3.0, Number(1, 10, 0.1))
    scaling: str = _setting("none", Choice(SCALERS))
    balance: bool = _setting(False, Flag())
    ties: str = _setting("first_class", Choice(TIE_BREAKS))
    algorithm: str = _setting("auto", Choice(ALGORITHMS))

    @property
    def distance(self) -> Metric:
        return METRICS[self.metric]


@dataclass(frozen=True)
class SplitSettings:
    """Which rows train and which test."""

    train: int = _setting(75, Number(10, 100))
    seed: int = _setting(5, Number(0, MAX_SEED))
    stratify: bool = _setting(False, Flag())


@dataclass(frozen=True)
class ViewSettings:
    """What the map and the curve show. These stay with their dataset, though hidden regions stay hidden."""

    pin: Pin = _setting(None, Custom(_read_pin, _write_pin))
    ink: str = _setting("", Custom(checked_ink, str))  # a drawn digit, which stands in for the pin
    shift: tuple[float, ...] = _setting((0, 0), Custom(_read_shift, write_coordinates))  # in a digit's pixels
    through: int = _setting(0, Number(0, MAX_ROW))  # the row a slice keeps to once the pin has left it
    projection: str = _setting("plane", Choice(["pictures", "plane", "slice"]), "view")
    zoom: Bounds | None = _setting(None, Custom(_read_zoom, write_coordinates))
    regions: bool = _setting(True, Flag())
    layer: str = _setting("none", Choice(["none", "shading", "cells", "truth", "resamples"]))
    score: str = _setting("accuracy", Choice([*CLASSIFICATION_SCORES, *REGRESSION_SCORES]))
    recall: int = _setting(0, Number(0, MAX_ROW))  # the class whose recall is the score
    panel: str = _setting("curve", Choice(PANELS), "show")  # beside the map


@dataclass(frozen=True)
class LayoutSettings:
    """The open tab, and the maps beside the main one."""

    tab: str = _setting(TABS[0], Choice(TABS))
    beside: tuple[Side, ...] = _setting((), Custom(_read_beside, _write_beside))
    tune: bool = _setting(False, Flag())


@dataclass(frozen=True)
class PageSettings:
    """The language and what the page shows. These outlast even a change of lesson."""

    lang: str = _setting("", Choice(["", *LANGUAGES]))  # empty: the browser's
    hide: tuple[str, ...] = _setting((), Choices(HIDEABLE))
    present: bool = _setting(False, Flag())


@dataclass(frozen=True)
class Settings:
    lesson: LessonSettings = LessonSettings()
    data: DataSettings = DataSettings()
    shape: ShapeSettings = ShapeSettings()
    model: ModelSettings = ModelSettings()
    split: SplitSettings = SplitSettings()
    view: ViewSettings = ViewSettings()
    layout: LayoutSettings = LayoutSettings()
    page: PageSettings = PageSettings()

    def __getitem__(self, name: str) -> Any:
        return getattr(getattr(self, _FIELDS[name].group), _FIELDS[name].field)

    def changed(self, **values: Any) -> "Settings":
        """Returns a copy with these values, given by their flat names."""
        groups: dict[str, Any] = {}
        for name, value in values.items():
            group, attribute, _ = _FIELDS[name]
            groups[group] = replace(groups.get(group) or getattr(self, group), **{attribute: value})
        return replace(self, **groups)

    def of_experiment(self) -> "Settings":
        """Returns only what an experiment depends on. It answers for every k, so k is at its default."""
        model = replace(self.model, k=ModelSettings.k)
        return Settings(data=self.data, shape=self.shape, model=model, split=self.split)


class _Field(NamedTuple):
    """Where the setting of one flat name is kept, and how its text is read."""

    group: str
    field: str
    kind: Kind


_FIELDS = {
    setting.metadata["link_name"] or setting.name: _Field(group, setting.name, setting.metadata["kind"])
    for group, defaults in vars(Settings()).items()
    for setting in fields(defaults)
    if setting.metadata
}
KINDS = {name: each.kind for name, each in _FIELDS.items()}


def names_in(*groups: type) -> list[str]:
    """Returns the flat names of these groups' settings."""
    return [name for name, each in _FIELDS.items() if isinstance(getattr(Settings, each.group), groups)]


def shows(settings: Settings, name: str) -> bool:
    """Returns whether the teacher's link and the lesson leave this control or layer on the page."""
    lesson = settings.lesson
    # Sealed test rows stay out of sight until k is chosen, and then k stays as it is.
    is_sealed = "sealed" in lesson.hidden and name == ("k" if lesson.opened else "test")
    is_hidden = is_sealed or name in lesson.hidden or name in settings.page.hide
    return not is_hidden and (name not in RESTS_ON or shows(settings, RESTS_ON[name]))
