"""Debian's Firefox, driven through WebDriver BiDi. Playwright drives only a Firefox of its own."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from websockets.sync.client import ClientConnection, connect


def firefox_on_path() -> str | None:
    return shutil.which("firefox") or shutil.which("firefox-esr")


class Firefox:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self._ask("session.new", capabilities={})
        self.tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method: str, **parameters: Any) -> Any:
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self.socket.recv(timeout=40))
        if answer["type"] == "error":
            raise RuntimeError(answer["message"])
        return answer["result"]

    def go(self, url: str) -> None:
        self._ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def wait_for(self, expression: str) -> Any:
        """Returns the expression's value, once that is truthy."""
        script = f"(async () => {{ while (!({expression})) await new Promise((go) => setTimeout(go, 20));"
        script += f" return JSON.stringify({expression}) }})()"
        found = self._ask(
            "script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True
        )
        return json.loads(found["result"]["value"])

    def press(self, key: str) -> None:
        strokes = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
        self._ask(
            "input.performActions",
            context=self.tab,
            actions=[{"type": "key", "id": "keys", "actions": strokes}],
        )

    def click(self, selector: str, across: float = 0.5, down: float = 0.5, pointer: str = "mouse") -> None:
        box = self.wait_for(f"document.querySelector({selector!r})?.getBoundingClientRect()")
        position = {"x": round(box["x"] + across * box["width"]), "y": round(box["y"] + down * box["height"])}
        steps = [
            {"type": "pointerMove", **position},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": steps}
        self._ask("input.performActions", context=self.tab, actions=[source])


@contextmanager
def firefox() -> Iterator[Firefox]:
    """Starts a headless Firefox with a fresh profile."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [str(firefox_on_path()), "--headless", "--profile", profile, "--remote-debugging-port=0"]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                address = next(
                    found[0] for line in process.stderr or () if (found := re.search(r"ws://\S+", line))
                )
                with connect(f"{address}/session", proxy=None) as socket:
                    yield Firefox(socket)
            finally:
                process.terminate()
