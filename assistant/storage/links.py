"""The secret in each player's link.

A link is kept in the campaign file, so that it moves with it. It is kept in the data folder too, so that going back to
a backup neither revives a revoked link nor kills a new one. Whichever of the two changed last holds.
"""

import hashlib
import json
import time
from contextlib import suppress
from typing import NamedTuple

from assistant.storage.data_folder import read_note, write_note
from assistant.storage.records import Transaction


class _Link(NamedTuple):
    token: str | None
    """None once it is revoked."""
    changed: int
    """When, in nanoseconds."""


def read_tokens(transaction: Transaction) -> dict[str, str]:
    """Returns each link that has not been revoked, by its character's id."""
    return {character: link.token for character, link in _read_links(transaction).items() if link.token}


def write_token(transaction: Transaction, character: str, token: str | None) -> None:
    """Gives a character a link or, with no token, revokes theirs."""
    links = _read_links(transaction)
    # It must outrank the link that it replaces, even if the clock has been put back.
    previous = links.get(character, _Link(None, 0))
    links[character] = _Link(token, max(time.time_ns(), previous.changed + 1))
    rows = [(holder, *link) for holder, link in links.items()]
    transaction.db.executemany("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", rows)
    write_note(_note_name(transaction), json.dumps(links))


def _read_links(transaction: Transaction) -> dict[str, _Link]:
    rows = transaction.db.execute("SELECT character, token, changed FROM links")
    links = {character: _Link(token, changed) for character, token, changed in rows}
    # With no note, as on another machine, the file's own links hold.
    with suppress(json.JSONDecodeError):
        for character, (token, changed) in json.loads(read_note(_note_name(transaction))).items():
            if character not in links or changed > links[character].changed:
                links[character] = _Link(token, changed)
    return links


def _note_name(transaction: Transaction) -> str:
    """Returns a name that a campaign shares with all its backups, as it does its dice secret."""
    return f"links-{hashlib.sha256(transaction.dice_secret.encode()).hexdigest()[:16]}.json"
