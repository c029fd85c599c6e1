import pytest

from knn_core import fast
from knn_core.fast import index


@pytest.fixture(params=["as it comes", "never plain"])
def either_path(request, monkeypatch):
    """Small jobs take the plain path, so they are run again through the shortcuts."""
    if request.param == "never plain":
        monkeypatch.setattr(index, "PLAIN_JOB", 0)
        monkeypatch.setattr(fast, "SMALL_VOTE", 0)
