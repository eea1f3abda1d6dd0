"""Who takes part, as far as the words say, for the GM to start from."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from assistant.games.dyspedi.rules.creation import Creation, even_split
from assistant.games.dyspedi.rules.play import Part, Plan, Table
from assistant.games.dyspedi.rules.terms import FORCES, GOVERNED_BY, Force, Operation, Terms
from assistant.language.text import fold

_MAKING = re.compile(r"^(Conjure|Raise|Call|Summon) (an? |the )?")


def unused(name: str, taken: Collection[str]) -> str:
    folded = set(map(fold, taken))
    return next(free for number in count(1) if fold(free := f"{name} {number}" if number > 1 else name) not in folded)


def usual_answer(terms: Terms, opposed_by: str | None) -> tuple[Force, str | None]:
    """The force and skill that an entry says oppose it. Where it names none, like meets like."""
    words = re.findall(r"\w+", opposed_by or "")
    if (force := next((force for word in words for force in FORCES if force == word), None)) is None:
        return terms.force, terms.approach
    return force, next((word for word in words if GOVERNED_BY.get(word) == force), None)


def suggested_plan(table: Table, lead: str, named: Sequence[str], terms: Terms, entry: Operation | None) -> Plan:
    """Anyone named from the other side of the GM's screen opposes the lead, and counters if it comes to blows."""
    foes = [name for name in named if table.character(name).npc != table.character(lead).npc]
    name = _MAKING.sub("", entry.name).capitalize()[:70] if entry and terms.magic else "Creation"
    return Plan(
        side=(Part(name=lead),),
        against=tuple(Part(name=foe) for foe in foes),
        counter=True,
        creation=Creation(name=unused(name, table.characters), forces=even_split(terms.worth)),
    )


def fitted(plan: Plan, terms: Terms, answer: tuple[Force, str | None]) -> Plan:
    """The plan with only what these terms use, and with each foe in a contest bringing the usual answer."""
    kind = plan.kind(terms)
    if kind == "spell":
        return plan.but(against=(), counter=False, creation=None if terms.effect == "questions" else plan.creation)
    if kind == "contest":
        force, skill = answer
        against = (part if part.force or part.skill else part.but(force=force, skill=skill) for part in plan.against)
        plan = plan.but(against=tuple(against))
    fights = kind == "combat" or (kind, terms.force) == ("channel", "Entropy")
    return plan.but(counter=plan.counter and fights and bool(plan.against), creation=None)
