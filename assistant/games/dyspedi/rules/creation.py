"""Making characters, and the things that they buy, conjure or raise (D1 to D10, D30)."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from assistant.errors import RuleError
from assistant.frozen import Frozen
from assistant.games.dyspedi.rules.sheet import Character, Forces, Forms, Settings, Skills
from assistant.games.dyspedi.rules.terms import CHANNEL, FORCES, FORM_OF, PER_POINT, Force, Points
from assistant.games.fields import Name

FORM_COST = 20
MAX_FORMS = 2


class Design(Frozen):
    name: Name
    forces: Forces
    skills: Skills = Field(default_factory=dict)
    forms: Forms = ()


class Creation(Design):
    kind: Literal["item", "creature", "undead"] = "item"

    @property
    def magical(self) -> bool:
        """Whether it has a form or a Channel skill, which only the GM can allow (D30)."""
        return bool(self.forms) or any(CHANNEL in skills for skills in self.skills.values())


class Purchase(Frozen):
    points: Annotated[Points, Field(ge=1)]
    creation: Creation


class Build(Design):
    """A new player character."""

    purchases: Annotated[tuple[Purchase, ...], Field(max_length=20)] = ()


class Budget(NamedTuple):
    name: str
    spent: int
    allowed: int


def skill_budgets(design: Design) -> list[Budget]:
    return [
        Budget(
            f"{force} skills",
            sum(design.skills.get(force, {}).values()) + FORM_COST * (FORM_OF[force] in design.forms),
            design.forces[force],
        )
        for force in FORCES
    ]


def budgets(build: Build, settings: Settings) -> list[Budget]:
    spent = sum(build.forces.values()) + sum(purchase.points for purchase in build.purchases)
    return [Budget("Points", spent, settings.starting_points), *skill_budgets(build)]


def _within(name: str, limits: list[Budget]) -> None:
    for budget in limits:
        if budget.spent > budget.allowed:
            over = budget.spent - budget.allowed
            what = "forces and purchases" if budget.name == "Points" else budget.name
            raise RuleError(f"{name} spends {budget.spent} of {budget.allowed} on {what}. Take {over} off.")


def made(creation: Creation, balance: int, maker: Character, gm_allows: bool = False) -> Character:
    """The sheet of something bought, conjured or raised."""
    if (total := sum(creation.forces.values())) != balance:
        raise RuleError(
            f"{creation.name} has {balance} Balance to divide among its forces, and they add up to {total}."
        )
    if creation.kind == "item" and (creation.skills or creation.forms):
        raise RuleError(f"{creation.name} is an item, and items have no skills.")
    if creation.magical and not gm_allows:
        raise RuleError(f"{creation.name} is a creation, and has no magic or Channel skill unless the GM allows it.")
    _within(creation.name, skill_budgets(creation))
    return _sheet(creation).but(kind=creation.kind, maker=maker.name, npc=maker.npc)


def built(build: Build, settings: Settings, gm_allows: bool = False) -> list[Character]:
    """The character's sheet, then one for each purchase."""
    if not gm_allows:
        if len(build.forms) > MAX_FORMS:
            raise RuleError(f"{build.name} may know at most {MAX_FORMS} forms of magic. Drop one.")
        _within(build.name, budgets(build, settings))
    sheet = _sheet(build)
    rate = PER_POINT["Conjuration"]
    return [sheet, *(made(bought.creation, rate * bought.points, sheet, gm_allows) for bought in build.purchases)]


def _sheet(design: Design) -> Character:
    return Character(name=design.name, full=design.forces, skills=design.skills, forms=design.forms)


def even_split(balance: int) -> dict[Force, int]:
    """A starting division of a Balance, with any odd points in Stasis."""
    third = balance // 3
    return {"Entropy": third, "Genesis": third, "Stasis": balance - 2 * third}
