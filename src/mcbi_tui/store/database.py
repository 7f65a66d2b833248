"""Opening a project file safely, and the one way to read or write it."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils

from mcbi_tui.errors import McbiError
from mcbi_tui.store.schema import APPLICATION_ID, FORMAT_VERSION, migrations

# Long enough for another process to swap in the largest index.
_BUSY_SECONDS = 120


def is_project(path: Path) -> bool:
    """Whether the file's header is a project's, whatever state the rest is in."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and header[68:] == APPLICATION_ID.to_bytes(4)


def damaged(path: Path) -> McbiError:
    return McbiError(f"{path} is damaged. Restore a copy, or build again under another name.")


class Database:
    """A connection that any thread may use, and whose failures are `McbiError`s.

    It keeps SQLite's rollback journal: unlike with WAL, a commit is in the project file itself.
    """

    def __init__(self, path: Path, address: str) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            connection = sqlite3.connect(
                address,
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            self._db = sqlite_utils.Database(connection, execute_plugins=False)
            self._db.execute("PRAGMA trusted_schema = OFF")

    @classmethod
    def open(cls, path: Path) -> "Database":
        if not path.exists():
            raise McbiError(f"{path} does not exist. Make it with: mcbi build SOURCE -o {path}")
        if not is_project(path):
            raise McbiError(f"{path} is not an mcbi project. Make one with: mcbi build")
        database = cls(path, f"{path.resolve().as_uri()}?mode=rw")
        try:
            database._check()
        except BaseException:
            database.close()
            raise
        return database

    @classmethod
    def draft(cls, path: Path) -> "Database":
        """An empty project, meant for `path`, in a temporary file that even a crash removes."""
        database = cls(path, "")
        with database.transaction() as db:
            migrations.apply(db)
        return database

    def _check(self) -> None:
        version = self.value("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise McbiError(
                f"{self.path} has format {version}, newer than this mcbi reads "
                f"({FORMAT_VERSION}). Upgrade mcbi to open it."
            )
        # A trigger or view in a stranger's file would run on our statements.
        if version < 1 or self.rows(
            "SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')"
        ):
            raise damaged(self.path)
        if version < FORMAT_VERSION:
            with self.transaction() as db:
                migrations.apply(db)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def rows(self, sql: str, *values: Any) -> list[tuple]:
        with self._lock, self._explained():
            return self._db.execute(sql, values).fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def insert(self, table: str, rows: Sequence[tuple], replace: bool = False) -> None:
        if rows:
            verb, slots = "REPLACE" if replace else "INSERT", ", ".join("?" * len(rows[0]))
            with self.transaction() as db:
                db.conn.executemany(f"{verb} INTO {table} VALUES ({slots})", rows)

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[sqlite_utils.Database]:
        """All or nothing, and on disk when the outermost block ends."""
        with self._lock, self._explained():
            connection = self._db.conn
            if connection.in_transaction:
                yield self._db
                return
            # Unlike `atomic()`, this waits for other writers before it reads.
            with connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield self._db

    def meta(self, key: str) -> Any:
        text = self.value("SELECT value FROM meta WHERE key = ?", key)
        return None if text is None else self.parse(text)

    def set_meta(self, **values: Any) -> None:
        self.insert("meta", [(k, json.dumps(v)) for k, v in values.items()], replace=True)

    def parse(self, text: str | bytes) -> Any:
        """JSON that this file holds."""
        try:
            return json.loads(text)
        except (ValueError, TypeError):
            raise damaged(self.path) from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise McbiError(f"Cannot use {self.path}: {error} Open the project again.") from error
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.DatabaseError) -> McbiError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                problem = "the disk is full or failing. Free some space and try again"
            case sqlite3.SQLITE_BUSY:
                problem = "another program has locked it. Close that program and try again"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                problem = "it or its folder is read-only or gone. Work on a copy that you can write"
            case _:
                return damaged(self.path)
        return McbiError(f"Cannot save to {self.path}: {problem}. What was saved before is intact.")
