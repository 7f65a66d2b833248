import io
import tarfile
import zipfile

import pytest

from mcbi_tui.progress import Progress


class Heard(Progress):
    def __init__(self):
        self.steps, self.notes = [], []

    def step(self, stage, done=0, total=None):
        self.steps.append((stage, done, total))

    def note(self, message):
        self.notes.append(message)


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Writes one file into a new folder."""

    def save(name, content):
        path = tmp_path_factory.mktemp("saved") / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def pack():
    """The bytes of an archive. `kind` is "zip" or a tarfile mode."""

    def pack(files, kind="zip"):
        packed = io.BytesIO()
        if kind == "zip":
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name, content in files.items():
                    archive.writestr(name, content)
        else:
            with tarfile.open(fileobj=packed, mode=kind) as archive:
                for name, content in files.items():
                    member = tarfile.TarInfo(name)
                    member.size = len(content)
                    archive.addfile(member, io.BytesIO(content))
        return packed.getvalue()

    return pack


@pytest.fixture(scope="session")
def workbook():
    """The bytes of an xlsx file with these sheets of rows."""

    def workbook(*sheets):
        import openpyxl

        book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
        for rows in sheets:
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save(saved)
        return saved.getvalue()

    return workbook
