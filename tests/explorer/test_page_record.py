"""When Streamlit's part of the page needs a run."""

import pytest

from knn_explorer.ui.page_record import PageRecord


@pytest.mark.parametrize(
    ("link", "change", "needs_run"),
    [
        ("", {"k": 9}, False),
        ("", {"weighting": 1.0}, False),
        ("tab=course", {"k": 9}, False),
        ("tab=report&hide=tabs", {"k": 9}, False),
        ("tab=report", {"k": 9}, True),
        ("", {"metric": "manhattan"}, True),
        ("", {"tab": "report"}, True),
    ],
)
def test_only_what_the_page_shows_costs_a_run(open_link, link, change, needs_run):
    visit = open_link(link)
    page = PageRecord(visit)
    with page.running():
        assert page.is_behind
    assert not page.is_behind
    visit.change(**change)
    assert page.is_behind == needs_run


def test_a_run_that_is_cut_short_leaves_the_page_behind(open_link):
    page = PageRecord(open_link())
    with pytest.raises(KeyboardInterrupt), page.running():
        raise KeyboardInterrupt
    assert page.is_behind
