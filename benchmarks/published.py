"""The published page beside the live one: `python -m benchmarks.published`. It needs nginx on PATH."""

import asyncio
import random
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.harness import EXPLORER, chromium, serve
from benchmarks.page import MAP, OUR_K, drag_step, key_press

ROUNDS, STUDENTS, ARRIVAL_SECONDS = 5, 1000, 10
SLOW_LINE = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 1e6 / 8}
NGINX = """daemon off; worker_processes 1; worker_rlimit_nofile 8192; pid {root}/pid; error_log {root}/errors;
events {{ worker_connections 4096; }}
http {{ access_log off; sendfile on; server {{ listen 127.0.0.1:{port} backlog=4096; root {root}; }} }}"""
WATCH_FOR_MAP = f"""(function watch() {{
  if (!Number({MAP}?.dataset.columns)) return requestAnimationFrame(watch);
  const files = performance.getEntries().filter((entry) => entry.transferSize);
  window.firstMap = [performance.now(), files.reduce((sum, file) => sum + file.transferSize, 0) / 1e6];
}})()"""


def publish(out: Path, *options: str) -> None:
    start = time.perf_counter()
    subprocess.run([*EXPLORER, "publish", out, *options], check=True, capture_output=True)
    size = sum(path.stat().st_size for path in [out, *out.rglob("*")] if path.is_file())
    print(f"{out.name}: {size / 1e6:.1f} MB in {time.perf_counter() - start:.0f} s", flush=True)


@contextmanager
def nginx(root: Path) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    root.chmod(0o755)
    (root / "nginx.conf").write_text(NGINX.format(root=root, port=port))
    with subprocess.Popen(["nginx", "-c", root / "nginx.conf"]) as process:
        try:
            time.sleep(0.5)
            yield port
        finally:
            process.terminate()


def first_map(browser: Browser, url: str, is_slow: bool) -> str:
    """Returns the median time and bytes until the first map is up."""
    runs = []
    for _ in range(3):
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            page = context.new_page()
            page.add_init_script(WATCH_FOR_MAP)
            if is_slow:
                session = context.new_cdp_session(page)
                session.send("Network.emulateNetworkConditions", SLOW_LINE)
                session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            page.goto(url, wait_until="commit")
            runs.append(page.wait_for_function("window.firstMap", timeout=60_000).json_value())
    return "{:,.0f} ms, {:.1f} MB".format(*np.median(runs, axis=0))


def response_times(page: Page) -> list[str]:
    """Returns the median time that the map takes to follow each slider, and the pin."""

    def step(name: str, turn: int) -> float:
        if turn:
            page.get_by_role("slider", name=name).press("Home")
            page.wait_for_timeout(500)
        return key_press(page, name, f"{MAP}.dataset.link")

    page.get_by_role("slider", name="Training share").press("Home")
    page.wait_for_timeout(2000)
    times = [
        [key_press(page, "k", OUR_K) for _ in range(ROUNDS)],
        *([step(name, turn) for turn in range(ROUNDS)] for name in ("Weighting", "Training share")),
        [drag_step(page, ".knn-handle", 0.5, f"{MAP}.dataset.pin") for _ in range(ROUNDS)],
    ]
    return [f"{median(each):.0f} ms" for each in times]


async def crowd(port: int, paths: list[str]) -> None:
    """Prints how long a class takes when each student fetches a real visit's files on one connection."""

    async def student(seat: int) -> float:
        await asyncio.sleep(random.Random(seat).uniform(0, ARRIVAL_SECONDS))
        start = time.perf_counter()
        with suppress(OSError, ValueError, asyncio.IncompleteReadError):
            reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
            for path in paths:
                writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(head.partition(b"Content-Length: ")[2].split()[0]))
                if not head.startswith(b"HTTP/1.1 200"):
                    return np.nan
            writer.close()
            return time.perf_counter() - start
        return np.nan

    times = np.array(await asyncio.wait_for(asyncio.gather(*map(student, range(STUDENTS))), 300))
    print(f"\n{STUDENTS} students, {len(paths)} files each: {np.isnan(times).sum()} errors;")
    print(
        "a whole visit takes {:,.0f} / {:,.0f} ms (median / p95).".format(
            *1000 * np.nanpercentile(times, [50, 95])
        )
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        publish(Path(folder, "screen.html"), "--link", "data=moons")
        publish(Path(folder, "site"))
        with nginx(Path(folder)) as port:
            origin, fetched = f"http://127.0.0.1:{port}", list[str]()
            print("\n| Page | First map | Slowed | k | Weighting | Share | Pin |\n" + "| --- " * 7 + "|")
            with serve() as live, chromium() as browser:
                for name, url in (("Published", f"{origin}/site/index.html"), ("Live", live.url)):
                    loads = [first_map(browser, url, is_slow) for is_slow in (False, True)]
                    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
                        page = context.new_page()
                        page.on("request", lambda request: fetched.append(request.url))
                        page.goto(f"{url}?data=moons")
                        page.wait_for_selector('.knn-stage[aria-busy="false"]')
                        print(f"| {name} | {' | '.join([*loads, *response_times(page)])} |", flush=True)
            paths = [
                url.removeprefix(origin) for url in dict.fromkeys(fetched) if url.startswith(f"{origin}/")
            ]
            asyncio.run(crowd(port, paths))


if __name__ == "__main__":
    main()
