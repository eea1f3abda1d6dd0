"""What a game is given to advise on, and the reasoning over it that both games share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple

from assistant.games.amounts import rounded
from assistant.games.operation import OperationT
from assistant.games.state import TermsT
from assistant.games.suggestion import Precedent, PriceLine
from assistant.language.analysis import SHORTLIST, VERBATIM, Analysis

GOOD_MATCH = 0.8
"""From this similarity, an entry is plainly what the words ask for."""
OWN_MATCH = 0.6
"""From this similarity, a GM's own entry settles the reading."""
MOST_GROWTH_OF_A_MATCH = 2
"""It is less than `amounts.PLAIN_GROWTH`, so the model alone never reprices a GM's own entry that matches."""

GROUP_BONUS = 0.22
"""What an entry's similarity gains, for ranking, when the model is certain of its group."""
OWN_GROUP_BONUS = 0.04
"""The same for a GM's own entry, on top of the whole `GROUP_BONUS`. The model has never seen it, so has little say."""

CERTAIN = 0.95
"""The confidence given to a reading that a precedent or a rule settles."""
LIKELY = 0.8
"""The confidence given to a reading that an entry or a habit settles."""
READINGS_OFFERED = 3


class Baseline(NamedTuple):
    """What the model alone would rule on some words. The table's habits are measured against it."""

    group: str
    amount: float
    request_chance: float = 1.0
    """The probability that the words ask for a ruling at all, by which a long intent's request is found."""


class Match(NamedTuple, Generic[OperationT]):
    """A catalogue entry, and how near it is to an intent."""

    operation: OperationT
    group: str
    similarity: float
    size: float
    """For a GM's own entry, the model's estimate of its wording."""

    def growth_to(self, size: float) -> float:
        """Returns how many times larger words of some estimated size seem than a GM's own entry."""
        growth = size / self.size
        if self.similarity < OWN_MATCH:
            return growth
        return min(max(growth, 1 / MOST_GROWTH_OF_A_MATCH), MOST_GROWTH_OF_A_MATCH)


class SettledReading(NamedTuple):
    """A reading that something other than the model settles."""

    group: str
    confidence: float
    """A set figure, and not a calibrated one."""


class PricedReading(NamedTuple, Generic[OperationT, TermsT]):
    """A reading's base terms, with the reason for each step of their amount."""

    terms: TermsT
    lines: list[PriceLine]
    basis: Match[OperationT] | None
    """The entry behind the amount."""

    @property
    def entry(self) -> OperationT | None:
        """The operation of the `basis`."""
        return self.basis.operation if self.basis else None


@dataclass(frozen=True)
class Findings(Generic[OperationT, TermsT]):
    """An intent's analysis, with the catalogue entries and precedents that are near it."""

    intent: str
    analysis: Analysis
    matches: Sequence[Match[OperationT]]
    """The most similar first, with at least a few from every group."""
    precedents: Sequence[Precedent[TermsT]] = ()
    house_prices: Mapping[str, float] = field(default_factory=dict)
    """For each group that this table prices unlike the catalogue, the factor."""
    house_reading: str | None = None
    """The group that this table keeps moving effects like this one to."""
    character: str | None = None

    @property
    def followed(self) -> Precedent[TermsT] | None:
        """The table's ruling on this same effect."""
        if self.precedents and self.precedents[0].same_effect:
            return self.precedents[0]
        return None

    @property
    def verbatim(self) -> Match[OperationT] | None:
        """The entry one of whose examples the words repeat."""
        if self.matches and self.matches[0].similarity >= VERBATIM:
            return self.matches[0]
        return None

    def matches_in(self, group: str) -> list[Match[OperationT]]:
        """Returns the matches of one group, the most similar first."""
        return self._matches_by_group.get(group, [])

    def ranked(self, chances: Mapping[str, float], trust: float = 1.0) -> list[Match[OperationT]]:
        """Returns the nearest entries, favouring those of a likely group.

        `trust` is the probability that the words are of a kind on which the model's `chances` mean anything.
        """

        def score(match: Match[OperationT]) -> float:
            chance = chances.get(match.group, 0.0)
            if match.operation.own:
                return match.similarity + (GROUP_BONUS + OWN_GROUP_BONUS * trust * chance)
            return match.similarity + GROUP_BONUS * chance

        return sorted(self.matches[:SHORTLIST], key=score, reverse=True)

    def settled_reading(self, ranked: Sequence[Match[OperationT]]) -> SettledReading | None:
        """Returns the reading that the table's rulings or the catalogue's very words settle, if any."""
        if self.followed:
            return SettledReading(self.followed.terms.group, CERTAIN)
        # The table's habit outranks a built-in entry, but never the GM's own.
        if self.verbatim and (self.verbatim.operation.own or not self.house_reading):
            return SettledReading(self.verbatim.group, LIKELY)
        if ranked and ranked[0].operation.own and ranked[0].similarity >= OWN_MATCH:
            return SettledReading(ranked[0].group, LIKELY)
        if self.house_reading:
            return SettledReading(self.house_reading, LIKELY)
        return None

    def at_house_prices(self, group: str, amount: int) -> list[PriceLine]:
        """Returns the line that moves an amount to this table's level, or none if it has no level of its own."""
        factor = self.house_prices.get(group)
        if factor is None:
            return []
        reason = f"This table rules {group} at about {factor:.2g} times the catalogue"
        return [PriceLine(reason=reason, amount=rounded(amount * factor))]

    @cached_property
    def _matches_by_group(self) -> dict[str, list[Match[OperationT]]]:
        groups: dict[str, list[Match[OperationT]]] = {}
        for match in self.matches:
            groups.setdefault(match.group, []).append(match)
        return groups


def promoted(chances: Mapping[str, float], settled: SettledReading | None) -> dict[str, float]:
    """Returns the readings' probabilities with a settled reading first, and the rest sharing what it leaves."""
    if settled is None:
        return dict(chances)
    readings = {settled.group: max(settled.confidence, chances.get(settled.group, 0))}
    settled_parts = group_parts(settled.group)
    for group, chance in chances.items():
        if group_parts(group) != settled_parts:
            readings[group] = (1 - settled.confidence) * chance
    return readings


def group_parts(group: str) -> set[str]:
    """Returns the words of a group. Two groups with the same words in another order are one reading."""
    return set(group.split())
