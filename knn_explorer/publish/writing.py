"""Records screens, and writes them as a folder or as one file."""

import sys
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from knn_explorer.data.catalogue import SERVED
from knn_explorer.publish.page import FOLDER_BYTES, check_target, page_of, room_in_file, write_folder
from knn_explorer.publish.recorder import Recording
from knn_explorer.publish.screens import (
    Screen,
)
from knn_explorer.publish.site import MEGABYTE, record_site
from knn_explorer.wording import InputError, Message


def publish(out: Path, screens: list[Screen]) -> list[Message]:
    """Returns what its user should be told."""

    def progress(done: Iterable[Recording], total: int) -> Iterable[Recording]:
        return tqdm(
            done,
            total=total,
            file=sys.stderr,
            leave=False,
            bar_format="{percentage:3.0f}% {bar} {n}/{total} {remaining}",
        )

    is_file = out.suffix.lower() == ".html"
    try:
        check_target(out)
        site = record_site(screens, room_in_file(screens) if is_file else FOLDER_BYTES, progress)
        if is_file:
            out.write_text(page_of(site, holds_parts=True), encoding="utf-8")
        else:
            write_folder(site, out)
    except OSError as error:
        raise InputError("published.cannot_write", path=out, reason=error.strerror) from error
    size = out.stat().st_size if is_file else sum(map(len, site.files.values()))
    tables = {
        screen.workspace.files[SERVED].name
        for screen in screens
        if screen.workspace.settings.data.name == SERVED
    }
    done = Message("published.file" if is_file else "published.folder", path=out, megabytes=size / MEGABYTE)
    return [*(Message("published.holds_rows", name=name) for name in tables), *site.notes, done]
