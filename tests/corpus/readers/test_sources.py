import bz2
import gzip
import io
import lzma
import subprocess
import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcbi_tui.corpus.readers import decoding, read_documents, read_text
from mcbi_tui.errors import McbiError

FILES = {"a.txt": b"Apples.", "sub/b.txt": b"Pears."}
CLUTTER = {".hidden": b"x", "__MACOSX/a.txt": b"x", "~$b.docx": b"x", "old.mcbi": b"x"}
CSV = b"id,text\n7,Apples are red.\n8,Pears are green.\n"


def read(*sources, **options):
    return {document.id: document.text for document in read_documents(sources, **options)}


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def test_folder_is_read_in_order_without_clutter(tmp_path, heard):
    fill(tmp_path, FILES | CLUTTER)
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    found = read(tmp_path, progress=heard)
    assert list(found.items()) == [("a.txt", "Apples."), ("sub/b.txt", "Pears.")]
    assert heard.notes == []
    assert heard.steps[0] == ("Reading", 0, 13)
    assert heard.steps[-1] == ("Reading", 13, 13)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("x.zip", "zip"), ("x.tar", "w"), ("x.tgz", "w:gz"), ("x.tar.bz2", "w:bz2"), ("x", "w:xz")],
)
def test_archive_reads_like_its_folder(save, pack, name, kind):
    path = save(name, pack(FILES | CLUTTER, kind))
    assert read(path) == {"a.txt": "Apples.", "sub/b.txt": "Pears."}
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_file_inside_nested_archives(save, pack, suffix, module):
    inner = pack({f"a.txt.{suffix}": module.compress(b"Apples.")})
    assert read(save("x.tgz", pack({"in.zip": inner}, "w:gz"))) == {
        f"in.zip/a.txt.{suffix}": "Apples."
    }


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        gzip.compress(CSV),
        b'{"id": 7, "text": "Apples are red."}\n{"id": 8, "text": "Pears are green."}',
    ],
)
def test_standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read("-") == {"7": "Apples are red.", "8": "Pears are green."}


def test_missing_path_and_bad_options_are_refused_before_reading(save):
    good = save("a.txt", "Apples.")
    with pytest.raises(McbiError, match="nowhere: no such file"):
        read_documents([good, "nowhere"])
    with pytest.raises(McbiError, match="Unknown encoding"):
        read_documents([good], encoding="klingon")
    with pytest.raises(McbiError, match="auto, file, line, paragraph"):
        read_documents([good], split="chapter")


def test_unreadable_files_are_skipped_unless_named(tmp_path, heard):
    broken = {"b.docx": b"no zip", "c.bin": bytes(range(256)), "d.jsonl": b'"Fine."\n' * 400 + b"{"}
    fill(tmp_path, {"a.txt": b"Apples."} | broken)
    assert read(tmp_path, progress=heard)["a.txt"] == "Apples."
    assert all(name in note for name, note in zip(broken, heard.notes, strict=False))
    assert "the rest of" in heard.notes[2] and "line 401" in heard.notes[2]
    assert heard.notes[3:] == ["Skipped 3 unreadable files."]
    for name in broken:
        with pytest.raises(McbiError, match=name):
            read(tmp_path / name)


