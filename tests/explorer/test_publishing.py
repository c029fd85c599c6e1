"""What publishing writes: whole or not at all, within its limits, and nothing but what was asked for."""

import errno
import json
import zlib
from dataclasses import replace

import numpy as np
import pytest

from knn_explorer.course.course_file import built_in_course, read_course
from knn_explorer.publish import files
from knn_explorer.publish.page import file_limit, folder_limit, one_file
from knn_explorer.publish.screens import lesson_screens, screen_of
from knn_explorer.publish.site import record_site
from knn_explorer.publish.writing import publish
from knn_explorer.stage.wire import pack_part, read_part, unpack_part
from knn_explorer.state.navigation import arrive
from knn_explorer.tables import write_csv
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import InputError

COURSE = b"""format = 1
title = "Secret course"
[[lesson]]
id = "sliders"
title = "Secret lesson"
screen = "data=moons&size=24"
question = "Look."
controls = ["k", "weighting", "train"]
"""


def screens_of(link, table=None):
    return [screen_of(arrive(link, built_in_course(), table))]


def quick(link):
    return [screens_of(link)[0].reductions()[-1]]


def contents(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    ("name", "good_writes"), [("page.html", 0), ("site", 0), ("site", 2), ("new/site", 2)]
)
def test_a_failed_publish_leaves_all_as_it_was(tmp_path, monkeypatch, failure, name, good_writes):
    if "new" not in name:
        publish(tmp_path / name, quick("data=fruit"))
    before, writes = contents(tmp_path), iter(range(good_writes))

    def fsync(_):
        if next(writes, None) is None:
            raise failure

    monkeypatch.setattr(files, "fsync", fsync)
    with pytest.raises(InputError if isinstance(failure, OSError) else KeyboardInterrupt):
        publish(tmp_path / name, quick("data=moons&size=20"))
    assert contents(tmp_path) == before


def test_publishing_again_leaves_only_the_new_files_and_the_teachers_own(tmp_path):
    for link in ("data=fruit", "data=moons&size=20"):
        publish(tmp_path / "again", quick(link))
        (tmp_path / "again" / "notes.txt").touch()
    publish(tmp_path / "fresh", quick("data=moons&size=20"))
    again, fresh = ({path.name for path in (tmp_path / name).rglob("*")} for name in ("again", "fresh"))
    assert again == fresh | {"notes.txt"}


@pytest.mark.parametrize("name", ["s.htm", "S.HTML"])
def test_a_name_that_ends_like_a_page_is_a_file(tmp_path, name):
    publish(tmp_path / name, quick("data=fruit"))
    assert (tmp_path / name).is_file()


def test_a_page_of_other_data_tells_nothing_of_an_upload_or_a_course(open_link):
    visit = open_link("", TableFile("secret-served.csv", b"a,b,secret\n" + b"1,2,x\n3,4,y\n" * 6))
    visit.upload("secret-marks.csv", b"secret_a,b,c\n" + b"1,2,x\n3,4,y\n" * 6)
    visit.choose_data("fruit")
    workspace = replace(visit.workspace, course=read_course(COURSE, built_in_course()))
    site, _ = record_site([screen_of(workspace).reductions()[-1]], folder_limit())
    recorded = [zlib.decompress(data) for name, data in site.files.items() if name != site.index["plotly"]]
    assert not [each for each in (json.dumps(site.index).encode(), *recorded) if b"secret" in each.lower()]


def test_the_neighbours_are_stored_once_for_all_weightings():
    site, _ = record_site(screens_of("data=moons&size=24&hide=train"), folder_limit())
    stored = [zlib.decompress(data) for name, data in site.files.items() if name != site.index["plotly"]]
    arrays = [listed[0] for content in stored for listed in read_part(content).get("arrays", [])]
    assert (arrays.count("table"), arrays.count("percentages")) == (1, 3)


def test_one_screen_of_twenty_classes_stays_under_six_megabytes():
    points = np.random.default_rng(0).normal(size=(2000, 2)).round(4).tolist()
    table = write_csv(["u", "v", "kind"], [[*point, f"c{row % 20}"] for row, point in enumerate(points)])
    assert len(one_file(screens_of("hide=weighting,train", TableFile("t.csv", table))).encode()) < 6e6


def test_a_lesson_gives_up_values_to_fit_but_keeps_its_sliders_and_a_broken_limit_is_told():
    screens = lesson_screens(arrive("", read_course(COURSE, built_in_course())), ["sliders"])[:1]
    limit = file_limit(screens)
    whole, notes = record_site(screens, limit)
    assert not notes
    tighter = limit._replace(most_bytes=limit.size_of(whole) - 1)
    site, notes = record_site(screens, tighter)
    assert tighter.holds(site) and [note.key for note in notes] == ["published.fewer_values"]
    site, notes = record_site(screens, limit._replace(most_bytes=1))
    assert site.index["screens"]["lesson=sliders"]["values"] == {
        "weighting": ["0", "1"],
        "train": ["75", "50"],
    }
    assert notes[-1].key == "published.too_large"


@pytest.mark.parametrize("size", [3, 300])
def test_a_part_unpacks_to_what_was_packed(size):
    dice = np.random.default_rng(0)
    arrays = {
        "cells": np.repeat(np.arange(4, dtype=np.uint8), 20 * size).reshape(2, -1, size),
        "counts": dice.integers(256, size=(2, 5, size), dtype=np.uint8),
        "positions": dice.normal(size=(size, size)).T,
        "none": np.zeros(0, np.uint8),
    }
    np.testing.assert_equal(unpack_part(pack_part(title="鸢尾", **arrays)), {"title": "鸢尾", **arrays})
