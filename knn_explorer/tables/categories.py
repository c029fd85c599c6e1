"""Which spellings in a column name the same category."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

# A spelling is a slip if another is at least this many times as common.
SLIP_RATIO = 5


@dataclass(frozen=True)
class Categories:
    names: list[str]
    indices: np.ndarray  # for each distinct cell, an index into names; -1 for a gap
    counts: np.ndarray  # rows for each name
    merged: list[str]  # names that were spelt in more than one way
    case_twins: list[str]  # spellings that differ from another in letter case alone, merged or not
    case_is_merged: bool


def group_spellings(
    texts: list[str], counts: np.ndarray, order: Sequence[Any], declared: bool, merge_case: bool | None
) -> Categories:
    """Groups the spellings that name one category.

    `counts` is 0 for a gap. Categories are sorted by `order`. Declared values are taken as they stand.
    """
    present = [int(code) for code in np.argsort(-counts, kind="stable") if counts[code]]
    forms = texts if declared else [unicodedata.normalize("NFKC", text).rstrip(".。") for text in texts]
    rows_by_form: Counter[str] = Counter()
    for code in present:
        rows_by_form[forms[code]] += int(counts[code])
    twins = [] if declared else _case_twins(rows_by_form)
    if merge_case is None:
        merge_case = _are_slips(twins, rows_by_form)
    merge_case = merge_case and bool(twins)

    # The commonest spelling comes first, and names its group.
    groups = _grouped(present, lambda code: forms[code].lower() if merge_case else forms[code])
    groups.sort(key=lambda codes: order[codes[0]])
    indices = np.full(len(texts), -1)
    for index, codes in enumerate(groups):
        indices[codes] = index
    return Categories(
        names=[texts[codes[0]] for codes in groups],
        indices=indices,
        counts=np.array([counts[codes].sum() for codes in groups], int),
        merged=[texts[codes[0]] for codes in groups if len(codes) > 1],
        case_twins=[form for group in twins for form in group],
        case_is_merged=merge_case,
    )


def _case_twins(rows_by_form: Counter[str]) -> list[list[str]]:
    commonest_first = [form for form, _ in rows_by_form.most_common()]
    return [group for group in _grouped(commonest_first, str.lower) if len(group) > 1]


def _are_slips(twins: list[list[str]], rows: Counter[str]) -> bool:
    """Returns whether the differences in letter case are slips.

    One `m` among fifty `M` is a slip, as is `yes` beside `Yes`. Equally many `hid` and `hId` are not.
    """
    are_rare = all(
        rows[other] <= max(1, rows[usual] / SLIP_RATIO) < rows[usual]
        for usual, *rest in twins
        for other in rest
    )
    forms = [form for group in twins for form in group]
    are_words = all(form in (form.lower(), form.upper(), form.capitalize(), form.title()) for form in forms)
    return are_rare or (are_words and any(len(form) > 2 for form in forms))


def _grouped(items: Sequence[Any], key: Callable[[Any], str]) -> list[list[Any]]:
    groups: dict[str, list[Any]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())
