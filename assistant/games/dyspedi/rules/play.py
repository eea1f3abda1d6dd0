"""A contest, a combat, a spell or a channelling on its way from declaration to outcome."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.frozen import Frozen
from assistant.games.dyspedi.rules.answers import AnswerAction
from assistant.games.dyspedi.rules.creation import Creation
from assistant.games.dyspedi.rules.sheet import Character, Settings, World
from assistant.games.dyspedi.rules.terms import CHANNEL, Approach, Force, Points, Terms, TypedForce
from assistant.games.fields import CharacterName, Reference, Text
from assistant.games.state import BasePlan, BasePlay, BaseRuling, State

Kind = Literal["contest", "combat", "spell", "channel"]


class Part(Frozen):
    """What one character brings. Whatever is left out follows the ruling's terms."""

    name: CharacterName
    force: TypedForce | None = None
    skill: Approach | None = None
    sorcery: Points = 0
    """Entropy spent on this attack, in place of a weapon."""
    guard: Literal["best", "Dodge", "Parry", "neither"] = "best"
    item: CharacterName | None = None
    """Adds its matching force to the contest or the attack."""
    armour: CharacterName | None = None
    """Adds its Stasis to the defence."""


Side = Annotated[tuple[Part, ...], Field(max_length=500)]


class Plan(BasePlan):
    side: Annotated[Side, Field(min_length=1)]
    """The lead first."""
    against: Side = ()
    """Empty when the terms' obstacle is the opposition."""
    counter: bool = False
    as_contest: bool = False
    """Treats Weapon as a simple contest, such as an archery match."""
    creation: Creation | None = None
    override: Text = ""
    """The GM's reason for letting a blocked action through. No reason lets a force go below zero."""

    @property
    def lead(self) -> str:
        return self.side[0].name

    @property
    def sides(self) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
        return self.side, self.against

    def kind(self, terms: Terms) -> Kind:
        if terms.approach == CHANNEL:
            return "channel"
        if terms.approach == "Sorcery" or (terms.approach == "Weapon" and not self.as_contest):
            return "combat"
        return "spell" if terms.magic else "contest"


class Choice(Frozen):
    """A step that waits on one side, or on the GM."""

    kind: Literal["spend", "fate", "deal", "divide", "death"]
    side: Literal[0, 1]
    """Who chooses; for a death, who would die."""
    points: int = 0
    """The most that may be siphoned or dealt, or the injury to divide."""


class Answer(Frozen):
    """A choice once made. A correction that leads to the same choice gives it the same answer."""

    choice: Choice
    action: AnswerAction


class Outcome(Frozen):
    totals: tuple[int, int] | None = None
    """The acting side's total or attack, and what it met."""
    counter: tuple[int, int] | None = None
    """The counter-attack, and the defence that it met."""
    victor: Literal[0, 1] | None = None


class Play(BasePlay):
    number: int = 0
    """The ruling's id, by which sheets remember what it did to them."""
    plan: Plan
    declared: Plan | None = None
    """The channelling that was declared, once siphoned Entropy has turned the plan into a combat."""
    terms: Terms
    agreed: tuple[Reference[str], ...] = ()
    before: tuple[Character, ...] = ()
    """Every sheet involved, as it stood at the commitment. A correction works from these."""
    settings: Settings | None = None
    """As they stood at the commitment."""
    outcome: Outcome | None = None
    choices: tuple[Choice, ...] = ()
    answers: tuple[Answer, ...] = ()
    extra_questions: int = 0
    lost: dict[Reference[str], dict[Force, int]] = Field(default_factory=dict)
    prepaid: dict[Reference[str], dict[Force, int]] = Field(default_factory=dict)
    """Points lost and healed before a correction, which are not taken a second time."""
    created: Reference[str] | None = None
    fate: str = ""
    story: tuple[str, ...] = ()
    """What anyone at the table saw happen."""
    figures: tuple[str, ...] = ()
    """The totals behind it, for the GM."""

    @property
    def committed(self) -> bool:
        return self.outcome is not None

    @property
    def participants(self) -> tuple[str, ...]:
        parts = [*self.plan.side, *self.plan.against]
        items = [item for part in parts for item in (part.item, part.armour) if item]
        return tuple(dict.fromkeys([*(part.name for part in parts), *items]))

    def names(self, side: int) -> list[str]:
        return [part.name for part in self.plan.sides[side]]


Ruling = BaseRuling[Terms, Play]
Table = State[World, Character, Terms, Play]
