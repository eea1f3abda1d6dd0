"""The formats of the campaign file. Each module takes a file from the format before it to its own.

A released step never changes. It works on plain JSON and imports no model, since the models move on without it.
"""

import sqlite3
from collections.abc import Callable

from assistant.storage.formats import format_1, format_2

STEPS: tuple[Callable[[sqlite3.Connection], None], ...] = (format_1.upgrade, format_2.upgrade)


def latest() -> int:
    """Returns the format that this version writes."""
    return len(STEPS)


def version_of(db: sqlite3.Connection) -> int:
    """Returns a file's format. An empty file's is 0."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def upgrade(db: sqlite3.Connection) -> None:
    """Takes every step that the file lacks, within the caller's transaction."""
    for step in STEPS[version_of(db) :]:
        step(db)
    db.execute(f"PRAGMA user_version = {latest()}")
