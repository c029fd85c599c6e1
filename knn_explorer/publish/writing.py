"""Records screens, and writes them as a folder or as one file, whole or not at all."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tqdm import tqdm

from knn_explorer.data.catalogue import SERVED
from knn_explorer.publish.files import write_whole
from knn_explorer.publish.page import MARK, PARTS_FOLDER, file_limit, file_page, folder_limit, folder_page
from knn_explorer.publish.screens import Screen
from knn_explorer.publish.site import MEGABYTE, Site, record_site
from knn_explorer.wording import InputError, Message

FILE_SUFFIXES = (".html", ".htm")
BAR = "{percentage:3.0f}% {bar} {n}/{total} {remaining}"


def publish(out: Path, screens: list[Screen]) -> list[Message]:
    """Records the screens and writes them to `out`. Returns what the user should be told."""
    is_file = out.suffix.lower() in FILE_SUFFIXES
    limit = file_limit(screens) if is_file else folder_limit()
    try:
        _refuse_other_page(out if is_file else out / "index.html")
        with _folder_made(out.parent if is_file else out / PARTS_FOLDER):
            with tqdm(total=1, file=sys.stderr, leave=False, bar_format=BAR) as bar:

                def progress(done: int, total: int) -> None:
                    bar.total = total
                    bar.update(done - bar.n)

                site, notes = record_site(screens, limit, progress)
            if is_file:
                write_whole(out, file_page(site).encode())
            else:
                _write_folder(site, out)
    except OSError as error:
        raise InputError("published.cannot_write", path=out, reason=error.strerror) from error
    tables = {
        screen.workspace.files[SERVED].name
        for screen in screens
        if screen.workspace.settings.data.name == SERVED
    }
    megabytes = limit.size_of(site) / MEGABYTE
    done = Message("published.file" if is_file else "published.folder", path=out, megabytes=megabytes)
    return [*(Message("published.holds_rows", name=name) for name in tables), *notes, done]


def _refuse_other_page(page: Path) -> None:
    """Raises unless the page is absent or was published by this program."""
    if page.exists():
        with page.open("rb") as file:
            if MARK.encode() not in file.read(1000):
                raise InputError("published.in_the_way", path=page)


@contextmanager
def _folder_made(folder: Path) -> Iterator[None]:
    """Makes the folder before the slow work starts, and removes what it made if that stays empty."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        for each in missing:
            with suppress(OSError):
                each.rmdir()


def _write_folder(site: Site, out: Path) -> None:
    """Adds the new files beside the old, and then replaces the page, which is the one step that counts."""
    folder, page, html = out / PARTS_FOLDER, out / "index.html", folder_page(site).encode()
    earlier = set(folder.glob("?" * 16 + ".bin"))
    wanted = {folder / f"{name}.bin": content for name, content in site.files.items()}
    try:
        for path, content in wanted.items():
            if not _holds(path, content):
                write_whole(path, content)
        write_whole(page, html)
    finally:
        # The disk is asked, since Ctrl + C may come just after the page was replaced.
        for path in earlier - wanted.keys() if _holds(page, html) else wanted.keys() - earlier:
            path.unlink(missing_ok=True)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content
