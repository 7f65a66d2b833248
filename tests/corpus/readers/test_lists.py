import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcbi_tui.corpus.readers import read_table, read_word_list
from mcbi_tui.errors import McbiError

WORDS = [["soccer", "football"], ["#metoo"], ["Côte d'Ivoire"]]
LABELS = [["id"], ["label"]]
PAIRS = [["query", "top queries"], ["page"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("w.txt", "# sports\n\n soccer | football \r\n#metoo\nCo\u0302te\xa0d’Ivoire"),
        ("w.csv", "soccer|football,,\n#metoo,,\nCôte d’Ivoire,,\n".encode("cp1252")),
        ("w.csv", "My words\n\nTerm\nsoccer|football\n#metoo\nCôte d'Ivoire\n"),
        ("w.csv", "n;TERM\n1;soccer|football\n;\n2;#metoo\n3;Côte d'Ivoire\n"),
        ("w.json", '["soccer|football", "#metoo", "Côte d\'Ivoire"]'),
    ],
)
def test_word_lists_as_people_save_them(save, name, content):
    assert read_word_list(save(name, content)) == WORDS


def test_word_list_in_a_workbook(save, workbook):
    path = save("w.xlsx", workbook([["Made on a Monday"]], [["tennis"], [747], ["golf"]]))
    assert read_word_list(path) == [["tennis"], ["747"], ["golf"]]


def test_the_word_term_may_be_an_entry(save):
    assert read_word_list(save("w.csv", "exam\nterm\nclass")) == [["exam"], ["term"], ["class"]]


def test_formula_guards_come_off(save):
    path = save("w.csv", "term,count\n'+1,2\n'@home,3\n'tis,4\n")
    assert read_word_list(path) == [["+1"], ["@home"], ["'tis"]]


@settings(deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.from_regex(r"[a-zé猫+#,]{2,6}( [a-z]+)?", fullmatch=True), min_size=1)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
)
def test_word_lists_read_back(save, entries, encoding, end):
    content = end.join(" | ".join(entry) for entry in entries).encode(encoding)
    assert read_word_list(save("w.txt", content)) == entries


def test_columns_are_found_under_a_title_in_any_order(save, pack):
    table = "Report\n\nPAGE;Clicks;Top queries\n/a;3;what’s tea\n;3;Total\n"
    for path in save("s.csv", table), save("s.zip", pack({"a.csv": "x,y,z", "b.csv": table})):
        assert list(read_table(path, columns=PAIRS)) == [("what's tea", "/a")]


def test_headerless_table_is_taken_by_position(save):
    path = save("labels.txt", "# one, two\n#\nit’s.txt\tx, y\n# a\tb\tc\nb\tz\n")
    assert list(read_table(path, columns=LABELS)) == [("it’s.txt", "x, y"), ("b", "z")]


@pytest.mark.parametrize("content", ["query,clicks\ntea,3\n", "a,b,c\n1,2,3\n"])
def test_missing_columns_are_named(save, content):
    with pytest.raises(McbiError, match=r"s\.csv: its columns are .* and page"):
        list(read_table(save("s.csv", content), columns=PAIRS))


def test_a_cell_loses_its_colour_codes(save):
    path = save("s.csv", "query,page\n\x1b[32mtea\x1b[0m,/a\n")
    assert list(read_table(path, PAIRS)) == [("tea", "/a")]
