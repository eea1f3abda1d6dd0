"""What can happen to a sheet's health, as its history stores it."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.frozen import Frozen
from assistant.games.dyspedi.rules.health import Activity, Health, SomeForces
from assistant.games.dyspedi.rules.terms import Force
from assistant.games.fields import Text

COMMITMENT = "commit"
"""The step at which a sheet joins a ruling. It is noted even if it costs the sheet nothing."""


class Fate(Frozen):
    """The state in which a victor leaves a loser."""

    condition: Text
    dead: bool


class RulingStep(Frozen):
    """What one step of a ruling did to the sheet."""

    event: Literal["ruling"] = "ruling"
    ruling: int
    step: str
    """Which of the ruling's steps it was, so that a corrected one can take its place."""
    lost: SomeForces = Field(default_factory=dict)
    fate: Fate | None = None


class Stretch(Frozen):
    """Some time spent in one way, between two minutes of the game's clock."""

    event: Literal["time"] = "time"
    since: int
    until: int
    activity: Activity
    fount: Force | None
    one_point_per_interval: bool


class HealthEdit(Frozen):
    """The values that a GM set by hand. Whatever is left out stayed as it was."""

    event: Literal["edit"] = "edit"
    full: SomeForces = Field(default_factory=dict)
    now: SomeForces = Field(default_factory=dict)
    condition: Text | None = None
    dead: bool | None = None


Event = Annotated[RulingStep | Stretch | HealthEdit, Field(discriminator="event")]


class History(Frozen):
    """A sheet's latest events, oldest first. Applied to `start`, they give its health today."""

    start: Health
    events: tuple[Event, ...] = ()
