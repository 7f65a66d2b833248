"""Oversized input is refused by a process that has little memory to spend on it."""

import gzip
import subprocess
import sys
import zipfile

import pytest

from mcbi_tui.corpus.readers import read_documents
from mcbi_tui.errors import McbiError

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (700_000_000, 700_000_000))
from mcbi_tui.corpus.readers import read_documents
from mcbi_tui.errors import McbiError
try:
    print(next(read_documents(sys.argv[1:], split="file")).id)
except McbiError as error:
    print(error)
"""
capped = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")


def refusal(path):
    command = [sys.executable, "-c", CAPPED, path]
    environment = {"OMP_NUM_THREADS": "1"}  # Each BLAS thread reserves address space.
    return subprocess.check_output(command, text=True, timeout=60, env=environment)


@pytest.fixture(scope="module")
def five_gigabytes():
    return gzip.compress(b"word\n" * 1_000_000) * 1000


@capped
@pytest.mark.parametrize("name", ["a.txt.gz", "a.csv.gz", "a.json.gz", "a.html.gz", "a.zip.gz"])
def test_compression_bomb(save, five_gigabytes, name):
    assert "200 times its size" in refusal(save(name, five_gigabytes))


@capped
def test_bomb_inside_an_archive_refuses_the_archive(save, pack, five_gigabytes):
    path = save("a.zip", pack({"a.txt.gz": five_gigabytes, "b.txt": "Fine."}))
    assert "200 times its size" in refusal(path)


@capped
def test_zip_bomb_under_each_name(tmp_path):
    path = tmp_path / "a"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b"<p/>" * 17_000_000)
    for suffix in ".zip", ".docx", ".xlsx", ".epub":
        path = path.rename(path.with_suffix(suffix))
        assert "200 times its size" in refusal(path)


@capped
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl"])
def test_document_too_large(save, name):
    path = save(name, b"word " * 4_100_000)
    assert "over the limit of 20 MB" in refusal(path)
    path.unlink()


@capped
def test_a_stray_cell_in_the_far_corner_costs_nothing(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["id", "text"])
    book.active.append(["first", "Fine."])
    book.active["XFD1048576"] = "stray"
    book.save(tmp_path / "a.xlsx")
    assert refusal(tmp_path / "a.xlsx") == "first\n"


@capped
def test_xml_entities_are_not_expanded(save):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    page = "<page><title>T</title><revision><text>Fine &e9;</text></revision></page>"
    dump = (
        f'<!--<mediawiki--><!DOCTYPE x [<!ENTITY e0 "ha">{entities}]><mediawiki>{page}</mediawiki>'
    )
    assert "amplification" in refusal(save("a.xml", dump))


def test_nesting(save, pack):
    content = pack({"a.txt": "Fine."})
    for _ in range(4):
        content = pack({"in.zip": content})
    assert [document.text for document in read_documents([save("a.zip", content)])] == ["Fine."]
    with pytest.raises(McbiError, match="limit of 5 deep"):
        list(read_documents([save("a.zip", pack({"in.zip": content}))]))
