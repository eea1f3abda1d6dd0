"""What a game is given to advise on, and the parts that every suggestion has."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Generic, NamedTuple, TypeVar

from pydantic import BeforeValidator, Field

from assistant.games.amounts import rounded
from assistant.games.fields import Frozen, Name, Text, Words
from assistant.games.state import BaseTerms, Terms
from assistant.language.evidence import Evidence

OWN_SOURCE = "This table"
POOR_MATCH = 0.42
"""Below this similarity to the best entry, the catalogue has nothing to say about an intent."""
OWN_MATCH = 0.6
"""From this similarity, a GM's own entry decides the reading."""


def _split_examples(value: object) -> object:
    """In one cell, examples are parted by line breaks or by a pipe that has no backslash before it."""
    if isinstance(value, str):
        value = [example.replace("\\|", "|") for example in re.split(r"(?<!\\)\||[\r\n]", value)]
    if isinstance(value, list | tuple):
        return [" ".join(str(example).split()) for example in value if str(example).strip()]
    return value


class BaseOperation(BaseTerms):
    """A catalogue entry. Each game's own also inherits that game's terms."""

    id: Name
    name: Name
    description: Text = ""
    limits: Text = ""
    examples: Annotated[tuple[Words, ...], BeforeValidator(_split_examples), Field(max_length=200)] = ()
    secret: bool = False
    hidden: bool = False
    source: Name = OWN_SOURCE

    @property
    def own(self) -> bool:
        return self.source == OWN_SOURCE

    @property
    def lines(self) -> tuple[str, ...]:
        """The texts that it is matched by."""
        return f"{self.name}. {self.description}".strip(), *self.examples


Operation = TypeVar("Operation", bound=BaseOperation)


class Guess(NamedTuple):
    """What the model alone makes of some words. The table's habits are measured against it."""

    group: str
    amount: float


class Match(NamedTuple, Generic[Operation]):
    operation: Operation
    similarity: float
    estimate: float
    """The model's amount for the entry's own wording."""


class Precedent(Frozen, Generic[Terms]):
    ruling: int
    intent: str
    character: str
    date: datetime.date | None
    terms: Terms
    offered: Terms
    """The same terms, at the scale now asked for."""
    limits: str
    note: str
    impossible: bool
    secret: bool
    similarity: float
    close: bool
    """Near enough that departing from it deserves a word."""
    same_effect: bool


@dataclass(frozen=True)
class Findings(Generic[Operation, Terms]):
    intent: str
    evidence: Evidence
    operations: Sequence[Match[Operation]]
    """The whole catalogue, most similar first."""
    precedents: Sequence[Precedent[Terms]] = ()
    house_prices: Mapping[str, float] = field(default_factory=dict)
    """For each group that this table prices unlike the catalogue, the factor."""
    house_reading: str | None = None
    """The group that this table keeps moving effects like this one to."""
    character: str | None = None

    @property
    def followed(self) -> Precedent[Terms] | None:
        return self.precedents[0] if self.precedents and self.precedents[0].same_effect else None

    def ranked(self, chances: Mapping[str, float], trust: float = 1.0) -> list[Match[Operation]]:
        """The nearest entries, favouring those of a likely group.

        The model has never seen a GM's own entries, so its opinion of their group counts for little.
        """

        def score(match: Match[Operation]) -> float:
            chance = chances.get(match.operation.group, 0.0)
            return match.similarity + (0.2 + 0.04 * trust * chance if match.operation.own else 0.22 * chance)

        return sorted(self.operations[:40], key=score, reverse=True)

    def nearest_in(self, group: str) -> Match[Operation] | None:
        return next((match for match in self.operations if match.operation.group == group), None)

    def table_reading(self, ranked: Sequence[Match[Operation]]) -> tuple[str, float] | None:
        """The group that the table's own rulings or entries decide, and how often they are right to."""
        if self.followed:
            return self.followed.terms.group, 0.95
        if ranked and ranked[0].operation.own and ranked[0].similarity >= OWN_MATCH:
            return ranked[0].operation.group, 0.8
        return (self.house_reading, 0.8) if self.house_reading else None

    def at_house_prices(self, group: str, amount: int) -> list["PriceLine"]:
        """The line that moves an amount to this table's level, if it has one of its own."""
        if (factor := self.house_prices.get(group)) is None:
            return []
        reason = f"This table rules {group} at about {factor:.2g} times the catalogue"
        return [PriceLine(reason=reason, amount=rounded(amount * factor))]


class Entry(Frozen):
    """A catalogue entry as a suggestion cites it."""

    id: str
    name: str
    terms: str
    description: str
    limits: str
    similarity: float


def cite(match: Match[Operation]) -> Entry:
    entry = match.operation
    return Entry(
        id=entry.id,
        name=entry.name,
        terms=str(entry),
        description=entry.description,
        limits=entry.limits,
        similarity=round(match.similarity, 3),
    )


class PriceLine(Frozen):
    reason: str
    amount: int
    """The running figure after this reason."""
    base: bool = True
    """False for what the time and place add to the base terms."""


class BaseSuggestion(Frozen, Generic[Terms]):
    intent: str
    character: str | None
    terms: Terms
    confidence: float
    poor_match: bool
    price_lines: tuple[PriceLine, ...]
    notes: tuple[str, ...]
    operations: tuple[Entry, ...]
    precedents: tuple[Precedent[Terms], ...]
    follows_precedent: bool

    @property
    def understood(self) -> bool:
        return not self.poor_match

    def departure(self, terms: Terms) -> Precedent[Terms] | None:
        """The close precedent that these terms would depart from, unless they agree with another as close."""
        close = [precedent for precedent in self.precedents if precedent.close]
        agrees = any(precedent.offered == terms and not precedent.impossible for precedent in close)
        return close[0] if close and not agrees else None


def precedent_lines(precedent: Precedent[Terms]) -> list[PriceLine]:
    ruled, offered = precedent.terms.amount or 0, precedent.offered.amount or 0
    rescaled = [PriceLine(reason="At the scale now asked for", amount=offered)] * (offered != ruled)
    return [PriceLine(reason="As ruled before", amount=ruled), *rescaled]


def shared_notes(findings: Findings[Operation, Terms], poor_match: bool) -> list[str]:
    """What any game's suggestion should say about how far to trust it."""
    if followed := findings.followed:
        return ["Last time this was ruled impossible."] if followed.impossible else []
    if findings.house_reading:
        return [f"This table has been ruling effects like this as {findings.house_reading}."]
    if findings.evidence.legible < 0.5:
        return ["These do not read as English words, so this is only a guess. Rule it by hand."]
    return ["Nothing in the catalogue is close to this. Check the terms, or rule it by hand."] if poor_match else []
