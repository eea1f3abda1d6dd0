"""A reading's terms: the points to spend or the total to beat, with the reason for each step."""

import math
from typing import NamedTuple

from assistant.games.amounts import rescaled, rounded
from assistant.games.dyspedi.rules.terms import FORMS, MAX_POINTS, PER_POINT, Operation, Terms
from assistant.games.findings import Baseline, Findings, Match
from assistant.games.suggestion import PriceLine
from assistant.language.analysis import Analysis

Found = Findings[Operation, Terms]

NEAR_ENTRY = 0.7
"""From this similarity an entry's benchmark stands, unless the words are plainly of another scale."""
_QUESTIONING = frozenset({"ask", "asks", "question", "questions", "interrogate"})


class Sizing(NamedTuple):
    terms: Terms
    lines: list[PriceLine]
    basis: Match[Operation] | None


def _estimate(analysis: Analysis, approach: str) -> float:
    return max(analysis.sizes["dyspedi.size"] / PER_POINT.get(approach, 1), 1)


def baseline(analysis: Analysis) -> Baseline:
    chances = analysis.chances["dyspedi.approach"]
    group = max(chances, key=chances.__getitem__)
    return Baseline(group, _estimate(analysis, group.split()[1]))


def size_reading(found: Found, group: str) -> Sizing:
    force, approach = group.split(" ", 1)
    matches = found.by_group.get(group, [])
    asking = approach == "Necromancy" and not _QUESTIONING.isdisjoint(found.analysis.wording.words)
    basis = next((match for match in matches if not asking or match.operation.effect == "questions"), None)
    stated = _stated_points(found.analysis, force, approach) if approach in FORMS else None
    if (followed := found.followed) and followed.terms.group == group and followed.terms.amount:
        terms, lines = followed.offered, followed.price_lines
    else:
        terms = Terms.model_validate(
            {
                "force": force,
                "approach": approach,
                "points": 1 if approach in FORMS else None,
                "effect": basis.operation.effect if basis else "questions" if asking else None,
                "obstacle": basis and basis.operation.obstacle,
            }
        )
        lines = _benchmark(found, terms, basis)[: 1 if stated or not terms.scales else None]
        terms = terms.resized(lines[-1].amount)
    if stated:
        lines, terms = [*lines, PriceLine(reason="As the words say", amount=stated)], terms.resized(stated)
    return Sizing(terms, lines, basis)


def _benchmark(found: Found, terms: Terms, basis: Match[Operation] | None) -> list[PriceLine]:
    estimate = _estimate(found.analysis, terms.approach)
    if basis is None or not (listed := basis.operation.amount):
        lines = [PriceLine(reason="By the scale of the words", amount=rounded(estimate))]
    else:
        lines = [PriceLine(reason=basis.operation.name, amount=listed)]
        growth = basis.growth_to(found.analysis.sizes["dyspedi.size"]) if basis.operation.own else estimate / listed
        stands = basis.operation.own or basis.similarity >= NEAR_ENTRY or 0.8 < growth < 1.25
        if (amount := rescaled(listed, {}, {}, growth) if stands else rounded(estimate)) != listed:
            lines.append(PriceLine(reason=f"Reads as {'more' if amount > listed else 'less'} than that", amount=amount))
    return lines if basis and basis.operation.own else lines + found.at_house_prices(terms.group, lines[-1].amount)


def _stated_points(analysis: Analysis, force: str, form: str) -> int | None:
    """Points that the words give outright, or by saying what they should buy."""
    for number, after in analysis.wording.quantities:
        if number and not {"balance", "attack"}.isdisjoint(after):
            return min(math.ceil(number / PER_POINT[form]), MAX_POINTS)
        if number and not {"point", "points", "question", "questions", force.lower()}.isdisjoint(after):
            return min(number, MAX_POINTS)
    return None
