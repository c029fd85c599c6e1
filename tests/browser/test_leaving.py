"""An upload, and all that was computed from it, goes when its visitor has."""

import sys
import time

import numpy as np

from benchmarks.harness import serve
from knn_explorer.tables import write_csv

# The explorer, with a weak reference to each object that can hold an upload's rows.
WATCHED_EXPLORER = """
import os, sys, weakref
from streamlit.runtime.uploaded_file_manager import UploadedFile
from knn_explorer.cli import main
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.tables import Cells, Table
from knn_explorer.tables.file import TableFile
from knn_explorer.ui import sweeper

def watch(kind, is_private=lambda made: True):
    make = kind.__init__
    def watched(self, *arguments, **named):
        make(self, *arguments, **named)
        if is_private(self):
            os.write(1, f"made {kind.__name__}\\n".encode())
            weakref.finalize(self, os.write, 1, f"freed {kind.__name__}\\n".encode())
    kind.__init__ = watched

for kind in (UploadedFile, TableFile, Cells, Table):
    watch(kind)
watch(Experiment, lambda made: made.settings.data.name == "upload")
sweeper.KEPT_SECONDS = 1
main(sys.argv[1:])
"""


def test_the_first_visitors_upload_is_freed_though_they_left_work_running(visit, tmp_path):
    rows = np.random.default_rng(0).normal(size=(5000, 4)).round(3).tolist()
    table = write_csv([*"abcd", "class"], [[*row, "pq"[row[0] > 0]] for row in rows])
    command, log = (
        [sys.executable, "-c", WATCHED_EXPLORER],
        tmp_path / "log",
    )

    def objects(event):
        return sorted(line.split()[1] for line in log.read_text().splitlines() if line.startswith(event))

    with log.open("a") as file, serve(command, log=file) as server:
        screen = visit("metric=minkowski", server.url)
        screen.upload("mine.csv", table).slider("Training share").press("ArrowLeft")
        screen.page.close()
        assert len(set(objects("made"))) == 5
        deadline = time.monotonic() + 30
        while objects("freed") != objects("made") and time.monotonic() < deadline:
            time.sleep(0.2)
        assert objects("freed") == objects("made")
