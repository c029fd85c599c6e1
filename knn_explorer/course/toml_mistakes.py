"""The mistakes that people make in typing TOML, and their true causes."""

import re
import tomllib
from typing import Any

from knn_explorer.wording import InputError, Message

CURLY_QUOTES = str.maketrans("“”„‟«»＂「」‘’‚＇", '"""""""""\'\'\'\'')
# A text whose own quotation marks are curly as well.
OUTER_QUOTES = re.compile(r'(?<==)\s*(?:[“”„«].*["“”»]|".*[“”»])\s*$')
WIDE_PUNCTUATION = str.maketrans("，＝［］【】｛｝\u3000\u00a0", ",=[][]{}  ")
# Each cause, with the change to a line that would mend it.
REPAIRS = [
    ("curly_quotes", lambda line: line.translate(CURLY_QUOTES)),
    ("curly_quotes", lambda line: OUTER_QUOTES.sub('""', line)),
    ("wide_punctuation", lambda line: line.translate(WIDE_PUNCTUATION)),
    ("curly_quotes", lambda line: line.translate(CURLY_QUOTES | WIDE_PUNCTUATION)),
    ("backslash", lambda line: line.replace("\\", "\\\\")),
    ("capital", lambda line: re.sub(r"\b(True|False|TRUE|FALSE)\b", "true", line)),
    ("no_quotes", lambda line: re.sub(r"""^(\s*\w+\s*=)\s*[^"'\[{\s].*""", r'\1 ""', line)),
    ("inner_quotes", lambda line: re.sub(r'^(\s*\w+\s*=)\s*".*".*".*"\s*$', r'\1 ""', line)),
    ("open_quote", lambda line: line + '"'),
]
# Between double quotes, `\frac` is a form feed and "rac". A tab or a new line is often meant.
LOST_BACKSLASH = re.compile(
    r"[\x08\f]|\r(?!\n)|\t(?=imes\b|heta\b|ext[a-z]*\{|ilde\b|frac\b|(?:au|o|op)\b)|\n(?=eq\b|abla\b|otin\b)"
)
ESCAPES = {"\b": r"\b", "\f": r"\f", "\r": r"\r", "\t": r"\t", "\n": r"\n"}


def parse(source: str) -> dict[str, Any]:
    """Reads TOML, or raises an InputError that names the line, its lesson and key, and the cause."""
    try:
        return tomllib.loads(source + "\n")  # or a mistake in the last line would have no line
    except (ValueError, RecursionError) as error:
        lines, number = source.replace("\r\n", "\n").split("\n"), _line_of(error)
        if not 0 < number <= len(lines):
            raise InputError("course.not_toml", cause=str(error)[:200]) from None
        cause = Message(
            "course.toml.line",
            line=number,
            text=lines[number - 1].strip()[:80],
            cause=_cause(lines, number, error),
        )
        raise _located(lines, number, cause) from None


def _line_of(error: Exception) -> int:
    found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return int(found[1]) if found else 0


def _cause(lines: list[str], number: int, error: Exception) -> Message:
    """Names a cause only if mending it lets the line be read."""
    for name, repair in REPAIRS:
        try:
            tomllib.loads("\n".join([*lines[: number - 1], repair(lines[number - 1]), *lines[number:]]))
        except (ValueError, RecursionError) as later:
            if _line_of(later) <= number:
                continue
        return Message(f"course.toml.{name}")
    if re.match(r"\s*\[lesson\]", lines[number - 1]):
        return Message("course.toml.one_bracket")
    if "overwrite" in str(error):
        return Message("course.toml.repeated")
    return Message("course.toml.other", cause=str(error).partition(" (at ")[0][:200])


def _located(lines: list[str], number: int, cause: Message) -> InputError:
    """Puts the lesson and the key that a line belongs to before the cause, as far as they can be told."""
    starts = [index for index, line in enumerate(lines) if re.match(r"\s*\[\[\s*lesson\s*\]\]", line)]
    count = sum(start < number for start in starts)
    if count:
        own = lines[starts[count - 1] : [*starts, len(lines)][count]]
        keys = re.findall(r"^\s*(\w+)\s*[=＝]", "\n".join(lines[starts[count - 1] : number]), re.MULTILINE)
        name = re.search(r"^\s*(?:id|use)\s*[=＝]\W*([\w-]{1,40})", "\n".join(own), re.MULTILINE)
        if keys and not lines[number - 1].lstrip().startswith("[l"):
            return InputError(
                "course.mistake", number=count, id=name[1] if name else "?", key=keys[-1][:40], cause=cause
            )
    return InputError("course.not_toml", cause=cause)


def with_backslashes(value: Any) -> Any:
    """Returns a value with its texts as they were typed, where TOML took a backslash for an escape."""
    if isinstance(value, str):
        return LOST_BACKSLASH.sub(lambda found: ESCAPES[found[0]], value)
    if isinstance(value, dict):
        return {key: with_backslashes(each) for key, each in value.items()}
    return [*map(with_backslashes, value)] if isinstance(value, list) else value
