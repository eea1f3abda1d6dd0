"""What can be done at a Dyspedi table, beside the steps that both games share."""

from typing import Annotated

from pydantic import Field

from assistant.games.actions import Action, Step
from assistant.games.dyspedi.rules.creation import Build, Creation
from assistant.games.dyspedi.rules.play import Plan
from assistant.games.dyspedi.rules.sheet import Activity, Character, Forces, Settings
from assistant.games.dyspedi.rules.terms import Points, Terms, TypedForce
from assistant.games.fields import Name, Text, Words


class Spend(Step):
    """The victor of a channelling siphons points and spends them, in one action (D34, D35)."""

    siphoned: Points
    own: Points = 0
    creation: Creation | None = None
    """What Conjuration or Necromancy makes. Without one, Necromancy asks questions."""
    target: Name | None = None
    """Whom Sorcery strikes, if not the one who was channelled."""


class NameFate(Step):
    """The victor leaves the loser as they wish. A death then waits for the GM (D18, D23)."""

    fate: Text = ""
    death: bool = False
    injury: Points = 0


class DealInjury(Step):
    points: Points


class DivideInjury(Step):
    parts: dict[Name, Forces]


class ConfirmDeath(Step):
    confirmed: bool = True


class AskAgain(Step):
    """One more question to the same dead, for one more Stasis."""


class Correct(Step):
    """Works an older ruling again from the sheets as they then stood. Later rulings keep their results."""

    reason: Words
    terms: Terms | None = None
    plan: Plan | None = None
    precedent_too: bool = True


class CreateCharacter(Action):
    build: Build
    override: Text = ""


class AddCharacter(Action):
    """A sheet with no budget, for the GM's own people, beasts and scenery."""

    character: Character


class Dismiss(Action):
    """Ends a creation, and refunds nothing (D31)."""

    name: Name


class PassTime(Action):
    minutes: Annotated[int, Field(ge=1, le=10_000 * 24 * 60)]
    activities: dict[Name, Activity] = Field(default_factory=dict)
    """Anyone left out carries on as they were."""
    founts: dict[Name, TypedForce | None] = Field(default_factory=dict)


class SaveGroup(Action):
    """With no members, forgets the group."""

    name: Name
    members: tuple[Name, ...]


class Configure(Action):
    settings: Settings
