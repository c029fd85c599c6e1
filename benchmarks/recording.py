"""Makes the README's recording from the real page: `python -m benchmarks.recording`."""

import io

from PIL import Image

from benchmarks.harness import ROOT, chromium, serve, settle

SIZE = (1024, 576)


def main() -> None:
    frames, durations = [], []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})

        def keep(milliseconds: int) -> None:
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            frames.append(
                picture.resize(SIZE, Image.Resampling.LANCZOS).quantize(96, Image.Quantize.FASTOCTREE)
            )
            durations.append(milliseconds)

        def drag(selector: str, *places: tuple[float, float]) -> None:
            """From and through these shares of the element's width and height."""
            box = page.locator(selector).first.bounding_box()
            assert box is not None
            for step, (across, down) in enumerate(places):
                page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=3)
                if not step:
                    page.mouse.down()
                page.wait_for_timeout(200)
                keep(170)
            page.mouse.up()
            page.mouse.move(0, 0)
            settle(page)
            keep(1100)

        def choose(name: str) -> None:
            page.get_by_role("button", name=name).first.click()
            settle(page)
            keep(900)

        page.goto(server.url)
        settle(page)
        keep(1500)
        drag(".knn-handle", *((0.5 + 0.25 * step, 0.5 - 0.7 * step) for step in range(9)))
        choose("Moons")
        drag(
            "#knn-k",
            *((share, 0.5) for share in (0.3, 0.15, 0, 0, 0.2, 0.4, 0.55, 0.7, 0.85, 0.93, 0.7, 0.5)),
        )
        choose("Digits")
        drag(".knn-pad", (0.25, 0.3), (0.5, 0.12), (0.72, 0.3), (0.55, 0.6), (0.27, 0.85), (0.78, 0.85))
    frames[0].save(
        ROOT / "docs/explorer.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
