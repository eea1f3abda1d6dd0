"""Browsing and changing a campaign's catalogue, one entry at a time."""

from typing import Any

from assistant.advice import catalogue
from assistant.campaign.campaign import Campaign
from assistant.errors import InputError, RuleError
from assistant.frozen import plain_errors
from assistant.games.fields import spelled
from assistant.games.operation import OWN_SOURCE, BaseOperation
from assistant.language.text import fold
from assistant.storage.journal import UNSTAMPED, Edit, Stamp
from assistant.storage.log import Entry
from assistant.storage.records import Transaction
from assistant.storage.snapshot import ONLY, CatalogueChoice, Change, Snapshot


def find(snapshot: Snapshot, name: str) -> BaseOperation:
    """By id or by name, hidden or not."""
    entries = catalogue.everything(snapshot)
    by_name = {entry.name: entry for entry in entries.values()}
    return entries.get(name) or by_name[spelled(name, by_name, "operation")]


def search(campaign: Campaign, words: str, limit: int = 10, for_players: bool = False) -> list[BaseOperation]:
    adviser = campaign.players_adviser if for_players else campaign.adviser
    return adviser.search(campaign.snapshot(), words)[:limit]


def save(campaign: Campaign, fields: dict[str, Any], existing: str | None = None, stamp: Stamp = UNSTAMPED) -> Entry:
    """Adds an entry, or changes some fields of one. A changed built-in entry becomes the table's own."""
    old = find(campaign.snapshot(), existing) if existing else None
    fields = {**fields, "id": "new", "source": OWN_SOURCE}
    with plain_errors():
        entry = old.revised(fields) if old else campaign.game.operation.model_validate(fields)
    senses = campaign.analyses.missing(entry.lines)

    def decide(transaction: Transaction) -> Edit:
        snapshot = transaction.snapshot
        entries = catalogue.everything(snapshot)
        key = old.id if old else catalogue.fresh_id(entry.name, entries)
        if any(fold(other.name) == fold(entry.name) and other.id != key for other in entries.values()):
            raise InputError(
                f"The catalogue already has an entry called {entry.name}. Edit that, or choose another name."
            )
        saved = campaign.game.completed_entry(snapshot.state.world, entry).but(id=key)
        campaign.analyses.keep(transaction, senses)
        return Edit(
            [Change("operation", key, saved)], f"Catalogue: {'edited' if old else 'added'} {saved.name} ({saved})."
        )

    return campaign.journal.write(decide, stamp)


def promote(campaign: Campaign, number: int, name: str, stamp: Stamp = UNSTAMPED) -> Entry:
    """Makes an entry of a ruling, with its words as the first example."""
    ruling = campaign.ruling(number)
    if ruling.impossible or ruling.status == "void":
        cause = "was ruled impossible" if ruling.impossible else "is void"
        raise RuleError(f"Ruling {number} {cause}, so it has no terms to keep. Add an entry by hand instead.")
    fields = {"name": name, "limits": ruling.limits, "examples": [ruling.intent], "secret": ruling.secret}
    return save(campaign, dict(ruling.terms) | fields, stamp=stamp)


def set_hidden(campaign: Campaign, name: str, hidden: bool, stamp: Stamp = UNSTAMPED) -> Entry:
    def decide(transaction: Transaction) -> Edit:
        snapshot = transaction.snapshot
        entry = find(snapshot, name).but(hidden=hidden)
        as_built = snapshot.keeps_built_in and entry == catalogue.built_in(campaign.game.name).get(entry.id)
        return Edit(
            [Change("operation", entry.id, None if as_built else entry)],
            f"Catalogue: {'hid' if hidden else 'restored'} {entry.name}.",
        )

    return campaign.journal.write(decide, stamp)


def restore_built_in(campaign: Campaign, stamp: Stamp = UNSTAMPED) -> Entry:
    """Brings back the entries that an import replaced."""
    edit = Edit(
        [Change("catalogue", ONLY, CatalogueChoice(built_in=True))], "Catalogue: the built-in entries are back."
    )
    return campaign.journal.write(lambda transaction: edit, stamp)
