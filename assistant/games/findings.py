"""What a game is given to advise on, and the reasoning over it that both games share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple

from assistant.games.amounts import rounded
from assistant.games.operation import OperationT
from assistant.games.state import TermsT
from assistant.games.suggestion import Citation, Precedent, PriceLine
from assistant.language.analysis import VERBATIM, Analysis

POOR_MATCH = 0.53
"""Below this similarity to the best entry, the catalogue has nothing to say about an intent."""
GOOD_MATCH = 0.8
OWN_MATCH = 0.6
"""From this similarity, a GM's own entry decides the reading."""
CLOSE_CALL = 0.2
"""A rival this likely, beside the first reading, is shown as prominently."""
CITED = 5


class Baseline(NamedTuple):
    """What the model alone makes of some words. The table's habits are measured against it."""

    group: str
    amount: float


class Match(NamedTuple, Generic[OperationT]):
    operation: OperationT
    group: str
    similarity: float
    size: float
    """For a GM's own entry, the model's estimate of its wording."""

    def growth_to(self, size: float) -> float:
        """How much larger some words seem than a GM's own entry. For a good match, never enough alone to reprice it."""
        return min(max(size / self.size, 0.5), 2) if self.similarity >= OWN_MATCH else size / self.size


class Decision(NamedTuple):
    """A reading that something other than the model settles. `sure` is a set figure, and not a calibrated one."""

    group: str
    sure: float = 0.8


@dataclass(frozen=True)
class Findings(Generic[OperationT, TermsT]):
    intent: str
    analysis: Analysis
    operations: Sequence[Match[OperationT]]
    """The most similar first, with at least a few from every group."""
    precedents: Sequence[Precedent[TermsT]] = ()
    house_prices: Mapping[str, float] = field(default_factory=dict)
    """For each group that this table prices unlike the catalogue, the factor."""
    house_reading: str | None = None
    """The group that this table keeps moving effects like this one to."""
    character: str | None = None

    @property
    def followed(self) -> Precedent[TermsT] | None:
        return self.precedents[0] if self.precedents and self.precedents[0].same_effect else None

    @property
    def verbatim(self) -> Match[OperationT] | None:
        """The entry one of whose examples the words repeat. A precise match comes before a statistical one."""
        return next((match for match in self.operations[:1] if match.similarity >= VERBATIM), None)

    @cached_property
    def by_group(self) -> dict[str, list[Match[OperationT]]]:
        groups: dict[str, list[Match[OperationT]]] = {}
        for match in self.operations:
            groups.setdefault(match.group, []).append(match)
        return groups

    def ranked(self, chances: Mapping[str, float], trust: float = 1.0) -> list[Match[OperationT]]:
        """The nearest entries, favouring those of a likely group.

        The model has never seen a GM's own entries, so its opinion of their group counts for little.
        """

        def score(match: Match[OperationT]) -> float:
            chance = chances.get(match.group, 0.0)
            return match.similarity + (0.22 + 0.04 * trust * chance if match.operation.own else 0.22 * chance)

        return sorted(self.operations[:12], key=score, reverse=True)

    def decision(self, ranked: Sequence[Match[OperationT]]) -> Decision | None:
        """What the table's rulings or the catalogue's very words say."""
        if self.followed:
            return Decision(self.followed.terms.group, 0.95)
        if self.verbatim and (self.verbatim.operation.own or not self.house_reading):
            return Decision(self.verbatim.group)
        if ranked and ranked[0].operation.own and ranked[0].similarity >= OWN_MATCH:
            return Decision(ranked[0].group)
        return Decision(self.house_reading) if self.house_reading else None

    def at_house_prices(self, group: str, amount: int) -> list[PriceLine]:
        """The line that moves an amount to this table's level, if it has one of its own."""
        if (factor := self.house_prices.get(group)) is None:
            return []
        reason = f"This table rules {group} at about {factor:.2g} times the catalogue"
        return [PriceLine(reason=reason, amount=rounded(amount * factor))]

    def shared_fields(
        self, chances: Mapping[str, float], ranked: Sequence[Match[OperationT]], basis: Match[OperationT] | None
    ) -> dict[str, Any]:
        """The fields of a suggestion that no game decides. `basis` is the entry behind its amount."""
        (group, first), (rival, second), *_ = chances.items()
        legible = 1.0 if self.followed else self.analysis.legible
        poor_match = not self.followed and (legible < 0.5 or not ranked or ranked[0].similarity < POOR_MATCH)
        # The basis leads, unless a GM's own entry is nearer: its subject may be nothing that the model knows.
        leading = [basis] if basis and not (ranked and ranked[0].operation.own) else []
        cited = {match.operation.id: match for match in [*leading, *ranked[:CITED]]}
        return {
            "intent": self.intent,
            "character": self.character,
            "confidence": round(first * legible, 4),
            "close_call": second >= CLOSE_CALL * first or (not self.followed and self._fits_both(group, rival)),
            "poor_match": poor_match,
            "notes": self._notes(poor_match),
            "operations": [_citation(match) for match in list(cited.values())[:CITED]],
            "precedents": self.precedents,
            "follows_precedent": self.followed is not None,
        }

    def _fits_both(self, group: str, rival: str) -> bool:
        """Whether the catalogue has a good entry under each reading, however sure the model is."""
        return all(
            any(match.similarity >= GOOD_MATCH for match in self.by_group.get(one, [])[:1]) for one in (group, rival)
        )

    def _notes(self, poor_match: bool) -> list[str]:
        if self.followed:
            return ["Last time this was ruled impossible."] if self.followed.impossible else []
        if self.analysis.legible < 0.5:
            return ["These do not read as English words, so this is only a guess. Rule it by hand."]
        if self.house_reading:
            return [f"This table has been ruling effects like this as {self.house_reading}."]
        return ["Nothing in the catalogue is close to this. Check the terms, or rule it by hand."] if poor_match else []


def promoted(chances: Mapping[str, float], decision: Decision | None) -> dict[str, float]:
    """The readings with a decided one first, and the rest sharing what is left."""
    if decision is None:
        return dict(chances)
    group, sure = decision
    parts = set(group.split())
    rivals = {other: (1 - sure) * chance for other, chance in chances.items() if set(other.split()) != parts}
    return {group: max(sure, chances.get(group, 0))} | rivals


def _citation(match: Match[OperationT]) -> Citation:
    entry = match.operation
    return Citation(
        id=entry.id,
        name=entry.name,
        terms=str(entry),
        description=entry.description,
        limits=entry.limits,
        similarity=round(match.similarity, 3),
    )
