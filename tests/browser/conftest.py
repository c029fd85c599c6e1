import base64
import io
import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from PIL import Image, ImageColor
from scipy.ndimage import binary_dilation

from benchmarks.harness import chromium, dataset_button, open_sidebar, serve, settle
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import boundaries
from knn_explorer.experiment.projection import cell_centres, lattice, project
from knn_explorer.output.palette import styles_of
from knn_explorer.stage.visit import Visit
from knn_explorer.state.settings import shows

PROJECTOR = {"width": 1366, "height": 768}
# Visitors share a browser's cache, but not the last one's course, sidebar and theme.
FORGET = """if (location.protocol === "http:" && !sessionStorage.hasArrived) {
  sessionStorage.hasArrived = true;
  localStorage.clear();
}"""


def pixels_of(data_url):
    return np.array(Image.open(io.BytesIO(base64.b64decode(data_url.split(",")[1]))).convert("RGBA"), float)


class Screen:
    """The page as a visitor handles it."""

    def __init__(self, page):
        self.page = page
        self.maps = page.locator(".knn-surface")
        self.map = page.get_by_role("img", name=re.compile("^(Decision regions|决策区域)"))
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def go(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        settle(self.page)
        return self

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    @property
    def results(self):
        return self.every_result[0]

    @property
    def every_result(self):
        """Works out afresh what the link in the address bar stands for, for each map."""
        opened = Visit(urlsplit(self.page.url).query)
        assert not opened.workspace.notices
        return opened.results_of(opened.workspace)

    @property
    def painted_k(self):
        return int(re.search(r"k = (\d+)", self.map.get_attribute("aria-label"))[1])

    def text(self, name):
        return self.page.locator(f".knn-{name}").first.inner_text()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def choose(self, label, option):
        field = self.page.get_by_role("combobox", name=label).first
        # A list that opens while the page scrolls is closed again.
        field.scroll_into_view_if_needed()
        self.settle()
        field.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def choose_data(self, name):
        dataset_button(self.page, name).click()
        return self.settle()

    def open_lesson(self, name):
        """Opens a lesson by its link, since stepping there would leave earlier ones in the history."""
        self.page.evaluate(
            """(name) => {
              history.pushState(null, "", `?lesson=${name}`);
              dispatchEvent(new PopStateEvent("popstate"));
            }""",
            name,
        )
        self.page.locator(".knn-card h2").wait_for()
        return self.settle()

    def leave_lesson(self):
        return self.press("Leave")

    def open_menu(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self

    def open_sidebar(self):
        open_sidebar(self.page)
        return self.settle()

    def save(self, name):
        return self.open_menu("Share").download(name)

    def set_k(self, k):
        self.slider("k").fill(str(k))
        return self.settle()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def travel(self, steps):
        """Goes Back or Forward."""
        self.page.evaluate(
            "n => new Promise((done) => { addEventListener('popstate', () => done()); history.go(n) })",
            steps,
        )
        return self.settle()

    def unfold(self, section):
        self.open_sidebar().page.get_by_test_id("stSidebar").locator("summary", has_text=section).click()
        return self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.settle()

    def upload(self, name, content, box=0):
        """Uploads into the Data tab's first box (a table) or its second (rows to predict)."""
        taken = self.page.locator("input[type=file]").nth(box).element_handle()
        taken.set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
        # An uploader is replaced once its file has been read.
        self.page.wait_for_function("field => !field.isConnected", arg=taken)
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return started.value.path().read_bytes()

    def spot(self, across, down, of=None):
        """Returns a position on screen, from shares of an element's width and height."""
        target = of or self.map
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def spot_of(self, position):
        left, right, bottom, top = self.results.bounds
        return self.spot((position[0] - left) / (right - left), (top - position[1]) / (top - bottom))

    def drag(self, start, end, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=12)
        if release:
            self.page.mouse.up()
            self.settle()

    def picture(self):
        """Returns the regions as they are painted now, at their finest."""
        self.page.wait_for_function(
            "map => map.dataset.columns >= map.clientWidth", arg=self.map.element_handle()
        )
        return self.map.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")

    def await_repaint(self, before):
        """Waits until the regions differ from this `picture`."""
        canvas = self.map.locator("canvas").first.element_handle()
        self.page.wait_for_function(
            "([canvas, before]) => canvas.toDataURL() !== before", arg=[canvas, before]
        )

    def layer(self, index):
        """Returns one of the map's canvases (regions, points, moving marks) as RGBA."""
        return pixels_of(self.map.locator("canvas").nth(index).evaluate("canvas => canvas.toDataURL()"))

    def assert_matches_link(self, columns_per_pixel=0.5):
        """Checks that the cells, the score and the vote are the classifier's, for the address's link."""
        results = self.results
        experiment = Experiment(results.settings, results.base)
        k = results.k
        assert results.shows_pictures or self.painted_k == k
        model = experiment.model_at(k)
        if len(experiment.test) and shows(results.settings, "test") and shows(results.settings, "scores"):
            right = model.predict(experiment.scaled[experiment.test]) == experiment.labels[experiment.test]
            assert self.text("tile-value") == f"{right.mean():.1%}"
            assert self.text("tile-detail") == f"{right.sum():,} of {right.size:,} right"
        if shows(results.settings, "verdict") and shows(results.settings, "neighbours"):
            self.assert_vote(model.explain(results.pinned.query), k)
        if results.settings.view.regions and not results.shows_pictures:
            self.assert_cells(self.map, results, model, columns_per_pixel)

    def assert_vote(self, vote, k):
        bars = self.page.locator(".knn-bars")
        shown = bars.locator(".knn-bar + .knn-bar-figure, .knn-tie small").all_text_contents()
        assert sum(int(text.strip(" ×")) for text in shown) == k
        winner = bars.locator(".knn-bar + .knn-winner, .knn-tie strong small").text_content()
        assert int(winner.strip(" ×")) == np.sum(vote.labels == vote.winner)

    def assert_cells(self, surface, results, model, columns_per_pixel=0.5):
        # Together, since a finer map may arrive at any moment.
        columns, image = surface.evaluate("map => [map.dataset.columns, map.firstChild.toDataURL()]")
        pixels = pixels_of(image)[::-1, :, :3]
        projection = project(Experiment(results.settings, results.base), results.kind, results.through)
        xs, ys = cell_centres(results.bounds, int(columns))
        assert len(xs) >= surface.bounding_box()["width"] * columns_per_pixel
        queries = projection.queries(lattice(xs, ys))
        if results.rival:
            expected, tied = model.predict(queries), np.zeros(len(queries), bool)
        else:
            votes = model.vote(queries)
            expected, tied = model.classes_[votes.winner], votes.tied
        expected, tied = (each.reshape(len(ys), len(xs)) for each in (expected, tied))
        at = np.ix_(
            *(
                ((np.arange(n) + 0.5) / n * size).astype(int)
                for n, size in zip(expected.shape, pixels.shape, strict=False)
            )
        )
        # A cell is its class's colour thinned with the paper's, so its direction names the class.
        paper = np.array(
            ImageColor.getrgb(
                self.page.evaluate("document.documentElement.style.getPropertyValue('--knn-paper')")
            )
        )
        styles = styles_of(results.base.class_names)[: expected.max() + 2]
        hues = np.array([ImageColor.getrgb(style.colour) for style in styles]) - paper
        painted = ((pixels[at] - paper) @ (hues / np.linalg.norm(hues, axis=1)[:, None]).T).argmax(axis=2)
        # Hatching is drawn in ink, and so is a boundary, whose stroke reaches a pixel into both its sides.
        plain = ~binary_dilation(tied | binary_dilation(boundaries(expected)), np.ones((3, 3)))
        assert plain.mean() > 0.4 and (painted == expected)[plain].all()


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    with log.open("w") as file, serve(log=file) as started:
        yield started
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="session")
def device(browser):
    """Gives one context for each kind of device, so that Streamlit and Plotly come from its cache."""
    contexts = {}

    def context_for(is_shared=False, **traits):
        """Returns a context. With `is_shared`, its tabs are one person's and share their storage."""
        key = repr((is_shared, sorted(traits.items())))
        if key not in contexts:
            contexts[key] = browser.new_context(**traits)
            if not is_shared:
                contexts[key].add_init_script(FORGET)
        return contexts[key]

    return context_for


@pytest.fixture
def visit(device, server):
    """Opens a link as a new visitor, in a tab of their own."""
    screens = []

    def open_link(query="", url=None, viewport=PROJECTOR, color_scheme="light", **traits):
        page = device(viewport=PROJECTOR, **traits).new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme)
        screens.append(Screen(page))
        return screens[-1].go(f"{url or server.url}?{query}")

    yield open_link
    for screen in screens:
        screen.page.close()
        screen.page.context.clear_cookies()
    assert not [error for screen in screens for error in screen.errors]
