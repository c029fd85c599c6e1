"""From bytes to text. A file is Unicode, or else in the code page that its owner's Windows would write."""

import codecs
import re

import chardet
from chardet.registry import lookup_encoding

from knn_explorer.wording import InputError

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
LANGUAGES_BY_CODE_PAGE = {
    "gb18030": "zh",
    "cp950": "zh-tw zh-hk zh-mo zh-hant",
    "cp932": "ja",
    "cp949": "ko",
    "cp874": "th",
    "cp1250": "bs cs hr hu pl ro sk sl sq sr-latn tk",
    "cp1251": "be bg kk ky mk mn ru sr tg tt uk",
    "cp1252": "af ca cy da de es eu fi fil fo fr ga gl id is it lb ms nb nl nn no pt sv sw",
    "cp1253": "el",
    "cp1254": "az tr uz",
    "cp1255": "he yi",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}
# Browsers everywhere are set to English, so it says little about where a file comes from.
ENGLISH_CODE_PAGES = ("gb18030", "cp1252")


def code_pages_of(language: str) -> tuple[str, ...]:
    """Returns the code pages to expect for a tag such as `ru`, `zh-TW` or `pt_BR.UTF-8`."""
    tag = re.split(r"[-_.]", language.lower())
    for start in ("-".join(tag[:2]), tag[0]):
        for code_page, languages in LANGUAGES_BY_CODE_PAGE.items():
            if start in languages.split():
                return (code_page,)
    return ENGLISH_CODE_PAGES


def can_be_guessed(encoding: str) -> bool:
    return lookup_encoding(encoding) is not None


def guess_encoding(content: bytes, name: str, code_pages: tuple[str, ...]) -> str:
    found = chardet.detect(
        content,
        max_bytes=max(1, len(content)),
        include_encodings=[*UNICODE, *code_pages],
        no_match_encoding=code_pages[-1],
        compat_names=False,
    )
    if found["encoding"] is None:
        kind = found["mime_type"] or ""
        problem = "picture" if kind.startswith("image/") else "document" if "pdf" in kind else "not_text"
        raise InputError(f"table.error.{problem}", name=name)
    encoding = codecs.lookup(found["encoding"]).name
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding


def decode(content: bytes, name: str, encoding: str) -> str:
    try:
        text = content.decode(encoding)
        text.encode()  # some codecs give lone surrogates, which are not text
    except UnicodeError as error:
        raise InputError("table.error.encoding", name=name, encoding=encoding) from error
    # NUL pads fixed-width exports, and Ctrl-Z ends old DOS files.
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a")
