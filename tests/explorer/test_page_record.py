import pytest

from knn_explorer.stage.visit import Visit
from knn_explorer.ui.page_record import PageRecord


@pytest.mark.parametrize("region", ["page", "panel"])
def test_a_run_that_was_cut_short_is_taken_over_by_the_next(region):
    page = PageRecord(Visit())
    page.begin(region)
    assert page.region_to_draw == region and not page.describe()["pageIsBehind"]
    page.end(region)
    assert page.region_to_draw is None
