"""Lets a migration change every record, both as it is now and as any undo would bring it back."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

from assistant.storage.undo_images import Image, UnreadableError, pack, unpack

Json = dict[str, Any]

_BODY = TypeAdapter(Json, config=ConfigDict(defer_build=True))
"""Far quicker than the json module, and it writes what the models do, which some queries compare as text."""


class OldRecord(NamedTuple):
    """An `Image` with its JSON read, for a migration to change."""

    kind: str
    key: int | str
    body: Json | None
    entry: int
    replaced_at: int | None = None
    """The journal entry whose undo image this is, or None for a record as it now is."""


Rewrite = Callable[[OldRecord], list[OldRecord]]
"""Returns what one record becomes, which is usually one record."""


def rewrite_records(db: sqlite3.Connection, rewrite: Rewrite) -> None:
    """Rewrites every undo image, oldest first, and then every record as it now is."""
    for number, packed in db.execute("SELECT id, before FROM journal WHERE before NOT NULL ORDER BY id").fetchall():
        images = [new for image in unpack(packed) for new in _rewritten(read_record(image, number), rewrite)]
        db.execute("UPDATE journal SET before = ? WHERE id = ?", (pack(images), number))

    rows = db.execute("SELECT live, revision, kind, key, body, entry FROM records ORDER BY rowid").fetchall()
    # Putting them back in the same order keeps the characters in theirs.
    db.execute("DELETE FROM records")
    for was_live, revision, *fields in rows:
        for new in _rewritten(read_record(Image(*fields)), rewrite):
            live = bool(was_live) and new.body is not None
            row = (new.kind, new.key, live, revision, new.entry, new.body)
            db.execute("INSERT INTO records (kind, key, live, revision, entry, body) VALUES (?, ?, ?, ?, ?, ?)", row)


def read_record(image: Image, replaced_at: int | None = None) -> OldRecord:
    """Returns the image with its JSON read."""
    try:
        body = None if image.body is None else _BODY.validate_json(image.body)
    except ValidationError as error:
        raise UnreadableError from error
    return OldRecord(image.kind, image.key, body, image.entry, replaced_at)


def _rewritten(record: OldRecord, rewrite: Rewrite) -> Iterator[Image]:
    for new in rewrite(record):
        body = None if new.body is None else _BODY.dump_json(new.body).decode()
        yield Image(new.kind, new.key, body, new.entry)
