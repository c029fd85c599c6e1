"""No text or control is cut off or lies on another, at any size."""

from pathlib import Path

import pytest

FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
SIZES = [(1920, 1080), (1366, 768), (1366, 650), (1024, 768), (844, 390), (768, 1024), (390, 844)]


@pytest.mark.parametrize(
    "link",
    [
        "",
        "data=wine&features=all&lang=zh",
        "data=typed&scaling=standard&weighting=1",
        "data=penguins&beside=k:1,scaling:none;rival:logistic",
        "data=wine&present=1",
        "data=diabetes",
        "data=digits",
        "show=tree",
    ],
)
def test_nothing_overlaps_or_is_cut_off(visit, link):
    screen = visit(link)
    faults = {size: screen.resize(*size).page.evaluate(FIND_FAULTS) for size in SIZES}
    assert not any(faults.values()), "\n".join(f"{size}: {found}" for size, found in faults.items() if found)


def test_the_check_sees_what_is_spoilt(visit):
    page = visit().page
    page.add_style_tag(
        content=".knn-hint { max-width: 4rem; overflow: hidden; white-space: nowrap }"
        ".knn-tile-value { margin-top: -1.3rem }"
    )
    faults = page.evaluate(FIND_FAULTS)
    assert "“92.1%” lies on “Test”" in faults and any(
        fault.endswith("apart?” is cut off") for fault in faults
    )
