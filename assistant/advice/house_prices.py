"""The level at which a table prices things, against the catalogue: by effect first, and then by group."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from statistics import median

from assistant.advice.indexed_ruling import IndexedRuling

RECENT_TRICKS = 60
"""A group's prices are learnt from this many of its latest tricks."""
LEAST_TRICKS = 2
"""How many it takes to move an effect."""
LEAST_EFFECTS = 3
"""How many it takes to move a whole group."""
DISSENTING_SHARE = 0.3
"""A price moves only as far as all but this share of the evidence goes."""
LEAST_FACTOR = 1.2
"""A smaller difference from the catalogue is not worth a line on every card."""


def learnt(group: str, standing: Iterable[IndexedRuling]) -> dict[tuple[str, str | None], float]:
    """Returns a group's `HousePrices`, given the ruling that stands on each of its recent tricks."""
    by_effect: dict[str, list[float]] = defaultdict(list)
    # In a game with no effects, each trick speaks for itself.
    of_each_effect = []
    for indexed in standing:
        markup = indexed.markup
        if markup is not None and indexed.effects:
            by_effect[indexed.effects[0]].append(markup)
        elif markup is not None:
            of_each_effect.append(markup)
    of_each_effect += [median(markups) for markups in by_effect.values()]

    prices: dict[tuple[str, str | None], float] = {}
    if len(of_each_effect) >= LEAST_EFFECTS:
        prices[group, None] = agreed_factor(of_each_effect)
    for effect, markups in by_effect.items():
        if len(markups) >= LEAST_TRICKS:
            prices[group, effect] = agreed_factor(markups)
    return prices


def agreed_factor(markups: Collection[float]) -> float:
    """Returns the furthest factor from 1 that most markups reach. Three of them can at most treble a price."""
    ordered = sorted(markups)
    dissenting = int(DISSENTING_SHARE * len(ordered))
    agreed = median([ordered[dissenting], 0, ordered[-1 - dissenting]])
    if abs(agreed) < math.log(LEAST_FACTOR):
        return 1
    factor = min(max(math.exp(agreed), 1 / len(ordered)), len(ordered))
    return float(f"{factor:.2g}")
