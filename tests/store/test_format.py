import io
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from mcbi_tui import McbiError, Project
from mcbi_tui.store import database, schema


def edit(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql, values)


def use(path):
    with Project.open(path) as project:
        project.session(None, ["soccer"]).propose(5)


@pytest.fixture
def version_1(tmp_path):
    return shutil.copy(Path(__file__).with_name("version-1.mcbi"), tmp_path / "old.mcbi")


def test_a_stored_version_1_project_opens_whole(version_1, mcbi):
    with Project.open(version_1) as project:
        session = project.session("sports")
        assert session.accepted == ["soccer", "tennis", "ice hockey"]
        assert (session.rejected, session.skipped) == (["stadium"], ["coach"])
        assert (session.ignored, session.aliases) == (["league"], {"soccer": ["football"]})
        assert len(project.documents) == 24
        assert all(candidate.examples for candidate in session.propose(5))
    for command in (
        ["topics"],
        ["related", "sports-0.txt"],
        ["export", "sports", "--format", "csv"],
    ):
        assert mcbi(command[0], version_1, *command[1:]).exit_code == 0


def test_a_later_migration_runs_on_opening(version_1, monkeypatch):
    monkeypatch.setattr(database, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)
    monkeypatch.setattr(schema.migrations, "_migrations", [*schema.migrations._migrations])

    @schema.migrations()
    def next_version(db):
        db.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION + 1}")

    with Project.open(version_1) as project:
        assert project.database.value("PRAGMA user_version") == schema.FORMAT_VERSION + 1
        assert "ice hockey" in project.session("sports").accepted


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: edit(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: edit(path, "DROP TABLE meta"), "damaged"),
        (
            lambda path: edit(path, "CREATE TRIGGER t INSERT ON events BEGIN SELECT 1; END"),
            "damaged",
        ),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_untouched(project_path, articles, harm, message):
    harm(project_path)
    before = project_path.read_bytes()
    with pytest.raises(McbiError, match=message):
        use(project_path)
    with pytest.raises(McbiError, match=message):
        Project.build(articles, project_path, force=True)
    assert project_path.read_bytes() == before


def test_a_changed_byte_in_the_index_is_noticed(project_path):
    data = bytearray(project_path.read_bytes())
    data[data.index(b'"terms":["') + 10] ^= 1
    project_path.write_bytes(data)
    with pytest.raises(McbiError, match="damaged"):
        use(project_path)


def test_a_pickle_in_a_project_is_never_loaded(project_path, tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    buffer = io.BytesIO()
    np.save(buffer, np.array([Payload()]), allow_pickle=True)
    data = buffer.getvalue()
    sql = "UPDATE parts SET data = ?, checksum = ? WHERE name = 'counts'"
    edit(project_path, sql, data, zlib.crc32(data))
    with pytest.raises(McbiError, match="damaged"):
        use(project_path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["what?.mcbi", "100% #1.mcbi", "日本語 é.mcbi"])
def test_any_file_name_works(build, name):
    build(["We play tennis."], name=name)
    project = build(["We play golf."], name=name)
    assert "golf" in project.index.lexicon.terms
    assert [path.name for path in project.path.parent.iterdir()] == [name]
