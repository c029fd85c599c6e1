"""From input to painted picture, beside the usual Streamlit app: `python -m benchmarks.page`."""

import re
import time
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.harness import chromium, dataset_button, open_sidebar, serve, serve_usual_app, settle
from knn_explorer.stage.map_plan import details
from knn_explorer.stage.requests import Request
from knn_explorer.stage.visit import Visit

ROUNDS = 9
REST_MS = 1000

# Starts at the browser's own time for the input, and stops once the frame that shows the change is drawn.
STOPWATCH = """([input, picture]) => {
  const read = new Function(`return ${picture}`), before = read();
  window.taken = new Promise((resolve) => addEventListener(input, (event) => {
    const check = () => read() && read() !== before
      ? scheduler.postTask(() => resolve(performance.now() - event.timeStamp), { priority: "user-blocking" })
      : requestAnimationFrame(check);
    requestAnimationFrame(check);
  }, { once: true, capture: true }));
}"""
THEIR_PICTURE = "document.querySelector('.hm image') && document.querySelector('.gtitle')?.textContent"
MAP = "document.querySelector('.knn-surface')"
OUR_K, OUR_PICTURE, OUR_PIN = f"{MAP}.ariaLabel", f"{MAP}.dataset.link", f"{MAP}.dataset.pin"
OUR_SHARP_PICTURE = f"{MAP}.dataset.columns * 2 >= {MAP}.clientWidth && {OUR_PICTURE}"


def timed(page: Page, event: str, picture: str, act: Callable[[], None]) -> float:
    page.bring_to_front()
    page.evaluate(STOPWATCH, [event, picture])
    act()
    taken = page.evaluate("window.taken")
    page.wait_for_timeout(REST_MS)
    return float(taken)


def key_press(page: Page, slider: str, picture: str) -> float:
    page.get_by_role("slider", name=re.compile(f"^{slider}")).focus()
    return timed(page, "keydown", picture, lambda: page.keyboard.press("ArrowRight"))


def drag_step(page: Page, handle: str, share: float, picture: str) -> float:
    """One more movement of a drag that is already under way."""
    box = page.locator(handle).bounding_box()
    assert box is not None
    x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 6, y)
    page.wait_for_timeout(400)
    taken = timed(page, "pointermove", picture, lambda: page.mouse.move(x + 16, y))
    page.mouse.up()
    page.wait_for_timeout(REST_MS)
    return taken


def compare(name: str, target: int, ours: Callable[[int], float], theirs: Callable[[int], float]) -> None:
    times = [(ours(turn), theirs(turn)) for turn in range(ROUNDS)]
    our_time, their_time = (median(side) for side in zip(*times, strict=True))
    print(
        f"| {name} | {our_time:.0f} ms | {their_time:.0f} ms | {their_time / our_time:.1f}x | {target}x |",
        flush=True,
    )


def open_page(browser: Browser, url: str, ready: str) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.goto(url)
    page.wait_for_selector(ready, timeout=60_000)
    page.wait_for_timeout(2 * REST_MS)
    return page


def feel(ours: Page, theirs: Page) -> None:
    compare("k", 40, lambda _: key_press(ours, "k", OUR_K), lambda _: key_press(theirs, "k", THEIR_PICTURE))
    for name, handle in (
        ("Pin", ".knn-handle"),
        ("Training share", "#knn-train"),
        ("Weighting", "#knn-weighting"),
    ):

        def our_drag(turn: int, name: str = name, handle: str = handle) -> float:
            if name == "Pin":
                return drag_step(ours, handle, 0.5, OUR_PIN)
            return drag_step(ours, handle, 0.15 + turn / 13, OUR_PICTURE)

        def their_step(_: int, name: str = name) -> float:
            return key_press(theirs, name, THEIR_PICTURE)

        compare(f"{name}, while dragged", 4, our_drag, their_step)


