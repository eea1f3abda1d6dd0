"""Finds the numbers in some words, and what each one measures: a time, a length or a count of targets."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from assistant.language import scale_words
from assistant.language.scale import STEPS, Axis

ARTICLES = ("a", "an")
METRES_TRAVELLED_IN_A_MINUTE = 40
"""Slower than a walk, since a day's journey includes its rests."""
LONGEST_EVERYDAY_UNIT = 50
"""In metres. "A step" or "a foot" is seldom a measure, whereas "a mile" is."""
SHORTEST_UNIT_OF_DISTANCE = 1000
"""In metres. So many miles are a range, unless the next word makes them an extent."""
WORDS_AROUND = 2
"""How many words before or after a measure may say what it is."""

_DIGITS = re.compile(r"\d{1,3}(,\d{3}){1,4}|\d{1,15}(\.\d{1,3})?", re.ASCII)
_BEFORE_A_UNIT = frozenset({"of", "whole", "full", "more"})
_TENS = range(20, 100, 10)
_UNITS = range(1, 10)
_AND_A_HALF = ["and", "a", "half"]
_WHEN = frozenset({"in", "within", "after", "every", "have", "got"})
_LASTING = frozenset({"for", "last", "lasts", "lasting"})


class Number(NamedTuple):
    """A number, and the bounds of its words."""

    value: float
    start: int
    end: int


class Measure(NamedTuple):
    """A count, or some metres or minutes, and the bounds of its phrase."""

    axis: Axis
    amount: float
    end: int
    start: int = 0

    @property
    def step(self) -> str:
        """The step of its axis that the amount falls in."""
        return STEPS[self.axis][bisect_right(scale_words.THRESHOLDS[self.axis], self.amount)]


def numbers(words: list[str]) -> Iterator[Number]:
    """Yields each run of number words or digits: "two dozen", "twenty-five", "1,200", "half a", "an"."""
    start = 0
    while start < len(words):
        number = _number_at(words, start)
        if number is None:
            start += 1
        else:
            yield number
            start = number.end


def _number_at(words: list[str], start: int) -> Number | None:
    thousands = 0.0
    rest = 0.0
    end = start
    while end < len(words):
        word = words[end]
        if end > start and _starts_another_number(words, end):
            break
        if word in scale_words.MULTIPLIERS:
            rest = (rest or 1) * scale_words.MULTIPLIERS[word]
            # In "two thousand five hundred", the hundred multiplies only the five.
            if rest >= scale_words.MULTIPLIERS["thousand"]:
                thousands += rest
                rest = 0
        elif word in scale_words.NUMBERS:
            rest += scale_words.NUMBERS[word]
        elif not rest and _DIGITS.fullmatch(word):
            rest = float(word.replace(",", ""))
        else:
            is_inner_hyphen = word == "-" and end > start
            means_one = word in ARTICLES or (
                word == "another" and "".join(words[end + 1 : end + 2]) in scale_words.MINUTES
            )
            if not means_one and not is_inner_hyphen and not (end > start and _joins(words, end)):
                break
        end += 1
    if end == start:
        return None
    # An article alone means one.
    return Number((thousands + rest) or 1, start, end)


def _starts_another_number(words: list[str], position: int) -> bool:
    """Returns whether a word is no part of the number before it, as in "three ten-foot poles" or "six a head"."""
    word = words[position]
    previous = words[position - 1]
    follows_a_number = previous in scale_words.NUMBERS or previous.isdigit()
    if not follows_a_number or previous == "half":
        return False
    if word in scale_words.NUMBERS:
        return not (scale_words.NUMBERS.get(previous) in _TENS and scale_words.NUMBERS[word] in _UNITS)
    return word in ARTICLES


def _joins(words: list[str], position: int) -> bool:
    """Returns whether a word is the "and" of "a hundred and fifty" or "two and a half"."""
    if words[position] != "and":
        return False
    following = words[position + 1 : position + 3]
    follows_a_multiplier = words[position - 1] in scale_words.MULTIPLIERS
    return following == ["a", "half"] or (follows_a_multiplier and any(map(scale_words.NUMBERS.get, following[:1])))


