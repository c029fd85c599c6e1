"""The `knn-explorer` command: open the explorer, print a report, or publish a page."""

import argparse
import io
import json
import os
import re
import socket
import sys
from dataclasses import fields
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from knn_explorer.course.checks import COURSE_VARIABLE, course_at
from knn_explorer.course.lessons import Course
from knn_explorer.data.catalogue import CANVAS, SERVED, SOURCES, TINY
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.report import evaluate
from knn_explorer.output.printed_report import as_json, as_text, harmless, reading_lines
from knn_explorer.publish.command import choose_screens
from knn_explorer.publish.writing import publish
from knn_explorer.runtime.cores import using_cores
from knn_explorer.state.datasets import load, misfits, starting_settings
from knn_explorer.state.kinds import Choice, Flag, Number
from knn_explorer.state.settings import KINDS, ModelSettings, ShapeSettings, SplitSettings, names_in
from knn_explorer.tables import DECIMALS, SEPARATORS, TASKS, ReadOptions
from knn_explorer.tables.file import SERVED_FILE_VARIABLE, SERVED_LANGUAGE_VARIABLE, TableFile
from knn_explorer.wording import InputError, Words

GENERATOR = names_in(ShapeSettings)
REPORT_SETTINGS = (*names_in(ModelSettings, SplitSettings), "features", "x", "y", "junk", *GENERATOR)
ENGLISH = Words("en")


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = ENGLISH
    try:
        if arguments[:1] == ["report"]:
            options = _report_parser().parse_args(arguments[1:])
            words = Words.nearest(options.lang or "en")
            print(_report(options, words), flush=True)
        elif arguments[:1] == ["publish"]:
            _publish(arguments[1:])
        else:
            _explore(arguments)
    except InputError as error:
        print(f"knn-explorer: {words(error.message)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        sys.stdout = io.StringIO()
    return 0


def _explore(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "knn-explorer", description=ENGLISH("command.explore"), epilog=ENGLISH("command.more")
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=ENGLISH("command.file"))
    parser.add_argument("--course", type=Path, metavar="TOML", help=ENGLISH("command.course"))
    parser.add_argument("--host", metavar="ADDRESS", help=ENGLISH("command.host"))
    parser.add_argument("--lang", type=_language, metavar="TAG", help=ENGLISH("command.file_lang"))
    parser.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    # Streamlit's own flags have a dot in their name and take one value.
    passed_on = dict.fromkeys(word.split("=")[0] for word in arguments if _is_streamlit_flag(word))
    for flag in passed_on:
        parser.add_argument(flag, action="append", dest=flag, help=argparse.SUPPRESS)
    options = parser.parse_args(arguments)
    flags = [f"{flag}={value}" for flag in passed_on for value in getattr(options, flag)]
    if options.file:
        _check_servable(TableFile.at(options.file, options.lang))
        if options.lang:
            os.environ[SERVED_LANGUAGE_VARIABLE] = options.lang
        os.environ[SERVED_FILE_VARIABLE] = str(options.file.resolve())
    if options.course:
        _course(options.course, options.file and TableFile.at(options.file, options.lang))
        os.environ[COURSE_VARIABLE] = str(options.course.resolve())
    if options.host is not None:
        _check_own_address(options.host)
        flags += [f"--server.address={options.host}", f"--browser.serverAddress={options.host}"]
        print(ENGLISH("command.serving"), flush=True)

    from streamlit.web.cli import main as streamlit  # slow to import, and a report does without

    streamlit(["run", str(_entry_script()), *flags], prog_name="streamlit")


def _publish(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("knn-explorer publish", description=ENGLISH("command.publish"))
    parser.add_argument("out", type=Path, metavar="OUT", help=ENGLISH("command.out"))
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=ENGLISH("command.published_file"))
    parser.add_argument("--course", type=Path, metavar="TOML", help=ENGLISH("command.course"))
    parser.add_argument("--link", metavar="QUERY", help=ENGLISH("command.link"))
    parser.add_argument("--lang", type=_language, metavar="TAG", help=ENGLISH("command.file_lang"))
    _add_reading_options(parser)
    options = parser.parse_intermixed_args(arguments)
    file = _table_file(options)
    screens = choose_screens(file, options.course and _course(options.course, file), options.link)
    if table := next((screen.workspace.table for screen in screens if screen.workspace.table), None):
        print(*reading_lines(table, ENGLISH), sep="\n", flush=True)
    for line in publish(options.out, screens):
        print(ENGLISH(line))


def _is_streamlit_flag(word: str) -> bool:
    return word.startswith("--") and "." in word.split("=")[0]


def _version() -> str:
    try:
        return version("knn-explorer")
    except ModuleNotFoundError:
        return "(not installed)"


def _check_servable(file: TableFile) -> None:
    """Raises InputError for a file without cells.

    One without a usable label opens, so its owner can pick one.
    """
    file.cells(ReadOptions())


def _check_own_address(host: str) -> None:
    try:
        with socket.create_server(
            (host, 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as probe:
            bound = probe.getsockname()[0]
    except (OSError, TypeError) as error:
        raise InputError("command.not_this_machine", host=host) from error
    if bound in ("0.0.0.0", "::"):
        raise InputError("command.every_address", host=host)


def _entry_script() -> Path:
    """Returns the path of app.py: inside the package in a wheel, and at the top in a checkout."""
    package = Path(__file__).parent
    installed = package / "entry" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def _report_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("knn-explorer report", description=ENGLISH("command.report"))
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=ENGLISH("command.file"))
    parser.add_argument("--json", action="store_true", help=ENGLISH("command.json"))
    parser.add_argument("--lang", type=_language, metavar="TAG", help=ENGLISH("command.lang"))
    _add_reading_options(parser)
    settings = parser.add_argument_group(ENGLISH("command.settings"))
    settings.add_argument("--data", choices=[name for name in SOURCES if name not in (CANVAS, *TINY)])
    for name in REPORT_SETTINGS:
        kind, hint = KINDS[name], ENGLISH(f"control.{name}.help").replace("%", "%%")
        if isinstance(kind, Flag):
            settings.add_argument(f"--{name}", action="store_true", default=None, help=hint)
        elif isinstance(kind, Choice):
            settings.add_argument(f"--{name}", choices=kind.options, help=hint)
        elif isinstance(kind, Number):
            settings.add_argument(f"--{name}", type=partial(_number, kind), metavar="N", help=hint)
    return parser


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    table = parser.add_argument_group(ENGLISH("command.reading"))
    table.add_argument("--label", metavar="COL", help=ENGLISH("command.label"))
    table.add_argument("--columns", metavar="COL", nargs="+", help=ENGLISH("command.columns"))
    table.add_argument("--task", choices=TASKS, help=ENGLISH("command.task"))
    table.add_argument("--sheet", metavar="NAME")
    table.add_argument("--encoding", metavar="NAME")
    table.add_argument("--separator", choices=list(SEPARATORS))
    table.add_argument("--decimal", choices=list(DECIMALS))
    table.add_argument("--header", action=argparse.BooleanOptionalAction)
    table.add_argument(
        "--merge-case", action=argparse.BooleanOptionalAction, help=ENGLISH("command.merge_case")
    )


def _table_file(options: argparse.Namespace, also_without: tuple[str, ...] = ()) -> TableFile | None:
    """Opens FILE with the reading options. Only those in `also_without` may be given without one."""
    given: dict[str, Any] = vars(options) | {"features": options.columns and tuple(options.columns)}
    reading = {option.name: given[option.name] for option in fields(ReadOptions)}
    if options.file:
        return TableFile.at(options.file, options.lang, ReadOptions(**reading))
    if any(value is not None for name, value in reading.items() if name not in also_without):
        raise InputError("command.needs_file")
    return None


def _course(path: Path, file: TableFile | None) -> Course:
    """Loads a course file and prints its warnings."""
    course = course_at(path, file)
    for warning in course.warnings:
        print(harmless(ENGLISH(warning)), file=sys.stderr)
    return course


def _language(tag: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}([-_.].+)?", tag):
        raise argparse.ArgumentTypeError(ENGLISH("command.language_tag", value=tag))
    return tag


def _number(kind: Number, text: str) -> float:
    try:
        return kind.read(text)
    except ValueError:
        expected = "command.whole_number" if kind.step == 1 else "command.number"
        raise argparse.ArgumentTypeError(
            ENGLISH(expected, low=kind.low, high=kind.high, value=text)
        ) from None


def _report(options: argparse.Namespace, words: Words) -> str:
    given: dict[str, Any] = {name: getattr(options, name) for name in REPORT_SETTINGS}
    given = {name: value for name, value in given.items() if value is not None}
    given.setdefault("features", "two" if given.keys() & {"x", "y"} else "all")
    if "p" in given:
        given.setdefault("metric", "minkowski")
    file = _table_file(options, also_without=("task",))
    table = file.table(ReadOptions()) if file else None
    if table:
        base = table.dataset
        settings = starting_settings(SERVED, base).changed(**given)
    else:
        settings = starting_settings(options.data or "iris").changed(**given)
        base = load(settings)
        if options.task and (options.task == "regression") != base.is_regression:
            raise InputError("command.other_task", data=settings.data.name, task=options.task)
    knobs = () if options.file else SOURCES[settings.data.name].knobs
    unused = [name for name in GENERATOR if name in given and name not in (*knobs, "sample")]
    unused += ["data"] if options.file and options.data else []
    if max(settings.data.x, settings.data.y) >= base.features.shape[1]:
        raise InputError("command.no_such_feature", count=base.features.shape[1])
    if wrong := [name for name in misfits(settings, base) if name in given] + unused:
        raise InputError("command.misfit", options=[f"--{name}" for name in wrong])
    experiment = Experiment(settings, base)
    if not (len(experiment.test) and experiment.k_max):
        raise InputError("command.needs_test")
    if "k" in given and settings.model.k > experiment.k_max:
        raise InputError("command.k_too_large", k=settings.model.k, rows=len(experiment.train))
    with using_cores(every=True):
        report = evaluate(experiment, settings.model.k)
    return (
        json.dumps(as_json(report, words, table), indent=2) if options.json else as_text(report, words, table)
    )
