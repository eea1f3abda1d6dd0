"""The secret in each player's link.

A link is kept in the campaign file, so that it moves with it. It is kept in a note in the data folder too, so that
going back to a backup neither revives a revoked link nor kills a new one. Whichever of the two changed last holds.
"""

import hashlib
import json
import sqlite3
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from assistant.errors import StorageError
from assistant.storage.data_folder import data_folder, read_note, write_note
from assistant.storage.store import Store

if TYPE_CHECKING:
    from assistant.storage.records import Transaction

_LATEST_TIME = 2**62
"""In the year 2116, and well within what SQLite can hold."""


class _Link(NamedTuple):
    token: str | None
    """None once it is revoked."""
    changed: int
    """When, in nanoseconds."""


_Links = dict[str, _Link]
"""By their characters' ids."""


def read_tokens(transaction: "Transaction") -> dict[str, str]:
    """Returns each link that has not been revoked, by its character's id."""
    links = _latest_links(transaction.db, transaction.dice_secret)
    return {character: link.token for character, link in links.items() if link.token}


def write_token(transaction: "Transaction", character: str, token: str | None) -> None:
    """Gives a character a link or, with no token, revokes theirs."""
    links = _latest_links(transaction.db, transaction.dice_secret)
    # It must outrank the link that it replaces, even if the clock has been put back.
    previous = links.get(character, _Link(None, 0))
    links[character] = _Link(token, max(time.time_ns(), previous.changed + 1))
    _write_links(transaction.db, transaction.dice_secret, links)


def is_noted(token: str) -> bool:
    """Returns whether any campaign that this machine has opened has this link. It opens none of them."""
    notes = (_in_note_named(path.name) for path in data_folder().glob("links-*.json"))
    return any(link.token == token for links in notes for link in links.values())


def reconcile(store: Store) -> None:
    """Brings the file and the note into line with each other.

    A restored backup then carries the latest links to another machine, and a campaign that has come from one has a
    note before any backup is restored.
    """
    secret = store.meta["dice"]
    with store.reading() as db:
        if _in_file(db) == _in_note(secret):
            return
    # A file that cannot take them still opens.
    with suppress(StorageError), store.writing() as db:
        _write_links(db, secret, _latest_links(db, secret))


def _latest_links(db: sqlite3.Connection, secret: str) -> _Links:
    links = _in_file(db)
    for character, noted in _in_note(secret).items():
        # Two format 1 files can tie. The note then holds, since it has the links that are in use.
        if character not in links or noted.changed >= links[character].changed:
            links[character] = noted
    return links


def _write_links(db: sqlite3.Connection, secret: str, links: _Links) -> None:
    stored = _in_file(db)
    rows = [(character, *link) for character, link in links.items() if link != stored.get(character)]
    db.executemany("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", rows)
    # A data folder that cannot be written must not stop a link from being revoked.
    with suppress(StorageError):
        write_note(_note_name(secret), json.dumps(links))


def _in_file(db: sqlite3.Connection) -> _Links:
    rows = db.execute("SELECT character, token, changed FROM links")
    return {character: _Link(token, changed) for character, token, changed in rows}


def _in_note(secret: str) -> _Links:
    return _in_note_named(_note_name(secret))


def _in_note_named(name: str) -> _Links:
    """Returns the note's links. One that is missing or garbled has none, so the file's own hold."""
    try:
        links = {character: _Link(*fields) for character, fields in json.loads(read_note(name)).items()}
    except (StorageError, ValueError, TypeError, AttributeError, RecursionError):
        return {}
    return {character: link for character, link in links.items() if _makes_sense(character, link)}


def _makes_sense(character: str, link: _Link) -> bool:
    has_token = isinstance(link.token, str) and link.token.isascii()
    has_time = isinstance(link.changed, int) and 0 <= link.changed <= _LATEST_TIME
    return character.isascii() and (has_token or link.token is None) and has_time


def _note_name(secret: str) -> str:
    """Returns a name that a campaign shares with all its backups, as it does its dice secret."""
    return f"links-{hashlib.sha256(secret.encode()).hexdigest()[:16]}.json"
