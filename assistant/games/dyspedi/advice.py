"""A Dyspedi suggestion: the force and approach, the points and what they buy, and what stands in the way."""

import math

from assistant.errors import RuleError
from assistant.games.advice import (
    POOR_MATCH,
    BaseSuggestion,
    Findings,
    Guess,
    Match,
    PriceLine,
    cite,
    precedent_lines,
    shared_notes,
)
from assistant.games.amounts import rescaled, rounded
from assistant.games.dyspedi.play import Table
from assistant.games.dyspedi.terms import CHANNEL, FORMS, GOVERNED_BY, MAX_POINTS, PER_POINT, Force, Operation, Terms
from assistant.games.dyspedi.totals import check_spell
from assistant.games.fields import Frozen
from assistant.language.evidence import Evidence
from assistant.language.text import fold

Found = Findings[Operation, Terms]

ON_A_SHEET = "A sheet"
SKILL_MATCH = 0.42
CLOSE_CALL = 0.2
_QUESTIONING = frozenset({"ask", "asks", "question", "questions", "interrogate"})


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
    close_call: bool
    points: int | None
    buys: str | None
    opposed_by: str | None
    obstacle: int | None
    named: tuple[str, ...]
    """Other characters whom the words name."""
    total: int | None
    """The character's own total or attack, if one is known."""
    block: str | None


def implied(table: Table) -> list[Operation]:
    """The skills that this table has added to its sheets."""
    added = {
        (force, name)
        for sheet in table.characters.values()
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


def _estimate(evidence: Evidence, approach: str) -> float:
    return max(evidence.sizes["dyspedi.size"] / PER_POINT.get(approach, 1), 1)


def guess(evidence: Evidence) -> Guess:
    chances = evidence.chances["dyspedi.approach"]
    group = max(chances, key=chances.__getitem__)
    return Guess(group, _estimate(evidence, group.split()[1]))


def _sheet_skill(found: Found, table: Table) -> Match[Operation] | None:
    """A skill of the table's own that the words name or plainly mean. The model knows only the rulebook's."""
    sheet = table.character(found.character) if found.character else None
    for match in (match for match in found.operations if match.operation.source == ON_A_SHEET):
        skill = match.operation
        if sheet is None or sheet.skill(skill.force, skill.approach):
            stem = fold(skill.name)[: max(4, len(skill.name) - 4)]
            named = any(word.startswith(stem) for word in found.evidence.wording.words)
            if named or match.similarity >= max(SKILL_MATCH, found.operations[0].similarity - 0.2):
                return match
    return None


def _stated(evidence: Evidence, approach: str, force: str) -> int | None:
    """Points that the words give outright, as points or as what they should buy."""
    for number, after in evidence.wording.quantities:
        if (
            number >= 1
            and {"point", "points", "question", "questions", force.lower()} & set(after)
            and "balance" not in after
        ):
            return number
        if number >= 1 and {"balance", "attack"} & set(after):
            return math.ceil(number / PER_POINT[approach])
    return None


def _cost(found: Found, group: str) -> tuple[Terms, list[PriceLine], Operation | None]:
    evidence, (force, approach) = found.evidence, group.split(" ", 1)
    match = found.nearest_in(group)
    stated = _stated(evidence, approach, force) if approach in FORMS else None
    asking = approach == "Necromancy" and not _QUESTIONING.isdisjoint(evidence.wording.words)
    if asking:
        match = next((match for match in found.operations if match.operation.effect == "questions"), match)
    entry, wanted = match and match.operation, _estimate(evidence, approach)
    if (followed := found.followed) and followed.terms.group == group:
        terms, lines = followed.offered, precedent_lines(followed)
    else:
        effect, obstacle = (entry.effect, entry.obstacle) if entry else (None, None)
        magic = {"points": 1, "effect": "questions" if asking else effect} if approach in FORMS else {}
        terms = Terms.model_validate({"force": force, "approach": approach, "obstacle": obstacle, **magic})
        if match and entry and entry.amount:
            lines = [PriceLine(reason=entry.name, amount=entry.amount)]
            growth = evidence.sizes["dyspedi.size"] / match.estimate if entry.own else wanted / entry.amount
            amount = rescaled(entry.amount, {}, {}, growth) if entry.own or match.similarity > 0.65 else rounded(wanted)
            if amount != entry.amount and terms.effect != "questions" and not 0.8 < growth < 1.25 and not stated:
                lines.append(
                    PriceLine(reason=f"Reads as {'more' if amount > entry.amount else 'less'} than that", amount=amount)
                )
        else:
            lines = [PriceLine(reason="By the scale of the words", amount=rounded(wanted))]
        if not (entry and entry.own) and terms.effect != "questions" and not stated:
            lines += found.at_house_prices(group, lines[-1].amount)
        terms = terms.resized(lines[-1].amount)
    if stated:
        lines.append(PriceLine(reason="As the words say", amount=min(stated, MAX_POINTS)))
        terms = terms.resized(stated)
    return terms, lines, entry


def advise(found: Found, table: Table) -> Suggestion:
    evidence = found.evidence
    chances = dict(sorted(evidence.chances["dyspedi.approach"].items(), key=lambda reading: -reading[1]))
    ranked = [match for match in found.ranked(chances) if match.operation.source != ON_A_SHEET]
    decided, skill = found.table_reading(ranked), None
    if (
        not decided
        and next(iter(chances)).split()[1] not in (*FORMS, CHANNEL)
        and (skill := _sheet_skill(found, table))
    ):
        decided = skill.operation.group, 0.8
    if decided:
        group, sure = decided
        chances = {group: max(sure, chances.get(group, 0))} | {
            k: (1 - sure) * v for k, v in chances.items() if k != group
        }

    first, *others = list(chances)[:3]
    terms, lines, entry = _cost(found, first)
    rivals = [(group, *_cost(found, group)) for group in others]
    leading = [
        match for match in found.operations if match.operation is entry and not (ranked and ranked[0].operation.own)
    ]
    cited = {match.operation.id: match for match in [*leading, *ranked[:5]]}
    poor_match = not decided and (evidence.legible < 0.5 or not ranked or ranked[0].similarity < POOR_MATCH - 0.05)
    total, block = _prospect(table, found.character, terms)
    unopposed = terms.magic and terms.approach != "Sorcery"
    return Suggestion(
        intent=found.intent,
        character=found.character,
        terms=terms,
        confidence=round(chances[first] * (1 if found.followed else evidence.legible), 4),
        poor_match=poor_match,
        price_lines=tuple(lines),
        notes=tuple(shared_notes(found, poor_match)),
        operations=tuple(map(cite, list(cited.values())[:5])),
        precedents=tuple(found.precedents),
        follows_precedent=found.followed is not None,
        force=terms.force,
        approach=terms.approach,
        alternatives=tuple(
            Reading(
                force=rival.force,
                approach=rival.approach,
                probability=round(chances[group], 4),
                terms=rival,
                operation=basis and basis.name,
            )
            for group, rival, _, basis in rivals
        ),
        close_call=chances[others[0]] >= CLOSE_CALL * chances[first],
        points=terms.points,
        buys=terms.purchase if terms.magic else None,
        opposed_by=None if unopposed else (entry and entry.opposed_by) or "A force and a skill that the GM names",
        obstacle=terms.obstacle,
        named=tuple(name for name in evidence.wording.names if name != found.character),
        total=total,
        block=block,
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
