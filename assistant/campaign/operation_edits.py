"""The use cases that change one catalogue entry."""

from collections.abc import Iterable

from assistant.advice import catalogue
from assistant.campaign.actions import HideOperation, SaveOperation
from assistant.campaign.gm_only import newly_gives_away
from assistant.errors import InputError
from assistant.frozen import plain_errors
from assistant.games.fields import spelled
from assistant.games.operation import OWN_SOURCE, BaseOperation
from assistant.language.text import fold
from assistant.storage.journal import Edit
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Change, Snapshot

NO_ID_YET = "new"
"""Stands in for an entry's id while its fields are checked. The real one is made from its name."""


def find(snapshot: Snapshot, name: str) -> BaseOperation:
    """Returns an entry by its id or its name, hidden or not."""
    by_id = catalogue.everything(snapshot)
    if name in by_id:
        return by_id[name]
    by_name = {entry.name: entry for entry in by_id.values()}
    return by_name[spelled(name, by_name, "operation")]


def typed_entry(snapshot: Snapshot, action: SaveOperation) -> BaseOperation:
    """Returns the entry that an action describes, with its id."""
    old = find(snapshot, action.existing) if action.existing else None
    fields = {**action.fields, "id": NO_ID_YET, "source": OWN_SOURCE}
    with plain_errors():
        entry = old.revised(fields) if old else snapshot.game.operation.model_validate(fields)
    if entry.effect_id:
        entry = entry.edited(effect=catalogue.effect_named(entry.effect_id))
    if old:
        entry = entry.accepting([field for field, was in old if getattr(entry, field) != was])
    return entry.but(
        id=old.id if old else catalogue.fresh_id(entry.name, catalogue.everything(snapshot)),
        secret=entry.secret or newly_gives_away(snapshot.game, entry, old),
    )


def save(transaction: Transaction, action: SaveOperation) -> Edit:
    """Decides a `SaveOperation`."""
    snapshot = transaction.snapshot
    entry = snapshot.game.completed_entry(snapshot.state.world, typed_entry(snapshot, action))
    _check_name_is_free(entry, catalogue.everything(snapshot).values())
    summary = f"Catalogue: {'edited' if action.existing else 'added'} {entry.name} ({entry})."
    if entry.secret:
        summary += " It is secret."
    return Edit([Change("operation", entry.id, entry)], summary)


def hide(transaction: Transaction, action: HideOperation) -> Edit:
    """Decides a `HideOperation`."""
    snapshot = transaction.snapshot
    entry = find(snapshot, action.name).but(hidden=action.hidden)
    # With no record of its own, a built-in entry follows later releases again.
    is_back_as_built = snapshot.keeps_built_in and entry == catalogue.built_in(snapshot.game.name).get(entry.id)
    change = Change("operation", entry.id, None if is_back_as_built else entry)
    return Edit([change], f"Catalogue: {'hid' if action.hidden else 'restored'} {entry.name}.")


def _check_name_is_free(entry: BaseOperation, entries: Iterable[BaseOperation]) -> None:
    taken = {fold(other.name) for other in entries if other.id != entry.id}
    if fold(entry.name) in taken:
        raise InputError(f"The catalogue already has an entry called {entry.name}. Edit that, or choose another name.")
