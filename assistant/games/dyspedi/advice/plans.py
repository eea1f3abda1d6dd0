"""Who takes part, as far as the words say, for the GM to start from."""

import re
from collections.abc import Collection, Sequence

from assistant.games.dyspedi.rules.creation import Creation, even_split
from assistant.games.dyspedi.rules.play import Part, Plan, Table
from assistant.games.dyspedi.rules.terms import FORCES, GOVERNED_BY, Force, Operation, Terms
from assistant.language.text import fold

_OPENING_VERB = re.compile(r"^(Conjure|Raise|Call|Summon) (an? |the )?")
_LONGEST_CREATION_NAME = 70
"""Short enough to leave room for a number after it."""


def unused(name: str, taken: Collection[str]) -> str:
    """Returns a name that nobody has, by numbering it if need be, as in "Wolf 2"."""
    folded = {fold(other) for other in taken}
    candidate = name
    number = 1
    while fold(candidate) in folded:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def usual_answer(terms: Terms, opposed_by: str | None) -> tuple[Force, str | None]:
    """Returns the force and skill that an entry says oppose it. Where it names no force, they are the terms' own."""
    words = re.findall(r"\w+", opposed_by or "")
    forces = [word for word in words if word in FORCES]
    if not forces:
        return terms.force, terms.approach
    force = forces[0]
    skills = [word for word in words if GOVERNED_BY.get(word) == force]
    return force, skills[0] if skills else None


def suggested_plan(table: Table, lead: str, named: Sequence[str], terms: Terms, entry: Operation | None) -> Plan:
    """Returns a plan in which anyone named from the other side of the GM's screen opposes the lead, and counters."""
    foes = [name for name in named if table.character(name).npc != table.character(lead).npc]
    creation_name = "Creation"
    if entry and terms.magic:
        creation_name = _OPENING_VERB.sub("", entry.name).capitalize()[:_LONGEST_CREATION_NAME]
    return Plan(
        side=(Part(name=lead),),
        against=tuple(Part(name=foe) for foe in foes),
        counter=True,
        creation=Creation(name=unused(creation_name, table.characters), forces=even_split(terms.worth)),
    )


def fitted(plan: Plan, terms: Terms, answer: tuple[Force, str | None]) -> Plan:
    """Returns the plan with only what these terms use, and with each foe in a contest bringing the usual answer."""
    kind = plan.kind(terms)
    if kind == "spell":
        plan = plan.but(against=())
    if kind == "contest":
        plan = plan.but(against=tuple(_with_answer(foe, answer) for foe in plan.against))
    if not terms.creates:
        plan = plan.but(creation=None)
    if not plan.can_be_countered(terms):
        plan = plan.but(counter=False)
    return plan


def _with_answer(foe: Part, answer: tuple[Force, str | None]) -> Part:
    if foe.force or foe.skill:
        return foe
    force, skill = answer
    return foe.but(force=force, skill=skill)
