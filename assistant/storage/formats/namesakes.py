"""Works out from a format 1 journal which character each name stood for, and when. It is part of format 2's step."""

import hashlib
import sqlite3
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from assistant.storage.formats.rewriting import OldRecord, read_record
from assistant.storage.undo_images import Image, unpack


class _Tenure(NamedTuple):
    """From this entry on, a name is this character's, or nobody's."""

    entry: int
    character: str | None


class Namesakes:
    """Format 1 kept a character under their name, so a newcomer took over the record of a namesake who had left."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.ids: dict[str, list[str]] = defaultdict(list)
        """For each name, everyone who has had it."""
        self.npcs: set[str] = set()
        """Those who were the GM's own when last seen."""
        self._tenures: dict[str, list[_Tenure]] = defaultdict(list)
        self._owners: dict[tuple[str, int], str] = {}
        self._made_at: dict[tuple[str, int | str], int] = {}

        touched: dict[int, list[Image]] = {}
        for number, undoes, packed in db.execute("SELECT id, undoes, before FROM journal ORDER BY id").fetchall():
            images = unpack(packed) if packed else []
            for image in images:
                self._made_at.setdefault((image.kind, image.key), number)
            touched[number] = [image for image in images if image.kind == "character"]
            for image in touched[number]:
                self._note_write(read_record(image), number)
            for image in touched.get(undoes, []):
                self._tenures[str(image.key)].append(_Tenure(number, self.owner(read_record(image))))
        for fields in db.execute("SELECT kind, key, body, entry FROM records WHERE kind = 'character'").fetchall():
            self._note_sheet(read_record(Image(*fields)))

    def owner(self, record: OldRecord) -> str | None:
        """Returns the id of the character whose sheet this is, or None if the record is empty."""
        if record.body is None:
            return None
        return self._owners[str(record.key), record.entry]

    def named_at(self, record: OldRecord) -> int:
        """Returns the entry at which the names in a record were chosen."""
        if record.kind == "ruling":
            return self._made_at.get((record.kind, record.key), record.entry)
        owner = self.owner(record) if record.kind == "character" else None
        if owner:
            return next(tenure.entry for tenure in self._tenures[str(record.key)] if tenure.character == owner)
        return record.entry

    def holder(self, name: str, entry: int) -> str:
        """Returns the id of whoever had a name at an entry, or had it next. A name that nobody had stays as it is."""
        tenures = self._tenures.get(name, [])
        current = max(bisect_right(tenures, entry, key=lambda tenure: tenure.entry) - 1, 0)
        for tenure in [*tenures[current:], *reversed(tenures[:current])]:
            if tenure.character:
                return tenure.character
        return name

    def latest_holder(self, name: str) -> str:
        """Returns the id of whoever had a name last."""
        return self.holder(name, entry=2**63)

    def _note_write(self, before: OldRecord, entry: int) -> None:
        """Notes that an entry wrote over a character's record. Writing over an empty one is a newcomer's arrival."""
        name = str(before.key)
        self._note_sheet(before)
        character = self.owner(before) or self._new_id(name, entry)
        self._owners[name, entry] = character

    def _note_sheet(self, record: OldRecord) -> None:
        name = str(record.key)
        if record.body is None:
            if record.entry:
                self._note_departure(name, record.entry)
            return
        # The sample party was seated by an entry with no undo images.
        if (name, record.entry) not in self._owners:
            self._owners[name, record.entry] = self._new_id(name, record.entry)
        character = self._owners[name, record.entry]
        self.npcs.discard(character)
        if record.body["npc"]:
            self.npcs.add(character)

    def _note_departure(self, name: str, entry: int) -> None:
        """An image shows only what an entry found, so a removal comes to light at the next write, or at the end."""
        tenures = self._tenures[name]
        tenures.append(_Tenure(entry, None))
        tenures.sort(key=lambda tenure: tenure.entry)

    def _new_id(self, name: str, entry: int) -> str:
        """Returns an id that depends only on the file's history, so that a backup upgrades to the same ones."""
        character = hashlib.sha256(f"{entry} {name}".encode()).hexdigest()[:12]
        self.ids[name].append(character)
        self._tenures[name].append(_Tenure(entry, character))
        return character
