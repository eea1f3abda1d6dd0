"""Attunements, tiers, a ruling's base terms and the catalogue's entries."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, Self, cast, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from assistant.errors import InputError
from assistant.games.elshore.rules.heart_fever import CURE
from assistant.games.fields import Name, Whole, spelled
from assistant.games.operation import BaseOperation
from assistant.games.state import BaseTerms
from assistant.language.scale import STEP_WORDS, STEPS, Axis, Scale

Domain = Literal[
    "Formcraft", "Vitalurgy", "Energetics", "Atmospherics", "Cognition", "Continuum", "Aegis", "Sovereignty"
]
DOMAINS: tuple[Domain, ...] = get_args(Domain)
MEANINGS = dict(
    zip(DOMAINS, ("matter", "life", "energy", "weather", "minds", "space", "wards", "authority"), strict=True)
)
UNIVERSAL = "Universal"
_FAMILIES = ("form", "life", "energy", "air", "mind", "space", "ward", "rule")
_DOMAIN_OF_FAMILY = dict(zip(_FAMILIES, DOMAINS, strict=True))

TIERS = ("Low", "Moderate", "High", "Extreme", "Mythic")
TIER_FLOORS = (1, 20, 100, 500, 3000)
"""The lowest base cost of each tier (E26)."""
TYPICAL_COST = {"Low": 10, "Moderate": 45, "High": 220, "Extreme": 1200, "Mythic": 6000}
MAX_COST = 1_000_000
MAX_SIDES = 20
MIN_DIFFICULTY = 2
"""At 1, a 1 would be both a success and a step towards a critical failure (E10)."""
_MAX_ATTUNEMENT_LENGTH = 200
_BETWEEN_DOMAINS = re.compile(r"[+,/&;]|\band\b", re.IGNORECASE)

_FINER_STEPS: dict[Axis, dict[str, str]] = {
    "range": {"touch": "near", "anywhere": "far"},
    "duration": {"moment": "instant"},
}
"""Steps that an entry may name as its limit, and the step that each is priced as."""
_FINER_WORDS = {"touch": "at a touch", "anywhere": "anywhere", "moment": "for a moment"}


def domain_of(effect: str) -> Domain:
    """Returns the Attunement that an effect belongs to. The first part of an effect's id names its family."""
    return _DOMAIN_OF_FAMILY[effect.partition(".")[0]]


def rank(cost: int) -> int:
    """Returns the tier of a base cost, from 0 for Low. A boundary belongs to the higher tier (E25, E26)."""
    return bisect_right(TIER_FLOORS, cost) - 1


def tier(cost: int) -> str:
    """Returns the name of a base cost's tier."""
    return TIERS[rank(cost)]


@lru_cache(maxsize=256)
def _read_attunement(text: str) -> str:
    """Returns one spelling for any way of typing it. A domain listed twice counts once (E55)."""
    words = [word.strip() for word in _BETWEEN_DOMAINS.split(text) if word.strip()]
    try:
        names = [spelled(word, (*DOMAINS, UNIVERSAL), "Attunement") for word in words]
    except InputError as error:
        raise ValueError(str(error)) from None
    names = list(dict.fromkeys(names))
    if not names:
        raise ValueError("name at least one")
    if UNIVERSAL in names and len(names) > 1:
        raise ValueError("a Universal command cannot be combined with an Attunement")
    return " + ".join(names)


