"""A command on its way from quote to outcome."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from assistant.frozen import Frozen
from assistant.games.elshore.rules.dice import Degree, Odds, odds
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import MAX_COST, Terms
from assistant.games.elshore.rules.world import World
from assistant.games.fields import CharacterName, Name, Reference, Text
from assistant.games.state import BasePlan, BasePlay, BaseRuling, State

Severity = Literal["minor", "serious", "catastrophic"]


class Feed(Frozen):
    """Credit that the GM assigns from a relic, a location or the lead's Ïsuulë (E64, E73)."""

    source: Name
    credits: Annotated[int, Field(ge=1, le=100 * MAX_COST)]
    isuule: bool = False


class Command(BasePlan):
    """Who issues a ruled effect, and how."""

    caster: CharacterName
    helpers: tuple[CharacterName, ...] = ()
    attribute: Name = "Focus"
    avoid_ark: bool = False
    feeds: Annotated[tuple[Feed, ...], Field(max_length=10)] = ()
    manner: Literal["plain", "aggressive", "subtle"] = "plain"
    cures_heart_fever: bool | None = None
    """Read from the intent unless the GM says."""
    override: Text = ""
    """The GM's reason for letting a blocked command through. No reason lets a pool go below zero."""

    @property
    def lead(self) -> str:
        return self.caster


class Quote(Frozen):
    """Everything that is announced before the player commits. If any of it changes, the quote is stale (E5)."""

    stepped: int
    density: str
    multiplier: Fraction
    price: int
    bills: dict[Reference[str], int]
    ark: bool
    difficulty: int | None
    sides: int
    pool: dict[str, int]
    """The dice, by where they come from. Empty when nothing is rolled."""

    @property
    def dice(self) -> int:
        return sum(self.pool.values())

    @property
    def odds(self) -> Odds | None:
        return odds(self.dice, self.difficulty, self.sides) if self.difficulty and self.dice else None


class Outcome(Frozen):
    faces: tuple[int, ...]
    """Empty when only the counts were given."""
    typed: bool
    successes: int
    ones: int
    degree: Degree


class Backlash(Frozen):
    severity: Severity
    stormed: bool
    lockout: bool = False


class Play(BasePlay):
    command: Command
    terms: Terms
    """As charged. A correction may leave the precedent's different."""
    quote: Quote
    stage: Literal["quoted", "committed", "backlash", "resolved"] = "quoted"
    agreed: tuple[Reference[str], ...] = ()
    paid_on: dict[Reference[str], int] = Field(default_factory=dict)
    """Each payer's count of refills when they paid."""
    outcome: Outcome | None = None
    backlash: Backlash | None = None

    @property
    def participants(self) -> tuple[str, ...]:
        return self.command.caster, *self.command.helpers


Ruling = BaseRuling[Terms, Play]
Table = State[World, Character, Terms, Play]
