"""Time and memory at the usual sizes and at ten times them."""

import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks import library_work as work
from benchmarks.library_targets import K_MAX, PREDICT_SIZES
from benchmarks.library_work import Run
from benchmarks.timing import (
    MOST_ROUNDS,
    SECONDS_EACH,
    milliseconds,
    print_row,
    start_table,
    timed,
)
from knn_core import KNNClassifier, accuracy_by_k, decision_regions, decision_regions_each_k

MEMORY_SIZE = (200_000, 200_000, 8)
MEMORY_LIMIT_MB = 500


def scale() -> None:
    start_table(
        "Ten times the size",
        "Each in a fresh process. Memory is the rise in its peak resident size, results included.",
        ["Work", "ms", "MB", "Ten times the rows: ms", "MB"],
    )
    jobs: list[tuple[str, Callable[..., Run], tuple[int, ...]]] = [
        ("Regions, 10,000 points, k = 15", _regions, (10_000,)),
        (f"Regions, 10,000 points, k = 1 to {K_MAX}", _each_k, (10_000,)),
        (f"Accuracy, 10,000 points, k = 1 to {K_MAX}", _accuracy, (10_000,)),
        *(("Predict " + " x ".join(f"{n:,}" for n in size), _predict, size) for size in PREDICT_SIZES),
    ]
    for name, job, (n_rows, *rest) in jobs:
        cells = [name]
        for factor in (1, 10):
            seconds, megabytes = _in_fresh_process(job, factor * n_rows, *rest)
            cells += [milliseconds(seconds), f"{megabytes:,.0f}"]
        print_row(cells)
    seconds, megabytes = _in_fresh_process(_predict, *MEMORY_SIZE)
    print(
        "\n- {:,} rows and {:,} queries of {} features: ".format(*MEMORY_SIZE)
        + f"{seconds:.1f} s and **{megabytes:,.0f} MB** beyond the data "
        + f"(target under {MEMORY_LIMIT_MB} MB: {'met' if megabytes < MEMORY_LIMIT_MB else 'MISSED'})"
    )


def _regions(n_rows: int) -> Run:
    data = work.flat_data(n_rows, 5)
    return lambda: decision_regions(work.ours(data, 15), *work.axes_around(data.rows))


def _each_k(n_rows: int) -> Run:
    data = work.flat_data(n_rows, 5)
    return lambda: decision_regions_each_k(work.ours(data), *work.axes_around(data.rows), K_MAX)


def _accuracy(n_rows: int) -> Run:
    data = work.flat_data(n_rows, 2)
    return lambda: accuracy_by_k(KNNClassifier(n_jobs=-1), *data, K_MAX)


def _predict(*size: int) -> Run:
    data, queries = work.clouds(*size)
    return lambda: work.ours(data).predict(queries)


def _in_fresh_process(job: Callable[..., Run], *size: int) -> tuple[float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measure, job, *size).result()


def _measure(job: Callable[..., Run], *size: int) -> tuple[float, float]:
    run = job(*size)
    if sys.platform == "linux":
        Path("/proc/self/clear_refs").write_text("5")  # forget the peak that making the data reached
    before, times = _peak_megabytes(), [timed(run)[0]]
    megabytes = _peak_megabytes() - before
    while len(times) < MOST_ROUNDS and sum(times) < SECONDS_EACH:
        times.append(timed(run)[0])
    return min(times), megabytes


def _peak_megabytes() -> float:
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
