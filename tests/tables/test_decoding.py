import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_explorer.tables import ReadOptions, read_queries, read_table, write_csv
from knn_explorer.wording import InputError


def table_of(*classes):
    return "a,b,class\n" + "".join(f"{n}.5,{n * 7 % 5},{classes[n % 2]}\n" for n in range(12))


WORDS = st.text(st.characters(categories=["Ll", "Lo", "So"]), min_size=1, max_size=4)


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(WORDS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["en", "zh", "ru", "ja"]))
def test_unicode_is_always_right(word, encoding, language):
    content = table_of(f"a{word}", "z").encode(encoding)
    guessed = read_table(content, "t", language=language).dataset
    assert guessed.class_names == read_table(content, "t", ReadOptions(encoding=encoding)).dataset.class_names
    assert not guessed.notes


@pytest.mark.parametrize(
    ("language", "encoding", "classes"),
    [
        ("en-US", "cp1252", ("limão", "maçã")),
        ("pt_BR.UTF-8", "cp1252", ("é", "ñ")),
        ("zh-CN", "gbk", ("×", "√")),
        ("zh-TW", "cp950", ("梨", "蘋果")),
        ("ru", "cp1251", ("да", "нет")),
        ("pl", "cp1250", ("duży", "mały")),
        ("ja", "cp932", ("いいえ", "はい")),
        ("ko", "cp949", ("아니오", "예")),
        ("tr", "cp1254", ("hayır", "şey")),
    ],
)
def test_the_users_own_code_page_needs_no_option(language, encoding, classes):
    assert (
        read_table(table_of(*classes).encode(encoding), "t", language=language).dataset.class_names == classes
    )


@pytest.mark.parametrize("classes", [("да", "нет"), ("à", "é"), ("é", "ü")])
def test_our_own_downloads_read_back(classes):
    content = write_csv(["x", "class"], [[n / 3, classes[n % 2]] for n in range(6)])
    assert read_table(content, "t").dataset.class_names == classes


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866", "IBM855", "utf_32", "utf-7", "mac_cyrillic"])
def test_any_codec_can_be_chosen(read, encoding):
    assert read(table_of("да", "нет").encode(encoding), encoding=encoding).dataset.class_names == (
        "да",
        "нет",
    )


@pytest.mark.parametrize("encoding", ["rot13", "hex", "punycode", "utf\0", "no such thing"])
def test_what_is_no_encoding_is_named(refusal, encoding):
    assert "not the name of an encoding" in refusal("a,b", encoding=encoding)


def test_text_in_a_code_page_that_was_not_expected_is_no_picture():
    with pytest.raises(InputError, match="Choose another encoding"):
        read_table(table_of("maçã", "é").encode("cp1252"), "t", language="ja")


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_rows_to_predict_are_first_taken_for_the_training_tables_encoding(read, encoding):
    table = read("вес,class\n1.5,a\n2.5,b\n".encode("cp1251"), encoding="cp1251")
    assert read_queries("вес\n7\n".encode(encoding), "new", ["вес"], table).header == ["вес"]


@pytest.mark.parametrize("language", ["en-GB", "C"])
def test_english_expects_chinese_too(language):
    content = table_of("√", "×").replace("a,b,class", "语文,数学,是否及格").encode("gbk")
    assert read_table(content, "t", language=language).dataset.class_names == ("×", "√")
