"""What happened: every write goes through here, exactly once, and can be undone by a later entry."""

import datetime
import json
import sqlite3
import zlib
from collections.abc import Callable
from typing import NamedTuple

from pydantic import ValidationError

from assistant.errors import InputError, RuleError
from assistant.games.fields import Frozen
from assistant.storage.records import Change, Records, Snapshot, storable

GM = "GM"
_STALE = "Something changed while you were looking, so nothing was done. Check it and try again."

_ENTRIES = """SELECT id, at, actor, summary, ruling, undoes, before IS NOT NULL AS undoable,
    EXISTS (SELECT 1 FROM journal AS later WHERE later.undoes = journal.id) AS undone FROM journal"""


class Stamp(NamedTuple):
    """Makes a write safe to repeat, and safe to send from a screen that may be out of date."""

    action_id: str | None = None
    """A second write with the same id does nothing, and returns the first one's entry."""
    revision: int | None = None
    """The write is refused if anything that it would change has changed since this revision."""


UNSTAMPED = Stamp()


class Entry(Frozen):
    id: int
    at: datetime.datetime
    actor: str
    summary: str
    ruling: int | None
    undoes: int | None
    undoable: bool
    undone: bool


class Edit(NamedTuple):
    changes: list[Change]
    summary: str
    ruling: int | None = None
    undoable: bool = True
    undoes: int | None = None
    restored_entries: tuple[int, ...] = ()


Decide = Callable[[sqlite3.Connection, Snapshot], Edit]


class Journal:
    def __init__(self, records: Records) -> None:
        self._records = records

    def _entries(self, db: sqlite3.Connection, clause: str, *values: object) -> list[Entry]:
        rows = db.execute(f"{_ENTRIES} {clause}", values).fetchall()
        try:
            return [Entry.model_validate(dict(zip(Entry.model_fields, row, strict=True))) for row in rows]
        except ValidationError as error:
            raise self._records.store.damaged() from error

    def write(self, decide: Decide, stamp: Stamp = UNSTAMPED, actor: str = GM) -> Entry:
        """Decides on the latest state and stores the result, in one transaction."""
        with self._records.store.writing() as db:
            if stamp.action_id and (done := self._entries(db, "WHERE action_id = ?", stamp.action_id)):
                return done[0]
            snapshot = self._records.snapshot(db)
            edit, number = decide(db, snapshot), snapshot.revision + 1
            after = snapshot.after(edit.changes, number)
            _leaves_nobody_stranded(after)
            restored = dict(zip((change[:2] for change in edit.changes), edit.restored_entries, strict=False))
            before = []
            for change in {change[:2]: change for change in [*edit.changes, *_abandoned(after)]}.values():
                query = "SELECT body, entry, revision FROM records WHERE kind = ? AND key = ?"
                body, entry, revision = db.execute(query, change[:2]).fetchone() or (None, 0, 0)
                if stamp.revision is not None and revision > stamp.revision:
                    raise RuleError(_STALE)
                before.append((change.kind, change.key, body, entry))
                last_entry = restored.get(change[:2], number)
                db.execute(
                    """INSERT INTO records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (kind, key) DO UPDATE
                    SET live = excluded.live, revision = excluded.revision,
                        entry = excluded.entry, body = excluded.body""",
                    (*change[:2], change.live, number, last_entry, change.value and change.value.model_dump_json()),
                )
            now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
            packed = zlib.compress(json.dumps(before).encode()) if edit.undoable else None
            row = (number, stamp.action_id or None, now, actor, edit.summary, edit.ruling, edit.undoes, packed)
            db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            return self._entries(db, "WHERE id = ?", number)[0]

    def entries(self, limit: int, before: int | None = None) -> list[Entry]:
        """Newest first."""
        with self._records.store.reading() as db:
            return self._entries(
                db, "WHERE id < ? ORDER BY id DESC LIMIT ?", storable(before or 2**62), storable(limit)
            )

    def next_undo(self, db: sqlite3.Connection) -> Entry | None:
        return next(iter(self._entries(db, "WHERE undoable AND NOT undone ORDER BY id DESC LIMIT 1")), None)

    def undo(self, number: int | None, stamp: Stamp) -> Entry:
        def decide(db: sqlite3.Connection, _: Snapshot) -> Edit:
            if number is None and stamp.revision is not None:
                # Any step or undo since then has made "the latest" a different entry from the one on screen.
                since = "WHERE id > ? AND (undoable OR undoes) LIMIT 1"
                if self._entries(db, since, storable(stamp.revision)):
                    raise RuleError(_STALE)
            found = (
                self.next_undo(db)
                if number is None
                else next(iter(self._entries(db, "WHERE id = ?", storable(number))), None)
            )
            if found is None:
                raise InputError("There is nothing to undo." if number is None else f"There is no entry {number}.")
            if found.undone or not found.undoable:
                raise RuleError(f"Entry {found.id} {'is already undone' if found.undone else 'cannot be undone'}.")
            packed = db.execute("SELECT before FROM journal WHERE id = ?", [found.id]).fetchone()[0]
            try:
                before = json.loads(zlib.decompress(packed))
            except zlib.error as error:
                raise self._records.store.damaged() from error
            for kind, key, _body, _entry in before:
                latest = db.execute("SELECT entry FROM records WHERE kind = ? AND key = ?", (kind, key)).fetchone()[0]
                if latest != found.id:
                    raise RuleError(
                        f"Entry {latest} builds on entry {found.id}. Undo that first, or make a correction."
                    )
            return Edit(
                [Change(kind, key, self._records.parse(kind, body)) for kind, key, body, _ in before],
                f"Undid entry {found.id}: {found.summary}",
                found.ruling,
                undoable=False,
                undoes=found.id,
                restored_entries=tuple(entry for *_, entry in before),
            )

        return self.write(decide, stamp)


def _abandoned(after: Snapshot) -> list[Change]:
    """However a character goes, their waiting intents go too."""
    gone = (key for key, request in after.requests.items() if request.character not in after.names)
    return [Change("request", key, None) for key in gone]


def _leaves_nobody_stranded(after: Snapshot) -> None:
    """However a character goes or a ruling reopens, everyone in an open ruling must have a sheet."""
    state = after.state
    for ruling in state.rulings.values():
        if missing := [name for name in ruling.participants if name not in state.characters]:
            message = f"Ruling {ruling.id} would be left open without {missing[0]}. Finish or void it first."
            raise RuleError(message, "That is still involved in something. Ask the GM.")
