"""What a table's rulings show that it does unlike the model: its own level of prices, and its own readings."""

import math
from collections import Counter
from collections.abc import Collection
from statistics import median

RECENT_EFFECTS = 30
"""A table's prices are learnt from this many of the latest distinct effects in each group."""
LEAST_EFFECTS = 3
"""How many effects must lean the same way."""
LEANING_SHARE = 0.7
"""And what share of all the recent ones."""
LEANING_FACTOR = 1.25
"""An effect leans when it was ruled this many times above or below its baseline."""
NOTICEABLE_FACTOR = 1.35
"""A smaller difference between two levels of prices is not worth a word."""
CAUTION = 0.5
"""A factor is drawn towards 1, as if this much of one more ruling had been at its baseline."""
FACTOR_PLACES = 1

LEAST_RULINGS_FOR_A_READING = 2


def house_price(markups: Collection[float]) -> float | None:
    """Returns the factor by which a table prices a group, or None if its recent markups show no habit."""
    count = len(markups)
    if count < LEAST_EFFECTS:
        return None
    typical = median(markups)
    if abs(typical) < math.log(NOTICEABLE_FACTOR):
        return None
    direction = math.copysign(1, typical)
    leaning = sum(markup * direction > math.log(LEANING_FACTOR) for markup in markups)
    if leaning < max(LEAST_EFFECTS, LEANING_SHARE * count):
        return None
    return round(math.exp(typical * count / (count + CAUTION)), FACTOR_PLACES)


def house_reading(baseline_group: str, ruled_groups: Collection[str]) -> str | None:
    """Returns the group that most of some like effects were moved to, from the one that the model gave them all."""
    if not ruled_groups:
        return None
    group, times = Counter(ruled_groups).most_common(1)[0]
    is_a_habit = times >= LEAST_RULINGS_FOR_A_READING and times > len(ruled_groups) / 2
    if is_a_habit and group != baseline_group:
        return group
    return None
