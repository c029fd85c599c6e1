"""A recorded site as HTML: the page of a folder, or one file that holds everything."""

import base64
import json
import math
import posixpath
import re
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import quote

from knn_explorer.experiment.results import digest
from knn_explorer.publish.screens import Screen
from knn_explorer.publish.site import MEGABYTE, Limit, Site, record_site
from knn_explorer.stage.browser_code import scripts, styles
from knn_explorer.wording import LANGUAGES, Words

FOLDER_BYTES, COURSE_FILE_BYTES, SCREEN_FILE_BYTES = 150 * MEGABYTE, 40 * MEGABYTE, 6 * MEGABYTE
PARTS_FOLDER = "knn-parts"
MARK = '<meta name="generator" content="KNN Explorer">'
IMPORT = re.compile(r'(?<=from ")\.[\w./]+(?=")')
ENTRY_SCRIPT = "hosts/recorded/start.js"
HELD_FILE = '<script type="text/plain" id="{name}">{content}</script>\n'


def one_file(screens: list[Screen]) -> str:
    """Records the screens, and returns them as one page that opens from disk."""
    return file_page(record_site(screens, file_limit(screens))[0])


def file_page(site: Site) -> str:
    """Returns the page with the site's files inside it."""
    held = (HELD_FILE.format(name=name, content=_base64(content)) for name, content in site.files.items())
    return _page(site, None, "".join(held))


def folder_page(site: Site) -> str:
    """Returns the page that fetches the site's files from the folder beside it."""
    return _page(site, PARTS_FOLDER, "")


def file_limit(screens: list[Screen]) -> Limit:
    """Returns the limit on one file: of one screen or lesson, or of a course."""

    def size_of(site: Site) -> int:
        # In base64, three bytes take four.
        held = (len(HELD_FILE + name) + 4 * math.ceil(len(data) / 3) for name, data in site.files.items())
        return len(folder_page(site).encode()) + sum(held)

    return Limit(SCREEN_FILE_BYTES if len(screens) <= 2 else COURSE_FILE_BYTES, size_of)


def folder_limit() -> Limit:
    """Returns the limit on a folder, its page included."""
    return Limit(
        FOLDER_BYTES, lambda site: len(folder_page(site).encode()) + sum(map(len, site.files.values()))
    )


def _page(site: Site, folder: str | None, held_files: str) -> str:
    # An open tab tells by this that its page has been replaced.
    edition = digest(site.index)
    return Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        mark=MARK,
        edition=edition,
        title=escape(site.index["title"] or Words("en")("title")),
        icon=quote(files("knn_explorer.ui").joinpath("icon.svg").read_text(encoding="utf-8")),
        styles=styles(),
        no_script="".join(
            f'<p lang="{tag}">{escape(Words(tag)("published.no_script"))}</p>' for tag in LANGUAGES
        ),
        entry=ENTRY_SCRIPT,
        imports=_import_map(),
        index=json.dumps(site.index | {"folder": folder, "edition": edition}, separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
        parts=held_files,
    )


@cache
def _import_map() -> str:
    """Returns the entry script and its imports as data addresses: a file on disk can load no others."""
    found: dict[str, str] = {}
    wanted = [ENTRY_SCRIPT]

    def by_full_name(relative: re.Match[str]) -> str:
        wanted.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0])))
        return wanted[-1]

    while wanted:
        if (name := wanted.pop()) not in found:
            text = IMPORT.sub(by_full_name, scripts()[name])
            found[name] = "data:text/javascript;base64," + _base64(text.encode())
    return json.dumps({"imports": found})


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
