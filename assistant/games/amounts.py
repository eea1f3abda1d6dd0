"""Round numbers, and how an amount grows with scale."""

import math
from bisect import bisect
from collections.abc import Mapping
from itertools import pairwise

from assistant.games.ladder import FACTORS
from assistant.language.analysis import Wording
from assistant.language.scale import ORDINARY, Axis, steps_of

_ROUND_BELOW_100 = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
_ROUND_HUNDREDS = (100, 120, 150, 180, 200, 250, 300, 350, 400, 450, 500, 600, 700, 800, 900)
ROUND_NUMBERS = (*_ROUND_BELOW_100, *(figure * times for times in (1, 10, 100, 1000) for figure in _ROUND_HUNDREDS))
_HALFWAY = [math.sqrt(lower * upper) for lower, upper in pairwise(ROUND_NUMBERS)]

CONFIRMING_GROWTH = 1.4
"""The change in the model's estimate that bears out a change of scale which only one of two wordings states."""
PLAIN_GROWTH = 3
"""The change in the model's estimate that is enough by itself."""

# House values, one for each step. Only the ratio of two steps on an axis is ever used.
_WEIGHTS = FACTORS


def rounded(amount: float) -> int:
    """Returns the nearest number that a GM would say."""
    return ROUND_NUMBERS[bisect(_HALFWAY, amount)]


def within(ratio: float, factor: float) -> bool:
    """Returns whether a ratio is less than some factor away from 1, up or down."""
    return 1 / factor < ratio < factor


def growth(before: Mapping[Axis, str], after: Mapping[Axis, str]) -> float:
    """Returns the factor between two scales, over the axes that both state."""
    factors = {axis: _weight(axis, after[axis]) / _weight(axis, before[axis]) for axis in after if axis in before}
    # A village's people and a village's ground are one fact, so only the larger of those two changes counts.
    of_targets = factors.pop("targets", 1.0)
    of_size = factors.pop("size", 1.0)
    of_extent = max(of_targets, of_size, key=lambda factor: abs(math.log(factor)))
    return of_extent * math.prod(factors.values())


def answered_growth(wording: Wording) -> float:
    """Returns the factor that a player's answers add. The model does not see them."""
    return growth(ORDINARY, steps_of(wording.answers))


def rescaled(amount: int, before: Mapping[Axis, str], after: Mapping[Axis, str], estimated_growth: float) -> int:
    """Returns a ruled amount, carried over to other words.

    It stands unless the two wordings plainly differ in scale: the model's estimates for two paraphrases differ a
    little, and a table must not see its price wobble with them.
    """
    stated_growth = growth({**ORDINARY, **before}, {**ORDINARY, **after})
    if before.keys() == after.keys() and stated_growth != 1:
        return rounded(amount * stated_growth)
    # A scale that only one wording states may be implied by the other, so the model must see the change too.
    both_larger = stated_growth > 1 and estimated_growth > CONFIRMING_GROWTH
    both_smaller = stated_growth < 1 and estimated_growth < 1 / CONFIRMING_GROWTH
    if both_larger or both_smaller:
        return rounded(amount * math.sqrt(stated_growth * estimated_growth))
    if within(estimated_growth, PLAIN_GROWTH):
        return amount
    return rounded(amount * estimated_growth)


def _weight(axis: Axis, step: str) -> float:
    return _WEIGHTS[axis][step]
