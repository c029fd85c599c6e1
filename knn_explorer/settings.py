"""One frozen Settings: it is the link, a lesson's preset, the cache key and the export's input."""

import json
import math
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core import ALGORITHMS, METRICS, TIE_BREAKS
from knn_explorer.data import generators
from knn_explorer.data.catalogue import SERVED, SOURCES, UPLOAD
from knn_explorer.data.drawing import MAX_ROW, Drawing
from knn_explorer.data.tables import ReadOptions
from knn_explorer.kinds import (
    Choice,
    Choices,
    Custom,
    Flag,
    Kind,
    Number,
    read_coordinates,
    write_coordinates,
)
from knn_explorer.wording import LANGUAGES

MAX_K = 200
MAX_SIZE = 10_000
MAX_SEED = 999_999
SCALERS = {"none": None, "standard": StandardScaler, "minmax": MinMaxScaler}
TABS = ("neighbours", "report", "compare", "lab", "data", "export")
STUDIES = ("splits", "distances", "search", "steps")
SLIDERS = ("k", "weighting", "train")
SECTIONS = ("lessons", "data", "distance", "votes", "split", "display")
HIDEABLE = (*SLIDERS, *SECTIONS, "drawing", "curve", "tabs")

# What makes one model differ from another on the same rows.
RECIPE = ("k", "weighting", "metric", "p", "scaling", "balance", "ties")
SPLIT = ("train", "seed", "stratify")
SAVED_WITH_POINTS = (*RECIPE, *SPLIT, "pin", "zoom")
GENERATOR = ("size", "noise", "classes", "imbalance", "sample")
# Everything an experiment depends on. It answers for every k, so k is not among them.
EXPERIMENT = (
    *("data", *GENERATOR, "x", "y", "features", "junk", "points"),
    *(*SPLIT, *RECIPE[1:], "algorithm"),
)

Pin = int | tuple[float, ...] | None  # a row number, a place on the map, or the explorer's pick
Bounds = tuple[float, ...]  # left, right, bottom, top


def _read_pin(text: str) -> Pin:
    return read_coordinates(text, 2) if "," in text else int(Number(1, MAX_ROW).read(text))


def _write_pin(pin: Pin) -> str:
    return str(pin) if isinstance(pin, int) else write_coordinates(pin)


def _read_zoom(text: str) -> Bounds | None:
    if not text:
        return None
    bounds = read_coordinates(text, 4)
    if not all(high - low > max(1e-100, 1000 * math.ulp(high)) for low, high in (bounds[:2], bounds[2:])):
        raise ValueError(f"{text!r} has no room for cells")
    return bounds


def _read_recipe(text: str) -> tuple[tuple[str, Any], ...]:
    given = dict(item.split(":") for item in text.split(","))
    if not given.keys() <= set(RECIPE):
        raise ValueError(f"{text!r} is not made of {RECIPE}")
    values: dict[str, Any] = {name: KINDS[name].read(value) for name, value in given.items()}
    return Settings(**values).recipe()


def _write_recipe(recipe: tuple[tuple[str, Any], ...]) -> str:
    return ",".join(f"{name}:{KINDS[name].write(value)}" for name, value in recipe)


def _read_table_options(text: str) -> ReadOptions:
    try:
        given = json.loads(text)
        return ReadOptions(**given | ({"features": tuple(given["features"])} if "features" in given else {}))
    except (TypeError, RecursionError) as error:
        raise ValueError(f"{text!r} does not say how to read a table") from error


def _write_table_options(options: ReadOptions) -> str:
    given = {name: value for name, value in asdict(options).items() if value is not None}
    return json.dumps(given, ensure_ascii=False, separators=(",", ":"))


def _setting(default: Any, kind: Kind) -> Any:
    return field(default=default, metadata={"kind": kind})


@dataclass(frozen=True)
class Settings:
    lesson: int = _setting(0, Number(0, 12))
    reveal: bool = _setting(False, Flag())

    data: str = _setting("iris", Choice([*SOURCES, SERVED, UPLOAD]))
    table: ReadOptions = _setting(ReadOptions(), Custom(_read_table_options, _write_table_options))
    size: int = _setting(300, Number(20, MAX_SIZE))
    noise: float = _setting(0.25, Number(0, 1, 0.05))
    classes: int = _setting(2, Number(2, len(generators.CLASS_LETTERS)))
    imbalance: int = _setting(1, Number(1, 20))
    sample: int = _setting(0, Number(0, MAX_SEED))
    x: int = _setting(0, Number(0, MAX_ROW))
    y: int = _setting(1, Number(0, MAX_ROW))
    features: str = _setting("two", Choice(["two", "all"]))
    junk: int = _setting(0, Number(0, 200))

    k: int = _setting(5, Number(1, MAX_K))
    weighting: float = _setting(0.0, Number(0, 4, 0.1))
    train: int = _setting(75, Number(10, 90))
    seed: int = _setting(5, Number(0, MAX_SEED))
    stratify: bool = _setting(False, Flag())
    metric: str = _setting("euclidean", Choice(METRICS))
    p: float = _setting(3.0, Number(1, 10, 0.1))
    scaling: str = _setting("none", Choice(SCALERS))
    balance: bool = _setting(False, Flag())
    ties: str = _setting("first_class", Choice(TIE_BREAKS))
    algorithm: str = _setting("auto", Choice(ALGORITHMS))

    pin: Pin = _setting(None, Custom(_read_pin, _write_pin))
    through: int = _setting(0, Number(0, MAX_ROW))  # the row a slice keeps to once the pin has left it
    view: str = _setting("plane", Choice(["plane", "slice"]))
    zoom: Bounds | None = _setting(None, Custom(_read_zoom, write_coordinates))
    regions: bool = _setting(True, Flag())
    layer: str = _setting("none", Choice(["none", "shading", "truth", "resamples"]))
    score: str = _setting("accuracy", Choice(["accuracy", "balanced_accuracy", "recall"]))
    recall: int = _setting(0, Number(0, MAX_ROW))  # the class whose recall is the score

    tab: str = _setting(TABS[0], Choice(TABS))
    study: str = _setting(STUDIES[0], Choice(STUDIES))
    kept: tuple[tuple[str, Any], ...] = _setting((), Custom(_read_recipe, _write_recipe))
    rival: str = _setting("knn", Choice(["knn", "svm", "logistic", "tree"]))
    tune: bool = _setting(False, Flag())

    lang: str = _setting("", Choice(["", *LANGUAGES]))  # empty: the browser's
    hide: tuple[str, ...] = _setting((), Choices(HIDEABLE))
    present: bool = _setting(False, Flag())
    points: Drawing = _setting(Drawing(), Custom(Drawing.from_text, lambda drawing: drawing.text))

    def only(self, *names: str) -> "Settings":
        """These settings alone, the rest at their defaults: a cache key that cannot depend on more."""
        return Settings(**self.values(*names))

    def values(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def recipe(self) -> tuple[tuple[str, Any], ...]:
        return tuple(self.values(*RECIPE).items())


KINDS: dict[str, Kind] = {setting.name: setting.metadata["kind"] for setting in fields(Settings)}