def sharp_picture(ours: Page, theirs: Page, size: int) -> None:
    for name in ("Training share", "Weighting"):

        def step(page: Page, picture: str, name: str = name) -> Callable[[int], float]:
            return lambda _: key_press(page, name, picture)

        compare(
            f"{name}, sharp, {size:,} points", 3, step(ours, OUR_SHARP_PICTURE), step(theirs, THEIR_PICTURE)
        )

    def our_switch(turn: int) -> float:
        # A new share first, so that the dataset's answers are not in the cache.
        ours.get_by_role("slider", name="Training share").press("ArrowLeft")
        ours.wait_for_timeout(REST_MS)
        button = dataset_button(ours, ("Circles", "Moons")[turn % 2])
        return timed(ours, "pointerup", OUR_SHARP_PICTURE, button.click)

    def their_switch(turn: int) -> float:
        theirs.get_by_role("combobox", name="Data").click()
        option = theirs.get_by_role("option", name=("Circles", "Moons")[turn % 2])
        return timed(theirs, "pointerup", THEIR_PICTURE, option.click)

    compare(f"Dataset, sharp, {size:,} points", 3, our_switch, their_switch)


def hover_rate(page: Page) -> float:
    """Redraws of the hover layer in a second, while the mouse moves as fast as the browser takes it."""
    box = page.locator(".knn-surface").bounding_box()
    assert box is not None
    page.bring_to_front()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    settle(page)
    page.evaluate(f"""() => {{
      const pen = {MAP}.querySelectorAll('canvas')[2].getContext('2d'), clear = pen.clearRect;
      window.redraws = 0;
      pen.clearRect = (...area) => (window.redraws++, clear.apply(pen, area));
    }}""")
    start = time.perf_counter()
    page.mouse.move(box["x"] + box["width"] - 20, box["y"] + box["height"] - 20, steps=200)
    return float(page.evaluate("window.redraws")) / (time.perf_counter() - start)


def warm_reload(page: Page) -> tuple[float, float]:
    """Milliseconds until the map is painted, and until nothing is left to come."""
    page.add_init_script(f"""(function watch() {{
      if (Number({MAP}?.dataset.columns)) window.painted ??= performance.now();
      if (document.querySelector('.knn-stage[aria-busy="false"]')) window.settled = performance.now();
      else requestAnimationFrame(watch);
    }})()""")
    times = []
    for _ in range(ROUNDS):
        page.reload()
        times.append(page.wait_for_function("window.settled && [painted, settled]").json_value())
        page.wait_for_timeout(REST_MS)
    return median(each[0] for each in times), median(each[1] for each in times)


def _start_both_datasets_at(page: Page, size: int) -> None:
    """Each dataset remembers its own size, and Circles starts at the usual one."""
    dataset_button(page, "Circles").click()
    settle(page)
    if size != 300:
        open_sidebar(page)
        page.locator("summary", has_text="Shape the data").click()
        page.get_by_role("slider", name="Points").press("End")
        page.wait_for_url(f"**size={size}**")
        page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
    dataset_button(page, "Moons").click()
    settle(page)
    page.wait_for_timeout(2 * REST_MS)


def main() -> None:
    with serve() as our_server, serve_usual_app() as their_server, chromium() as browser:
        print(
            "| Input to painted picture, median | Explorer | Usual app | Ratio | Target |\n"
            + "| --- " * 5
            + "|"
        )
        ours = open_page(browser, our_server.url + "?data=moons", ".knn-tile-value")
        feel(ours, open_page(browser, their_server.url, ".hm image"))
        rate, reload = hover_rate(ours), warm_reload(ours)
        for size in (300, 10_000):
            for context in browser.contexts:
                context.close()
            ours = open_page(browser, f"{our_server.url}?data=moons&size={size}", ".knn-tile-value")
            _start_both_datasets_at(ours, size)
            # The usual app draws as many cells as the picture that is timed, not the finer one that follows.
            width = int(ours.evaluate(f"{MAP}.clientWidth"))
            columns = details(Visit("data=moons").results, Request(width=width))[-1].columns
            grid = f"size={size}&columns={columns}&rows={columns * 4 // 5}"
            sharp_picture(ours, open_page(browser, f"{their_server.url}?{grid}", ".hm image"), size)
        print(f"\nHover: {rate:.0f} updates a second (target 50). Sharp pictures are {columns} cells wide.")
        print("A warm reload: the map after {:.0f} ms, everything after {:.0f} ms.".format(*reload))


if __name__ == "__main__":
    main()
