"""Format 2: characters have permanent ids, journal entries have marks, and a revoked link is remembered.

A ruling that was replaced names its replacement.
"""

import sqlite3
from collections.abc import Callable

from assistant.language.text import fold
from assistant.storage.formats.format_1_ids import stem_for
from assistant.storage.formats.namesakes import NOW, Holder, Namesakes
from assistant.storage.formats.rewriting import Json, OldRecord, rewrite_records
from assistant.storage.undo_images import UnreadableError

_SCHEMA = (
    # Every character that there has ever been, with their latest name.
    "CREATE TABLE names (character TEXT PRIMARY KEY, name TEXT NOT NULL)",
    # A random mark tells an entry from the one with the same number in a copy that has gone its own way.
    "ALTER TABLE journal ADD COLUMN mark TEXT NOT NULL DEFAULT ''",
    "UPDATE journal SET mark = hex(randomblob(8))",
    "DROP TRIGGER a_link_goes_with_its_character",
    "ALTER TABLE links RENAME TO links_by_name",
    # A revoked link keeps its row, with no token.
    "CREATE TABLE links (character TEXT PRIMARY KEY, token TEXT, changed INTEGER NOT NULL)",
)

_ANSWER_TAGS = {
    "spend": "spend",
    "fate": "name-fate",
    "deal": "deal-injury",
    "divide": "divide-injury",
    "death": "confirm-death",
}

_ToId = Callable[[str], str]
_Group = tuple[str, ...]
"""A group's name, and then its members' names."""


def upgrade(db: sqlite3.Connection) -> None:
    """Upgrades a file of format 1."""
    for statement in _SCHEMA:
        db.execute(statement)
    try:
        namesakes = Namesakes(db)
        ruling_of_entry = dict(db.execute("SELECT id, ruling FROM journal"))
        rewrite_records(db, _Rewriter(namesakes, ruling_of_entry).rewrite)
    except (KeyError, TypeError, AttributeError) as error:
        # A record's JSON is not of the shape that format 1 gave it.
        raise UnreadableError from error
    for name, ids in namesakes.ids.items():
        db.executemany("INSERT INTO names VALUES (?, ?)", [(character, name) for character in ids])
    _upgrade_links(db, namesakes)


def _upgrade_links(db: sqlite3.Connection, namesakes: Namesakes) -> None:
    """Gives every character a row, since format 1 left no trace of a link that was revoked.

    It kept no times either. The revision stands in for one, so that these links outrank an older backup's.
    """
    (revision,) = db.execute("SELECT max(id) FROM journal").fetchone()
    rows = db.execute("SELECT character, token FROM links_by_name").fetchall()
    tokens = {namesakes.holder(name, NOW).character: token for name, token in rows}
    for character in namesakes.joined_at:
        db.execute("INSERT INTO links VALUES (?, ?, ?)", (character, tokens.get(character), revision))
    db.execute("DROP TABLE links_by_name")