def test_truncated_archive_is_refused(save, pack):
    whole = pack({f"{i}.txt": str(7**i).encode() for i in range(300)}, "w:gz")
    with pytest.raises(McbiError, match="damaged"):
        read(save("x.tar.gz", whole[: len(whole) // 2]))


def test_ids_stay_distinct(tmp_path):
    fill(tmp_path, {"x/a.txt": b"One.", "y/a.txt": b"Two.", "t.csv": b"id,text\n1,a\n1,b\n1,c\n,d"})
    found = read(tmp_path / "x", tmp_path / "y", tmp_path / "t.csv")
    assert list(found) == ["a.txt", "y/a.txt", "1", "t.csv/1", "t.csv/1#2", "t.csv#4"]


STORY = "It rained on the hill. The goats went down to the river and stayed there all day. " * 7


@pytest.mark.parametrize(
    "ticket", ["printer {} will not print anything", "2024-05-01 Disk {} is full. Retrying soon"]
)
def test_one_log_is_split_by_line(save, ticket):
    tickets = [ticket.format(i) for i in range(40)]
    assert list(read(save("log.txt", "\n".join(tickets))).values()) == tickets


def test_wrapped_prose_without_blank_lines_is_no_log(save):
    sentence = "The goats went down to the river, " * 5 + "and drank."
    novel = "\n".join([textwrap.fill(sentence, initial_indent="   ")] * 20)
    assert list(read(save("novel.txt", novel))) == ["novel.txt"]


def test_one_novel_is_split_by_paragraph_with_its_headings(save):
    path = save("novel.txt", "\n\n".join(["Chapter", textwrap.fill(STORY)] * 30))
    parts = read(path)
    assert list(parts) == [f"novel.txt#{i}" for i in range(1, 31)]
    assert parts["novel.txt#2"] == "Chapter\n\n" + textwrap.fill(STORY)
    assert len(read(path, split="paragraph")) == 60
    assert len(read(path, split="line")) > 200
    assert read(path, split="file") == {"novel.txt": read_text(path)}


@pytest.mark.parametrize("text", [STORY * 60, textwrap.fill(STORY * 60)], ids=["line", "wrapped"])
def test_text_without_paragraphs_is_cut_between_sentences(save, text):
    parts = list(read(save("a.txt", text)).values())
    assert 10 < len(parts) < 40
    assert all(part.endswith(".") for part in parts)


def test_many_files_stay_whole_unless_huge(tmp_path):
    article = f"{STORY}\n\n".encode()
    fill(tmp_path, {f"{i}.txt": article * 30 for i in range(8)} | {"huge.txt": article * 600})
    ids = list(read(tmp_path))
    assert ids[:9] == [*(f"{i}.txt" for i in range(8)), "huge.txt#1"]
    assert len(ids) == 608


def test_a_long_file_beside_a_table_is_split(save):
    found = read(save("t.csv", "text\n" + "A row.\n" * 500), save("log.txt", f"{STORY}\n" * 30))
    assert len(found) == 530


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932"])
def test_a_file_larger_than_a_block_loses_nothing(save, monkeypatch, encoding):
    monkeypatch.setattr(decoding, "_SAMPLE", 1000)
    monkeypatch.setattr(decoding, "_BLOCK", 333)
    rows = [f"今日は{i}番の野球の試合を見ました。" for i in range(200)]
    path = save("t.csv", "\r\n".join(["text", *rows]).encode(encoding))
    assert list(read(path).values()) == rows


@settings(deadline=None, derandomize=True, max_examples=60)
@given(
    st.text("ab é。.\n\r", min_size=1, max_size=200),
    st.integers(1, 300),
    st.sampled_from(["auto", "file", "line", "paragraph"]),
)
def test_splitting_keeps_every_character_in_order(save, text, repeats, split):
    parts = read(save("a.txt", text * repeats), split=split).values()
    assert "".join("".join(parts).split()) == "".join((text * repeats).split())


@settings(deadline=None, derandomize=True, max_examples=150)
@given(
    st.binary(max_size=200) | st.text('a,;"\t\n{}[]:<>#|', max_size=60).map(str.encode),
    st.sampled_from(
        [
            "txt",
            "md",
            "csv",
            "tsv",
            "json",
            "jsonl",
            "xlsx",
            "pdf",
            "srt",
            "vtt",
            "xml",
            "gz",
            "zip",
        ]
    ),
)
def test_any_bytes_give_storable_documents_or_one_line(save, content, suffix):
    try:
        for document in read_documents([save(f"a.{suffix}", content)]):
            assert document.text.encode() and "\r" not in document.text
    except McbiError as error:
        assert "\n" not in str(error)
        assert not isinstance(error.__cause__, LookupError | TypeError | AttributeError)


def test_importing_loads_no_format_library():
    heavy = "{'lxml', 'charset_normalizer', 'openpyxl', 'markdown_it', 'pypdfium2', 'numpy'}"
    code = f"import sys, mcbi_tui.corpus.readers; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
