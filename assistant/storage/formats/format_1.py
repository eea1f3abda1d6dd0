"""Format 1: the tables."""

import sqlite3

_SCHEMA = (
    "CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # What is so now. A removed record keeps its row with no body, so that ids are never reused.
    """CREATE TABLE records (kind TEXT NOT NULL, key NOT NULL, live INTEGER NOT NULL, revision INTEGER NOT NULL,
        entry INTEGER NOT NULL, body TEXT, PRIMARY KEY (kind, key))""",
    "CREATE INDEX records_by_revision ON records (revision)",
    "CREATE INDEX live_records ON records (live) WHERE live",
    # What happened, append-only. `before` holds the entry's undo images.
    """CREATE TABLE journal (id INTEGER PRIMARY KEY, action_id TEXT UNIQUE, at TEXT NOT NULL, actor TEXT NOT NULL,
        summary TEXT NOT NULL, ruling INTEGER, undoes INTEGER UNIQUE, before BLOB)""",
    "CREATE TABLE links (character TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE)",
    """CREATE TRIGGER a_link_goes_with_its_character AFTER UPDATE ON records
        WHEN new.kind = 'character' AND new.body IS NULL BEGIN DELETE FROM links WHERE character = new.key; END""",
    # A cache: everything in it can be worked out again from the words.
    """CREATE TABLE vectors (checksum INTEGER PRIMARY KEY, model TEXT NOT NULL, facts TEXT NOT NULL,
        vector BLOB NOT NULL)""",
)


def upgrade(db: sqlite3.Connection) -> None:
    """Makes the tables in an empty file."""
    for statement in _SCHEMA:
        db.execute(statement)
