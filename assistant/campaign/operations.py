"""Browsing and changing a campaign's catalogue, one entry at a time."""

from collections.abc import Iterable, Mapping

from assistant.advice import catalogue
from assistant.campaign.actions import HideOperation, SaveOperation
from assistant.campaign.campaign import Campaign
from assistant.campaign.gm_only import makes_a_secret_entry
from assistant.campaign.operation_edits import find
from assistant.errors import RuleError
from assistant.games.effects import Effect
from assistant.games.operation import BaseOperation
from assistant.storage.journal import UNSTAMPED, Edit, Stamp
from assistant.storage.log import Entry
from assistant.storage.records import Transaction
from assistant.storage.snapshot import ONLY, CatalogueChoice, Change

__all__ = [
    "accept",
    "by_effect",
    "find",
    "promote",
    "restore_built_in",
    "save",
    "search",
    "search_with_hidden",
    "set_hidden",
]


def search(campaign: Campaign, words: str, limit: int = 10, for_players: bool = False) -> list[BaseOperation]:
    """Returns the entries that hold the words as typed, then the nearest in meaning."""
    adviser = campaign.players_adviser if for_players else campaign.adviser
    return adviser.search(campaign.snapshot(), words)[:limit]


def search_with_hidden(campaign: Campaign, words: str) -> list[BaseOperation]:
    """Returns the whole catalogue in the order of `search`, for the GM. A hidden entry ranks as if it were in use."""
    from assistant.advice.adviser import Adviser

    snapshot = campaign.snapshot()
    entries = catalogue.everything(snapshot)
    if not any(entry.hidden for entry in entries.values()):
        return campaign.adviser.search(snapshot, words)
    restored = [Change("operation", key, own.but(hidden=False)) for key, own in snapshot.own_operations.items()]
    # The campaign's own adviser keeps its index, and must never offer a hidden entry.
    adviser = Adviser(campaign.game, campaign.records)
    found = adviser.search(snapshot.after(restored, snapshot.position, snapshot.roster), words)
    return [entries[entry.id] for entry in found]


def by_effect(
    campaign: Campaign | None, entries: Iterable[BaseOperation]
) -> list[tuple[Effect | None, list[BaseOperation]]]:
    """Returns some entries under their effects, in the catalogue's order of effects. Any with none come last."""
    effects = catalogue.effects()
    members: dict[str | None, list[BaseOperation]] = {key: [] for key in [*effects, None]}
    snapshot = campaign.snapshot() if campaign and campaign.game.prices_by_effect else None
    for entry in entries:
        effect = entry.effect_id
        if effect is None and campaign and snapshot:
            effect = campaign.adviser.effect_of(snapshot, entry)
        members[effect].append(entry)
    return [(effects.get(key or ""), listed) for key, listed in members.items() if listed]


def save(
    campaign: Campaign, fields: Mapping[str, object], existing: str | None = None, stamp: Stamp = UNSTAMPED
) -> Entry:
    """Adds an entry, or changes some fields of an existing one."""
    return campaign.act(SaveOperation(fields=dict(fields), existing=existing), stamp)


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
        "examples": [ruling.asked_for],
        "secret": makes_a_secret_entry(campaign.game, campaign.state, ruling),
    }
    if ruling.effects:
        fields |= {"effect": ruling.effects[0], "scale": ruling.scale}
    return save(campaign, fields, stamp=stamp)


def set_hidden(campaign: Campaign, name: str, hidden: bool, stamp: Stamp = UNSTAMPED) -> Entry:
    """Stops an entry from being offered or listed, or brings it back."""
    return campaign.act(HideOperation(name=name, hidden=hidden), stamp)


def accept(campaign: Campaign, name: str | None = None, stamp: Stamp = UNSTAMPED) -> Entry:
    """Takes the values that were suggested for an entry as the GM's own. With no name, it is for every entry."""

    def decide(transaction: Transaction) -> Edit:
        snapshot = transaction.snapshot
        entries = [find(snapshot, name)] if name else snapshot.own_operations.values()
        marked = [entry for entry in entries if entry.suggested]
        if not marked:
            raise RuleError(f"Nothing {f'of {name}' if name else 'in the catalogue'} is marked as suggested.")
        changes = [Change("operation", entry.id, entry.but(suggested=())) for entry in marked]
        which = marked[0].name if len(marked) == 1 else f"{len(marked):,} entries"
        return Edit(changes, f"Catalogue: accepted what was suggested for {which}.")

    return campaign.journal.write(decide, stamp)


def restore_built_in(campaign: Campaign, stamp: Stamp = UNSTAMPED) -> Entry:
    """Brings back the entries that an import replaced."""
    change = Change("catalogue", ONLY, CatalogueChoice(built_in=True))
    edit = Edit([change], "Catalogue: the built-in entries are back.")
    return campaign.journal.write(lambda transaction: edit, stamp)
