"""Sessions, each an append-only list of JSON events."""

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Any

from mcbi_tui.errors import McbiError
from mcbi_tui.store.database import Database

Event = dict[str, Any]


class Log:
    """One session's events. It follows the session through a rename."""

    def __init__(self, database: Database, session: int) -> None:
        self._database = database
        self._session = session

    @property
    def name(self) -> str:
        name = self._database.value("SELECT name FROM sessions WHERE id = ?", self._session)
        if name is None:
            raise McbiError("This session was deleted. Start another with: mcbi teach")
        return name

    def read(self, start: int = 0) -> list[Event]:
        """The events from position `start` on, each with the `time` when it was stored."""
        sql = "SELECT time, event FROM events WHERE session = ? AND position >= ? ORDER BY position"
        rows = self._database.rows(sql, self._session, start)
        return [{"time": time, **self._database.parse(event)} for time, event in rows]

    def exclusive(self) -> AbstractContextManager:
        """A block in which no other process can append. It is on disk when the block ends."""
        return self._database.transaction()

    def append(self, event: Event) -> None:
        with self.exclusive():
            _ = self.name  # Refuses a deleted session.
            sql = "SELECT coalesce(max(position) + 1, 0) FROM events WHERE session = ?"
            position = self._database.value(sql, self._session)
            body = dict(event)
            time = body.pop("time", None) or datetime.now(UTC).isoformat(timespec="seconds")
            self._database.insert("events", [(self._session, position, time, json.dumps(body))])


class Logs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self) -> list[str]:
        """From the session last worked on to the one longest left."""
        sql = """SELECT name FROM sessions JOIN events ON session = id
                 GROUP BY id ORDER BY max(events.rowid) DESC"""
        return [name for (name,) in self._database.rows(sql)]

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def __getitem__(self, name: str) -> Log:
        return Log(self._database, self._id(name))

    def create(self, name: str, events: Sequence[Event]) -> Log:
        with self._database.transaction():
            self._database.insert("sessions", [(None, self._unused(name))])
            log = self[name]
            for event in events:
                log.append(event)
        return log

    def copy(self, name: str, new_name: str) -> None:
        self.create(new_name, self[name].read())

    def rename(self, name: str, new_name: str) -> None:
        with self._database.transaction() as db:
            values = [self._unused(new_name), self._id(name)]
            db.execute("UPDATE sessions SET name = ? WHERE id = ?", values)

    def delete(self, name: str) -> None:
        with self._database.transaction() as db:
            session = [self._id(name)]
            db.execute("DELETE FROM events WHERE session = ?", session)
            db.execute("DELETE FROM sessions WHERE id = ?", session)

    def _find(self, name: str) -> int | None:
        return self._database.value("SELECT id FROM sessions WHERE name = ?", name)

    def _id(self, name: str) -> int:
        session = self._find(name)
        if session is None:
            known = ", ".join(self.names()) or "none yet"
            raise McbiError(
                f"{self._database.path} has no session '{name}' (it has: {known}). "
                "Start one by giving seeds: mcbi teach PROJECT NAME --seed TERM"
            )
        return session

    def _unused(self, name: str) -> str:
        if not name.strip():
            raise McbiError("A session needs a name. Choose one, such as 'sports'.")
        if name in self:
            raise McbiError(f"There is already a session '{name}'. Choose another name.")
        return name
