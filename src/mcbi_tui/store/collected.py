"""What was gathered for a project from outside. Unlike the index, it survives rebuilds."""

import json
from typing import Any

from mcbi_tui.store.database import Database


class Collected:
    """JSON values by kind and key."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, kind: str, key: str) -> Any:
        """The value, or None."""
        sql = "SELECT value FROM collected WHERE kind = ? AND key = ?"
        text = self._database.value(sql, kind, key)
        return None if text is None else self._database.parse(text)

    def put(self, kind: str, key: str, value: Any) -> None:
        """Save at once. A key that is there already keeps its place in the order."""
        sql = (
            "INSERT INTO collected VALUES (?, ?, ?) "
            "ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value"
        )
        with self._database.transaction() as db:
            db.execute(sql, (kind, key, json.dumps(value)))

    def items(self, kind: str) -> list[tuple[str, Any]]:
        """Every key of `kind` with its value, in the order that they were first put."""
        sql = "SELECT key, value FROM collected WHERE kind = ? ORDER BY rowid"
        return [(key, self._database.parse(text)) for key, text in self._database.rows(sql, kind)]
