"""Anything with forces: a person, a servant, an item or a mountain. Also the world's few settings."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from assistant.frozen import Frozen
from assistant.games.dyspedi.rules.health import Health
from assistant.games.dyspedi.rules.terms import CHANNEL, FORMS, GOVERNED_BY, Approach, Force, Form, Points, TypedForce
from assistant.games.fields import CharacterName, Name, one_of
from assistant.games.state import BaseSheet, BaseWorld

Kind = Literal["person", "creature", "undead", "item", "scenery"]
Activity = Literal["active", "resting", "asleep"]

MINUTES_IN_AN_HOUR = 60
MINUTES_IN_A_DAY = 24 * MINUTES_IN_AN_HOUR


def _one_force_each(skills: dict[Force, dict[str, int]]) -> dict[Force, dict[str, int]]:
    """Refuses a skill under the wrong force, or under two. Channel alone is bought under each (D7, D10)."""
    force_of = dict(GOVERNED_BY)
    for force, ratings in skills.items():
        for name in ratings:
            if name in FORMS:
                raise ValueError(f"{name} is a form of magic, and has no rating")
            force_of.setdefault(name, force)
            if name != CHANNEL and force_of[name] != force:
                raise ValueError(f"{name} belongs to {force_of[name]}, not {force}")
    return skills


def _without_zeros(skills: dict[Force, dict[str, int]]) -> dict[Force, dict[str, int]]:
    kept = {}
    for force, ratings in skills.items():
        if any(ratings.values()):
            kept[force] = {name: rating for name, rating in ratings.items() if rating}
    return kept


def _without_repeats(forms: tuple[Form, ...]) -> tuple[Form, ...]:
    return tuple(dict.fromkeys(forms))


Skills = Annotated[
    dict[TypedForce, dict[Approach, Points]], AfterValidator(_one_force_each), AfterValidator(_without_zeros)
]
Forms = Annotated[tuple[Annotated[Form, one_of(FORMS, "form of magic")], ...], AfterValidator(_without_repeats)]


class Character(Health, BaseSheet):
    kind: Kind = "person"
    skills: Skills = Field(default_factory=dict)
    forms: Forms = ()
    maker: CharacterName | None = None
    """Who conjured, raised or bought it."""
    made_in: int | None = None
    """The ruling that conjured or raised it."""
    activity: Activity = "active"
    fount: TypedForce | None = None

    def skill(self, force: Force, name: str | None) -> int:
        """Returns a skill's rating. A missing skill counts 0 (D7)."""
        if name is None:
            return 0
        return self.skills.get(force, {}).get(name, 0)

    def force_of(self, skill: str | None) -> Force | None:
        """Returns the force that governs a skill, by the rulebook or else by this sheet, if either says."""
        if skill in GOVERNED_BY:
            return GOVERNED_BY[skill]
        for force, ratings in self.skills.items():
            if skill in ratings:
                return force
        return None


class Settings(Frozen):
    """House values, where the rulebook is silent."""

    starting_points: Annotated[int, Field(ge=1, le=10_000)] = 100
    ties_go_to_defender: bool = False
    one_point_per_interval: bool = False
    """Heal one point in all, on the most wounded force, instead of one on each (D39)."""


class World(BaseWorld):
    settings: Settings = Field(default_factory=Settings)
    groups: dict[Name, tuple[CharacterName, ...]] = Field(default_factory=dict)

    @property
    def clock(self) -> str:
        """The game time, as in "Day 2, 8:05"."""
        days, minutes_today = divmod(self.minutes, MINUTES_IN_A_DAY)
        hour, minute = divmod(minutes_today, MINUTES_IN_AN_HOUR)
        return f"Day {days + 1}, {hour}:{minute:02}"
