"""A class of simulated students on loopback: `python -m benchmarks.classroom --students 60 --seconds 60`."""

import argparse
import asyncio
import io
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
from sklearn.datasets import make_classification
from websockets.exceptions import WebSocketException

from benchmarks.classroom_students import ExplorerStudent, Student, UsualStudent
from benchmarks.harness import Server, chromium, serve, serve_usual_app
from benchmarks.heavy_screens import HEAVY_LINKS

PAUSE = 3
ARRIVAL = 15  # seconds over which the class arrives; times count from its end
PATIENCE = 120
AFTERWARDS = 60  # seconds from the class's leaving to the last reading of memory
MOST_STUDENTS, MOST_SECONDS = 300, 900
HEAVY_SEATS = [*HEAVY_LINKS[:-1], *HEAVY_LINKS[-1:] * 20]


@dataclass
class Tally:
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    megabytes: list[float] = field(default_factory=list)
    errors: int = 0
    visits: int = 0


def megabytes_of(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6


def next_action(dice: random.Random) -> tuple[str, str, float]:
    """Returns an action's kind, setting and value. Each student has their own seed, so nothing is shared."""
    return dice.choice(
        [
            *[("k", "k", dice.randint(1, 50))] * 4,
            *[("pin", "pin", round(dice.uniform(-1, 2), 3))] * 2,
            ("setting", "weighting", dice.randint(1, 40) / 10),
            ("setting", "train", dice.randint(30, 90)),
        ]
    )


async def take_seat(
    server: Server, kind: type[Student], seat: int, end: float, stay: float, tally: Tally
) -> None:
    dice, clock = random.Random(seat), asyncio.get_running_loop().time
    counted_from = clock() + ARRIVAL
    await asyncio.sleep(dice.uniform(0, ARRIVAL))
    while clock() < end:
        leaves = min(end, clock() + stay * dice.uniform(0.5, 1.5))
        try:
            async with kind(server, f"data=moons&seed={dice.randrange(1_000_000)}") as student:
                tally.visits += 1
                moment = clock() + dice.uniform(0, PAUSE)
                while max(moment, clock()) < leaves:
                    await asyncio.sleep(moment - clock())
                    name, setting, value = next_action(dice)
                    await asyncio.wait_for(student.change(setting, value), PATIENCE)
                    if moment > counted_from:
                        tally.times[name].append(1000 * (clock() - moment))
                    moment = max(moment + PAUSE, clock())
                tally.errors += student.errors
        except (OSError, WebSocketException):
            tally.errors += 1
        await asyncio.sleep(max(1, leaves - clock()))


async def take_heavy_seat(server: Server, link: str, end: float) -> None:
    """Opens a heavy screen with a seed of their own, waits a while, closes the tab, and does it again."""
    dice, clock = random.Random(link), asyncio.get_running_loop().time
    await asyncio.sleep(dice.uniform(0.5, 1) * ARRIVAL)
    while clock() < end:
        async with ExplorerStudent(server, f"{link}&seed={dice.randrange(1_000_000)}"):
            await asyncio.sleep(min(end - clock(), dice.uniform(20, 40)))


async def run_class(server: Server, kind: type[Student], options: argparse.Namespace) -> Tally:
    tally, clock = Tally(), asyncio.get_running_loop().time
    end = clock() + ARRIVAL + options.seconds
    heavy = HEAVY_SEATS if options.heavy and kind is ExplorerStudent else []
    seats = asyncio.gather(
        *(
            take_seat(server, kind, seat, end, options.stay, tally)
            for seat in range(options.students - len(heavy))
        ),
        *(take_heavy_seat(server, f"{link}&utm_seat={seat}", end) for seat, link in enumerate(heavy)),
    )
    while not seats.done():
        tally.megabytes.append(megabytes_of(server))
        await asyncio.sleep(1)
    await seats
    return tally


def busy_student(server: Server) -> None:
    """Uploads 100,000 rows of 20 features in a real browser, and starts the timing run."""
    features, labels = make_classification(100_000, 20, n_informative=10, n_classes=4, random_state=0)
    table = io.BytesIO()
    np.savetxt(table, np.column_stack([features, labels]), "%.5g", ",")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(server.url)
        upload_box = page.locator("input[type=file]").first
        upload_box.wait_for(state="attached")
        time.sleep(ARRIVAL)
        upload_box.set_input_files({"name": "large.csv", "mimeType": "text/csv", "buffer": table.getvalue()})
        page.get_by_text("100,000 of 100,000 rows").wait_for()
        page.get_by_text("best k =").wait_for()
        page.goto(server.url + "?show=search")
        page.get_by_text("Time to find").wait_for()


def main() -> None:
    parser = argparse.ArgumentParser(Path(__file__).stem, description=__doc__)
    parser.add_argument("--students", type=int, default=60, choices=range(1, MOST_STUDENTS + 1), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, MOST_SECONDS + 1), metavar="N")
    parser.add_argument("--stay", type=float, default=1e6, help="mean seconds until a student is replaced")
    parser.add_argument("--usual", action="store_true", help="also run the usual Streamlit app")
    parser.add_argument("--busy", action="store_true", help="one more student uploads a large table")
    parser.add_argument("--heavy", action="store_true", help="24 of the students open heavy screens")
    options = parser.parse_args()
    print(
        "| App, students | k | Pin | Setting | Memory: start / peak / left | Errors |\n" + "| --- " * 6 + "|"
    )
    apps = [("Explorer", serve, ExplorerStudent), ("Usual app", serve_usual_app, UsualStudent)]
    for name, start, kind in apps[: 1 + options.usual]:
        with start() as server, ThreadPoolExecutor(1) as side:
            busy = side.submit(busy_student, server) if options.busy and kind is ExplorerStudent else None
            at_start = megabytes_of(server)
            tally = asyncio.run(run_class(server, kind, options))
            if busy:
                busy.result()
            time.sleep(AFTERWARDS)
            memory = (at_start, max(tally.megabytes), megabytes_of(server))
        cells = [
            "{:,.0f} / {:,.0f} ms".format(*np.percentile(tally.times[action] or [np.nan], [50, 95]))
            for action in ("k", "pin", "setting")
        ]
        cells += ["{:,.0f} / {:,.0f} / {:,.0f} MB".format(*memory), str(tally.errors)]
        print(f"| {name}, {options.students} | {' | '.join(cells)} |", flush=True)
        if options.seconds >= 120:
            print(
                f"\n{tally.visits} visits. MB, minute by minute:",
                *(round(mb) for mb in tally.megabytes[60::60]),
            )
    print(f"\nTimes are the median / the 95th percentile. Left is {AFTERWARDS} s after the class has gone.")


if __name__ == "__main__":
    main()
