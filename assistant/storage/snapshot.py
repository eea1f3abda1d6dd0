"""What is so at one moment of a campaign, and the changes that lead to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from assistant.frozen import Frozen
from assistant.games.game import AnyGame
from assistant.games.operation import BaseOperation
from assistant.games.state import AnyState, BaseRuling, BaseSheet, Request, State, Stretch
from assistant.storage.roster import Roster, new_character_id

Kind = Literal["world", "character", "ruling", "request", "lasting", "operation", "catalogue"]
Key = int | str
ONLY = "only"
"""The key of a kind that has a single record."""

_Model = TypeVar("_Model", bound=Frozen)


class CatalogueChoice(Frozen):
    built_in: bool = True


class Change(NamedTuple):
    kind: Kind
    key: Key
    value: Frozen | None
    """None removes the record."""

    @property
    def live(self) -> bool:
        """Whether snapshots hold the record. Finished rulings stay out, so that play does not slow as they pile up."""
        if isinstance(self.value, BaseRuling):
            return self.value.status == "open"
        if isinstance(self.value, Request):
            return not self.value.set_aside
        return self.value is not None


class Position(NamedTuple):
    """A point in a campaign's history. The number alone is not one, since a backup may be copied over the file."""

    revision: int = 0
    mark: str = ""


class Revision(int):
    """The number of a journal entry, which also remembers that entry's mark.

    So a `Stamp` made with one is refused once a backup with another entry of that number has been copied over the file.
    """

    mark: str = ""


@dataclass(frozen=True)
class Snapshot:
    game: AnyGame
    position: Position = field(default_factory=Position)
    roster: Roster = field(default_factory=Roster)
    live: Mapping[Kind, Mapping[Key, Frozen]] = field(default_factory=dict)

    @property
    def revision(self) -> Revision:
        """The number of the latest journal entry."""
        revision = Revision(self.position.revision)
        revision.mark = self.position.mark
        return revision

    @cached_property
    def state(self) -> AnyState:
        """The world, the characters and the open rulings."""
        worlds = self._records("world", self.game.world)
        world = worlds[0] if worlds else self.game.world.model_validate({})
        rulings = sorted(self._records("ruling", self.game.ruling), key=lambda ruling: ruling.id)
        return State(world, {sheet.name: sheet for sheet in self.sheets}, {ruling.id: ruling for ruling in rulings})

    @property
    def sheets(self) -> list[BaseSheet]:
        """Every character's, in the order of their joining."""
        return self._records("character", self.game.sheet)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Every character's."""
        return tuple(self.state.characters)

    @cached_property
    def players(self) -> tuple[str, ...]:
        """The names of those who are not the GM's own."""
        return self.state.players

    @property
    def requests(self) -> Mapping[int, Request]:
        """The players' waiting intents by number, oldest first."""
        requests = sorted(self._records("request", Request), key=lambda request: request.id)
        return {request.id: request for request in requests}

    @cached_property
    def stretches(self) -> tuple[Stretch, ...]:
        """Those of the effects that are running or waiting."""
        return tuple(self._records("lasting", Stretch))

    @cached_property
    def own_operations(self) -> Mapping[str, BaseOperation]:
        """The catalogue entries that this campaign has added or changed, by id."""
        return {entry.id: entry for entry in self._records("operation", self.game.operation)}

    @property
    def keeps_built_in(self) -> bool:
        """False once an import has replaced the built-in catalogue."""
        return all(choice.built_in for choice in self._records("catalogue", CatalogueChoice))

    def character_id(self, name: str) -> str:
        """Returns the permanent id of a character who is in the campaign."""
        return self.roster.id_of(self.state.character(name).name)

    def after(self, changes: list[Change], position: Position, roster: Roster) -> "Snapshot":
        """Returns the snapshot that some changes lead to."""
        live = {kind: dict(self.live.get(kind, {})) for kind in {change.kind for change in changes}}
        for change in changes:
            if change.value is not None and change.live:
                live[change.kind][change.key] = change.value
            else:
                live[change.kind].pop(change.key, None)
        return Snapshot(self.game, position, roster, {**self.live, **live})

    def changes_between(self, before: AnyState, after: AnyState) -> list[Change]:
        """Returns what must be stored when the rules have taken this snapshot's state from `before` to `after`."""
        changes = []
        if after.world != before.world:
            changes.append(Change("world", ONLY, after.world))
        for name in _changed_keys(before.characters, after.characters):
            character = self.roster.id_of(name) if name in before.characters else new_character_id()
            changes.append(Change("character", character, after.characters.get(name)))
        for number in _changed_keys(before.rulings, after.rulings):
            changes.append(Change("ruling", number, after.rulings.get(number)))
        return changes

    def _records(self, kind: Kind, model: type[_Model]) -> list[_Model]:
        return [record for record in self.live.get(kind, {}).values() if isinstance(record, model)]


_Key = TypeVar("_Key")


def _changed_keys(old: Mapping[_Key, Frozen], new: Mapping[_Key, Frozen]) -> list[_Key]:
    # Most are the very same objects, which is far quicker to see than that they are equal.
    return [key for key in {**old, **new} if old.get(key) is not new.get(key) and old.get(key) != new.get(key)]
