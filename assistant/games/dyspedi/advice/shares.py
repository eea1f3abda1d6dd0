"""Reads a spend that is a share of what the caster has: "half my Entropy", "everything I've got"."""

import re
from fractions import Fraction

from assistant.games.dyspedi.advice.figures import FORCE, POINTS

_DENOMINATORS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_WHAT_IS_HELD = (
    rf"(?:(?:my|her|his) (?:\w+ )?(?:{FORCE}|{POINTS}|power|magic|pool)|(?:the )?(?:\d+ )?{FORCE}"
    r"|(?:what |that )?(?:i (?:have|'ve|ve|got)|(?:'s|is) left(?! of)))"
)
_FRACTION = rf"\b(?:([1-9]) )?({'|'.join(_DENOMINATORS)})s?\b"
_FRACTION_OF_IT = re.compile(rf"{_FRACTION} (?:of )?{_WHAT_IS_HELD}")
_ANY_FRACTION = re.compile(_FRACTION)
_BARE_ALL = re.compile(r"\b(?:it all|all of (?:it|them)|all (?:of )?my|all but \d|the lot)\b")
_ALL_OF_IT = re.compile(
    rf"\b(?:(?:all|everything|rest|whatever|every (?:last )?\w+) (?:of )?{_WHAT_IS_HELD}|every (?:last |1 )?point"
    rf"|(?:all|everything) (?:but|except|bar|minus) \d+ (?:of my |of )?(?:{FORCE}|{POINTS})"
    r"|(?:spend|pour|dump|use)\w* (?:it all|all of it|everything|the lot)|go(?:ing)? all in|(?:max|maximum|full) power)"
)


def share_spent(text: str, says_what_is_held: bool) -> Fraction | None:
    """Returns the share of the caster's force that a text spends, if it spends one.

    A bare "half of it" is a share only after words such as "I have 30 Entropy left". It could be half of a wall.
    """
    pattern = _ANY_FRACTION if says_what_is_held else _FRACTION_OF_IT
    fraction = pattern.search(text)
    if fraction:
        return min(Fraction(int(fraction[1] or 1), _DENOMINATORS[fraction[2]]), Fraction(1))
    if _ALL_OF_IT.search(text) or (says_what_is_held and _BARE_ALL.search(text)):
        return Fraction(1)
    return None
