"""Drawings on uploads outlast a reload and a restart."""

from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import serve
from knn_explorer.tables import write_csv

SAVED = Path(__file__).parents[1] / "explorer" / "stored" / "drawing-2.csv"
MARKS = write_csv(
    ["hours", "sleep", "result"], [[7001.25 + row % 17, row % 7 + 0.5, "pq"[row % 2]] for row in range(40)]
)


def look(screen):
    """Returns the painted points, the score and the vote."""
    return screen.layer(1).tobytes(), screen.text("tile-detail"), screen.text("bars")


def draw_one(screen):
    """Adds a point, and returns the look of the screen with the tools put away."""
    before = screen.layer(1).tobytes()
    screen.press("Draw").page.mouse.click(*screen.spot(0.4, 0.2))
    drawn = look(screen.settle().press("Draw"))
    assert drawn[0] != before
    return drawn


def test_a_saved_drawing_outlasts_a_reload_and_a_restart(visit):
    with ExitStack() as servers:
        server = servers.enter_context(serve())
        screen = visit("", server.url).upload("knn-points.csv", SAVED.read_bytes()).set_k(2)
        drawn = draw_one(screen)
        assert look(screen.reload()) == drawn and "points" not in screen.query
        servers.close()
        expect(screen.page.locator(".knn-notice")).to_contain_text("Waiting for the server")
        servers.enter_context(serve(port=server.port))
        assert look(screen.settle()) == drawn and screen.painted_k == 2


def test_a_drawing_on_a_table_comes_back_with_the_same_file(visit):
    screen = visit().upload("marks.csv", MARKS)
    drawn = draw_one(screen)
    assert screen.query == {"data": "upload"}
    expect(screen.reload().page.locator(".knn-notice")).to_contain_text("Your drawing on marks.csv is kept")
    assert look(screen.reload().upload("marks.csv", MARKS)) == drawn
