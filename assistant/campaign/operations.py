"""Browsing and changing a campaign's catalogue, one entry at a time."""

from collections.abc import Iterable, Mapping

from assistant.advice import catalogue
from assistant.campaign.campaign import Campaign
from assistant.campaign.gm_only import makes_a_secret_entry, newly_gives_away
from assistant.errors import InputError, RuleError
from assistant.frozen import plain_errors
from assistant.games.fields import spelled
from assistant.games.operation import OWN_SOURCE, BaseOperation
from assistant.language.text import fold
from assistant.storage.journal import UNSTAMPED, Edit, Stamp
from assistant.storage.log import Entry
from assistant.storage.records import Transaction
from assistant.storage.snapshot import ONLY, CatalogueChoice, Change, Snapshot

NO_ID_YET = "new"
"""Stands in for an entry's id while its fields are checked. The real one is made from its name."""


def find(snapshot: Snapshot, name: str) -> BaseOperation:
    """Returns an entry by its id or its name, hidden or not."""
    by_id = catalogue.everything(snapshot)
    if name in by_id:
        return by_id[name]
    by_name = {entry.name: entry for entry in by_id.values()}
    return by_name[spelled(name, by_name, "operation")]


def search(campaign: Campaign, words: str, limit: int = 10, for_players: bool = False) -> list[BaseOperation]:
    """Returns the entries that hold the words as typed, then the nearest in meaning."""
    adviser = campaign.players_adviser if for_players else campaign.adviser
    return adviser.search(campaign.snapshot(), words)[:limit]


def save(
    campaign: Campaign, fields: Mapping[str, object], existing: str | None = None, stamp: Stamp = UNSTAMPED
) -> Entry:
    """Adds an entry, or changes some fields of an existing one. A changed built-in entry becomes the table's own."""
    old = find(campaign.snapshot(), existing) if existing else None
    entry = _checked_entry(campaign, fields, old)
    # The model works before the write begins, so that the table is not kept waiting.
    analyses = campaign.analyses.missing(entry.lines)

    def decide(transaction: Transaction) -> Edit:
        snapshot = transaction.snapshot
        entries = catalogue.everything(snapshot)
        entry_id = old.id if old else catalogue.fresh_id(entry.name, entries)
        saved = entry.but(id=entry_id)
        _check_name_is_free(saved, entries.values())
        saved = campaign.game.completed_entry(snapshot.state.world, saved)
        campaign.analyses.keep(transaction, analyses)

        verb = "edited" if old else "added"
        summary = f"Catalogue: {verb} {saved.name} ({saved})."
        if saved.secret:
            summary += " It is secret."
        return Edit([Change("operation", saved.id, saved)], summary)

    return campaign.journal.write(decide, stamp)


def promote(campaign: Campaign, number: int, name: str, stamp: Stamp = UNSTAMPED) -> Entry:
    """Makes an entry of a ruling, with its words as the first example. A secret or NPC's ruling makes a secret one."""
    ruling = campaign.ruling(number)
    if ruling.impossible or ruling.status == "void":
        cause = "was ruled impossible" if ruling.impossible else "is void"
        raise RuleError(f"Ruling {number} {cause}, so it has no terms to keep. Add an entry by hand instead.")
    fields = {
        **dict(ruling.terms),
        "name": name,
        "limits": ruling.limits,
        "examples": [ruling.intent],
        "secret": makes_a_secret_entry(campaign.game, campaign.state, ruling),
    }
    return save(campaign, fields, stamp=stamp)


def set_hidden(campaign: Campaign, name: str, hidden: bool, stamp: Stamp = UNSTAMPED) -> Entry:
    """Stops an entry from being offered or listed, or brings it back."""

    def decide(transaction: Transaction) -> Edit:
        snapshot = transaction.snapshot
        entry = find(snapshot, name).but(hidden=hidden)
        built_in = catalogue.built_in(campaign.game.name).get(entry.id)
        # With no record of its own, a built-in entry follows later releases again.
        is_back_as_built = snapshot.keeps_built_in and entry == built_in
        record = None if is_back_as_built else entry
        verb = "hid" if hidden else "restored"
        return Edit([Change("operation", entry.id, record)], f"Catalogue: {verb} {entry.name}.")

    return campaign.journal.write(decide, stamp)


def restore_built_in(campaign: Campaign, stamp: Stamp = UNSTAMPED) -> Entry:
    """Brings back the entries that an import replaced."""
    change = Change("catalogue", ONLY, CatalogueChoice(built_in=True))
    edit = Edit([change], "Catalogue: the built-in entries are back.")
    return campaign.journal.write(lambda transaction: edit, stamp)


def _checked_entry(campaign: Campaign, typed: Mapping[str, object], old: BaseOperation | None) -> BaseOperation:
    fields = {**typed, "id": NO_ID_YET, "source": OWN_SOURCE}
    with plain_errors():
        entry = old.revised(fields) if old else campaign.game.operation.model_validate(fields)
    if newly_gives_away(campaign.game, entry, old):
        return entry.but(secret=True)
    return entry


def _check_name_is_free(entry: BaseOperation, entries: Iterable[BaseOperation]) -> None:
    taken = {fold(other.name) for other in entries if other.id != entry.id}
    if fold(entry.name) in taken:
        raise InputError(f"The catalogue already has an entry called {entry.name}. Edit that, or choose another name.")
