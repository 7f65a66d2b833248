import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcbi_tui.corpus.readers import read_text
from mcbi_tui.errors import McbiError

WESTERN = ["café", "München", "Curaçao\nFrance", "it’s late", "£5 – €6", "ok\n" * 900 + "it’s"]
JAPANESE = ["テニス", "東京\n大阪", "野球\nサッカー", "ok\n" * 900 + "野球が好きです。"]


@pytest.mark.parametrize(
    ("text", "legacy"),
    [(text, "cp1252") for text in WESTERN] + [(text, "shift_jis") for text in JAPANESE],
    ids=lambda value: value[-12:],
)
def test_encoding_is_found(save, text, legacy):
    for encoding in (legacy, "utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert read_text(save("a.txt", text.replace("\n", "\r\n").encode(encoding))) == text


@pytest.mark.parametrize("extra", range(4))
def test_one_accent_in_a_long_file_of_any_length(save, extra):
    text = "We drove on to Pétionville. " + "The road was long and dry. " * 80 + "x" * extra + "."
    assert read_text(save("a.txt", text.encode("cp1252"))) == text


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le"])
def test_another_encoding_must_be_named(save, encoding):
    text = "Привет, это простой текст на русском языке."
    path = save("a.txt", text.encode(encoding))
    with pytest.raises(McbiError, match="--encoding"):
        read_text(path)
    assert read_text(path, encoding=encoding) == text


def test_wrong_encoding_names_the_line(save):
    with pytest.raises(McbiError, match="line 3 is not utf-8"):
        read_text(save("a.txt", b"a\nb\ncaf\xe9\n"), encoding="utf-8")


def test_text_is_composed_and_loses_colour_codes(save):
    assert read_text(save("a.txt", "\x1b[31mcafe\u0301\x1b[0m\rnext")) == "café\nnext"


@settings(deadline=None, derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*"aéß€’猫テд😀\tñ© ", "C++", "<b>"]), min_size=1))
def test_utf8_is_never_taken_for_something_else(save, pieces):
    text = "".join(pieces)
    assert read_text(save("a.txt", text)) == text.strip()
