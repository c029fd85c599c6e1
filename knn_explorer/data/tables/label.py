"""Which column is the label, and whether a column can be one."""

from collections.abc import Sequence

from knn_explorer.data.tables.columns import Column
from knn_explorer.data.tables.identifiers import find_identifiers, is_recoding
from knn_explorer.data.tables.limits import MAX_CLASSES
from knn_explorer.data.tables.spelling import name_words
from knn_explorer.data.tables.vocabulary import BACKGROUND_NAMES, LABEL_NAMES, LIKELY_LABEL_NAMES
from knn_explorer.wording import InputError

# Evidence for being the label, added up. The last column wins unless a name speaks against it.
SURE_NAME, CLASS_NAME, LABEL_WORD, LIKELY_NAME, BACKGROUND_NAME = 5.0, 3.5, 2.5, 1.5, -2.9
LAST, FIRST, TOO_MANY_CLASSES, BLENDS_IN, TEXT = 3.0, 1.0, 0.75, 0.5, 0.25
# A drawing may have as many classes as points.
FEW_ROWS = 8


def guess_label(columns: Sequence[Column]) -> tuple[Column, bool]:
    """The likeliest label, and whether the choice is plain enough to pass without a note."""
    last = columns[-1]
    identifiers = find_identifiers(columns)
    telling = [column for column in columns if column not in identifiers and _is_telling(column, last)]
    has_x = any(column.name.lower() == "x" for column in columns)
    by_name = {column: _name_evidence(column, has_x) for column in columns}
    by_place = {
        column: _place_evidence(column, telling) for column in telling if _could_be_classes(column, last)
    }
    scores = {column: evidence + by_name[column] for column, evidence in by_place.items()}
    # What is plainly meant as the label is chosen even if it cannot serve, so that the refusal says why.
    for column in columns:
        if by_name[column] >= CLASS_NAME and column not in scores and (column.distinct or column is last):
            scores[column] = by_name[column]
    if last.kind == "text" and last.distinct == 1 and not last.gaps and (by_name[last] > 0 or not last.named):
        scores[last] = LAST + by_name[last]

    plausible = [column for column in reversed(columns) if scores.get(column, 0) != 0]
    if not plausible:
        return last, True
    best = max(plausible, key=scores.__getitem__)
    rivals = [column for column in plausible if column is not best and scores[column] >= FIRST]
    return _in_words(best, columns), by_name[best] >= LABEL_WORD or (best is last and not rivals)


def check_label(column: Column) -> None:
    rows = len(column.codes) - column.gaps
    if (
        column.kind == "number"
        and not column.is_whole
        and column.distinct > min(MAX_CLASSES, max(2, rows / 2))
    ):
        raise InputError("table.error.continuous", column=column.name, count=column.distinct)
    if column.distinct > MAX_CLASSES:
        problem = "many_numbers" if column.kind == "number" else "classes"
        raise InputError(
            f"table.error.{problem}", column=column.name, count=column.distinct, limit=MAX_CLASSES
        )
    if column.distinct == rows > FEW_ROWS:
        raise InputError("table.error.no_repeats", column=column.name)


def _is_telling(column: Column, last: Column) -> bool:
    """Not constant, not mostly gaps, and not free text."""
    rows = len(column.codes)
    may_be_unique = column.kind == "number" or (column is last and rows <= FEW_ROWS)
    return column.distinct > 1 and 2 * column.gaps <= rows and (may_be_unique or column.distinct < rows)


def _could_be_classes(column: Column, last: Column) -> bool:
    rows = len(column.codes)
    if column.kind == "text":
        # Past the limit, letters or breeds are still classes, and deserve the refusal that says so.
        return column.distinct <= max(MAX_CLASSES, min(100, rows / 10))
    if rows <= FEW_ROWS and last.is_whole:
        return column is last and column.distinct < rows
    return column.is_whole and column.distinct <= min(MAX_CLASSES, rows / 2)


def _name_evidence(column: Column, has_x: bool) -> float:
    words = name_words(column.name) if column.named else []
    if words == ["y"]:
        return 0.0 if has_x else LABEL_WORD
    if not words:
        return 0.0
    if len(words) == 1 and words[0] in LABEL_NAMES:
        # "Class" is also a kind of ticket.
        return CLASS_NAME if words[0] == "class" else SURE_NAME
    if LABEL_NAMES.intersection(words) - {"class", "y"}:
        return LABEL_WORD
    if words[-1] in LIKELY_LABEL_NAMES or "class" in words:
        return LIKELY_NAME
    return BACKGROUND_NAME if words[-1] in BACKGROUND_NAMES and len(words) == 1 else 0.0


def _place_evidence(column: Column, telling: Sequence[Column]) -> float:
    first, last = telling[0], telling[-1]
    text = TEXT if column.kind == "text" else 0.0
    if column is not first and column is not last:
        return text if column.distinct <= MAX_CLASSES else 0.0
    if column.distinct > MAX_CLASSES:
        return TOO_MANY_CLASSES
    first_blends_in = _blends_in(first, telling)
    if column is not last:
        return BLENDS_IN if first_blends_in else FIRST + text
    if not first_blends_in and _blends_in(last, telling):
        return BLENDS_IN
    # Two words at the start are likelier classes than many values at the end.
    outshone = first.kind == "text" and first.distinct == 2 and last.distinct > 5 and not first_blends_in
    return FIRST if outshone else LAST + text


def _blends_in(column: Column, columns: Sequence[Column]) -> bool:
    """Whether most other columns take about the same values, as votes or pixel counts do."""
    if column.distinct > MAX_CLASSES:
        return False
    own = set(column.categories().names)
    others = [other for other in columns if other is not column][-20:]
    value_sets = [set(other.categories().names) for other in others if other.distinct <= MAX_CLASSES]
    alike = sum(len(own & values) >= 0.7 * len(own | values) for values in value_sets)
    return alike >= 2 and 2 * alike > len(others)


def _in_words(label: Column, columns: Sequence[Column]) -> Column:
    """Where class numbers stand beside the class names, the names make the better label."""
    if label.kind == "text" or label.distinct > MAX_CLASSES:
        return label
    place = columns.index(label)
    beside = (column for column in columns[max(place - 1, 0) : place + 2] if column.kind == "text")
    return next((column for column in beside if is_recoding(column, label)), label)
