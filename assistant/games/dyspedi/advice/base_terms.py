"""A reading's terms: the points to spend or the total to beat, with the reason for each step."""

import math

from assistant.games.amounts import rounded, within
from assistant.games.dyspedi.rules.terms import FORMS, MAX_POINTS, PER_POINT, Operation, Terms
from assistant.games.findings import Baseline, Findings, PricedReading
from assistant.games.matches import Match
from assistant.games.suggestion import PriceLine
from assistant.language.analysis import Analysis

DyspediFindings = Findings[Operation, Terms]

NEAR_ENTRY = 0.7
"""From this similarity an entry's amount stands, unless the words are plainly of another scale."""
TOLERANCE = 1.25
"""So does a less similar entry's, while the model's estimate is within this factor of it."""

_QUESTIONING = frozenset({"ask", "asks", "question", "questions", "interrogate"})
_WHAT_POINTS_BUY = frozenset({"balance", "attack"})
_ONE_POINT_EACH = frozenset({"point", "points", "question", "questions"})


def approach_of(group: str) -> str:
    """Returns the approach in a group, which is a force and then an approach."""
    return group.partition(" ")[2]


def baseline(analysis: Analysis) -> Baseline:
    """Returns what the model alone would rule.

    Anything can be attempted in Dyspedi, so words ask for a ruling as surely as one approach fits them.
    """
    chances = analysis.chances["dyspedi.approach"]
    likeliest = max(chances, key=lambda group: chances[group])
    return Baseline(likeliest, _estimate(analysis, approach_of(likeliest)), chances[likeliest])


def price_reading(findings: DyspediFindings, group: str) -> PricedReading[Operation, Terms]:
    """Returns the terms of the words, read as one force and approach."""
    force, approach = group.split(" ", 1)
    asks_the_dead = approach == "Necromancy" and not _QUESTIONING.isdisjoint(findings.analysis.wording.words)
    matches = list(findings.matches.in_group(group))
    if asks_the_dead:
        matches = [match for match in matches if match.operation.effect == "questions"]
    basis = matches[0] if matches else None
    stated_points = _stated_points(findings.analysis, force, approach)

    followed = findings.followed
    if followed and followed.terms.group == group and followed.terms.amount:
        terms = followed.offered
        lines = followed.price_lines
    else:
        terms = _unpriced_terms(force, approach, basis, asks_the_dead)
        lines = _price_lines(findings, terms, basis)
        if stated_points or not terms.scales:
            # Nothing is estimated, so only the starting figure is shown.
            lines = lines[:1]
        terms = terms.resized(lines[-1].amount)

    if stated_points:
        lines.append(PriceLine(reason="As the words say", amount=stated_points))
        terms = terms.resized(stated_points)
    return PricedReading(terms, lines, basis)


def _estimate(analysis: Analysis, approach: str) -> float:
    """Returns the points or the obstacle that the words suggest. The size head gives what the points should buy."""
    return max(analysis.sizes["dyspedi.size"] / PER_POINT.get(approach, 1), 1)


def _unpriced_terms(force: str, approach: str, basis: Match[Operation] | None, asks_the_dead: bool) -> Terms:
    fields: dict[str, object] = {"force": force, "approach": approach}
    if approach in FORMS:
        fields["points"] = 1
    if basis:
        fields |= {"effect": basis.operation.effect, "obstacle": basis.operation.obstacle}
    elif asks_the_dead:
        fields["effect"] = "questions"
    return Terms.model_validate(fields)


def _price_lines(findings: DyspediFindings, terms: Terms, basis: Match[Operation] | None) -> list[PriceLine]:
    estimate = _estimate(findings.analysis, terms.approach)
    if basis and basis.operation.amount:
        lines = _entry_lines(findings.analysis, basis, basis.operation.amount, estimate)
    else:
        lines = [PriceLine(reason="By the scale of the words", amount=rounded(estimate))]
    # A GM's own entry is at the table's prices already.
    if basis is None or not basis.operation.own:
        lines += findings.at_house_prices(terms.group, lines[-1].amount)
    return lines


def _entry_lines(analysis: Analysis, basis: Match[Operation], listed: int, estimate: float) -> list[PriceLine]:
    """Returns a line for an entry's listed amount, and another if the words read as more or less than that."""
    if basis.operation.own or basis.similarity >= NEAR_ENTRY or within(estimate / listed, TOLERANCE):
        amount = listed
    else:
        amount = rounded(estimate)
    lines = [PriceLine(reason=basis.operation.name, amount=listed, entry=basis.operation.id)]
    if amount != listed:
        direction = "more" if amount > listed else "less"
        lines.append(PriceLine(reason=f"Reads as {direction} than that", amount=amount))
    return lines


def _stated_points(analysis: Analysis, force: str, approach: str) -> int | None:
    """Returns the points of magic that the words give, outright or by saying what they should buy."""
    if approach not in FORMS:
        return None
    for number, following in analysis.wording.quantities:
        if number == 0:
            continue
        if not _WHAT_POINTS_BUY.isdisjoint(following):
            return min(math.ceil(number / PER_POINT[approach]), MAX_POINTS)
        if not _ONE_POINT_EACH.isdisjoint(following) or force.lower() in following:
            return min(number, MAX_POINTS)
    return None
