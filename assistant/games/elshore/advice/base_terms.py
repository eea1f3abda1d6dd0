"""A reading's base terms, with the reason for each step."""

import math

from assistant.games.amounts import ORDINARY, growth, rescaled, rounded, within
from assistant.games.elshore.rules.heart_fever import CURE
from assistant.games.elshore.rules.terms import MAX_COST, MIN_DIFFICULTY, UNIVERSAL, Operation, Terms, rank
from assistant.games.elshore.rules.world import HOUSE_LADDER, Settings
from assistant.games.findings import GOOD_MATCH, Findings, Match, PricedReading
from assistant.games.suggestion import PriceLine
from assistant.language.analysis import VERBATIM, Axis, Wording, steps_of

ElshoreFindings = Findings[Operation, Terms]

OWN_ENTRY_BONUS = 0.04
"""What a GM's own entry adds to its similarity, when a reading's basis is chosen."""
COST_GAP_PENALTY = 0.03
"""What a built-in one loses, times the logarithm of the ratio between its cost and the model's estimate."""

STATED_SHARE = 0.3
"""The weight of a scale that the words state, against the model's estimate."""
LEAST_TOLERANCE = 1.15
"""An entry's cost stands while the model's estimate is within this factor of it."""
TOLERANT_FROM = 0.72
TOLERANCE_PER_SIMILARITY = 12
"""How fast that factor grows as the similarity passes `TOLERANT_FROM`."""


_TIER_SHIFTS = {1: "one tier", 2: "two tiers", 3: "three tiers", 4: "four tiers"}


def price_reading(
    findings: ElshoreFindings, attunement: str, estimate: float, settings: Settings
) -> PricedReading[Operation, Terms]:
    """Returns the base terms of the words, read as one Attunement. `estimate` is the model's own cost for them."""
    basis = _universal_basis(findings) if attunement == UNIVERSAL else _basis(findings, attunement, estimate)
    followed = findings.followed
    if followed and followed.terms.attunement == attunement:
        return PricedReading(followed.offered.capped(settings.sides), followed.price_lines, basis)

    entry = None
    lines = [PriceLine(reason="By the scale of the words", amount=rounded(estimate))]
    if basis:
        entry = basis.operation
        lines = [PriceLine(reason=entry.name, amount=entry.cost)]
    if attunement == UNIVERSAL:
        return PricedReading(Terms(attunement=attunement, cost=lines[0].amount), lines, basis)

    if basis:
        lines += _scale_lines(findings, basis, estimate)
    # A GM's own entry is at the table's prices already.
    if entry is None or not entry.own:
        lines += findings.at_house_prices(_primary(attunement), lines[-1].amount)
    lines += _answer_lines(findings.analysis.wording, entry, lines[-1].amount)

    cost = min(lines[-1].amount, MAX_COST)
    terms = Terms(attunement=attunement, cost=cost, difficulty=_difficulty(cost, entry, settings))
    return PricedReading(terms, lines, basis)


def answered_cost(cost: int, entry: Operation | None, axis: Axis, step: str) -> int:
    """Returns the cost once a player has settled an axis that the entry only assumed."""
    assumed = ORDINARY | entry.scale if entry else ORDINARY
    factor = growth(assumed, {axis: step})
    return cost if factor == 1 else rounded(cost * factor)


def _primary(attunement: str) -> str:
    return attunement.split(" + ")[0]


def _universal_basis(findings: ElshoreFindings) -> Match[Operation] | None:
    """Returns the Universal command that the words ask for."""
    chance_by_name = findings.analysis.chances["elshore.universal"]

    def fit(match: Match[Operation]) -> float:
        # The model knows the twelve by name. One that a GM has added is judged by its similarity alone.
        return match.similarity + chance_by_name.get(match.operation.name.lower(), match.similarity)

    return max(findings.matches_in(UNIVERSAL), key=fit, default=None)


def _basis(findings: ElshoreFindings, attunement: str, estimate: float) -> Match[Operation] | None:
    """Returns, of an Attunement's nearest entries, the one that also fits the scale asked for."""
    verbatim = findings.verbatim

    def fit(match: Match[Operation]) -> float:
        if match.operation.id == CURE or match is verbatim:
            return math.inf
        if match.operation.own:
            return match.similarity + OWN_ENTRY_BONUS
        return match.similarity - COST_GAP_PENALTY * abs(math.log(match.operation.cost / estimate))

    matches = findings.matches_in(attunement)
    if _primary(attunement) != attunement:
        matches = matches + findings.matches_in(_primary(attunement))
    return max(matches, key=fit, default=None)