class _Rewriter:
    """Turns each name in a record into the id of whoever had it when it was put there."""

    def __init__(self, namesakes: Namesakes, ruling_of_entry: dict[int, int | None]) -> None:
        self._namesakes = namesakes
        self._ruling_of_entry = ruling_of_entry
        self._earlier_replacements: dict[tuple[int | str, int], int] = {}
        # What the names meant in the record that each entry wrote over. They mean the same in what it wrote.
        self._earlier_groups: dict[int, dict[_Group, list[str]]] = {}
        self._earlier_holders: dict[tuple[int | str, int], dict[str, Holder]] = {}

    def rewrite(self, record: OldRecord) -> list[OldRecord]:
        """Returns what a record becomes in format 2."""
        if record.kind == "character":
            return self._rewrite_character(record)
        if record.body is None:
            return [record]
        if record.kind == "ruling":
            self._rewrite_ruling(record, record.body)
            self._name_replacement(record, record.body)
        elif record.kind == "request":
            record.body["character"] = self._namesakes.holder(record.body["character"], _last_seen(record)).character
        elif record.kind == "world" and "groups" in record.body:
            self._rewrite_groups(record, record.body["groups"])
        return [record]

    def _rewrite_character(self, record: OldRecord) -> list[OldRecord]:
        namesakes = self._namesakes
        name = str(record.key)
        owner = None
        if record.body is not None:
            owner = namesakes.subjects[name, record.entry]
            self._rewrite_maker(record.body, owner)

        records = []
        if len(namesakes.ids[name]) > 1:
            # The record that namesakes shared stays, empty, so that their old entries build on each other as they did.
            records.append(record._replace(key=stem_for(name), body=None))
        if record.replaced_at is not None:
            # A newcomer's own record had never been written.
            entry = record.entry if owner else 0
            return [*records, record._replace(key=namesakes.subjects[name, record.replaced_at], entry=entry)]
        for character in namesakes.ids[name]:
            body = record.body if character == owner else None
            records.append(record._replace(key=character, body=body, entry=namesakes.last_written_at.get(character, 0)))
        return records

    def _rewrite_maker(self, sheet: Json, character: str) -> None:
        if sheet.get("maker"):
            sheet["maker"] = self._namesakes.holder(sheet["maker"], self._namesakes.joined_at[character]).character

    def _rewrite_groups(self, record: OldRecord, groups: dict[str, list[str]]) -> None:
        earlier = self._earlier_groups.get(record.entry, {})
        rewritten: dict[_Group, list[str]] = {}
        for name, members in groups.items():
            group = (name, *members)
            holders = [self._namesakes.holder(member, record.entry) for member in members]
            rewritten[group] = earlier.get(group) or [holder.character for holder in holders]
            groups[name] = rewritten[group]
        if record.replaced_at is not None:
            self._earlier_groups[record.replaced_at] = rewritten

    def _rewrite_ruling(self, record: OldRecord, ruling: Json) -> None:
        play = ruling["play"]
        in_play = _participants(play) if ruling["status"] == "open" else []
        holders: dict[str, Holder] = {}

        def to_id(name: str) -> str:
            if name not in holders:
                holders[name] = self._holder_in_ruling(name, record, name in in_play, ruling["status"] == "void")
            return holders[name].character

        lead = ruling["character"]
        ruling["character"] = to_id(lead)
        ruling["npc"] = holders[lead].npc
        ruling["begun_by_npc"] = False
        # Only an import could name someone who never had a sheet.
        ruling["imported"] = bool(lead) and lead not in self._namesakes.ids and ruling["character"] == lead
        if play and _is_elshore(play):
            _rewrite_elshore_play(play, to_id)
        elif play:
            _rewrite_dyspedi_play(play, to_id)
            for sheet in play["before"]:
                self._rewrite_maker(sheet, sheet["name"])
        if record.replaced_at is not None:
            self._earlier_holders[record.key, record.replaced_at] = holders

    def _name_replacement(self, record: OldRecord, ruling: Json) -> None:
        """A ruling that was retired by an entry about another was replaced by that one."""
        if ruling["standing"] != "retired":
            return
        replacement = self._ruling_of_entry.get(record.entry)
        if replacement == record.key:
            replacement = self._earlier_replacements.get((record.key, record.entry))
        if replacement is None:
            return
        ruling["replaced_by"] = replacement
        if record.replaced_at is not None:
            self._earlier_replacements[record.key, record.replaced_at] = replacement

    def _holder_in_ruling(self, name: str, record: OldRecord, in_play: bool, void: bool) -> Holder:
        """Returns whoever the name meant when it came into the ruling, unless a namesake has since had a part in it."""
        namesakes = self._namesakes
        earlier = self._earlier_holders.get((record.key, record.entry), {})
        original = earlier.get(name) or namesakes.holder(name, record.entry)
        latest = original
        if in_play:
            # An undo or a correction may have reopened the ruling after a namesake came.
            latest = namesakes.holder(name, _last_seen(record))
        elif (name, record.entry) in namesakes.subjects and not void:
            # A correction may have charged a namesake, whom a void must then repay.
            latest = namesakes.holder(name, record.entry)
        # The original also says whether they were the GM's own at the time.
        return original if latest.character == original.character else latest


def _last_seen(record: OldRecord) -> int:
    """Returns the last entry after which the file held the record in this form."""
    return NOW if record.replaced_at is None else record.replaced_at - 1


def _is_elshore(play: Json) -> bool:
    return "command" in play


def _participants(play: Json) -> list[str]:
    if _is_elshore(play):
        return [play["command"]["caster"], *play["command"]["helpers"]]
    return [part[field] for part, field in _names_in_plan(play["plan"])]


def _names_in_plan(plan: Json) -> list[tuple[Json, str]]:
    """Returns each part of a Dyspedi plan with each of its fields that names a character."""
    parts = [*plan["side"], *plan["against"]]
    return [(part, field) for part in parts for field in ("name", "item", "armour") if part[field]]


def _rewrite_elshore_play(play: Json, to_id: _ToId) -> None:
    command = play["command"]
    command["caster"] = to_id(command["caster"])
    command["helpers"] = [to_id(name) for name in command["helpers"]]
    play["agreed"] = [to_id(name) for name in play["agreed"]]
    play["quote"]["bills"] = _keyed_by_id(play["quote"]["bills"], to_id)
    play["paid_on"] = _keyed_by_id(play["paid_on"], to_id)


def _rewrite_dyspedi_play(play: Json, to_id: _ToId) -> None:
    # An answer keeps its names as they were typed, in any case.
    names = [sheet["name"] for sheet in play["before"]]
    spellings = {fold(name): name for name in names}

    def typed_to_id(typed: str) -> str:
        return to_id(typed if typed in names else spellings.get(fold(typed), typed))

    for answer in play["answers"]:
        _rewrite_answer(answer, typed_to_id)
    for plan in filter(None, [play["plan"], play["declared"]]):
        for part, field in _names_in_plan(plan):
            part[field] = to_id(part[field])
    for sheet in play["before"]:
        sheet["name"] = to_id(sheet["name"])
    play["agreed"] = [to_id(name) for name in play["agreed"]]
    play["lost"] = _keyed_by_id(play["lost"], to_id)
    play["prepaid"] = _keyed_by_id(play["prepaid"], to_id)
    if play["created"]:
        play["created"] = to_id(play["created"])


def _rewrite_answer(answer: Json, to_id: _ToId) -> None:
    action = answer["action"]
    action["action"] = _ANSWER_TAGS[answer["choice"]["kind"]]
    if action.get("target"):
        action["target"] = to_id(action["target"])
    if "parts" in action:
        action["parts"] = _keyed_by_id(action["parts"], to_id)


def _keyed_by_id(by_name: Json, to_id: _ToId) -> Json:
    return {to_id(name): value for name, value in by_name.items()}
