"""Who takes part, as far as the words say, for the GM to start from."""

import re
from collections.abc import Collection, Mapping, Sequence

from assistant.games.dyspedi.advice.base_terms import Priced, Pricer
from assistant.games.dyspedi.advice.creations import joint_name
from assistant.games.dyspedi.advice.participants import Participants
from assistant.games.dyspedi.rules.creation import Creation, even_split, in_proportion
from assistant.games.dyspedi.rules.play import Part, Plan, Table
from assistant.games.dyspedi.rules.terms import FORCES, GOVERNED_BY, MAX_POINTS, UNOPPOSED_FORMS, Force, Terms
from assistant.language.text import fold

_OPENING_VERB = re.compile(r"^(Conjure|Raise|Wake|Call|Summon) (an? |the )?")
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


def suggested_plan(table: Table, lead: str, others: Participants, terms: Terms, creation: Creation | None) -> Plan:
    """Returns a plan of those whom the words name, in which any foes counter."""
    allies = others.allies
    if terms.approach in UNOPPOSED_FORMS:
        allies = [name for name in allies if terms.approach in table.character(name).forms]
    return Plan(
        side=(Part(name=lead, item=others.item, armour=others.armour), *allied_parts(allies, terms)),
        against=tuple(Part(name=foe) for foe in others.foes),
        counter=True,
        creation=creation,
    )


def allied_parts(allies: Sequence[str], terms: Terms) -> list[Part]:
    """Returns the allies' parts. In Conjuration or Necromancy they can only add points, so they get equal shares."""
    share = 0
    if terms.approach in UNOPPOSED_FORMS:
        share = (terms.points or 0) // (1 + len(allies))
    return [Part(name=name, points=share) for name in allies]


def suggested_creation(table: Table, pricer: Pricer, priced: Priced) -> Creation:
    """Returns what a reading makes, named from the words or else from its entry, with any forces that they give it."""
    terms = priced.terms
    things = pricer.things(terms)
    if pricer.count(terms) == 1:
        things = [thing._replace(how_many=1) for thing in things]
    name = "Creation"
    if things and not (priced.entry and priced.entry.own):
        name = joint_name(pricer.words, things, from_the_dead=terms.effect == "undead")
    elif terms.creates:
        name = _OPENING_VERB.sub("", priced.entry.name if priced.entry else str(terms.effect)).capitalize()
    free_name = unused(name[:_LONGEST_CREATION_NAME], table.characters)
    return Creation(name=free_name, forces=divided(terms, pricer.stated.forces(terms)))


def one_sheet_note(pricer: Pricer, terms: Terms) -> str | None:
    """Returns a warning if the words make several things, since a spell makes one sheet."""
    count = pricer.count(terms)
    if count == 1:
        return None
    return (
        f"A spell makes one sheet, so these {count:,} share {terms.worth:,} Balance. For a sheet each, cast each apart."
    )


def divided(terms: Terms, proportions: Mapping[Force, int]) -> dict[Force, int]:
    """Returns the Balance that some terms make, divided in some proportions, or evenly if there are none."""
    balance = terms.worth if terms.creates else 0
    forces = in_proportion({force: proportions.get(force, 0) for force in FORCES}, balance)
    return forces if max(forces.values()) <= MAX_POINTS else even_split(balance)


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
