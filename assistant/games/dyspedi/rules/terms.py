"""Forces, skills, forms of magic, a ruling's terms and the catalogue's entries."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from assistant.games.fields import Name, Text, Whole, one_of
from assistant.games.operation import BaseOperation
from assistant.games.phrases import counted
from assistant.games.state import BaseTerms
from assistant.language.text import fold

Force = Literal["Entropy", "Genesis", "Stasis"]
Form = Literal["Sorcery", "Conjuration", "Necromancy"]
Effect = Literal["attack", "item", "creature", "undead", "questions"]
FORCES: tuple[Force, ...] = get_args(Force)
FORMS: tuple[Form, ...] = get_args(Form)
CHANNEL = "Channel"
MAX_POINTS = 100_000

FORM_OF: dict[Force, Form] = dict(zip(FORCES, FORMS, strict=True))
SKILLS: dict[Force, tuple[str, ...]] = {
    "Entropy": ("Weapon", "Steal", "Stealth"),
    "Genesis": ("Artistry", "Expression", "Performance"),
    "Stasis": ("Survival", "Dodge", "Parry"),
}
GOVERNED_BY: dict[str, Force] = {name: force for force in FORCES for name in (*SKILLS[force], FORM_OF[force])}
EFFECTS: dict[str, tuple[Effect, ...]] = {
    "Sorcery": ("attack",),
    "Conjuration": ("item", "creature"),
    "Necromancy": ("undead", "questions"),
}
PER_POINT: dict[str, int] = {"Sorcery": 10, "Conjuration": 3, "Necromancy": 1}


def _known_spelling(name: str) -> str:
    return next((known for known in (*GOVERNED_BY, CHANNEL) if fold(known) == fold(name)), name[0].upper() + name[1:])


TypedForce = Annotated[Force, one_of(FORCES, "force")]
Approach = Annotated[Name, AfterValidator(_known_spelling)]
Points = Annotated[Whole, Field(ge=0, le=MAX_POINTS)]


class Terms(BaseTerms):
    force: TypedForce
    approach: Approach
    """A skill, a form of magic, or Channel."""
    points: Annotated[Points, Field(ge=1)] | None = None
    """Spent on magic."""
    effect: Annotated[Effect, one_of(get_args(Effect), "effect")] | None = None
    obstacle: Points | None = None
    """The total to beat, where the opposition has no sheet."""

    @model_validator(mode="before")
    @classmethod
    def _fill_in_what_the_approach_decides(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(typed := given.get("approach"), str) or not typed.strip():
            return given
        approach = _known_spelling(typed.strip())
        decided = {"force": GOVERNED_BY.get(approach), "effect": EFFECTS.get(approach, (None,))[0]}
        return given | {field: value for field, value in decided.items() if value and not given.get(field)}

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if GOVERNED_BY.get(self.approach, self.force) != self.force:
            raise ValueError(f"{self.approach} belongs to {GOVERNED_BY[self.approach]}, not {self.force}")
        if self.magic and self.points is None:
            raise ValueError(f"{self.approach} needs the points to spend")
        if not self.magic and self.points is not None:
            raise ValueError(f"{self.approach} spends no points; give the total to beat as the obstacle")
        if self.effect not in EFFECTS.get(self.approach, (None,)):
            raise ValueError(f"{self.approach} cannot have the effect “{self.effect}”")
        return self

    @property
    def magic(self) -> bool:
        return self.approach in FORMS

    @property
    def worth(self) -> int:
        """What the points buy: an attack's value, a creation's Balance, or a number of questions."""
        return (self.points or 0) * PER_POINT.get(self.approach, 0)

    @property
    def purchase(self) -> str:
        if self.effect == "questions":
            return counted(self.worth, "question")
        return f"an attack of {self.worth:,}" if self.effect == "attack" else f"{self.effect} of {self.worth:,} Balance"

    @property
    def group(self) -> str:
        return f"{self.force} {self.approach}"

    @property
    def amount(self) -> int | None:
        return self.points if self.magic else self.obstacle

    @property
    def scales(self) -> bool:
        return self.effect != "questions"

    def agrees_with(self, other: Self) -> bool:
        """Terms used against a sheet have no obstacle, and so say nothing against one."""
        unopposed = None in (self.obstacle, other.obstacle)
        return self.but(obstacle=None) == other.but(obstacle=None) if unopposed else self == other

    def resized(self, amount: int) -> Self:
        return self.but(**{"points" if self.magic else "obstacle": min(amount, MAX_POINTS)})

    def revised(self, changes: Mapping[str, object]) -> Self:
        approach = _known_spelling(str(changes.get("approach") or self.approach))
        following = {
            "force": GOVERNED_BY.get(approach, self.force),
            "points": (self.points or 1) if approach in FORMS else None,
            "effect": self.effect if approach == self.approach else None,
            "obstacle": None if approach in ("Conjuration", "Necromancy") else self.obstacle,
        }
        return self.edited(**{**following, **changes})

    def __str__(self) -> str:
        text = f"{self.force} + {self.approach}"
        if self.points:
            text = f"{self.approach}, {self.points:,} {self.force}: {self.purchase}"
        return text if self.obstacle is None else f"{text} against {self.obstacle:,}"


class Operation(Terms, BaseOperation):
    opposed_by: Text = ""

    @property
    def assumes(self) -> str:
        return f"Opposed by: {self.opposed_by}" if self.opposed_by else ""
