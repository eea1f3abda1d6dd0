"""From the heads' probabilities to ranked readings: the Attunements, and an effect for each of them."""

import math
from collections.abc import Mapping
from functools import cache
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple

from assistant.games.elshore.rules.terms import UNIVERSAL, domain_of
from assistant.games.findings import READINGS_OFFERED
from assistant.language.analysis import Analysis
from assistant.language.scale import Axis, at_least

DOMAINS_COMBINED = 4
"""Combined readings are made from this many of the likeliest domains."""
COMBINATION_SIZES = (2, 3)
OUTGROWN_UNIVERSAL_SHARE = 0.05
"""What is left of a Universal reading's probability, when the request states too large a scale for one.

The scale may be mere scenery, as in "the army is outside, so a small light", so the model can still insist.
"""

_BEYOND_UNIVERSAL: dict[Axis, str] = {"targets": "squad", "size": "hall", "range": "miles", "duration": "weeks"}


class Guess(NamedTuple):
    """One way to read some words."""

    attunement: str
    meant: tuple[str, ...]
    """The id of an effect for each domain, or that of one catalogue entry."""
    chance: float


def attunement_chances(analysis: Analysis) -> dict[str, float]:
    """Returns the Attunements, single and combined, with the probability of each, likeliest first."""
    domains = _domain_chances(analysis)
    single_chance = analysis.chances["elshore.count"]["1"]
    chances = {name: single_chance * chance for name, chance in domains.items()}
    chances |= _combined_chances(analysis, domains)

    sharpness = analysis.thresholds.sharpness
    total = sum(chance**sharpness for chance in chances.values())
    return {name: chances[name] ** sharpness / total for name in _likeliest_first(chances)}


def guesses(analysis: Analysis, attunements: Mapping[str, float], universals: Mapping[str, str]) -> list[Guess]:
    """Returns the likeliest reading of the first Attunement, and then the likeliest others of any.

    `universals` has the id of each Universal command in the catalogue, by its name in lower case.
    """
    first: list[Guess] = []
    rivals: list[Guess] = []
    for attunement, chance in attunements.items():
        # No reading is likelier than its Attunement.
        if len(rivals) == READINGS_OFFERED and chance <= rivals[-1].chance:
            break
        readings = _readings_of(analysis, attunement, universals)
        found = [Guess(attunement, meant, chance * share) for meant, share in readings]
        if found and not first:
            first.append(found.pop(0))
        rivals = nlargest(READINGS_OFFERED, rivals + found, key=lambda guess: guess.chance)
    return first + rivals


def outgrows_universal(analysis: Analysis) -> bool:
    """Returns whether the words state a larger scale than any Universal command has."""
    steps = analysis.wording.steps
    return any(at_least(axis, steps[axis], least) for axis, least in _BEYOND_UNIVERSAL.items() if axis in steps)


def _readings_of(
    analysis: Analysis, attunement: str, universals: Mapping[str, str]
) -> list[tuple[tuple[str, ...], float]]:
    """Returns what is likeliest to be meant within an Attunement, each with its share of the probability."""
    if attunement == UNIVERSAL:
        chances = analysis.chances["elshore.universal"]
        names = [name for name in _likeliest_first(chances) if name in universals][:READINGS_OFFERED]
        return [((universals[name],), chances[name]) for name in names]
    first, *others = [_effects_of(analysis, domain) for domain in attunement.split(" + ")]
    other_effects = [effects[0][0] for effects in others]
    others_share = math.prod(effects[0][1] for effects in others)
    return [((effect, *other_effects), share * others_share) for effect, share in first]


def _effects_of(analysis: Analysis, domain: str) -> list[tuple[str, float]]:
    """Returns a domain's likeliest effects, each with its share of that domain's probability."""
    chances = analysis.chances["effect"]
    effects = _effects_by_domain(tuple(chances))[domain]
    total = sum([chances[effect] for effect in effects])
    likeliest = sorted(effects, key=chances.__getitem__, reverse=True)[:READINGS_OFFERED]
    return [(effect, chances[effect] / total) for effect in likeliest]


@cache
def _effects_by_domain(effects: tuple[str, ...]) -> dict[str, list[str]]:
    by_domain: dict[str, list[str]] = {}
    for effect in effects:
        by_domain.setdefault(domain_of(effect), []).append(effect)
    return by_domain


def _domain_chances(analysis: Analysis) -> dict[str, float]:
    """Returns each domain's probability, on which the domain head and the effect head have an equal say."""
    by_head = analysis.chances["elshore.domain"]
    effect_chances = analysis.chances["effect"]
    domains = {UNIVERSAL: by_head[UNIVERSAL]}
    for domain, effects in _effects_by_domain(tuple(effect_chances)).items():
        by_effects = (1 - by_head[UNIVERSAL]) * sum([effect_chances[effect] for effect in effects])
        domains[domain] = math.sqrt(by_head[domain] * by_effects)
    if outgrows_universal(analysis):
        # An answer is never scenery.
        domains[UNIVERSAL] *= 0.0 if analysis.wording.answers else OUTGROWN_UNIVERSAL_SHARE
    total = sum(domains.values())
    return {name: chance / total for name, chance in domains.items()}


def _combined_chances(analysis: Analysis, domains: Mapping[str, float]) -> dict[str, float]:
    """Returns sets of domains, which share out the probability that the command has that many."""
    likeliest = [name for name in _likeliest_first(domains) if name != UNIVERSAL][:DOMAINS_COMBINED]
    support = {}
    for name in likeliest:
        # The domains are weighed against each other, and each one's own head says whether it is used at all.
        used = analysis.chances[f"elshore.uses.{name}"]
        support[name] = math.sqrt(domains[name] * used["yes"] / used["no"])

    chances: dict[str, float] = {}
    for size in COMBINATION_SIZES:
        weights = {}
        for names in combinations(likeliest, size):
            weights[" + ".join(names)] = math.prod([support[name] for name in names])
        count_chance = analysis.chances["elshore.count"].get(str(size), 0) * analysis.thresholds.second_domain
        share = count_chance / sum(weights.values())
        chances |= {attunement: weight * share for attunement, weight in weights.items()}
    return chances


def _likeliest_first(chances: Mapping[str, float]) -> list[str]:
    return sorted(chances, key=chances.__getitem__, reverse=True)
