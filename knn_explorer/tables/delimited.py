"""CSV, TSV and whitespace-separated text."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from knn_explorer.tables.grid import Grid, Opening, split
from knn_explorer.tables.numerals import is_number
from knn_explorer.tables.options import SEPARATORS

SAMPLE_CHARACTERS = 120_000
LONGEST_FIRST_LINE = 2_000_000
SAMPLE_ROWS = 1_000
# Blank lines, comments, a code fence, Excel's "sep=;". A bare "#" is the name of a column.
_PREAMBLE = re.compile(r"(?:(?:[ \t]*|(?:#[ #!]|%[ %]|//|```).*|[#%]|\"?sep=.\"?[,;\t]*)\n){0,1000}")

Rows = list[list[str]]

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_FIRST_LINE + SAMPLE_CHARACTERS))


def read_delimited(text: str, encoding: str, separator: str | None) -> Grid:
    top = _PREAMBLE.match(text)
    preamble = top[0] if top else ""
    text = text.removeprefix(preamble)
    separator = separator or _guess_separator(text)
    mark = SEPARATORS[separator]
    if separator == "comma" and mark not in text:
        text = text.replace("，", mark)  # as a Chinese keyboard types it
    titles = [line for line in preamble.split("\n") if line.strip()]
    rows = _sample(text, separator)
    width = _usual_width(rows)

    if _has_doubled_marks(rows):
        text = re.sub(f'[{mark}](?:(?:"")?[{mark}])+', mark, text)
    if titles and _is_commented_header(titles[-1], rows, separator):
        text = titles.pop().lstrip("# ") + "\n" + text
    elif _lacks_row_name(rows, width):
        text = '""' + mark + text.lstrip(" ")
    elif separator == "whitespace" and rows and len(rows[0]) > width and not _count_numbers(rows[:1]):
        # Names with spaces in them cannot be matched to the columns.
        title, _, text = text.partition("\n")
        titles.append(title)
    # Blank lines stand in for the preamble, so that an error names the right line.
    content = ("\n" * len(titles) + text.rstrip(mark + " \n")).encode()
    # A spare column catches rows that overflow.
    widest = max(map(len, rows), default=0) + 1
    quote = _guess_quote(rows)
    # In a table of one column, an empty line is a row with a gap.
    columns = split(content, separator, widest, quote, f"{mark} {quote}" in text, keep_empty_lines=width == 1)
    return Grid(columns, width, Opening(encoding=encoding, separator=separator), titles=tuple(titles))


def _sample(text: str, separator: str) -> Rows:
    # However long the header, the sample holds rows of data too.
    top = text[: len(text[:LONGEST_FIRST_LINE].partition("\n")[0]) + SAMPLE_CHARACTERS]
    if separator == "whitespace":
        top = "\n".join(line.strip(" ") for line in top.replace("\t", " ").split("\n", SAMPLE_ROWS))
    reader = csv.reader(io.StringIO(top), delimiter=SEPARATORS[separator], skipinitialspace=True)
    return [row for row in islice(reader, SAMPLE_ROWS) if "".join(row).strip()]


def _usual_width(rows: Rows) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _regularity(rows: Rows) -> float:
    """Returns the share of rows with the usual number of fields, or 0 if the separator splits nothing."""
    width = _usual_width(rows)
    return sum(len(row) == width for row in rows) / len(rows) if width > 1 else 0.0


def _has_doubled_marks(rows: Rows) -> bool:
    """Returns whether some rows are too long only because a separator was typed twice, in a table without
    gaps.
    """
    width = _usual_width(rows)
    too_long = [row for row in rows if any(row[width:])]
    return bool(too_long) and all(sum(map(bool, row)) == width for row in too_long + rows[len(rows) // 2 :])


def _count_numbers(rows: Rows) -> int:
    return sum(is_number(field.strip()) for row in rows for field in row)


def _guess_separator(text: str) -> str:
    samples = {separator: _sample(text, separator) for separator in SEPARATORS}
    regularity = {separator: _regularity(rows) for separator, rows in samples.items()}
    first, *below = samples["semicolon"] or [[""]]
    if (
        "," not in first[0]
        and below
        and all(len(row) == 1 and is_number(row[0]) and " " not in row[0] for row in below)
    ):
        # One column of numbers: a space in its name or a comma in its numbers separates nothing.
        return "semicolon" if regularity["comma"] else "comma"
    # Commas come last because they also occur inside numbers and sentences.
    marks = ("tab", "semicolon", "pipe", "comma")
    best = max(regularity[mark] for mark in marks)
    if best == 0:
        return "whitespace" if regularity["whitespace"] else "comma"
    regular = [mark for mark in marks if regularity[mark] >= 0.7 * best]
    winner = max(regular, key=lambda mark: _count_numbers(samples[mark][-20:]))

    lined_up_with_tabs = (
        winner == "tab"
        and regularity["whitespace"] > regularity["tab"]
        and not _has_doubled_marks(samples["tab"])
    )
    with_commas = (field for row in samples["whitespace"][-20:] for field in row if "," in field)
    commas_are_decimal = (
        winner == "comma"
        and regularity["whitespace"] >= 0.7 * best
        and all(is_number(field) and field[-1] != "," for field in with_commas)
    )
    return "whitespace" if lined_up_with_tabs or commas_are_decimal else winner


def _guess_quote(rows: Rows) -> str:
    """Returns the quotation mark in use. Weka and Python put text between apostrophes."""
    wrapped = [any(re.fullmatch("'[^']+'", field) for field in row) for row in rows[1:]]
    return "'" if wrapped and all(wrapped) else '"'


def _is_commented_header(comment: str, rows: Rows, separator: str) -> bool:
    """Returns whether the comment is a header, as numpy writes `# x y label`, and not `# Source: ...`."""
    names = _sample(comment.lstrip("# "), separator)
    fits = bool(names) and len(names[0]) == _usual_width(rows)
    return fits and comment[0] in "#%" and ":" not in comment and _count_numbers(rows[:1]) > 0


def _lacks_row_name(rows: Rows, width: int) -> bool:
    """Returns whether each row starts with a name that the header leaves out, as R's write.table has it."""
    if len(rows) < 3 or len(rows[0]) != width - 1 or _count_numbers(rows[:1]):
        return False
    row_names = {row[0] for row in rows[1:] if not re.fullmatch(r"-?\d*\.\d+", row[0])}
    return len(row_names) == len(rows) - 1 and rows[1][-1] != "" and _count_numbers(rows[1:2]) > 0
