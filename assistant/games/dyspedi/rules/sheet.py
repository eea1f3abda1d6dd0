"""Anything with forces: a person, a servant, an item or a mountain. Also the world's few settings."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from assistant.frozen import Frozen
from assistant.games.dyspedi.rules.terms import (
    CHANNEL,
    FORCES,
    FORMS,
    GOVERNED_BY,
    Approach,
    Force,
    Form,
    Points,
    TypedForce,
)
from assistant.games.fields import CharacterName, Name, Text, one_of
from assistant.games.state import BaseSheet, BaseWorld

Kind = Literal["person", "creature", "undead", "item", "scenery"]
Activity = Literal["active", "resting", "asleep"]


def _all_three(forces: dict[Force, int]) -> dict[Force, int]:
    return {force: forces.get(force, 0) for force in FORCES}


def _one_force_each(skills: dict[Force, dict[str, int]]) -> dict[Force, dict[str, int]]:
    """Channel alone is bought separately under each force (D7, D10)."""
    seen = dict(GOVERNED_BY)
    for force, ratings in skills.items():
        for name in ratings:
            if name in FORMS:
                raise ValueError(f"{name} is a form of magic, and has no rating")
            if name != CHANNEL and seen.setdefault(name, force) != force:
                raise ValueError(f"{name} belongs to {seen[name]}, not {force}")
    rated = {force: {name: rating for name, rating in ratings.items() if rating} for force, ratings in skills.items()}
    return {force: ratings for force, ratings in rated.items() if ratings}


Forces = Annotated[dict[TypedForce, Points], AfterValidator(_all_three)]
Skills = Annotated[dict[TypedForce, dict[Approach, Points]], AfterValidator(_one_force_each)]
Forms = Annotated[
    tuple[Annotated[Form, one_of(FORMS, "form of magic")], ...],
    AfterValidator(lambda forms: tuple(dict.fromkeys(forms))),
]


def no_points() -> dict[Force, int]:
    return dict.fromkeys(FORCES, 0)


def _unhealed(wounds: dict[int, dict[Force, int]], missing: dict[Force, int]) -> dict[int, dict[Force, int]]:
    """The oldest wounds heal first, so the points still missing belong to the newest."""
    left, kept = dict(missing), {}
    for ruling in sorted(wounds, reverse=True):
        wound = {force: min(wounds[ruling][force], left[force]) for force in FORCES}
        left = {force: left[force] - wound[force] for force in FORCES}
        if any(wound.values()):
            kept[ruling] = wound
    return kept


class Character(BaseSheet):
    kind: Kind = "person"
    full: Forces
    now: Forces = Field(default_factory=lambda sheet: dict(sheet.get("full", {})))
    skills: Skills = Field(default_factory=dict)
    forms: Forms = ()
    maker: CharacterName | None = None
    """Who conjured, raised or bought it."""
    condition: Text = ""
    dead: bool = False

    activity: Activity = "active"
    fount: TypedForce | None = None
    meters: Forces = Field(default_factory=no_points)
    """Part intervals of healing, out of 60 (D40)."""
    fount_meters: Forces = Field(default_factory=no_points)
    wounds: dict[int, Forces] = Field(default_factory=dict)
    """What each ruling took that has yet to heal, which is all that reversing it may return."""
    made_in: int | None = None
    """The ruling that conjured or raised it."""
    fated_in: int | None = None
    """The ruling that left it in this condition."""

    @property
    def balance(self) -> int:
        return sum(self.full.values())

    @property
    def helpless(self) -> bool:
        return not any(self.now.values())

    def skill(self, force: Force, name: str | None) -> int:
        return self.skills.get(force, {}).get(name or "", 0)

    def at(self, now: dict[Force, int]) -> Self:
        """With these current forces, kept between nothing and full. A full force has no healing under way."""
        now = {force: min(max(now[force], 0), self.full[force]) for force in FORCES}
        missing = {force: self.full[force] - now[force] for force in FORCES}
        return self.but(
            now=now,
            meters={force: self.meters[force] if missing[force] else 0 for force in FORCES},
            fount_meters={force: self.fount_meters[force] if missing[force] else 0 for force in FORCES},
            wounds=_unhealed(self.wounds, missing),
        )

    def shifted(self, force: Force, points: int) -> Self:
        return self.at({**self.now, force: self.now[force] + points})

    def wounded(self, ruling: int, force: Force, points: int) -> Self:
        wound = dict(self.wounds.get(ruling) or no_points())
        wound[force] += points
        return self.but(wounds={**self.wounds, ruling: wound}).shifted(force, -points)

    def refunded(self, ruling: int) -> Self:
        wound = self.wounds.get(ruling) or no_points()
        others = {number: other for number, other in self.wounds.items() if number != ruling}
        return self.but(wounds=others).at({force: self.now[force] + wound[force] for force in FORCES})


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
        day, minute = divmod(self.minutes, 24 * 60)
        return f"Day {day + 1}, {minute // 60}:{minute % 60:02}"
