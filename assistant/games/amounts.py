"""Round numbers."""

import math
from bisect import bisect
from itertools import pairwise

_ROUND_BELOW_100 = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
_ROUND_HUNDREDS = (100, 120, 150, 180, 200, 250, 300, 350, 400, 450, 500, 600, 700, 800, 900)
ROUND_NUMBERS = (*_ROUND_BELOW_100, *(figure * times for times in (1, 10, 100, 1000) for figure in _ROUND_HUNDREDS))
_HALFWAY = [math.sqrt(lower * upper) for lower, upper in pairwise(ROUND_NUMBERS)]


def rounded(amount: float) -> int:
    """Returns the nearest number that a GM would say."""
    return ROUND_NUMBERS[bisect(_HALFWAY, amount)]


def within(ratio: float, factor: float) -> bool:
    """Returns whether a ratio is less than some factor away from 1, up or down."""
    return 1 / factor < ratio < factor
