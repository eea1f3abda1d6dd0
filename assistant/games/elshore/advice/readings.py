"""From the heads' probabilities to ranked readings and an estimate of cost."""

import math
from itertools import combinations

from assistant.games.amounts import answered_growth
from assistant.games.elshore.rules.terms import TIER_FLOORS, TIERS, TYPICAL_COST, UNIVERSAL
from assistant.games.findings import Baseline
from assistant.language.analysis import STEPS, Analysis, Axis

SHARPNESS = 1.3
"""Each head is calibrated alone and against a single label, so their product is too modest about a fair reading."""

_TYPICAL_LOG_COST = [math.log(TYPICAL_COST[name]) for name in TIERS]
_BEYOND_UNIVERSAL: dict[Axis, str] = {"targets": "squad", "size": "hall", "range": "miles", "duration": "weeks"}


def _outgrows_universal(analysis: Analysis) -> bool:
    steps = analysis.wording.steps
    return any(
        STEPS[axis].index(steps[axis]) >= STEPS[axis].index(step)
        for axis, step in _BEYOND_UNIVERSAL.items()
        if axis in steps
    )


def readings(analysis: Analysis) -> dict[str, float]:
    """Attunements, single and combined, with the probability of each, likeliest first."""
    domains, counts = dict(analysis.chances["elshore.domain"]), analysis.chances["elshore.count"]
    if UNIVERSAL in domains and _outgrows_universal(analysis):
        # A stated scale may be mere scenery ("the army is outside, so a small light"), so the model can still insist.
        domains[UNIVERSAL] *= 0.0 if analysis.wording.answers else 0.05
    total = sum(domains.values())
    found = {name: counts["1"] * chance / total for name, chance in domains.items()}
    likeliest = sorted((name for name in domains if name != UNIVERSAL), key=domains.__getitem__, reverse=True)[:4]

    # One head weighs the domains against each other, and each domain's own says whether it is used at all.
    uses = {name: analysis.chances[f"elshore.uses.{name}"] for name in likeliest}
    support = {name: math.sqrt(domains[name] * uses[name]["yes"] / uses[name]["no"]) for name in likeliest}
    for count in (2, 3):
        sets = {
            " + ".join(names): math.prod(map(support.__getitem__, names)) for names in combinations(likeliest, count)
        }
        share = counts.get(str(count), 0) / sum(sets.values())
        found |= {name: weight * share for name, weight in sets.items()}
    total = sum(chance**SHARPNESS for chance in found.values())
    return {name: found[name] ** SHARPNESS / total for name in sorted(found, key=found.__getitem__, reverse=True)}


def estimate(analysis: Analysis) -> float:
    """The base cost that the request's words suggest, before any catalogue entry or answer is considered."""
    chances = [analysis.chances["elshore.tier"].get(name, 0.0) for name in TIERS]
    by_tier = sum(chance * cost for chance, cost in zip(chances, _TYPICAL_LOG_COST, strict=True))
    cost = math.exp(0.3 * by_tier + 0.7 * math.log(analysis.sizes["elshore.size"]))
    at = chances.index(max(chances))
    return min(max(cost, TIER_FLOORS[at], 3), 0.9 * (*TIER_FLOORS, 20_000)[at + 1])


def baseline(analysis: Analysis) -> Baseline:
    return Baseline(next(iter(readings(analysis))), estimate(analysis) * answered_growth(analysis.wording))