def _scale_lines(findings: ElshoreFindings, basis: Match[Operation], estimate: float) -> list[PriceLine]:
    """Returns the line that takes an entry's cost to the scale asked for, or none if that cost stands."""
    entry = basis.operation
    cost = _cost_at_the_scale_asked(findings, basis, estimate)
    if cost == entry.cost:
        return []
    larger = cost > entry.cost
    cues = findings.analysis.wording.scale
    factors = {cue.words: growth(ORDINARY | entry.scale, {axis: cue.step}) for axis, cue in cues.items()}
    # Only the words that point the same way as the change are given as its reason.
    quoted = []
    for words, factor in factors.items():
        points_the_same_way = factor > 1 if larger else factor < 1
        if points_the_same_way:
            quoted.append(f"“{words}”")
    direction = "larger" if larger else "smaller"
    reason = " and ".join(quoted) if quoted else f"Reads as {direction} than that entry"
    return [PriceLine(reason=f"{reason}: {_change(entry.cost, cost)}", amount=cost)]


def _cost_at_the_scale_asked(findings: ElshoreFindings, basis: Match[Operation], estimate: float) -> int:
    entry = basis.operation
    stated = steps_of(findings.analysis.wording.scale)
    if entry.id == CURE:
        return entry.cost
    if entry.own:
        assumed = {axis: entry.scale[axis] for axis in stated if axis in entry.scale}
        return rescaled(entry.cost, assumed, stated, basis.growth_to(findings.analysis.sizes["elshore.size"]))
    stated_growth = growth(entry.scale, stated)
    if stated_growth > 1:
        # The model has seen few numbers, so a stated scale has its say too.
        return rounded(estimate ** (1 - STATED_SHARE) * (entry.cost * stated_growth) ** STATED_SHARE)
    if _listed_cost_stands(basis, estimate, stated_growth):
        return entry.cost
    return rounded(estimate)


def _listed_cost_stands(basis: Match[Operation], estimate: float, stated_growth: float) -> bool:
    """Returns whether a built-in entry's cost outweighs the model's estimate. The nearer the words, the likelier."""
    if basis.similarity >= VERBATIM:
        return True
    listed = basis.operation.cost
    if rank(listed) != rank(round(estimate)) and basis.similarity < GOOD_MATCH:
        return False
    tolerance = LEAST_TOLERANCE
    if stated_growth == 1 and basis.similarity > TOLERANT_FROM:
        tolerance += TOLERANCE_PER_SIMILARITY * (basis.similarity - TOLERANT_FROM)
    return within(estimate / listed, tolerance)


def _answer_lines(wording: Wording, entry: Operation | None, cost: int) -> list[PriceLine]:
    """Returns a line for each of the player's answers that changes the cost."""
    lines = []
    for axis, answer in wording.answers.items():
        new_cost = answered_cost(cost, entry, axis, answer.step)
        if new_cost != cost:
            lines.append(PriceLine(reason=f"“{answer.words}”: {_change(cost, new_cost)}", amount=new_cost))
            cost = new_cost
    return lines


def _difficulty(cost: int, entry: Operation | None, settings: Settings) -> int:
    """Returns the table's difficulty for a cost, made as much harder or easier as the entry is than its own tier."""
    difficulty = settings.ladder[rank(cost)]
    if entry and entry.difficulty:
        entry_ladder = settings.ladder if entry.own else HOUSE_LADDER
        difficulty += entry.difficulty - entry_ladder[rank(entry.cost)]
    return min(max(difficulty, MIN_DIFFICULTY), settings.sides)


def _change(before: int, after: int) -> str:
    """Returns a change of cost in words, such as "up one tier"."""
    shift = rank(after) - rank(before)
    if shift > 0:
        return f"up {_TIER_SHIFTS[shift]}"
    if shift < 0:
        return f"down {_TIER_SHIFTS[-shift]}"
    return "more, in the same tier" if after > before else "less, in the same tier"
