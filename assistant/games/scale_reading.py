"""Chooses the scale to price, from what the words state and what the model reads in them."""

import math
from collections.abc import Callable

from assistant.games.ladder import FACTORS, level
from assistant.language.analysis import Analysis
from assistant.language.scale import ORDINARY, STEPS, Axis, Scale, steps_of

LEAST_CHANCE_TRIED = 0.02
"""A less likely step is not worth pricing."""
PLAINLY_READ = 0.9
"""The probability that it takes for the model to move a price that the GM has set, or to pass over a number."""

_OF_SPACE: frozenset[Axis] = frozenset({"targets", "size", "range"})


def chance_of_no_rise(analysis: Analysis, axis: Axis) -> float:
    """Returns the probability that the words mean a step that adds nothing to a price."""
    return sum(chance for step, chance in analysis.chances[axis].items() if FACTORS[axis][step] == 1)


def stated_steps(analysis: Analysis) -> dict[Axis, str]:
    """Returns the steps that the request states. In "forty men are coming, so I bar the door", it states none."""
    stated = steps_of(analysis.wording.scale)
    for axis in stated.keys() - analysis.wording.firm:
        needed = PLAINLY_READ if axis in analysis.wording.measured else analysis.thresholds.scenery
        if FACTORS[axis][stated[axis]] > 1 and chance_of_no_rise(analysis, axis) >= needed:
            del stated[axis]
    return stated


def given_steps(analysis: Analysis) -> dict[Axis, str]:
    """Returns the steps that the request states, and then those given as answers."""
    return stated_steps(analysis) | steps_of(analysis.wording.answers)


def read_scale(analysis: Analysis, usual: Scale, price_chance: Callable[[Scale], float]) -> dict[Axis, str]:
    """Returns the scale that best suits the words. `price_chance` says how likely a scale's price is for them.

    Each axis alone is noisy, so one step may give way where that brings the price nearer to what the words suggest.
    Answers go on last, and change nothing else.
    """
    stated = stated_steps(analysis)
    scores = {axis: _step_scores(analysis, axis, usual) for axis in STEPS if axis not in stated}
    likeliest = {axis: stated.get(axis) or max(scores[axis], key=scores[axis].__getitem__) for axis in STEPS}

    weight = analysis.thresholds.tier_weight
    best = likeliest
    best_score = weight * math.log(price_chance(likeliest))
    for axis, of_steps in scores.items():
        for step, score in of_steps.items():
            loss = of_steps[likeliest[axis]] - score
            # No price is likelier than certain, so most steps need not be priced.
            if step == likeliest[axis] or -loss <= best_score:
                continue
            scale = {**likeliest, axis: step}
            scale_score = weight * math.log(price_chance(scale)) - loss
            if scale_score > best_score:
                best = scale
                best_score = scale_score
    return best | steps_of(analysis.wording.answers)


def scale_beside(analysis: Analysis, settled: Scale) -> dict[Axis, str]:
    """Returns a scale that an entry has settled, changed only where the words plainly differ from it."""
    scale = {**ORDINARY, **settled}
    for axis in STEPS:
        chances = analysis.chances[axis]
        settled_level = level(axis, scale[axis])
        larger = {step: chance for step, chance in chances.items() if level(axis, step) > settled_level}
        if sum(larger.values()) >= PLAINLY_READ:
            scale[axis] = max(larger, key=larger.__getitem__)
    return scale | given_steps(analysis)


def _step_scores(analysis: Analysis, axis: Axis, usual: Scale) -> dict[str, float]:
    """Returns the logarithm of each likely step's probability, less the caution for one that would move the price."""
    usual_level = level(axis, usual.get(axis, ORDINARY[axis]))
    # The model takes any large number for a large request, so a thousand miles would be charged again as a region.
    has_a_figure = axis in _OF_SPACE and not _OF_SPACE.isdisjoint(analysis.wording.measured)
    scores = {ORDINARY[axis]: math.log(LEAST_CHANCE_TRIED)}
    for step, chance in analysis.chances[axis].items():
        is_dearer = level(axis, step) > usual_level
        is_only_an_echo = has_a_figure and is_dearer and chance < PLAINLY_READ
        if chance >= LEAST_CHANCE_TRIED and not is_only_an_echo:
            moves_the_price = is_dearer or step == "slight"
            scores[step] = math.log(chance) - analysis.thresholds.step_caution * moves_the_price
    return scores
