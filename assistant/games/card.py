"""What a game is given to fill in its part of the suggestion card, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from assistant.games.effects import Listing
from assistant.games.form import Form
from assistant.games.operation import OperationT
from assistant.games.prompt import Value
from assistant.games.state import PlanT, TermsT
from assistant.games.suggestion import PriceLine
from assistant.language.intent import Intent

SuggestionT = TypeVar("SuggestionT")

# The names of the fields that change the reading.
EFFECT = "effect"
OTHER_EFFECTS = "other_effects"
SCALE = "scale"
TRIGGER = "trigger"


class Proposal(NamedTuple, Generic[TermsT]):
    """Terms that the card can start from."""

    name: str
    label: str
    """Its words among the readings, or a blank if it is offered elsewhere on the card."""
    terms: TermsT
    lines: Sequence[PriceLine]
    """The reasons for its amount."""
    meant: tuple[str, ...] = ()
    values: Mapping[str, Value] | None = None
    """What taking it fills in, if that is how it is taken."""


class Rereading(NamedTuple, Generic[OperationT, SuggestionT]):
    """What it takes to read an intent another way."""

    intent: Intent
    suggestion: SuggestionT
    listing: Listing[OperationT]
    suggest: Callable[[Intent], SuggestionT]


class CardReading(NamedTuple, Generic[TermsT, SuggestionT]):
    """The intent with the GM's choices in it, and its suggestion."""

    intent: Intent
    suggestion: SuggestionT
    offered: Sequence[Proposal[TermsT]]
    """The model's own reading, and its rivals."""


@dataclass(frozen=True)
class CardPlaces:
    """The groups of the card that are the game's to fill."""

    aloud: Form
    """At the head, for what the GM will say."""
    terms: Form
    """A row. Its fields go back to their starts when another proposal is taken."""
    plan: Form
    """Its fields, and those of `more`, go back to their starts when someone else leads."""
    more: Form
    """Folded away, for what is seldom changed."""
    outlook: Form
    """Beside the reasons, for how it would go."""
    question: Form


class CardTerms(NamedTuple, Generic[TermsT, PlanT]):
    """The terms and the plan as the GM has them now."""

    terms: TermsT
    plan: PlanT | None
    block: str = ""
    """Why they cannot be confirmed."""
    further_lines: Sequence[PriceLine] = ()
    """From the base amount to what is announced."""
    remark: str = ""


def reading_proposal(rank: int, label: str, terms: TermsT, entry: str | None) -> Proposal[TermsT]:
    """Returns a rival reading as a proposal. The likeliest rival has rank 1."""
    line = PriceLine(reason=entry or "Another reading", amount=terms.amount or 0)
    return Proposal(f"reading-{rank}", label, terms, [line])


def suggested_proposal(label: str, terms: TermsT, lines: Sequence[PriceLine]) -> Proposal[TermsT]:
    """Returns the suggested reading as a proposal."""
    return Proposal("reading-0", label, terms, [line for line in lines if line.base])
