import base64
import io
import re
import time
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from PIL import Image, ImageColor

from benchmarks.harness import chromium, serve, settle
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import boundaries
from knn_explorer.experiment.projection import cell_centres, lattice, project
from knn_explorer.output.palette import COLOURS
from knn_explorer.stage.visit import Visit

PROJECTOR = {"viewport": {"width": 1366, "height": 768}}


class Screen:
    """The page as a visitor handles it."""

    def __init__(self, page):
        self.page = page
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
        """What the link in the address bar stands for, worked out afresh."""
        opened = Visit(urlsplit(self.page.url).query)
        assert not opened.workspace.notices
        return opened.results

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
        return self.choose("Data", name)

    def open_lesson(self, number):
        return self.choose("Lesson", re.compile(rf"^{number}\. "))

    def reload(self):
        self.page.reload()
        return self.settle()

    def travel(self, steps):
        """Back or Forward."""
        self.page.evaluate(
            "n => new Promise((done) => { addEventListener('popstate', () => done()); history.go(n) })",
            steps,
        )
        return self.settle()

    def unfold(self, section):
        self.page.locator("summary", has_text=section).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.settle()

    def upload(self, name, content, where="stSidebar"):
        field = self.page.get_by_test_id(where).locator("input[type=file]")
        taken = field.element_handle()
        taken.set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
        # An uploader is replaced once its file has been read.
        self.page.wait_for_function("field => !field.isConnected", arg=taken)
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return started.value.path().read_bytes()

    def spot(self, across, down, of=None):
        """A place on screen, from shares of an element's width and height."""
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

    def await_repaint(self, before):
        """Until the cells differ from these."""
        deadline = time.monotonic() + 30
        while (self.layer(0) == before).all():
            assert time.monotonic() < deadline, "the map did not change"

    def layer(self, index):
        """One of the map's canvases (cells, points, moving marks) as RGBA."""
        data = self.map.locator("canvas").nth(index).evaluate("canvas => canvas.toDataURL()")
        return np.array(Image.open(io.BytesIO(base64.b64decode(data.split(",")[1]))).convert("RGBA"), float)

    def assert_matches_link(self):
        """The painted cells, the score and the vote are the classifier's, for the link in the address bar."""
        results = self.results
        experiment = Experiment(results.settings, results.base)
        k = results.k
        assert self.painted_k == k
        model = experiment.model_at(k)
        if len(experiment.test):
            right = model.predict(experiment.scaled[experiment.test]) == experiment.labels[experiment.test]
            assert self.text("tile-value") == f"{right.sum():,} / {right.size:,}"
        vote = model.explain(results.pinned.query)
        shown = self.page.locator(".knn-bar + .knn-bar-figure, .knn-tie small").all_text_contents()
        assert sum(int(text.strip(" ×")) for text in shown) == k
        winner = self.page.locator(".knn-bar + .knn-winner, .knn-tie strong small").text_content()
        assert int(winner.strip(" ×")) == np.sum(vote.labels == vote.winner)
        if results.settings.view.regions:
            self._assert_cells(project(experiment, results.kind, results.through), results.bounds, model)

    def _assert_cells(self, projection, bounds, model):
        pixels = self.layer(0)[::-1, :, :3]
        columns = int(self.map.get_attribute("data-columns"))
        xs, ys = cell_centres(bounds, columns)
        assert len(xs) >= self.map.bounding_box()["width"] / 2
        votes = model.vote(projection.queries(lattice(xs, ys)))
        expected = model.classes_[votes.winner].reshape(len(ys), len(xs))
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
        hues = np.array([ImageColor.getrgb(colour) for colour in COLOURS[: expected.max() + 2]]) - paper
        painted = ((pixels[at] - paper) @ (hues / np.linalg.norm(hues, axis=1)[:, None]).T).argmax(axis=2)
        # Hatching is drawn in ink, and a boundary in the colours of both its sides.
        plain = ~votes.tied.reshape(expected.shape) & ~boundaries(expected)
        assert plain.mean() > 0.5 and (painted == expected)[plain].all()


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


@pytest.fixture
def visit(browser, server):
    """Opens a link as a new visitor."""
    screens = []

    def open_link(query="", url=None, **device):
        screen = Screen(browser.new_context(**PROJECTOR | device).new_page())
        screens.append(screen)
        return screen.go(f"{url or server.url}?{query}")

    yield open_link
    for screen in screens:
        screen.page.context.close()
    assert not [error for screen in screens for error in screen.errors]
