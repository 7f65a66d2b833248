"""The project file's format. Version N is the first N migrations; never edit a released one."""

from sqlite_utils import Database, Migrations

APPLICATION_ID = int.from_bytes(b"mcbi", "big")
FORMAT_VERSION = 1

migrations = Migrations("mcbi")

_VERSION_1 = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE texts (row INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE documents (
    position INTEGER PRIMARY KEY, row INTEGER NOT NULL, id TEXT NOT NULL, title TEXT NOT NULL,
    url TEXT NOT NULL, suggestions TEXT NOT NULL, fields TEXT NOT NULL
);
CREATE INDEX documents_by_row ON documents (row);
CREATE TABLE parts (
    name TEXT PRIMARY KEY, kind TEXT NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL
);
CREATE TABLE sessions (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
CREATE TABLE events (
    session INTEGER NOT NULL, position INTEGER NOT NULL, time TEXT NOT NULL, event TEXT NOT NULL,
    PRIMARY KEY (session, position)
);
CREATE TABLE collected (
    kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, key)
)
"""


@migrations()
def version_1(db: Database) -> None:
    for statement in _VERSION_1.split(";"):
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")
