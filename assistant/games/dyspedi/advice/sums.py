"""Adds and multiplies the amounts in an intent: "three wolves of 15 Balance each, and a hawk of 9"."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from assistant.games.dyspedi.advice.figures import POINTS, Figure
from assistant.games.dyspedi.rules.terms import FORCES

_MULTIPLES = {"double": 2, "twice": 2, "triple": 3, "treble": 3}

# Between two amounts.
_ADDS_TO_IT = re.compile(r"\b(?:and|plus|adds?|another|chips|lends?|gives?)\b|\+")
_LISTS_ANOTHER = re.compile(r", (?:an?|\d+) [a-z]+\b")
_TAKES_IT_BACK = re.compile(r"\b(?:no|actually|instead|rather|or|make (?:it|that)|wait|so|last time)\b")
# Before a number.
_FOLLOWS_A_COUNT = re.compile(r"\d (?:(?!an? |the |with )[a-z]+ ){1,3}(?:of|at) $|\d $")
_TIMES_SIGN = re.compile(r"\b[x×] $")
_MULTIPLE_OF = re.compile(rf"\b({'|'.join(_MULTIPLES)}) (?:(?:my|his|her|the|that) (?:[a-z]+ ){{0,3}})?$")
_LIST_SEPARATOR = re.compile(r"\band\b(?!.*\band\b)|, (?=(?:(?:an? )?\w+ , )*(?:an? )?\w+ (?:, )?and\b)")
"""The last "and", and each comma of the list that it ends."""
# After a number.
_IN_EACH_FORCE = re.compile(rf"(?:{POINTS} )?(?:in|of|per) (?:each |every )?force\b")


class Sum(NamedTuple):
    """An amount, and how it was reached: 45, "3 × 15"."""

    total: int
    working: str

    def of(self, unit: str) -> str:
        """Returns it in words, as "3 × 15 Balance = 45", or "45 Balance" if there was nothing to work out."""
        if self.working == f"{self.total:,}":
            return f"{self.working} {unit}"
        return f"{self.working} {unit} = {self.total:,}"


def summed(words: Sequence[str], amounts: Sequence[Figure], counts: Sequence[Figure], makes_things: bool) -> Sum:
    """Returns the total of one or more amounts. A later one takes the place of the earlier, unless it is added on."""
    added = [amounts[0]]
    for earlier, later in pairwise(amounts):
        between = " ".join(words[earlier.position + 1 : later.position])
        is_added = _ADDS_TO_IT.search(between) or (makes_things and _LISTS_ANOTHER.search(between))
        if not is_added or _TAKES_IT_BACK.search(between) or later.is_for_all:
            added.clear()
        added.append(later)

    total = 0
    parts = []
    for amount in added:
        times = _times(words, amount, counts, makes_things)
        total += times * amount.value
        parts.append(f"{times:,} × {amount.value:,}" if times > 1 else f"{amount.value:,}")
    return Sum(total, " + ".join(parts))


def _times(words: Sequence[str], amount: Figure, counts: Sequence[Figure], makes_things: bool) -> int:
    """Returns how many times an amount is meant: once for each of the things or people that it is for."""
    earlier = [count for count in counts if count.position < amount.position]
    later = [count for count in counts if count.position > amount.position]
    # "Three 15-Balance wolves" and "three wolves of 15 Balance" need no "each".
    describes_each = _FOLLOWS_A_COUNT.search(amount.before) and not amount.is_for_all
    if earlier and describes_each and (makes_things or amount.role == "worth"):
        return earlier[-1].value
    if later and _TIMES_SIGN.search(later[0].before):
        return later[0].value
    multiple = _MULTIPLE_OF.search(amount.before)
    if multiple:
        return _MULTIPLES[multiple[1]]
    if _IN_EACH_FORCE.match(amount.after):
        return len(FORCES)
    if not amount.is_for_each:
        return 1
    for count in [*reversed(earlier), *later]:
        if count.value > 1:
            return count.value
    # "Ash, Vey and I give ten each", or "a hound and a hawk, 15 each".
    return len(_LIST_SEPARATOR.findall(" ".join(words[: amount.position]))) + 1
