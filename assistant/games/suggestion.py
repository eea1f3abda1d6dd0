"""The parts that every suggestion has, in either game."""

import datetime
from collections.abc import Mapping
from typing import Generic, NamedTuple

from assistant.evenings import in_words
from assistant.frozen import Frozen
from assistant.games.phrases import shortened
from assistant.games.state import BaseTerms, Lasts, TermsT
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
    """The ruling that stands on a trick, as a suggestion offers it."""

    ruling: int
    name: str
    """What the GM calls the trick, or a blank."""
    uses: int
    """How often it has been ruled on, this time included."""
    intent: str
    character: str
    npc: bool
    date: datetime.date | None
    """When it was ruled, or last changed."""
    terms: TermsT
    offered: TermsT
    """The same terms, at the scale now asked for."""
    steps: tuple[PriceLine, ...]
    """From the amount that was ruled to the one offered."""
    effects: tuple[str, ...]
    """Those that the GM confirmed, or else those that the model reads in its words."""
    scale: dict[Axis, str]
    """The scale that is offered, in a game that prices by it."""
    trigger: bool
    """Whether what is offered waits for one."""
    limits: str
    note: str
    impossible: bool
    secret: bool
    similarity: float
    chance: float
    """The probability that the words ask for this trick."""
    close: bool
    """Whether it bears on the case, so that it is shown."""
    same_effect: bool
    sure: bool
    """Whether the words are surely on this very trick, and not on another with its effect."""
    set_aside: bool
    """Whether the GM has said that this is not what is meant."""

    @property
    def is_meant(self) -> bool:
        """Whether the words ask for this trick."""
        return self.same_effect and not self.set_aside

    @property
    def as_ruled(self) -> str:
        """The words that introduce it: "As you ruled on 3 October, for"."""
        when = f" on {in_words(self.date)}" if self.date else ""
        name = f" {self.name}," if self.name else ""
        return f"As you ruled{when}, for{name}"

    @property
    def verdict(self) -> str:
        """What was ruled, in a few words."""
        return "ruled impossible" if self.impossible else str(self.terms)

    @property
    def price_lines(self) -> list[PriceLine]:
        """The steps from the amount that was ruled to the one offered."""
        reason = f"{self.as_ruled} “{shortened(self.intent)}”"
        return [PriceLine(reason=reason, amount=self.terms.amount or 0), *self.steps]

    def agrees_with(self, terms: TermsT) -> bool:
        """Returns whether some terms are those that were ruled, as they were or at the scale now asked for."""
        return not self.impossible and (terms.agrees_with(self.terms) or terms.agrees_with(self.offered))


class PastRuling(Frozen):
    """A recent ruling that a follow-up may refer to."""

    ruling: int
    character: str
    intent: str
    """The words that it was for. If it was a follow-up too, they are those that it built on."""


class FollowUp(PastRuling):
    """The ruling that some words build on."""

    secret: bool
    one_off: bool
    could_join: bool
    """Whether they ask to do the same as someone who has yet to commit."""
    prolongs: int | None
    """If they ask for its effect to go on for longer, the ruling that began that."""
    others: tuple[PastRuling, ...]
    """What else they may refer to, the latest first."""


class Part(Frozen, Generic[TermsT]):
    """One of two things that are asked for in one breath, as it would be ruled alone."""

    intent: str
    terms: TermsT
    precedent: Precedent[TermsT] | None
    """The one that it follows."""


class Answer(Frozen):
    """What the rules say to a question."""

    topic: str
    text: str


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
    catalogue_terms: TermsT | None = None
    """Where a precedent is followed, what the catalogue alone would suggest."""
    meant: tuple[str, ...] = ()
    """What to give as an intent's `effects`, to take this reading."""
    is_command: bool
    builds_on: FollowUp | None = None
    parts: tuple[Part[TermsT], ...] = ()
    lasts: Lasts | None = None
    answer: Answer | None = None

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
        """The precedent on the same effect, followed or not. Its secrecy and its limits carry over."""
        return self.precedents[0] if self.precedents and self.precedents[0].same_effect else None

    def reading_of(self, terms: TermsT) -> tuple[tuple[str, ...], dict[Axis, str]]:
        """Returns the effects and the scale that a ruling on some terms confirms, in a game that prices by them."""
        return (), {}

    @property
    def things_made(self) -> Mapping[str, int]:
        """How many of each thing the words would make, in a game that prices by that."""
        return {}

    @property
    def asked_for(self) -> str:
        """The words that say what it is for."""
        return self.builds_on.intent if self.builds_on else self.intent

    @property
    def waits(self) -> bool:
        """Whether the effect waits for a trigger, in a game that has them."""
        return False

    def kept_to(self, terms: TermsT) -> Precedent[TermsT] | None:
        """Returns the precedent on this trick that some terms keep to. The words may have stated another amount."""
        if self.follows_precedent and terms.agrees_with(self.terms) and not self.precedents[0].impossible:
            return self.precedents[0]
        return next((past for past in self.precedents if past.is_meant and past.agrees_with(terms)), None)

    def departure(self, terms: TermsT) -> Precedent[TermsT] | None:
        """Returns the precedent that some terms depart from: one on this trick, or else one that is close."""
        if self.kept_to(terms):
            return None
        close = [past for past in self.precedents if past.close and not past.set_aside]
        if not close or (not close[0].same_effect and any(past.agrees_with(terms) for past in close)):
            return None
        return close[0]


class PlanEdits(NamedTuple):
    """What a GM has said about who takes part in a suggestion."""

    allies: tuple[str, ...]
    against: tuple[str, ...]
    fields: Mapping[str, object]
    """Any fields of the game's plan."""


AnyPrecedent = Precedent[BaseTerms]
AnySuggestion = BaseSuggestion[BaseTerms]
