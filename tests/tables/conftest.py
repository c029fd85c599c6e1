import pytest

from knn_explorer.tables import ReadOptions, read_table
from knn_explorer.wording import InputError, Words


@pytest.fixture
def read():
    def read(content, **options):
        content = content.encode() if isinstance(content, str) else content
        return read_table(content, "sample", ReadOptions(**options))

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(InputError) as caught:
            read(content, **options)
        assert Words("zh")(caught.value.message)
        return str(caught.value)

    return refusal


@pytest.fixture
def notes():
    def notes(result):
        messages = getattr(result, "dataset", result).notes
        assert all(map(Words("zh"), messages))
        return " ".join(map(Words("en"), messages))

    return notes
