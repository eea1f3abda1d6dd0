"""The campaign file: its format, its transactions, and what to say when it fails."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Self

from assistant.errors import StorageError

APPLICATION_ID = 0x41444A55
BUSY_SECONDS = 10.0

# Format N is the first N of these. Released steps never change; a new format appends one, and adds a test fixture.
FORMATS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # What is so now. A removed record keeps its row with no body, so that ids are never reused.
        """CREATE TABLE records (kind TEXT NOT NULL, key NOT NULL, live INTEGER NOT NULL, revision INTEGER NOT NULL,
            entry INTEGER NOT NULL, body TEXT, PRIMARY KEY (kind, key))""",
        "CREATE INDEX records_by_revision ON records (revision)",
        "CREATE INDEX live_records ON records (live) WHERE live",
        # What happened, append-only. `before` holds the records as they were, compressed, for undo.
        """CREATE TABLE journal (id INTEGER PRIMARY KEY, action_id TEXT UNIQUE, at TEXT NOT NULL, actor TEXT NOT NULL,
            summary TEXT NOT NULL, ruling INTEGER, undoes INTEGER UNIQUE, before BLOB)""",
        "CREATE TABLE links (character TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE)",
        """CREATE TRIGGER a_link_goes_with_its_character AFTER UPDATE ON records
            WHEN new.kind = 'character' AND new.body IS NULL BEGIN DELETE FROM links WHERE character = new.key; END""",
        # A cache: everything in it can be worked out again from the words.
        "CREATE TABLE vectors (checksum INTEGER PRIMARY KEY, model TEXT NOT NULL, facts TEXT NOT NULL, vector "
        "BLOB NOT NULL)",
    ),
)

_CAUSES = {
    "NOTADB": "is not a campaign file",
    "CORRUPT": "is damaged. Restore a backup",
    "FULL": "could not be saved, because the disk is full. Free some space and try again",
    "IOERR": "could not be read or written. Check that its disk is connected and not full",
    "READONLY": "is read-only. Copy it somewhere that you can write to",
    "CANTOPEN": "cannot be opened. Check that you may read and write it, and its folder",
    "BUSY": "is locked by another program. Close that and try again",
}


class Store:
    """Opens a connection for each operation, so any thread may use it.

    It keeps SQLite's rollback journal. With a write-ahead log, copying the one file would lose the latest writes.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.reading() as db:
            version = _pragma(db, "user_version")
            self.meta: dict[str, str] = dict(db.execute("SELECT name, value FROM meta"))
        if version < len(FORMATS):
            self.back_up(unused_name(path.with_name(f"{path.stem} (format {version}){path.suffix}")))
            with self.writing() as db:
                _upgrade(db)

    @classmethod
    def create(cls, path: Path, game: str) -> Self:
        with _new_file(path) as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            _upgrade(db)
            db.executemany("INSERT INTO meta VALUES (?, ?)", [("game", game), ("dice", secrets.token_hex(32))])
            db.execute("COMMIT")
        return cls(path)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        """Checks the format every time, since another program may upgrade or replace a file that is open."""
        with file_errors(self.path):
            if not self.path.is_file():
                raise StorageError(f"There is no campaign file at {self.path}. Make one with: adjudicate new FILE")
        with _connection(self.path) as db:
            db.executescript(begin)
            if _pragma(db, "application_id") != APPLICATION_ID:
                raise StorageError(f"{self.path} {_CAUSES['NOTADB']}.")
            if _pragma(db, "user_version") > len(FORMATS):
                raise StorageError(f"{self.path} was saved by a newer command-adjudicator. Upgrade to open it.")
            yield db
            db.execute("COMMIT")

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing, and on the disk before it returns."""
        # Deleting the rollback journal is what commits, and only EXTRA waits for that to reach the disk.
        return self._transaction("PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE")

    def check(self) -> None:
        with self.reading() as db:
            if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise self.damaged()

    def damaged(self) -> StorageError:
        return StorageError(f"{self.path} {_CAUSES['CORRUPT']}.")

    def back_up(self, target: Path) -> None:
        """A complete copy, even while others are writing. Never overwrites."""
        self.check()
        # Holding the read lock means that no write can start the copy again.
        with self.reading() as db, _new_file(target) as copy:
            db.backup(copy)


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turns the operating system's refusal into a `StorageError`."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path} cannot be used: {error.strerror}.") from error


def unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} {number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _upgrade(db: sqlite3.Connection) -> None:
    for step in FORMATS[_pragma(db, "user_version") :]:
        for statement in step:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {len(FORMATS)}")


@contextmanager
def _connection(path: Path) -> Iterator[sqlite3.Connection]:
    """Closing without a commit rolls back."""
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as db:
            yield db
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
        cause = _CAUSES.get(code, f"is damaged ({error}). Restore a backup")
        raise StorageError(f"{path} {cause}. Nothing was changed.") from error
    except UnicodeDecodeError as error:
        # SQLite's own message quoted a damaged part of the file.
        raise StorageError(f"{path} {_CAUSES['CORRUPT']}. Nothing was changed.") from error


@contextmanager
def _new_file(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise StorageError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be made: {error.strerror}.") from error
    try:
        with _connection(path) as db:
            yield db
    except BaseException:
        path.unlink()
        raise
