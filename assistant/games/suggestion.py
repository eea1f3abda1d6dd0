"""The parts that every suggestion has, in either game."""

import datetime
from collections.abc import Mapping
from typing import Generic, NamedTuple

from assistant.frozen import Frozen
from assistant.games.state import BaseTerms, TermsT
from assistant.language.scale import Axis

PROBABILITY_PLACES = 4
SIMILARITY_PLACES = 3


class PriceLine(Frozen):
    """One step on the way to an amount."""

    reason: str
    amount: int
    """The running figure after this reason."""
    base: bool = True
    """False for what the time and place add to the base terms."""
    entry: str | None = None
    """On the first line, the id of the catalogue entry that the amount is from."""


class Citation(Frozen):
    """A catalogue entry as a suggestion cites it."""

    id: str
    name: str
    """Its own where it fits the words, and otherwise its effect's. So are the description and the limits."""
    effect: str | None
    terms: str
    description: str
    limits: str
    similarity: float


class Precedent(Frozen, Generic[TermsT]):
    """A past ruling, as a suggestion offers it."""

    ruling: int
    intent: str
    character: str
    npc: bool
    date: datetime.date | None
    terms: TermsT
    offered: TermsT
    """The same terms, at the scale now asked for."""
    steps: tuple[PriceLine, ...]
    """From the amount that was ruled to the one offered."""
    effects: tuple[str, ...]
    """Those that the GM confirmed, if any."""
    scale: dict[Axis, str]
    """The scale that is offered, in a game that prices by it."""
    limits: str
    note: str
    impossible: bool
    secret: bool
    similarity: float
    close: bool
    """Near enough that departing from it deserves a word."""
    same_effect: bool

    @property
    def verdict(self) -> str:
        """What was ruled, in a few words."""
        return "ruled impossible" if self.impossible else str(self.terms)

    @property
    def price_lines(self) -> list[PriceLine]:
        """The steps from the amount that was ruled to the one offered."""
        return [PriceLine(reason="As ruled before", amount=self.terms.amount or 0), *self.steps]


class BaseSuggestion(Frozen, Generic[TermsT]):
    """Unconfirmed terms for an intent, with their reasons. Each game adds its other readings and its own figures."""

    intent: str
    character: str | None
    terms: TermsT
    confidence: float
    close_call: bool
    poor_match: bool
    price_lines: tuple[PriceLine, ...]
    notes: tuple[str, ...]
    operations: tuple[Citation, ...]
    precedents: tuple[Precedent[TermsT], ...]
    follows_precedent: bool
    meant: tuple[str, ...] = ()
    """What to give as an intent's `effects`, to take this reading."""
    is_command: bool

    @property
    def sureness(self) -> float:
        """The probability that the card is right as it stands."""
        return self.confidence

    @property
    def understood(self) -> bool:
        """Whether the words ask for a ruling, and surely enough to show the reading to a player."""
        return self.is_command and not self.poor_match

    @property
    def rivals_heading(self) -> str:
        """The words that introduce the other readings."""
        return "A close call with" if self.close_call else "Other readings"

    @property
    def repeated(self) -> Precedent[TermsT] | None:
        """The precedent on these same words, followed or not. Its secrecy and its limits carry over."""
        return self.precedents[0] if self.precedents and self.precedents[0].same_effect else None

    def reading_of(self, terms: TermsT) -> tuple[tuple[str, ...], dict[Axis, str]]:
        """Returns the effects and the scale that a ruling on some terms confirms, in a game that prices by them."""
        return (), {}

    def departure(self, terms: TermsT) -> Precedent[TermsT] | None:
        """Returns the close precedent that these terms would depart from, unless they agree with another as close."""
        close = [precedent for precedent in self.precedents if precedent.close]
        for precedent in close:
            agrees = terms.agrees_with(precedent.terms) or terms.agrees_with(precedent.offered)
            if agrees and not precedent.impossible:
                return None
        return close[0] if close else None


class PlanEdits(NamedTuple):
    """What a GM has said about who takes part in a suggestion."""

    allies: tuple[str, ...]
    against: tuple[str, ...]
    fields: Mapping[str, object]
    """Any fields of the game's plan."""


AnyPrecedent = Precedent[BaseTerms]
AnySuggestion = BaseSuggestion[BaseTerms]
