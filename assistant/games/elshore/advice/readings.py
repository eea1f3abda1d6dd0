"""From the heads' probabilities to ranked readings and an estimate of cost."""

import math
from collections.abc import Mapping
from itertools import combinations

from assistant.games.amounts import answered_growth
from assistant.games.elshore.rules.terms import TIER_FLOORS, TIERS, TYPICAL_COST, UNIVERSAL
from assistant.games.findings import Baseline
from assistant.language.analysis import Analysis, Axis, at_least

SHARPNESS = 1.3
"""Each head is calibrated alone and against a single label, so their product is too modest about a fair reading."""
DOMAINS_COMBINED = 4
"""Combined readings are made from this many of the likeliest domains."""
COMBINATION_SIZES = (2, 3)
OUTGROWN_UNIVERSAL_SHARE = 0.05
"""What is left of a Universal reading's probability, when the request states too large a scale for one.

The scale may be mere scenery, as in "the army is outside, so a small light", so the model can still insist.
"""

TIER_HEAD_SHARE = 0.3
"""The weight of the tier head, against the size head, in an estimate."""
LEAST_ESTIMATE = 3
TOP_OF_A_TIER = 0.9
"""An estimate stays within this share of the next tier's floor."""

_TIER_CEILINGS = (*TIER_FLOORS[1:], 20_000)
_TYPICAL_LOG_COSTS = [math.log(TYPICAL_COST[name]) for name in TIERS]
_BEYOND_UNIVERSAL: dict[Axis, str] = {"targets": "squad", "size": "hall", "range": "miles", "duration": "weeks"}


def readings(analysis: Analysis) -> dict[str, float]:
    """Returns the Attunements, single and combined, with the probability of each, likeliest first."""
    domains = _domain_chances(analysis)
    single_chance = analysis.chances["elshore.count"]["1"]
    total = sum(domains.values())
    chances = {name: single_chance * chance / total for name, chance in domains.items()}
    chances |= _combined_readings(analysis, domains)

    sharpened_total = sum(chance**SHARPNESS for chance in chances.values())
    return {name: chances[name] ** SHARPNESS / sharpened_total for name in _likeliest_first(chances)}


def estimate(analysis: Analysis) -> float:
    """Returns the base cost that the request's words suggest, before any catalogue entry or answer is considered."""
    tier_chances = [analysis.chances["elshore.tier"].get(name, 0.0) for name in TIERS]
    log_by_tier = sum(chance * cost for chance, cost in zip(tier_chances, _TYPICAL_LOG_COSTS, strict=True))
    log_by_size = math.log(analysis.sizes["elshore.size"])
    cost = math.exp(TIER_HEAD_SHARE * log_by_tier + (1 - TIER_HEAD_SHARE) * log_by_size)

    likeliest_tier = tier_chances.index(max(tier_chances))
    least = max(TIER_FLOORS[likeliest_tier], LEAST_ESTIMATE)
    most = TOP_OF_A_TIER * _TIER_CEILINGS[likeliest_tier]
    return min(max(cost, least), most)


def baseline(analysis: Analysis) -> Baseline:
    """Returns what the model alone would rule."""
    likeliest = next(iter(readings(analysis)))
    cost = estimate(analysis) * answered_growth(analysis.wording)
    return Baseline(likeliest, cost, analysis.chances["elshore.command"]["yes"])


def _domain_chances(analysis: Analysis) -> dict[str, float]:
    """Returns the domain head's answers, with Universal made unlikely at a scale that is beyond it."""
    domains = dict(analysis.chances["elshore.domain"])
    steps = analysis.wording.steps
    outgrown = any(at_least(axis, step, _BEYOND_UNIVERSAL[axis]) for axis, step in steps.items())
    if outgrown and UNIVERSAL in domains:
        # An answer is never scenery.
        domains[UNIVERSAL] *= 0.0 if analysis.wording.answers else OUTGROWN_UNIVERSAL_SHARE
    return domains


def _combined_readings(analysis: Analysis, domains: Mapping[str, float]) -> dict[str, float]:
    """Returns sets of domains, which share out the probability that the command has that many."""
    likeliest = [name for name in _likeliest_first(domains) if name != UNIVERSAL][:DOMAINS_COMBINED]
    support = {}
    for name in likeliest:
        # One head weighs the domains against each other, and each domain's own says whether it is used at all.
        used = analysis.chances[f"elshore.uses.{name}"]
        support[name] = math.sqrt(domains[name] * used["yes"] / used["no"])

    chances: dict[str, float] = {}
    for size in COMBINATION_SIZES:
        weights = {}
        for names in combinations(likeliest, size):
            weights[" + ".join(names)] = math.prod([support[name] for name in names])
        share = analysis.chances["elshore.count"].get(str(size), 0) / sum(weights.values())
        chances |= {attunement: weight * share for attunement, weight in weights.items()}
    return chances


def _likeliest_first(chances: Mapping[str, float]) -> list[str]:
    return sorted(chances, key=lambda name: chances[name], reverse=True)
