"""A recorded site as a folder, or as one file."""

import base64
import json
import posixpath
import re
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from knn_explorer.publish.screens import Screen
from knn_explorer.publish.site import MEGABYTE, Site, record_site
from knn_explorer.stage.browser_code import scripts, styles
from knn_explorer.wording import InputError, Words

FOLDER_BYTES, COURSE_FILE_BYTES, SCREEN_FILE_BYTES = 145 * MEGABYTE, 40 * MEGABYTE, 6 * MEGABYTE
PAGE_BYTES = 400_000  # the scripts and styles
PARTS_FOLDER = "knn-parts"
MARK = '<meta name="generator" content="KNN Explorer">'
IMPORT = re.compile(r'(?<=from ")\.[\w./]+(?=")')
ENTRY_SCRIPT = "hosts/recorded/recorded_host.js"


def room_in_file(screens: list[Screen]) -> int:
    """In a file, three bytes take four."""
    limit = SCREEN_FILE_BYTES if len(screens) <= 2 else COURSE_FILE_BYTES
    return (limit - PAGE_BYTES) * 3 // 4


def one_file(screens: list[Screen]) -> str:
    return page_of(record_site(screens, room_in_file(screens)), holds_parts=True)


def page_of(site: Site, holds_parts: bool) -> str:
    held = site.files.items() if holds_parts else ()
    return Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        mark=MARK,
        title=escape(site.index["title"] or Words("en")("title")),
        icon=quote(files("knn_explorer.ui").joinpath("icon.svg").read_text(encoding="utf-8")),
        styles=styles(),
        entry=ENTRY_SCRIPT,
        imports=json.dumps({"imports": _scripts_from(ENTRY_SCRIPT, {})}),
        index=json.dumps(site.index | {"folder": None if holds_parts else PARTS_FOLDER}).replace(
            "<", "\\u003c"
        ),
        parts="".join(
            f'<script type="text/plain" id="{name}">{_base64(content)}</script>\n' for name, content in held
        ),
    )


def _scripts_from(name: str, found: dict[str, str]) -> dict[str, str]:
    """It and all that it imports, as addresses that carry the scripts. A file on disk can load no other."""
    if name not in found:
        imported: list[str] = []

        def by_full_name(relative: re.Match[str]) -> str:
            imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0])))
            return imported[-1]

        text = IMPORT.sub(by_full_name, scripts()[name])
        found[name] = "data:text/javascript;base64," + _base64(text.encode())
        for other in imported:
            _scripts_from(other, found)
    return found


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def check_target(out: Path) -> None:
    """Only a page that was published here before is ever replaced."""
    page = out if out.suffix.lower() == ".html" else out / "index.html"
    if page.exists():
        with page.open("rb") as file:
            if MARK.encode() not in file.read(1000):
                raise InputError("published.in_the_way", path=page)
    page.parent.mkdir(parents=True, exist_ok=True)


def write_folder(site: Site, out: Path) -> None:
    folder = out / PARTS_FOLDER
    folder.mkdir(exist_ok=True)
    for name, content in site.files.items():
        (folder / f"{name}.bin").write_bytes(content)
    (out / "index.html").write_text(page_of(site, holds_parts=False), encoding="utf-8")
    for earlier in folder.glob("?" * 16 + ".bin"):
        if earlier.stem not in site.files:
            earlier.unlink()
