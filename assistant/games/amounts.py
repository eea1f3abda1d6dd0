"""Round numbers, and how an amount grows with scale."""

import math
from bisect import bisect
from collections.abc import Mapping
from itertools import pairwise

from assistant.language.analysis import STEPS, Axis, Wording

_ROUND_BELOW_100 = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
_ROUND_FIGURES = (100, 120, 150, 180, 200, 250, 300, 350, 400, 450, 500, 600, 700, 800, 900)
ROUND_NUMBERS = (*_ROUND_BELOW_100, *(figure * 10**power for power in range(4) for figure in _ROUND_FIGURES))
_HALFWAY = [math.sqrt(lower * upper) for lower, upper in pairwise(ROUND_NUMBERS)]

# House values, one for each step. Only the ratio of two steps on an axis is ever used.
_WEIGHTS: dict[Axis, tuple[float, ...]] = {
    "targets": (1, 2, 5, 25, 125),
    "size": (0.25, 1, 2, 5, 25, 125),
    "range": (1, 1.2, 1.5, 4, 12, 40),
    "duration": (1, 0.6, 1, 2, 4, 8, 20),
}


def rounded(amount: float) -> int:
    """The nearest number that a GM would say."""
    return ROUND_NUMBERS[bisect(_HALFWAY, amount)]


def growth(before: Mapping[Axis, str], after: Mapping[Axis, str]) -> float:
    """The factor between two scales, over the axes that both state.

    A village's people and a village's ground are one fact, so only the larger of those two changes counts.
    """
    factors = {
        axis: _WEIGHTS[axis][STEPS[axis].index(step)] / _WEIGHTS[axis][STEPS[axis].index(before[axis])]
        for axis, step in after.items()
        if axis in before
    }
    extent = max(factors.pop("targets", 1.0), factors.pop("size", 1.0), key=lambda factor: abs(math.log(factor)))
    return extent * math.prod(factors.values())


ORDINARY: dict[Axis, str] = {"targets": "one", "size": "body", "range": "near", "duration": "scene"}


def answered_growth(wording: Wording) -> float:
    """What a player's answers add, which the model does not see."""
    return growth(ORDINARY, {axis: cue.step for axis, cue in wording.answers.items()})


def rescaled(amount: int, before: Mapping[Axis, str], after: Mapping[Axis, str], estimated_growth: float) -> int:
    """A ruled amount carried over to other words.

    It stands unless the two wordings plainly differ in scale: the model's estimates for two paraphrases differ a
    little, and a table must not see its price wobble with them.
    """
    stated = growth({**ORDINARY, **before}, {**ORDINARY, **after})
    if before.keys() == after.keys() and stated != 1:
        return rounded(amount * stated)
    # A scale that only one wording states may be implied by the other, so the model must see the change too.
    agreed = (stated > 1 and estimated_growth > 1.4) or (stated < 1 and estimated_growth < 1 / 1.4)
    if agreed:
        return rounded(amount * math.sqrt(stated * estimated_growth))
    return amount if 1 / 3 < estimated_growth < 3 else rounded(amount * estimated_growth)
