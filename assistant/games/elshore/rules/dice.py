"""Reading a pool of dice, and its exact odds (E9 to E16)."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Literal, NamedTuple

from assistant.errors import InputError
from assistant.games.elshore.rules.terms import MAX_SIDES, MIN_DIFFICULTY
from assistant.games.phrases import counted

MAX_POOL = 100
MAX_TYPED_LENGTH = 10 * MAX_POOL
"""A bound on typed faces. It is generous, so that a miscount is told how many dice the pool has."""
D10 = 10

_SOLID_SUCCESSES = 2
_CLEAN_SUCCESSES = 3
_FLAWLESS_SUCCESSES = 5
_CRITICAL_SHARE_OF_ONES = Fraction(1, 3)
_LONGEST_FACE = len(str(MAX_SIDES))
_LONGEST_ECHO = 20
"""How much of a mistyped face a message repeats."""

Degree = Literal["critical failure", "failure", "rough", "solid", "clean", "flawless"]


class Odds(NamedTuple):
    """The exact chances of a roll."""

    success: Fraction
    clean: Fraction
    """Three successes or more."""
    critical: Fraction


def degree(dice: int, successes: int, ones: int) -> Degree:
    """Returns how well a roll went (E13 to E16)."""
    if successes >= _FLAWLESS_SUCCESSES:
        return "flawless"
    if successes >= _CLEAN_SUCCESSES:
        return "clean"
    if successes >= _SOLID_SUCCESSES:
        return "solid"
    if successes:
        return "rough"
    return "critical failure" if _enough_ones_for_a_critical(dice, ones) else "failure"


@lru_cache(maxsize=512)
def odds(dice: int, difficulty: int, sides: int = D10) -> Odds:
    """Returns a pool's exact chances, by counting the ways in which it can fall."""
    if not 1 <= dice <= MAX_POOL:
        raise InputError(f"A pool has 1 to {MAX_POOL} dice, not {dice:,}.")
    if not MIN_DIFFICULTY <= sides <= MAX_SIDES:
        raise InputError(f"A die has {MIN_DIFFICULTY} to {MAX_SIDES} sides, not {sides:,}.")
    if not MIN_DIFFICULTY <= difficulty <= sides:
        raise InputError(f"On a d{sides} a difficulty is from {MIN_DIFFICULTY} to {sides}, not {difficulty:,}.")

    failing_faces = difficulty - 1
    succeeding_faces = sides - failing_faces
    counts = range(dice + 1)
    ways_by_successes = [_ways(dice, count, succeeding_faces, failing_faces) for count in counts]
    # In a critical failure each die shows a 1, or one of the other failing faces.
    critical_ones = [ones for ones in counts if _enough_ones_for_a_critical(dice, ones)]
    critical_ways = sum(_ways(dice, ones, 1, failing_faces - 1) for ones in critical_ones)
    all_ways = sides**dice
    return Odds(
        success=Fraction(sum(ways_by_successes[1:]), all_ways),
        clean=Fraction(sum(ways_by_successes[_CLEAN_SUCCESSES:]), all_ways),
        critical=Fraction(critical_ways, all_ways),
    )


def read_faces(text: str, sides: int = D10) -> tuple[int, ...]:
    """Returns faces as people type them: "6, 1 3 0", or "6130" where no face needs two digits. A d10's 0 is ten."""
    if len(text) > MAX_TYPED_LENGTH:
        raise InputError(f"That is more than the {MAX_POOL} dice that a pool may have.")
    words = re.findall(r"[^\s,;.+/]+", text)
    for word in words:
        if not (word.isascii() and word.isdigit()):
            raise InputError(f"“{word[:_LONGEST_ECHO]}” is not a face. Type the numbers on the dice, such as 6 1 3 10.")
    if len(words) == 1 and _is_one_face_a_digit(words[0], sides):
        words = list(words[0])
    if sides == D10:
        words = ["10" if word == "0" else word for word in words]
    return tuple(int(word) for word in words)


def check_faces(faces: Sequence[int], dice: int, sides: int) -> None:
    """Refuses faces that the die lacks, or too many or too few for the pool."""
    for face in faces:
        if not 1 <= face <= sides:
            raise InputError(f"A d{sides} has no face {str(face)[:_LONGEST_ECHO]}. Type numbers from 1 to {sides}.")
    if len(faces) == dice:
        return
    remedy = "Check them and type again."
    if 0 < len(faces) < dice:
        remedy = f"Keep those and roll {dice - len(faces)} more."
    raise InputError(f"The pool is {counted(dice, 'die', 'dice')} and you gave {len(faces)}. {remedy}")


def _enough_ones_for_a_critical(dice: int, ones: int) -> bool:
    return ones >= dice * _CRITICAL_SHARE_OF_ONES


def _ways(dice: int, count: int, chosen_faces: int, other_faces: int) -> int:
    """Returns in how many ways `count` of the dice show one of the chosen faces, and the rest one of the others."""
    return int(comb(dice, count) * chosen_faces**count * other_faces ** (dice - count))


def _is_one_face_a_digit(digits: str, sides: int) -> bool:
    # "10" inside a run of digits could be a ten, or a 1 and a ten.
    return len(digits) > _LONGEST_FACE and sides <= D10 and "10" not in digits
