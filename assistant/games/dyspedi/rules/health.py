"""The part of a sheet that play changes: its forces, the healing under way, and its condition."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field

from assistant.frozen import Frozen
from assistant.games.dyspedi.rules.terms import FORCES, Force, Points, TypedForce
from assistant.games.fields import Text

Activity = Literal["active", "resting", "asleep"]


def _all_three(forces: dict[Force, int]) -> dict[Force, int]:
    return {force: forces.get(force, 0) for force in FORCES}


SomeForces = dict[TypedForce, Points]
Forces = Annotated[SomeForces, AfterValidator(_all_three)]
"""Points for all three forces. One that is left out is 0."""


def no_points() -> dict[Force, int]:
    """Returns 0 for each force."""
    return dict.fromkeys(FORCES, 0)


class Health(Frozen):
    full: Forces = Field(title="maximum")
    now: Forces = Field(default_factory=lambda given: dict(given.get("full", {})))
    condition: Text = ""
    dead: bool = False

    meters: Forces = Field(default_factory=no_points)
    """Part intervals of healing, out of 60 (D40)."""
    fount_meters: Forces = Field(default_factory=no_points)
    wounds: dict[int, Forces] = Field(default_factory=dict)
    """What each ruling took that has yet to heal, if the oldest wounds heal first.

    It is all that is known of a ruling that is older than the sheet's history.
    """
    fated_in: int | None = None
    """The ruling that left it in this condition."""

    @property
    def balance(self) -> int:
        """The sum of the full forces (D2)."""
        return sum(self.full.values())

    @property
    def helpless(self) -> bool:
        """Whether all three forces are at 0 (D22)."""
        return not any(self.now.values())

    def at(self, now: Mapping[Force, int]) -> Self:
        """Returns a copy with these current forces, kept between 0 and full. A full force has no healing under way."""
        bounded = {force: min(max(now[force], 0), self.full[force]) for force in FORCES}
        missing = {force: self.full[force] - bounded[force] for force in FORCES}
        cleared = {force: 0 for force in FORCES if not missing[force]}
        return self.but(
            now=bounded,
            meters=self.meters | cleared,
            fount_meters=self.fount_meters | cleared,
            wounds=_unhealed(self.wounds, missing),
        )

    def shifted(self, force: Force, points: int) -> Self:
        """Returns a copy with points added to one current force."""
        return self.at({**self.now, force: self.now[force] + points})

    def wounded(self, ruling: int, force: Force, points: int) -> Self:
        """Returns a copy that has lost points to a ruling."""
        wound = dict(self.wounds.get(ruling, no_points()))
        wound[force] += points
        return self.but(wounds={**self.wounds, ruling: wound}).shifted(force, -points)

    def refunded(self, ruling: int) -> Self:
        """Returns a copy without what is left of a ruling's wound."""
        others = dict(self.wounds)
        wound = others.pop(ruling, no_points())
        return self.but(wounds=others).at({force: self.now[force] + wound[force] for force in FORCES})


HealthT = TypeVar("HealthT", bound=Health)


def _unhealed(wounds: dict[int, dict[Force, int]], missing: dict[Force, int]) -> dict[int, dict[Force, int]]:
    """Returns what is left of each wound. The points still missing belong to the newest."""
    unassigned = dict(missing)
    kept = {}
    for ruling in sorted(wounds, reverse=True):
        wound = {force: min(wounds[ruling][force], unassigned[force]) for force in FORCES}
        unassigned = {force: unassigned[force] - wound[force] for force in FORCES}
        if any(wound.values()):
            kept[ruling] = wound
    return kept
