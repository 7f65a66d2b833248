"""Turning a finished draft into the project, all at once or not at all."""

import os
import secrets
from pathlib import Path

from mcbi_tui.errors import McbiError
from mcbi_tui.store.database import Database, damaged, is_project

_INDEX_TABLES = ("meta", "texts", "documents", "parts")


def check_target(path: Path, overwrite: bool = False) -> None:
    """Refuse, before any work is done, a path that cannot or must not take a project."""
    if path.is_dir():
        raise McbiError(f"{path} is a folder. Give a file name, such as {path / 'corpus.mcbi'}")
    if not path.parent.is_dir():
        raise McbiError(f"The folder {path.parent} does not exist. Create it, or choose another.")
    if is_project(path):
        database = Database.open(path)
        try:
            if database.value("PRAGMA quick_check(1)") != "ok":
                raise damaged(path)
        finally:
            database.close()
    elif path.exists() and not path.is_file():
        raise McbiError(f"{path} is not a regular file. Choose another name.")
    elif path.exists() and path.stat().st_size and not overwrite:
        raise McbiError(f"{path} exists and is not a project. Choose another name, or add --force.")


def publish(draft: Database, expected_build: str | None = None) -> None:
    """Make `draft` the project at its path, keeping the sessions of one that is there.

    With `expected_build`, refuse if someone else has replaced that index meanwhile.
    """
    path = draft.path.resolve()
    if not is_project(path):
        partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
        try:
            draft.rows("VACUUM INTO ?", str(partial))
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            # Another build may have made the project, and taken answers, while we wrote.
            if not is_project(path):
                partial.replace(path)
                return
        finally:
            partial.unlink(missing_ok=True)
            Path(f"{partial}-journal").unlink(missing_ok=True)
    _swap_index(draft, path, expected_build)


def _swap_index(draft: Database, path: Path, expected_build: str | None) -> None:
    draft.rows("ATTACH ? AS project", str(path))
    # Zeroing the old pages keeps text that was removed from the corpus out of the file.
    draft.rows("PRAGMA project.secure_delete = ON")
    with draft.transaction() as db:
        build = draft.value("SELECT value FROM project.meta WHERE key = 'build'")
        if expected_build and draft.parse(build) != expected_build:
            raise McbiError(f"{draft.path} was rebuilt meanwhile. Run this command again.")
        for table in _INDEX_TABLES:
            db.execute(f"DELETE FROM project.{table}")
            db.execute(f"INSERT INTO project.{table} SELECT * FROM main.{table}")
