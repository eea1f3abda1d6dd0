"""The table's settings, the clock and the place."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from assistant.frozen import Frozen
from assistant.games.elshore.rules.terms import MAX_COST, MAX_SIDES
from assistant.games.fields import Name
from assistant.games.state import BaseWorld

DAY = 16 * 60
HOUSE_LADDER = (5, 6, 7, 8, 9)
HOUSE_DENSITIES = {"high": Fraction(1, 2), "normal": Fraction(1), "thin": Fraction(3, 2)}
MAX_BOXES = 30


def _as_written(value: object) -> object:
    """The float 1.1 is a hair over 11/10, which rounding up would turn into a whole credit (E29)."""
    return str(value) if isinstance(value, float) else value


class Settings(Frozen):
    """House values, where the rulebook is silent. Changing one affects only what comes next."""

    sides: Annotated[int, Field(ge=4, le=MAX_SIDES)] = 10
    ladder: tuple[int, int, int, int, int] = HOUSE_LADDER
    """The suggested difficulty of each tier (E11)."""
    densities: dict[Name, Annotated[Fraction, Field(gt=0, le=100), BeforeValidator(_as_written)]] = HOUSE_DENSITIES
    depth: Literal["off", "warn", "block"] = "warn"
    """What happens when a tier outranks the caster's dots (E44)."""
    roll_universal: bool = False
    cost_step: Literal["times five", "next floor", "double"] = "times five"
    combined_dots: Literal["primary", "lowest"] = "primary"
    shares_count_above: Annotated[int, Field(ge=0, le=MAX_COST)] = 3000
    isuule_boxes: Annotated[int, Field(ge=1, le=MAX_BOXES)] = 10
    credits_per_box: Annotated[int, Field(ge=1, le=MAX_COST)] = 1000

    @model_validator(mode="after")
    def _ladder_fits_the_die(self) -> Self:
        if not all(2 <= difficulty <= self.sides for difficulty in self.ladder):
            raise ValueError(f"on a d{self.sides}, every difficulty of the ladder must be from 2 to {self.sides}")
        return self


class Place(Frozen):
    name: Name = "The road"
    density: Name = "normal"
    stormed: bool = False
    recognises: bool = False
    """Stands in for a token while a character is here (E40)."""
    isemh: bool = False


class World(BaseWorld):
    settings: Settings = Field(default_factory=Settings)
    place: Place = Field(default_factory=Place)
    last_catastrophe: tuple[int, str] | None = None
    """The ruling and the game session of the latest catastrophic backlash (E67)."""

    @property
    def to_midnight(self) -> int:
        return DAY - self.minutes % DAY

    @property
    def clock(self) -> str:
        day, minute = divmod(self.minutes, DAY)
        return f"Day {day + 1}, {minute // 60}:{minute % 60:02}"
