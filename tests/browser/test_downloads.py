"""Every file is built at the click, from what is on screen, and holds nobody else up."""

import sys
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.harness import serve

# The explorer, where saving a web page takes until a file appears, or fails.
SLOW_EXPLORER = """
import os, sys, time
from knn_explorer.cli import main
from knn_explorer.runtime import checkpoint
from knn_explorer.ui import web_page

def one_file(screens):
    while not os.path.exists(gate):
        time.sleep(0.01)
        checkpoint()
    return open(gate).read() or 1 / 0

gate, web_page.one_file = sys.argv.pop(1), one_file
main(sys.argv[1:])
"""


def test_every_download_works_again_and_again(visit):
    screen = visit("data=moons&size=60")
    points = screen.download("Download the points")
    for _ in range(5):
        assert screen.tab("Export").download("The curve (CSV)").count(b"\n") > 10
        assert screen.tab("Data").download("Download the points") == points
    screen.open_lesson("vote").reload().leave_lesson()
    assert [screen.download("Download the points") for _ in range(3)] == [points] * 3
    assert not [address for address in screen.requests if len(address.partition("/download/")[2]) > 9]


def test_a_download_has_the_key_press_just_before_it(visit):
    screen = visit("tab=export")
    for k in range(6, 11):
        with screen.page.expect_download() as started:
            # In one task, so that the new k is still waiting in the browser.
            screen.page.evaluate(
                """([slider, button, k]) => {
                  slider.value = k;
                  for (const type of ["input", "change"])
                    slider.dispatchEvent(new Event(type, { bubbles: true }));
                  button.click();
                }""",
                [
                    screen.slider("k").element_handle(),
                    screen.page.get_by_role("button", name="Download the script").element_handle(),
                    k,
                ],
            )
        assert started.value.suggested_filename == "knn_experiment.py"
        assert f"n_neighbors={k}" in started.value.path().read_text()


def test_a_download_outlasts_leaving_its_tab(visit):
    screen = visit("tab=export")
    with screen.page.expect_download() as started:
        screen.page.get_by_role("button", name="The curve (CSV)").click()
        screen.page.get_by_role("tab", name="Data").click()
    assert started.value.suggested_filename == "knn-curve.csv"


def test_slow_downloads_show_progress_hold_nobody_up_and_say_when_they_fail(visit, tmp_path):
    gate = tmp_path / "gate"
    with serve([sys.executable, "-c", SLOW_EXPLORER, str(gate)], path="class/knn") as server:
        saver = visit("tab=export", server.url)
        save = saver.page.get_by_role("button", name="Save as a web page")
        save.click()
        expect(saver.page.locator(".knn-notice")).to_contain_text("Preparing knn-explorer.html")
        with ExitStack() as others:
            for _ in range(40):  # more than any of Python's or Starlette's thread pools holds
                others.enter_context(saving_a_web_page(server))
            assert visit("", server.url).choose_data("Wine").query["data"] == "wine"
        with saver.page.expect_download() as started:
            (tmp_path / "new").write_text("the page")
            (tmp_path / "new").rename(gate)
        assert started.value.path().read_text() == "the page"
        expect(saver.page.locator(".knn-notice")).to_be_hidden()

        gate.write_text("")
        save.click()
        expect(saver.page.locator(".knn-notice")).to_contain_text(
            "knn-explorer.html was not saved. Something"
        )


@contextmanager
def saving_a_web_page(server):
    """Presses the button without a browser, and stays until the run that follows has finished."""
    address = server.url.replace("http", "ws") + "_stcore/stream"
    with connect(address, subprotocols=["streamlit"], proxy=None, max_size=None, max_queue=None) as socket:
        request = BackMsg()
        request.rerun_script.query_string = "tab=export&hide=scores"
        for _ in range(2):
            socket.send(request.SerializeToString())
            while not (message := ForwardMsg.FromString(socket.recv())).HasField("script_finished"):
                if "knn-explorer.html" in (button := message.delta.new_element.button).id:
                    request.rerun_script.widget_states.widgets.add(id=button.id, trigger_value=True)
            assert request.rerun_script.widget_states.widgets
        yield
