"""Format 2: characters have permanent ids, journal entries have marks, and a revoked link is remembered."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any

from assistant.storage.formats.namesakes import Namesakes
from assistant.storage.formats.rewriting import Json, OldRecord, rewrite_records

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

# Where each kind of record names a character, in either game. "*" is every item, and "keys" a mapping's keys.
_REFERENCES = {
    "world": ["groups.*.*"],
    "character": ["maker"],
    "request": ["character"],
    "ruling": [
        "character",
        "play.agreed.*",
        "play.command.caster",
        "play.command.helpers.*",
        "play.quote.bills.keys",
        "play.paid_on.keys",
        *(
            f"play.{plan}.{side}.*.{field}"
            for plan in ("plan", "declared")
            for side in ("side", "against")
            for field in ("name", "item", "armour")
        ),
        "play.before.*.name",
        "play.before.*.maker",
        "play.answers.*.action.target",
        "play.answers.*.action.parts.keys",
        "play.lost.keys",
        "play.prepaid.keys",
        "play.created",
    ],
}

_ANSWER_TAGS = {
    "spend": "spend",
    "fate": "name-fate",
    "deal": "deal-injury",
    "divide": "divide-injury",
    "death": "confirm-death",
}


def upgrade(db: sqlite3.Connection) -> None:
    """Upgrades a file of format 1."""
    for statement in _SCHEMA:
        db.execute(statement)
    namesakes = Namesakes(db)
    for name, ids in namesakes.ids.items():
        db.executemany("INSERT INTO names VALUES (?, ?)", [(character, name) for character in ids])
    for name, token in db.execute("SELECT character, token FROM links_by_name").fetchall():
        db.execute("INSERT INTO links VALUES (?, ?, 0)", (namesakes.latest_holder(name), token))
    db.execute("DROP TABLE links_by_name")
    rewrite_records(db, partial(_rewrite, namesakes))


def _rewrite(namesakes: Namesakes, record: OldRecord) -> list[OldRecord]:
    if record.body is not None:
        to_id = partial(namesakes.holder, entry=namesakes.named_at(record))
        for path in _REFERENCES.get(record.kind, []):
            _replace_at(record.body, path.split("."), to_id)
        if record.kind == "ruling":
            _upgrade_ruling(record.body, namesakes)
    if record.kind != "character":
        return [record]
    # In format 1 namesakes shared a record. An old entry still touches them all, so it undoes exactly as it did.
    owner = namesakes.owner(record)
    return [
        record._replace(key=character, body=record.body if character == owner else None)
        for character in namesakes.ids[str(record.key)]
    ]


def _upgrade_ruling(ruling: Json, namesakes: Namesakes) -> None:
    ruling["npc"] = ruling["character"] in namesakes.npcs
    play = ruling["play"] or {}
    for answer in play.get("answers", []):
        answer["action"]["action"] = _ANSWER_TAGS[answer["choice"]["kind"]]


def _replace_at(value: Any, path: list[str], replace: Callable[[str], str]) -> Any:
    """Returns a JSON value with the text at a path replaced. Objects are changed in place, and a blank is skipped."""
    if not value:
        return value
    if not path:
        return replace(value)
    step, *rest = path
    if step == "keys":
        return {replace(key): item for key, item in value.items()}
    if isinstance(value, list):
        return [_replace_at(item, rest, replace) for item in value]
    for key in value:
        if step in ("*", key):
            value[key] = _replace_at(value[key], rest, replace)
    return value
