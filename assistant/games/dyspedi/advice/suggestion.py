"""A Dyspedi suggestion: the force and approach, the points and what they buy, and what stands in the way."""

from collections.abc import Collection
from dataclasses import replace

from assistant.errors import RuleError
from assistant.frozen import Frozen
from assistant.games.dyspedi.advice.base_terms import Found, Sizing, size_reading
from assistant.games.dyspedi.advice.plans import suggested_plan
from assistant.games.dyspedi.rules.play import Plan, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, FORMS, GOVERNED_BY, Force, Operation, Terms
from assistant.games.dyspedi.rules.totals import check_spell
from assistant.games.findings import Decision, promoted
from assistant.games.suggestion import BaseSuggestion
from assistant.language.text import fold

ON_A_SHEET = "A sheet"
SKILL_MATCH = 0.42


class Reading(Frozen):
    force: Force
    approach: str
    probability: float
    terms: Terms
    operation: str | None


class Suggestion(BaseSuggestion[Terms]):
    force: Force
    approach: str
    alternatives: tuple[Reading, ...]
    points: int | None
    buys: str | None
    opposed_by: str | None
    obstacle: int | None
    plan: Plan | None
    """With a character, a start on who takes part. `plans.fitted` trims it to the terms that are confirmed."""
    total: int | None
    """The character's own total or attack, if one is known."""
    block: str | None


def implied(sheets: Collection[Character]) -> list[Operation]:
    """The skills that this table has added to its sheets."""
    added = {
        (force, name)
        for sheet in sheets
        for force, skills in sheet.skills.items()
        for name in skills
        if name not in GOVERNED_BY and name != CHANNEL
    }
    return [
        Operation(
            id=f"skill-{at}",
            name=name,
            force=force,
            approach=name,
            examples=(f"I use my {name} skill",),
            source=ON_A_SHEET,
        )
        for at, (force, name) in enumerate(sorted(added))
    ]


def advise(found: Found, table: Table) -> Suggestion:
    chances = dict(sorted(found.analysis.chances["dyspedi.approach"].items(), key=lambda reading: -reading[1]))
    skill = None if next(iter(chances)).split()[1] in (*FORMS, CHANNEL) else _sheet_skill(found, table)
    found = replace(found, operations=[match for match in found.operations if match.operation.source != ON_A_SHEET])
    ranked = found.ranked(chances)
    chances = promoted(chances, found.decision(ranked) or skill)
    first, *rivals = (size_reading(found, group) for group in list(chances)[:3])

    terms = first.terms
    total, block = _prospect(table, found.character, terms)
    entry = first.basis.operation if first.basis else None
    opposed_by = (entry and entry.opposed_by) or "A force and a skill that the GM names"
    return Suggestion(
        **found.shared_fields(chances, ranked, first.basis),
        terms=terms,
        price_lines=tuple(first.lines),
        force=terms.force,
        approach=terms.approach,
        alternatives=tuple(_reading(rival, chances[rival.terms.group]) for rival in rivals),
        points=terms.points,
        buys=terms.purchase if terms.magic else None,
        opposed_by=None if terms.approach in ("Conjuration", "Necromancy") else opposed_by,
        obstacle=terms.obstacle,
        plan=suggested_plan(table, found.character, found.analysis.wording.names, terms, entry)
        if found.character
        else None,
        total=total,
        block=block,
    )


def _sheet_skill(found: Found, table: Table) -> Decision | None:
    """A skill of the table's own that the words name or plainly mean. The model knows only the rulebook's."""
    sheet = table.character(found.character) if found.character else None
    for skill, group, similarity, _ in found.operations:
        if skill.source == ON_A_SHEET and (sheet is None or sheet.skill(skill.force, skill.approach)):
            stem = fold(skill.name)[: max(4, len(skill.name) - 4)]
            named = any(word.startswith(stem) for word in found.analysis.wording.words)
            if named or similarity >= max(SKILL_MATCH, found.operations[0].similarity - 0.2):
                return Decision(group)
    return None


def _reading(sizing: Sizing, probability: float) -> Reading:
    terms, entry = sizing.terms, sizing.basis.operation.name if sizing.basis else None
    return Reading(
        force=terms.force, approach=terms.approach, probability=round(probability, 4), terms=terms, operation=entry
    )


def _prospect(table: Table, name: str | None, terms: Terms) -> tuple[int | None, str | None]:
    if name is None:
        return None, None
    sheet = table.character(name)
    if not terms.magic:
        return sheet.now[terms.force] + sheet.skill(terms.force, terms.approach), None
    try:
        check_spell(sheet, terms.force, terms.points or 0, gm_allows=False)
    except RuleError as error:
        return None, str(error)
    return terms.worth if terms.effect == "attack" else None, None