class Terms(BaseTerms):
    """Base values, before domain steps and region (E30)."""

    attunement: Annotated[str, Field(max_length=_MAX_ATTUNEMENT_LENGTH), AfterValidator(_read_attunement)]
    """One Attunement, several joined by " + " with the primary first, or "Universal"."""
    cost: Annotated[Whole, Field(ge=1, le=MAX_COST)]
    difficulty: Annotated[Whole, Field(ge=MIN_DIFFICULTY, le=MAX_SIDES)] | None = None

    @property
    def universal(self) -> bool:
        """Whether this is a Universal command, which belongs to no domain (E45)."""
        return self.attunement == UNIVERSAL

    @property
    def domains(self) -> tuple[Domain, ...]:
        """The domains involved, primary first. A Universal command has none."""
        if self.universal:
            return ()
        return cast("tuple[Domain, ...]", tuple(self.attunement.split(" + ")))

    @property
    def group(self) -> str:
        """The Attunement."""
        return self.attunement

    @property
    def amount(self) -> int:
        """The base cost."""
        return self.cost

    @property
    def scales(self) -> bool:
        """False for a Universal command, whose cost is fixed."""
        return not self.universal

    def resized(self, amount: int) -> Self:
        """Returns the terms at another cost. The difficulty moves by one for each tier that the cost does (E11)."""
        cost = min(amount, MAX_COST)
        if self.difficulty is None:
            return self.but(cost=cost)
        difficulty = self.difficulty + rank(cost) - rank(self.cost)
        return self.but(cost=cost, difficulty=min(max(difficulty, MIN_DIFFICULTY), MAX_SIDES))

    def capped(self, sides: int) -> Self:
        """Returns the terms with a difficulty that the table's die can show."""
        if self.difficulty is None:
            return self
        return self.but(difficulty=min(self.difficulty, sides))

    def revised(self, changes: Mapping[str, object]) -> Self:
        """Returns the terms with some typed changes. Unless they name the difficulty, it follows the cost's tier."""
        typed = self.edited(**changes)
        if "difficulty" in changes:
            return typed
        if typed.universal:
            return typed.but(difficulty=None)
        return typed.but(difficulty=self.resized(typed.cost).difficulty)

    def corrected(self, changes: Mapping[str, object]) -> Self:
        """Returns the terms with some typed changes, and nothing else: a new cost leaves the difficulty alone."""
        return self.edited(**changes)

    def __str__(self) -> str:
        if self.difficulty is None:
            return f"{self.attunement}, {self.cost:,}"
        return f"{self.attunement}, {self.cost:,}, difficulty {self.difficulty}"


def _read_scale(value: object) -> object:
    """Reads a spreadsheet's "targets one, range touch" as well as a mapping."""
    if isinstance(value, str):
        words = re.findall(r"[a-z]+", value.lower())
        if len(words) % 2:
            raise ValueError("write it in pairs, such as “targets one, range touch”")
        return dict(zip(words[::2], words[1::2], strict=True))
    return value


def _known_steps(scale: dict[Axis, str]) -> dict[Axis, str]:
    for axis, step in scale.items():
        known = (*STEPS[axis], *_FINER_STEPS.get(axis, ()))
        if step not in known:
            raise ValueError(f"{axis} must be one of {', '.join(known)}")
    return scale


class Operation(Terms, BaseOperation):
    """An entry of Elshore's catalogue."""

    effect: Name | None = None
    """The id of its effect. A GM's own entry may leave that to the model."""
    scale: Annotated[dict[Axis, str], BeforeValidator(_read_scale), AfterValidator(_known_steps)] = {}  # noqa: RUF012

    @property
    def effect_id(self) -> str | None:
        """Its `effect`."""
        return self.effect

    @property
    def can_be_a_rung(self) -> bool:
        """False for a Universal or combined command, and for the cure that no card may give away."""
        return len(self.domains) == 1 and self.id != CURE

    def in_place_of(self, built_in: Self) -> Self:
        """Returns a GM's version of a built-in entry, with the effect and scale of that one wherever it is silent."""
        return self.but(effect=self.effect or built_in.effect, scale=built_in.scale | self.scale)

    @property
    def steps(self) -> Scale:
        """Its `scale`, in the steps that are priced."""
        return {axis: _FINER_STEPS.get(axis, {}).get(step, step) for axis, step in self.scale.items()}

    @property
    def assumes(self) -> str:
        """The scale that its cost takes for granted, as in "one target · at a touch"."""
        said = {axis: step for axis, step in self.scale.items() if (axis, step) != ("force", "ordinary")}
        return " · ".join(_FINER_WORDS.get(step) or STEP_WORDS[axis][step] for axis, step in said.items())
