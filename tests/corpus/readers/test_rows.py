import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.readers import read_documents
from mcbi_tui.errors import McbiError

ONE, TWO = "My card is late, again.", "Why is there a fee?"
RECORDS = [{"id": 1, "text": ONE}, {"id": 2, "text": TWO}]


def texts(path, **options):
    return [document.text for document in read_documents([path], **options)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", f'id,text\r\n1,"{ONE}"\r\n,\r\n\r\n2,{TWO}'),
        ("t.csv", f"sep=;\nID; Text\n1;{ONE}\n2;{TWO}\n"),
        ("t.csv", f'Comments\nExported:,Monday\n\nkey,text\n1,"{ONE}"\n2,{TWO}\n'),
        ("t.csv", f"text\n{ONE}\n{TWO}\n"),
        ("t.csv", f"{ONE}\n{TWO}\n"),
        ("t.csv", f'1,"{ONE}"\n2,{TWO}\n'),
        ("t.csv", f',Customer said,kind\n0,"{ONE}",review\n\n1,{TWO},feedback\n'),
        ("t.csv", f"id|text\n1|{ONE}\n2|{TWO}\n"),
        ("t.tsv", f"# notes, etc.\nid\tbody\n1\t{ONE}\n2\t{TWO}\n"),
        ("t.txt", f"id\ttext\n1\t{ONE}\n2\t{TWO}\n".encode("utf-16")),
        ("t.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("t.jsonl", json.dumps(RECORDS, indent=1)),
        ("t.json", "\n".join(map(json.dumps, RECORDS))),
        ("t.json", json.dumps({"count": 2, "results": RECORDS})),
        ("t.json", json.dumps([ONE, TWO])),
        ("t.json", json.dumps([{"post": {"says": ONE}}, {"post": {"says": TWO}}])),
    ],
)
def test_tables_as_people_save_them(save, name, content):
    assert texts(save(name, content)) == [ONE, TWO]


def test_workbook_with_a_title_and_a_sheet_of_notes(save, workbook):
    data = [["March"], [], [None, "ID", "Text"], [None, 1, ONE], [None, 2.0, TWO]]
    found = read_documents([save("t.xlsx", workbook([["Exported on a Monday"]], data))])
    assert list(found) == [Document("1", ONE), Document("2", TWO)]


def test_only_the_text_field_is_text(save):
    row = {"id": 0, "Title": "T", "url": "u", "text": "a\ud83db", "suggestions": ["x, y"], "n": 3}
    assert list(read_documents([save("t.jsonl", json.dumps(row))])) == [
        Document("0", "ab", "T", "u", ("x, y",), {"n": "3"})
    ]


@pytest.mark.parametrize("cell", ["a b|c", "a b; c", "a b, c", '[""a b"", ""c""]', "['a b', 'c']"])
def test_suggestions_in_a_cell(save, cell):
    (document,) = read_documents([save("t.csv", f'text,suggestions\nHello,"{cell}"')])
    assert document.suggestions == ("a b", "c")


def test_a_row_with_only_a_title_keeps_its_place(save):
    assert texts(save("t.csv", f"title,text\nFee,{TWO}\nLate card,\n")) == [TWO, "Late card"]


def test_stray_markup_goes_and_other_brackets_stay(save):
    text = "<p class='x'>Fish &amp; **chips** [here](https://a.example)</p> x<y List<String> R&D;"
    (found,) = texts(save("t.json", json.dumps([text])))
    assert found.split() == ["Fish", "&", "chips", "here", "x<y", "List<String>", "R&D;"]


def test_unclear_text_column_is_asked_for(save):
    path = save("t.csv", f"question,answer\n{TWO},Because we like money.\n")
    with pytest.raises(McbiError, match="--text-column one of 'question', 'answer'"):
        texts(path)
    with pytest.raises(McbiError, match="no column 'reply'"):
        texts(path, text_column="reply")
    assert texts(path, text_column="QUESTION") == [TWO]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", 'id,text\n1,fine\n2,"never closed\n3,lost\n', "line 3 has a stray"),
        ("t.csv", f"id,text\n1,fine\n2,{ONE}\n", "line 3 has 3 cells"),
        ("t.jsonl", '{"text": "a"}\n\n{"text": \n', "line 3 is not JSON"),
        ("t.json", '[\n{"text": "a"},\n]', "line 2 is not JSON"),
    ],
)
def test_ambiguous_rows_name_their_line(save, name, content, message):
    with pytest.raises(McbiError, match=message):
        texts(save(name, content))


def test_unquoted_tsv_keeps_its_quotation_marks(save):
    assert texts(save("t.tsv", 'id\ttext\n1\t"Hi" she said\n2\t"Bye\n')) == [
        '"Hi" she said',
        '"Bye',
    ]


def test_a_very_long_cell(save):
    assert len(texts(save("t.csv", "id,text\n1," + "word " * 60_000))[0]) == 299_999


cells = st.text("abé猫 ,;\t\n\"'", min_size=1, max_size=30).map(str.strip).filter(bool)


@settings(deadline=None, derandomize=True, max_examples=150)
@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "Survey results\n\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_dialect_gives_the_same_rows(save, rows, delimiter, encoding, end, title, quoting):
    table = io.StringIO()
    writer = csv.writer(table, delimiter=delimiter, lineterminator=end, quoting=quoting)
    writer.writerows([("Text", "label"), *rows])
    found = read_documents([save("t.csv", (title + table.getvalue()).encode(encoding))])
    assert [(document.text, document.fields["label"]) for document in found] == rows


@pytest.mark.parametrize(("second", "ids"), [("2.0", ["1", "2"]), ("1.1", ["1.0", "1.1"])])
def test_whole_numbers_saved_with_a_point_are_the_same_ids(save, second, ids):
    path = save("t.csv", f'id,text\n1.0,"{ONE}"\n{second},{TWO}\n')
    assert [document.id for document in read_documents([path])] == ids
