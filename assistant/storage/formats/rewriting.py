"""Lets a migration change every record, both as it is now and as any undo would bring it back."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from assistant.storage.undo_images import Image, UnreadableError, pack, unpack

Json = dict[str, Any]


class OldRecord(NamedTuple):
    """An `Image` with its JSON read, for a migration to change."""

    kind: str
    key: int | str
    body: Json | None
    entry: int


Rewrite = Callable[[OldRecord], list[OldRecord]]
"""Returns what one record becomes, which is usually one record."""


def rewrite_records(db: sqlite3.Connection, rewrite: Rewrite) -> None:
    """Rewrites every stored record and every undo image."""
    rows = db.execute("SELECT live, revision, kind, key, body, entry FROM records ORDER BY rowid").fetchall()
    # Putting them back in the same order keeps the characters in theirs.
    db.execute("DELETE FROM records")
    for live, revision, *fields in rows:
        for new in _rewritten(Image(*fields), rewrite):
            row = (new.kind, new.key, live and new.body is not None, revision, new.entry, new.body)
            db.execute("INSERT INTO records (kind, key, live, revision, entry, body) VALUES (?, ?, ?, ?, ?, ?)", row)

    for number, packed in db.execute("SELECT id, before FROM journal WHERE before NOT NULL").fetchall():
        images = [new for image in unpack(packed) for new in _rewritten(image, rewrite)]
        db.execute("UPDATE journal SET before = ? WHERE id = ?", (pack(images), number))


def read_record(image: Image) -> OldRecord:
    """Returns the image with its JSON read."""
    try:
        body = None if image.body is None else json.loads(image.body)
    except ValueError as error:
        raise UnreadableError from error
    return OldRecord(image.kind, image.key, body, image.entry)


def _rewritten(image: Image, rewrite: Rewrite) -> Iterator[Image]:
    for new in rewrite(read_record(image)):
        body = None if new.body is None else json.dumps(new.body, ensure_ascii=False, separators=(",", ":"))
        yield Image(new.kind, new.key, body, new.entry)
