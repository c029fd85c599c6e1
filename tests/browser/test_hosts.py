"""Every request goes to a server on loopback. Only its Host header names anything else."""

import http.client
import sys

import pytest

from benchmarks.harness import EXPLORER, serve

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py")
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "a25uIGV4cGxvcmVyIGtleQ==",
}


def answers(server, name):
    """The statuses of the page and of its WebSocket."""
    statuses = []
    host = f"{name}:{server.port}"
    # The origin matches the host, as it does under DNS rebinding. Any other makes Streamlit look outside.
    for path, headers in (("/", {}), ("/_stcore/stream", HANDSHAKE | {"Origin": f"http://{host}"})):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        connection.request("GET", path, headers={"Host": host, **headers})
        statuses.append(connection.getresponse().status)
        connection.close()
    return statuses


@pytest.mark.parametrize("command", [EXPLORER, STREAMLIT], ids=["command", "streamlit run"])
def test_only_the_names_in_use_are_answered(command, tmp_path):
    with (tmp_path / "log").open("w") as log, serve(command, log=log) as server:
        assert answers(server, "localhost") == answers(server, "127.0.0.1") == [200, 101]
        assert answers(server, "rebound.invalid") == [403, 403]
    printed = (tmp_path / "log").read_text()
    assert server.url.rstrip("/") in printed and "Streamlit" not in printed


def test_a_proxys_name_can_be_added(monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_ALLOWED_HOSTS", "knn.invalid")
    with serve([*STREAMLIT, "--browser.serverAddress=class.invalid"]) as server:
        assert [answers(server, name) for name in ("knn.invalid", "class.invalid", "localhost")] == [
            [200, 101]
        ] * 3
        assert answers(server, "rebound.invalid") == [403, 403]
