"""The log as the GM reads it: one row for a ruling however many steps it took, and one for anything else."""

from contextlib import suppress
from typing import NamedTuple

from assistant.campaign.campaign import Campaign
from assistant.errors import InputError
from assistant.games.state import AnyRuling
from assistant.storage import log_rows
from assistant.storage.log import Entry
from assistant.storage.records import Transaction


class Row(NamedTuple):
    """A ruling with all its steps, or any other entry."""

    entries: list[Entry]
    """Oldest first."""
    ruling: AnyRuling | None = None
    """As it was played. One whose confirmation was undone is None too."""
    account: str = ""
    """How the ruling stands now, in a line."""

    @property
    def next_undo(self) -> Entry | None:
        """The latest of its entries that can be undone and has not been."""
        return next((entry for entry in reversed(self.entries) if entry.undoable and not entry.undone), None)


def rows(campaign: Campaign, limit: int = 50, before: int | None = None, search: str = "") -> list[Row]:
    """Returns the rows that changed last, or those that last changed before an entry, newest first.

    `search` keeps those with all of some words, a character's name, "#3" for a ruling or "entry 12" for an entry.
    """
    with campaign.records.reading() as transaction:
        return [_row(transaction, entries) for entries in log_rows.rows(transaction, limit, before, search)]


def entries_found(campaign: Campaign, search: str, limit: int = 50) -> list[Entry]:
    """Returns the latest entries of the rows that a search finds, newest first."""
    with campaign.records.reading() as transaction:
        found = [entry for entries in log_rows.rows(transaction, limit, search=search) for entry in entries]
    return sorted(found, key=lambda entry: entry.id, reverse=True)[:limit]


def _row(transaction: Transaction, entries: list[Entry]) -> Row:
    number = entries[0].ruling
    if number:
        with suppress(InputError):
            ruling = transaction.ruling(number).as_played()
            return Row(entries, ruling, transaction.game.rules.recount(ruling))
    return Row(entries)
