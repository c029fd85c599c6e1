"""A drawn digit as it travels in a link: two letters for each point, and a dot between strokes."""

import re
import string

LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
LONGEST = 3000


def checked_ink(text: str) -> str:
    """Returns the text if it is a drawn digit, and raises ValueError if not."""
    if len(text) > LONGEST or not re.fullmatch(r"(([\w-]{2})+(\.([\w-]{2})+)*)?", text, re.ASCII):
        raise ValueError("not a drawn digit")
    return text


def strokes_of(text: str) -> list[list[tuple[float, float]]]:
    """Returns a drawn digit's strokes, in a square from 0 to 100, with y downwards."""
    values = [
        [100 * LETTERS.index(letter) / (len(LETTERS) - 1) for letter in stroke] for stroke in text.split(".")
    ]
    return [list(zip(stroke[::2], stroke[1::2], strict=True)) for stroke in values if stroke]
