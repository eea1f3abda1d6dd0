"""How near each catalogue entry is to an intent."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, Self

from assistant.games.operation import OperationT
from assistant.language.analysis import SHORTLIST, VERBATIM
from assistant.language.scale import Scale


class Profile(NamedTuple, Generic[OperationT]):
    """What is known of an entry before any intent."""

    operation: OperationT
    group: str
    effects: tuple[str, ...]
    """Its effect. For a GM's own that names none, those that the model reads in its lines, the commonest first."""
    scale: Scale
    """What its amount is for."""


class Match(NamedTuple, Generic[OperationT]):
    """An entry's `Profile`, and its similarity to an intent."""

    operation: OperationT
    group: str
    effects: tuple[str, ...]
    scale: Scale
    similarity: float


@dataclass(frozen=True)
class Matches(Generic[OperationT]):
    """Yields every entry's match, the most similar first."""

    profiles: Mapping[str, Profile[OperationT]]
    similarities: Mapping[str, float]
    """By id, the most similar first."""
    named_id: str | None = None

    def __iter__(self) -> Iterator[Match[OperationT]]:
        return map(self.of, self.similarities)

    def of(self, key: str) -> Match[OperationT]:
        """Returns the match of the entry with an id."""
        return Match(*self.profiles[key], self.similarities[key])

    @cached_property
    def nearest(self) -> list[Match[OperationT]]:
        """Those that deserve a closer look."""
        return list(islice(self, SHORTLIST))

    @property
    def named(self) -> Match[OperationT] | None:
        """The entry that the words call for by name."""
        return self.of(self.named_id) if self.named_id and self.named_id in self.similarities else None

    @property
    def verbatim(self) -> Match[OperationT] | None:
        """The entry one of whose examples the words repeat."""
        if self.nearest and self.nearest[0].similarity >= VERBATIM:
            return self.nearest[0]
        return None

    def in_group(self, group: str) -> Iterator[Match[OperationT]]:
        """Yields the matches of one group, the most similar first."""
        return (self.of(key) for key in self.similarities if self.profiles[key].group == group)

    def without(self, key: str) -> Self:
        """Returns the matches of every entry but one."""
        kept = dict(self.similarities)
        kept.pop(key, None)
        return type(self)(self.profiles, kept, self.named_id)

    def only(self, keeps: Callable[[Profile[OperationT]], bool]) -> Self:
        """Returns the matches of some of the entries."""
        kept = {key: similarity for key, similarity in self.similarities.items() if keeps(self.profiles[key])}
        return type(self)(self.profiles, kept, self.named_id)
