"""Reading a pool of dice, and its exact odds (E9 to E16)."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Literal, NamedTuple

from assistant.errors import InputError
from assistant.games.elshore.rules.terms import MAX_SIDES
from assistant.games.phrases import counted

MAX_POOL = 100

Degree = Literal["critical failure", "failure", "rough", "solid", "clean", "flawless"]


def degree(dice: int, successes: int, ones: int) -> Degree:
    if not successes:
        return "critical failure" if 3 * ones >= dice else "failure"
    if successes >= 5:
        return "flawless"
    return "clean" if successes >= 3 else "solid" if successes == 2 else "rough"


class Odds(NamedTuple):
    success: Fraction
    clean: Fraction
    """Three successes or more."""
    critical: Fraction


@lru_cache(maxsize=512)
def odds(dice: int, difficulty: int, sides: int = 10) -> Odds:
    if not 1 <= dice <= MAX_POOL:
        raise InputError(f"A pool has 1 to {MAX_POOL} dice, not {dice:,}.")
    if not 2 <= sides <= MAX_SIDES:
        raise InputError(f"A die has 2 to {MAX_SIDES} sides, not {sides:,}.")
    if not 2 <= difficulty <= sides:
        raise InputError(f"On a d{sides} a difficulty is from 2 to {sides}, not {difficulty:,}.")
    hits, misses, ways = sides - difficulty + 1, difficulty - 1, sides**dice
    exactly = [comb(dice, count) * hits**count * misses ** (dice - count) for count in range(dice + 1)]
    criticals = sum(comb(dice, ones) * (misses - 1) ** (dice - ones) for ones in range(dice + 1) if 3 * ones >= dice)
    return Odds(Fraction(sum(exactly[1:]), ways), Fraction(sum(exactly[3:]), ways), Fraction(criticals, ways))


def read_faces(text: str, sides: int = 10) -> tuple[int, ...]:
    """Faces as people type them: "6, 1 3 0", or "6130" where no face needs two digits. A d10's 0 is ten."""
    if len(text) > 10 * MAX_POOL:
        raise InputError(f"That is more than the {MAX_POOL} dice that a pool may have.")
    words = re.findall(r"[^\s,;.+/]+", text)
    if strange := [word for word in words if not (word.isascii() and word.isdigit())]:
        raise InputError(f"“{strange[0][:20]}” is not a face. Type the numbers on the dice, such as 6 1 3 10.")
    if len(words) == 1 and len(words[0]) > 2 and sides <= 10 and "10" not in words[0]:
        words = list(words[0])
    return tuple(10 if sides == 10 and word == "0" else int(word) for word in words)


def check_faces(faces: Sequence[int], dice: int, sides: int) -> None:
    if impossible := [face for face in faces if not 1 <= face <= sides]:
        raise InputError(f"A d{sides} has no face {str(impossible[0])[:20]}. Type numbers from 1 to {sides}.")
    if len(faces) != dice:
        short = 0 < len(faces) < dice
        remedy = f"Keep those and roll {dice - len(faces)} more." if short else "Check them and type again."
        raise InputError(f"The pool is {counted(dice, 'die', 'dice')} and you gave {len(faces)}. {remedy}")
