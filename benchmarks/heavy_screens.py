"""How soon a heavy screen shows, and its work stops: `python -m benchmarks.heavy_screens [LINK...]`."""

import asyncio
import sys
import time

import psutil

from benchmarks.classroom_students import ExplorerStudent
from benchmarks.harness import Server, serve

HEAVY_LINKS = [
    "data=cancer&features=all&junk=200&metric=minkowski&k=200",
    "data=moons&size=700&junk=200&features=all&metric=minkowski&k=200",
    "data=digits&metric=minkowski&show=splits",
    "data=moons&size=10000&junk=200&metric=cosine&layer=resamples",
    "data=digits&beside=rival:svm&tune=1",
]
HEAVIEST_LINKS = [
    "data=moons&size=10000&junk=200&features=all&metric=minkowski&k=200&layer=resamples",
    "data=blobs&classes=8&size=10000&junk=200&metric=minkowski&k=200&layer=truth&tab=report",
    "data=spirals&size=10000&junk=200&features=all&metric=chebyshev&algorithm=ball_tree&tab=compare&beside=rival:svm&tune=1",
]
STAY_SECONDS, LONGEST_STOP, TICK = 3, 30, 0.1


def seconds_until_idle(server: Server) -> float:
    process, start = psutil.Process(server.pid), time.perf_counter()
    while time.perf_counter() - start < LONGEST_STOP and (
        process.cpu_percent(TICK) > 20 or process.children()
    ):
        pass
    return time.perf_counter() - start - TICK


async def time_link(server: Server, link: str) -> None:
    start = time.perf_counter()
    async with ExplorerStudent(server, link):
        first_picture = time.perf_counter() - start
        await asyncio.sleep(STAY_SECONDS)
    print(f"| `{link}` | {first_picture:.1f} s | {seconds_until_idle(server):.1f} s |", flush=True)


async def main() -> None:
    print("| Link | First picture | Idle after the tab closes |\n| --- | --- | --- |")
    with serve() as server:
        async with ExplorerStudent(server, ""):  # the server's first visit also loads its libraries
            pass
        for link in sys.argv[1:] or [*HEAVY_LINKS, *HEAVIEST_LINKS]:
            await time_link(server, link)


if __name__ == "__main__":
    asyncio.run(main())
