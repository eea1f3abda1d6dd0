"""An effect is what a command changes, whatever its nouns and its size. It belongs to no game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Self

from assistant.games.fields import spelled
from assistant.games.ladder import Ladder
from assistant.games.operation import OperationT


@dataclass(frozen=True)
class Effect:
    """Its words are true at any scale."""

    id: str
    name: str
    description: str
    limits: str
    lasts: bool = True
    """False for one that is always done at once, so that time has no price."""
    waits: bool = False
    """True for one that is nothing but a trigger, which its price therefore covers."""


@dataclass(frozen=True)
class Listing(Generic[OperationT]):
    """A campaign's catalogue, arranged for pricing."""

    entries: Mapping[str, OperationT] = field(default_factory=dict)
    effects: Mapping[str, Effect] = field(default_factory=dict)
    ladders: Mapping[str, Ladder[OperationT]] = field(default_factory=dict)
    """By effect. One whose entries are all hidden has none."""

    @cached_property
    def has_own_entries(self) -> bool:
        """Whether the GM has written or changed any."""
        return any(entry.own for entry in self.entries.values())

    def in_group(self, group: str) -> list[OperationT]:
        """Returns the entries of one group."""
        return self._by_group.get(group, [])

    def is_a_rung(self, entry: OperationT) -> bool:
        """Returns whether an entry is on its effect's ladder."""
        ladder = self.ladders.get(entry.effect_id or "")
        return ladder is not None and any(rung.id == entry.id for rung in ladder.rungs)

    def only(self, keeps: Callable[[OperationT], bool]) -> Self:
        """Returns the listing of some of its entries."""
        ladders = {}
        for key, ladder in self.ladders.items():
            rungs = [rung for rung in ladder.rungs if keeps(rung)]
            if rungs:
                ladders[key] = ladder if len(rungs) == len(ladder.rungs) else Ladder(rungs, self.effects[key].lasts)
        return type(self)({key: entry for key, entry in self.entries.items() if keeps(entry)}, self.effects, ladders)

    def ids_of(self, names: Iterable[str]) -> tuple[str, ...]:
        """Returns the ids of some effects or entries, given by id or by name, and refuses one that is unknown."""
        ids = []
        for name in names:
            is_an_id = name in self.effects or name in self.entries
            ids.append(name if is_an_id else self._id_by_name[spelled(name, self._id_by_name, "effect or entry")])
        return tuple(dict.fromkeys(ids))

    @cached_property
    def _by_group(self) -> dict[str, list[OperationT]]:
        groups: dict[str, list[OperationT]] = {}
        for entry in self.entries.values():
            groups.setdefault(entry.group, []).append(entry)
        return groups

    @cached_property
    def _id_by_name(self) -> dict[str, str]:
        entries = {entry.name: key for key, entry in self.entries.items()}
        return entries | {effect.name: key for key, effect in self.effects.items()}
