"""A server on loopback and a browser to look at it, for the benchmarks and the browser tests."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parent.parent
EXPLORER = (sys.executable, "-m", "knn_explorer")
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    pid: int


@contextmanager
def serve(
    command: Sequence[str] = EXPLORER,
    port: int = 0,
    path: str = "",
    cwd: Path = ROOT,
    log: IO[str] | None = None,
) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    # Without an address, a headless Streamlit looks up the machine's outside one.
    flags = ["--server.headless=true", "--server.address=127.0.0.1", f"--server.port={port}"]
    flags += [f"--server.baseUrlPath={path}"] if path else []
    process = subprocess.Popen(
        [*command, *flags], cwd=cwd, stdout=log or subprocess.DEVNULL, stderr=log or subprocess.DEVNULL
    )
    url = f"http://127.0.0.1:{port}/{path}".rstrip("/") + "/"
    try:
        _wait_until_healthy(url, process)
        yield Server(url, port, process.pid)
    finally:
        process.kill()
        process.wait()


def _wait_until_healthy(url: str, process: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(900):
        with suppress(OSError), direct.open(url + "_stcore/health", timeout=2):
            return
        if process.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(f"No server came up at {url}")


def chromium_on_path() -> str | None:
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path(), args=QUIET_BROWSER)
        yield browser
        browser.close()


def settle(page: Page) -> None:
    """Waits until the stage has nothing outstanding and Streamlit has finished its run, and both stay so."""
    page.wait_for_function(
        """() => {
          const page = document.querySelector('[data-test-script-state="notRunning"], body > main');
          const calm = page?.querySelector('.knn-stage[aria-busy="false"]');
          window.calmSince = calm ? (window.calmSince ?? performance.now()) : null;
          if (!calm || performance.now() - window.calmSince < 150) return false;
          window.calmSince = null;
          return true;
        }""",
        timeout=60_000,
    )


def dataset_button(page: Page, name: str) -> Locator:
    """Returns a dataset's thumbnail, or else opens the dialog and returns its card."""
    named = page.get_by_text(name, exact=True)
    thumbnail = page.locator(".knn-thumbnails button").filter(has=named)
    if thumbnail.count():
        return thumbnail
    page.locator(".knn-rail > button").click()
    return page.locator(".knn-cards button").filter(has=named)


def open_sidebar(page: Page) -> None:
    sidebar = page.get_by_test_id("stSidebar")
    if sidebar.get_attribute("data-collapsed") == "true":
        page.get_by_test_id("stExpandSidebarButton").click()
    page.wait_for_function(
        "bar => bar.dataset.collapsed === 'false' && !bar.getAnimations().length",
        arg=sidebar.element_handle(),
    )


def read_reply(payload: bytes) -> dict[str, Any]:
    """Reads the stage's reply, with `parts` as a list of (slot, fields). Arrays are left packed."""
    reply, tail = _unpack(payload)
    parts, offset = [], 0
    for slot, _, size in reply["parts"]:
        parts.append((slot, _unpack(tail[offset : offset + size])[0]))
        offset += size
    return reply | {"parts": parts}


def _unpack(payload: bytes) -> tuple[dict[str, Any], bytes]:
    end = 4 + int.from_bytes(payload[:4], "little")
    return json.loads(payload[4:end]), payload[end:]


def serve_usual_app() -> AbstractContextManager[Server]:
    """Serves the usual app from its own folder, so that it has Streamlit's defaults and not ours."""
    command = [sys.executable, "-m", "streamlit", "run", "usual_app.py", "--browser.gatherUsageStats=false"]
    return serve(command, cwd=ROOT / "benchmarks")