def measures(words: list[str]) -> Iterator[Measure]:
    """Yields each number that measures some scale. In "two of the fifty men", that is the two."""
    previous = None
    for number in numbers(words):
        measured = measure(words, number)
        if measured and previous and measured.axis == "targets" and _picks_out(words, previous, number):
            yield Measure("targets", previous.value, measured.end, previous.start)
        elif measured:
            yield measured._replace(start=number.start)
        previous = number


def delay(words: list[str]) -> float | None:
    """Returns the minutes of "in ten minutes" or "two hours from now", if the words have such a time."""
    for number in numbers(words):
        unit, *after = words[number.end : number.end + 3] or [""]
        minutes = scale_words.MINUTES.get(unit.removesuffix("s"))
        if minutes and (after == ["from", "now"] or words[: number.start][-1:] in (["in"], ["after"])):
            return number.value * minutes
    return None


def _picks_out(words: list[str], some: Number, group: Number) -> bool:
    between = words[some.end : group.start]
    return between[:1] == ["of"] and len(between) <= WORDS_AROUND and 1 <= some.value < group.value


def measure(words: list[str], number: Number) -> Measure | None:
    """Returns what a number measures, going by the words around it, or None if it is no measure of scale."""
    unit_at = number.end
    if unit_at < len(words) and words[unit_at] in _BEFORE_A_UNIT:
        unit_at += 1
    if unit_at == len(words):
        return None
    unit = words[unit_at]
    if unit not in scale_words.MINUTES and unit not in scale_words.METRES:
        unit = unit.removesuffix("s")
    end = unit_at + 1
    following = [word for word in words[end : end + WORDS_AROUND] if word.isalpha()]
    # "What a night" and "take a step" have a unit, and yet measure nothing.
    only_an_article = number.value == 1 and words[unit_at - 1] in ARTICLES

    if unit in scale_words.MINUTES:
        preceding = words[max(number.start - WORDS_AROUND, 0) : number.start]
        says_when = not _WHEN.isdisjoint(preceding[-1:])
        may_last = not says_when and (not only_an_article or not _LASTING.isdisjoint(preceding))
        count = number.value
        if words[end : end + len(_AND_A_HALF)] == _AND_A_HALF:
            count += 0.5
            end += len(_AND_A_HALF)
        return _time(count * scale_words.MINUTES[unit], may_last, following, end)
    if unit in scale_words.METRES:
        if only_an_article and scale_words.METRES[unit] <= LONGEST_EVERYDAY_UNIT:
            return None
        return _length(number.value, scale_words.METRES[unit], following, end)
    return _targets(number.value, words, unit_at)


def _time(minutes: float, may_last: bool, following: list[str], end: int) -> Measure | None:
    if not scale_words.OF_TRAVEL.isdisjoint(following):
        return Measure("range", minutes * METRES_TRAVELLED_IN_A_MINUTE, end)
    if may_last and scale_words.OF_THE_PAST.isdisjoint(following):
        return Measure("duration", minutes, end)
    return None


def _length(count: float, unit_metres: float, following: list[str], end: int) -> Measure:
    next_word = following[0] if following else ""
    is_far = unit_metres >= SHORTEST_UNIT_OF_DISTANCE and next_word not in scale_words.OF_EXTENT
    if is_far or next_word in scale_words.OF_DISTANCE:
        return Measure("range", count * unit_metres, end)
    return Measure("size", count * unit_metres, end)


def _targets(count: float, words: list[str], start: int) -> Measure | None:
    """Returns a count of two or more if a plural soon follows it, as in "six tired men"."""
    if count < 2:
        return None
    for end, word in enumerate(words[start : start + 1 + WORDS_AROUND], start=start + 1):
        if not word.isalpha() or word in scale_words.NOT_TARGETS:
            return None
        is_regular_plural = word.endswith("s") and word not in scale_words.NOT_PLURALS
        if is_regular_plural or word in scale_words.PLURALS:
            return Measure("targets", count, end)
    return None
