"""A reading's base terms, with the reason for each step."""

import math
from typing import NamedTuple

from assistant.games.amounts import ORDINARY, growth, rescaled, rounded
from assistant.games.elshore.rules.heart_fever import CURE
from assistant.games.elshore.rules.terms import MAX_COST, UNIVERSAL, Operation, Terms, rank
from assistant.games.elshore.rules.world import HOUSE_LADDER, Settings
from assistant.games.findings import GOOD_MATCH, Findings, Match
from assistant.games.suggestion import PriceLine
from assistant.language.analysis import VERBATIM, Axis, Wording

Found = Findings[Operation, Terms]

STATED_SHARE = 0.3
"""The weight of a scale that the words state, against the model's estimate."""
_TIER_SHIFTS = ("", "one tier", "two tiers", "three tiers", "four tiers")


class Costing(NamedTuple):
    terms: Terms
    lines: list[PriceLine]
    basis: Match[Operation] | None


def cost_reading(found: Found, attunement: str, estimate: float, settings: Settings) -> Costing:
    """`estimate` is the model's own figure for the words."""
    basis = _universal_entry(found) if attunement == UNIVERSAL else _entry(found, attunement, estimate)
    if (followed := found.followed) and followed.terms.attunement == attunement:
        return Costing(followed.offered.capped(settings.sides), followed.price_lines, basis)
    entry, wording = basis.operation if basis else None, found.analysis.wording
    lines = [
        PriceLine(
            reason=entry.name if entry else "By the scale of the words",
            amount=entry.cost if entry else rounded(estimate),
        )
    ]
    if attunement == UNIVERSAL:
        return Costing(Terms(attunement=attunement, cost=lines[0].amount), lines, basis)

    if basis and (cost := _at_the_scale_asked(found, basis, estimate)) != basis.operation.cost:
        lines.append(_scale_line(basis.operation, wording, cost))
    if not (entry and entry.own):
        lines += found.at_house_prices(attunement.split(" + ")[0], lines[-1].amount)
    for axis, cue in wording.answers.items():
        if (cost := answered(lines[-1].amount, entry, axis, cue.step)) != lines[-1].amount:
            lines.append(PriceLine(reason=f"“{cue.words}”: {_change(lines[-1].amount, cost)}", amount=cost))

    cost, harder = min(lines[-1].amount, MAX_COST), 0
    if entry and entry.difficulty:
        harder = entry.difficulty - (settings.ladder if entry.own else HOUSE_LADDER)[rank(entry.cost)]
    difficulty = min(max(settings.ladder[rank(cost)] + harder, 2), settings.sides)
    return Costing(Terms(attunement=attunement, cost=cost, difficulty=difficulty), lines, basis)


def answered(cost: int, entry: Operation | None, axis: Axis, step: str) -> int:
    """The cost once a player has settled an axis that the entry only assumed."""
    factor = growth(ORDINARY | (entry.scale if entry else {}), {axis: step})
    return cost if factor == 1 else rounded(cost * factor)


def _universal_entry(found: Found) -> Match[Operation] | None:
    """The model knows the twelve by name. One that a GM has added is judged by its similarity alone."""
    named = found.analysis.chances["elshore.universal"]

    def fit(match: Match[Operation]) -> float:
        return match.similarity + named.get(match.operation.name.lower(), match.similarity)

    return max(found.by_group.get(UNIVERSAL, []), key=fit, default=None)


def _entry(found: Found, attunement: str, estimate: float) -> Match[Operation] | None:
    """Of the nearest entries, the one that also fits the scale asked for."""

    def fit(match: Match[Operation]) -> float:
        if match.operation.id == CURE or match is found.verbatim:
            return math.inf
        return match.similarity + (
            0.04 if match.operation.own else -0.03 * abs(math.log(match.operation.cost / estimate))
        )

    groups = dict.fromkeys((attunement, attunement.split(" + ")[0]))
    return max((match for group in groups for match in found.by_group.get(group, [])), key=fit, default=None)


def _at_the_scale_asked(found: Found, match: Match[Operation], estimate: float) -> int:
    entry = match.operation
    stated = {axis: cue.step for axis, cue in found.analysis.wording.scale.items()}
    if entry.id == CURE:
        return entry.cost
    if entry.own:
        assumed = {axis: entry.scale[axis] for axis in stated if axis in entry.scale}
        return rescaled(entry.cost, assumed, stated, match.growth_to(found.analysis.sizes["elshore.size"]))
    if (factor := growth(entry.scale, stated)) > 1:
        # The model has seen few numbers, so a stated scale has its say too.
        return rounded(estimate ** (1 - STATED_SHARE) * (entry.cost * factor) ** STATED_SHARE)
    # The nearer the words are to the entry's own, the more its price outweighs the model's estimate.
    tolerance = 1.15 + 12 * max(match.similarity - 0.72, 0) if factor == 1 else 1.15
    same_tier = rank(entry.cost) == rank(round(estimate)) or match.similarity >= GOOD_MATCH
    stands = match.similarity >= VERBATIM or (same_tier and 1 / tolerance < estimate / entry.cost < tolerance)
    return entry.cost if stands else rounded(estimate)


def _scale_line(entry: Operation, wording: Wording, cost: int) -> PriceLine:
    """Quotes the words that point the same way as the change."""
    larger = cost > entry.cost
    factors = {cue.words: growth(ORDINARY | entry.scale, {axis: cue.step}) for axis, cue in wording.scale.items()}
    named = [f"“{words}”" for words, factor in factors.items() if factor != 1 and (factor > 1) == larger]
    reason = " and ".join(named) or f"Reads as {'larger' if larger else 'smaller'} than that entry"
    return PriceLine(reason=f"{reason}: {_change(entry.cost, cost)}", amount=cost)


def _change(before: int, after: int) -> str:
    if shift := rank(after) - rank(before):
        return f"{'up' if shift > 0 else 'down'} {_TIER_SHIFTS[abs(shift)]}"
    return "more, in the same tier" if after > before else "less, in the same tier"
