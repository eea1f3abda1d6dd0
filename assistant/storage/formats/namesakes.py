"""Works out from a format 1 journal which character each name stood for, and when. It is part of format 2's step."""

import sqlite3
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from assistant.storage.formats.format_1_ids import id_for
from assistant.storage.formats.rewriting import OldRecord, read_record
from assistant.storage.undo_images import Image, unpack

NOW = 2**63
"""Later than any journal entry."""


class Holder(NamedTuple):
    """Whoever has a name at some moment."""

    character: str
    npc: bool


class Namesakes:
    """Follows each name through the journal.

    An undo image shows what its entry found, so what an entry wrote comes to light in the next image of that record, or
    in the record as it now is.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self.ids: dict[str, list[str]] = defaultdict(list)
        """For each name, everyone who has had it, in the order of their joining."""
        self.joined_at: dict[str, int] = {}
        """By id."""
        self.last_written_at: dict[str, int] = {}
        """By id, the latest entry that changed them and is not undone. One whose joining is undone has none."""
        self.subjects: dict[tuple[str, int], str] = {}
        """By name and entry, the id of the character whom that entry added, changed or removed."""
        self._holders: dict[str, dict[int, Holder | None]] = defaultdict(dict)
        """For each name, who had it from each entry on."""

        undone = self._follow_journal(db)
        for fields in db.execute("SELECT kind, key, body, entry FROM records WHERE kind = 'character'").fetchall():
            self._note_sheet(read_record(Image(*fields)))

        for (_, entry), character in self.subjects.items():
            if entry not in undone:
                self.last_written_at[character] = entry
        self._entries = {name: sorted(holders) for name, holders in self._holders.items()}

    def holder(self, name: str, entry: int) -> Holder:
        """Returns whom a name meant just after an entry. A name that nobody has had stands for itself."""
        return self._holder_at(name, entry) or self._nearest_holder(name, entry) or Holder(name, npc=False)

    def _holder_at(self, name: str, entry: int) -> Holder | None:
        entries = self._entries.get(name, [])
        passed = bisect_right(entries, entry)
        return self._holders[name][entries[passed - 1]] if passed else None

    def _nearest_holder(self, name: str, entry: int) -> Holder | None:
        """An imported ruling may name someone who has yet to be given a sheet, or who has left."""
        entries = self._entries.get(name, [])
        passed = bisect_right(entries, entry)
        for nearby in [*entries[passed:], *reversed(entries[:passed])]:
            holder = self._holders[name][nearby]
            if holder and holder.character in self.last_written_at:
                return holder
        return None

    def _follow_journal(self, db: sqlite3.Connection) -> set[int]:
        """Notes what each entry did to each name. Returns the entries that are undone."""
        found: dict[int, dict[str, Holder | None]] = {}
        undone = set()
        for number, undoes, packed in db.execute("SELECT id, undoes, before FROM journal ORDER BY id"):
            if undoes:
                undone.add(undoes)
                for name, holder in found[undoes].items():
                    self._holders[name][number] = holder
            elif packed:
                sheets = [read_record(image) for image in unpack(packed) if image.kind == "character"]
                found[number] = {str(sheet.key): self._note_write(sheet, number) for sheet in sheets}
        return undone

    def _note_write(self, before: OldRecord, entry: int) -> Holder | None:
        """Notes that an entry wrote over a record, and returns who had it. Writing over an empty one is joining."""
        name = str(before.key)
        previous = self._note_sheet(before)
        holder = previous or Holder(self._note_joining(name, entry), npc=False)
        self.subjects[name, entry] = holder.character
        # This stands until what the entry wrote comes to light, which it never does if it is undone at once.
        self._holders[name][entry] = holder
        return previous

    def _note_sheet(self, record: OldRecord) -> Holder | None:
        """Notes what an entry wrote, and returns whose sheet that is."""
        name = str(record.key)
        holder = None
        if record.body is not None:
            # The sample party was seated by an entry with no undo images.
            if (name, record.entry) not in self.subjects:
                self.subjects[name, record.entry] = self._note_joining(name, record.entry)
            holder = Holder(self.subjects[name, record.entry], record.body["npc"])
        self._holders[name][record.entry] = holder
        return holder

    def _note_joining(self, name: str, entry: int) -> str:
        character = id_for(name, entry)
        self.ids[name].append(character)
        self.joined_at[character] = entry
        return character
