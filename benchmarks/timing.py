"""Time runs in turn, check their answers, and print Markdown."""

import os
import platform
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np

Run = Callable[[], Any]

MOST_ROUNDS = 7
# Each is run again until it has had this long, so quick ones get the most rounds.
SECONDS_EACH = 0.6
# BLAS and OpenMP threads spin for a while after their work, and would slow whoever runs next.
SETTLING_SECONDS = 0.12


def race(runs: Mapping[str, Run], check: Callable[[dict[str, Any]], None]) -> dict[str, float]:
    """Returns each run's best time in seconds. They take turns, and `check` sees their first answers."""
    times: dict[str, list[float]] = {name: [] for name in runs}
    for round_number in range(MOST_ROUNDS):
        answers = {}
        for name, run in runs.items():
            if sum(times[name]) < SECONDS_EACH:
                seconds, answers[name] = timed(run)
                times[name].append(seconds)
        if round_number == 0:
            check(answers)
    return {name: min(seconds) for name, seconds in times.items()}


def timed(run: Run) -> tuple[float, Any]:
    """The seconds that one run takes, and its answer."""
    _wait_until_idle()
    start = time.perf_counter()
    answer = run()
    return time.perf_counter() - start, answer


def _wait_until_idle() -> None:
    deadline = time.perf_counter() + SETTLING_SECONDS
    while time.perf_counter() < deadline:
        busy = time.process_time()
        time.sleep(0.005)
        if time.process_time() - busy < 0.001:
            return


def agreement(at_least: float = 1.0, **exceptions: float) -> Callable[[dict[str, Any]], None]:
    """Returns a check that each run gives this share of our answers; `exceptions` name other shares."""

    def check(answers: dict[str, Any]) -> None:
        for name, answer in answers.items():
            if answer is None:  # a floor that is timed but answers nothing
                continue
            same = np.mean(np.isclose(np.ravel(answer), np.ravel(answers["ours"]), rtol=1e-6, atol=1e-9))
            if same < exceptions.get(name, at_least):
                raise AssertionError(f"Expected {name} to give our answers, got {same:.4%} the same.")

    return check


def best_of(times: Mapping[str, float], prefix: str) -> float:
    """Returns the best time among the runs whose names start so."""
    return min(seconds for name, seconds in times.items() if name.startswith(prefix))


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f}"


def times_faster(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 3 else 1 if ratio < 100 else 0}f}x"


def start_table(title: str, note: str, columns: Sequence[str]) -> None:
    print(f"\n### {title}\n\n{note}\n")
    print_row(columns)
    print_row(["---", *["---:"] * (len(columns) - 1)])


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_mean(against: str, ratios: Sequence[float], target: float | None = None) -> None:
    mean = geometric_mean(ratios)
    print(f"- Geometric mean against {against}: **{times_faster(mean)}**{_verdict(mean, target)}")


def print_worst(against: str, ratios: Sequence[float]) -> None:
    print(f"- Worst case against {against}: **{times_faster(min(ratios))}**{_verdict(min(ratios), 1)}")


def _verdict(ratio: float, target: float | None) -> str:
    return "" if target is None else f" (target {target:g}x: {'met' if ratio >= target else 'MISSED'})"


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    packages = ("numpy", "scipy", "scikit-learn", "pykdtree", "faiss-cpu")
    kernels = os.environ.get("OPENBLAS_CORETYPE")
    return (
        f"{names[0] if names else platform.processor()}, {os.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}; Python {platform.python_version()}, "
        + ", ".join(f"{package} {version(package)}" for package in packages)
        + (f"; OpenBLAS on its {kernels} kernels." if kernels else ".")
    )
