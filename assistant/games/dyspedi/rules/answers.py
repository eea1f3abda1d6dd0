"""The actions that answer a choice after the totals. A ruling keeps them, so that a correction can repeat them."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.games.actions import Step
from assistant.games.dyspedi.rules.creation import Creation
from assistant.games.dyspedi.rules.health import Forces
from assistant.games.dyspedi.rules.terms import Points
from assistant.games.fields import CharacterName, Text


class Spend(Step):
    """The victor of a channelling siphons points and spends them, in one action (D34, D35)."""

    action: Literal["spend"] = "spend"
    siphoned: Points
    own: Points = 0
    creation: Creation | None = None
    """What Conjuration or Necromancy makes. Without one, Necromancy asks questions."""
    target: CharacterName | None = None
    """Whom Sorcery strikes, if not the one who was channelled."""


class NameFate(Step):
    """The victor leaves the loser as they wish. A death then waits for the GM (D18, D23)."""

    action: Literal["name-fate"] = "name-fate"
    fate: Text = ""
    death: bool = False
    injury: Points = 0


class DealInjury(Step):
    """A side whose blow landed without winning chooses the injury, up to its margin (D19, D21)."""

    action: Literal["deal-injury"] = "deal-injury"
    points: Points


class DivideInjury(Step):
    """The injured side spreads the exact injury over its members' forces (D22)."""

    action: Literal["divide-injury"] = "divide-injury"
    parts: dict[CharacterName, Forces]


class ConfirmDeath(Step):
    """The GM lets a death stand, or has the losers left for dead (D23)."""

    action: Literal["confirm-death"] = "confirm-death"
    confirmed: bool = True


AnswerAction = Annotated[Spend | NameFate | DealInjury | DivideInjury | ConfirmDeath, Field(discriminator="action")]
