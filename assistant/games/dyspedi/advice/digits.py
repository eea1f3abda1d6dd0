"""Rewrites an intent with its numbers in digits, so that one pattern finds "twenty-two", "22" and "22pts"."""

import re
from collections.abc import Sequence

from assistant.language.measures import ARTICLES, numbers
from assistant.language.scale_words import NUMBERS

_JOINED_TO_DIGITS = re.compile(r"\d+(?:[a-z×*+=]+\d*)+|[x×]\d+")
_DIGITS_OR_OTHERS = re.compile(r"\d+|\D+")
_COLLECTIVES = frozenset({"pair", "couple", "trio"})
_GAP = ""
"""Stands between two words that are not one number."""
_TENS = range(20, 100, 10)
_UNITS = range(1, 10)


def in_digits(tokens: Sequence[str]) -> list[str]:
    """Returns the tokens with each whole number as one run of digits, and without hyphens."""
    words = _with_gaps(_split(tokens))
    rewritten = []
    position = 0
    for number in numbers(words):
        own_words = words[number.start : number.end]
        is_an_article = set(own_words) <= set(ARTICLES)
        if is_an_article or number.value != int(number.value):
            continue
        rewritten += [*words[position : number.start], str(int(number.value))]
        position = number.end
        # "A pair of horses" are two horses.
        if own_words[-1] in _COLLECTIVES and words[position : position + 1] == ["of"]:
            position += 1
    rewritten += words[position:]
    return [word for word in rewritten if word != _GAP]


def _split(tokens: Sequence[str]) -> list[str]:
    words = []
    for token in tokens:
        if _JOINED_TO_DIGITS.fullmatch(token):
            words += _DIGITS_OR_OTHERS.findall(token)
        elif token == "single":
            words.append("one")
        elif token != "-":
            words.append(token)
    return words


def _with_gaps(words: list[str]) -> list[str]:
    spaced: list[str] = []
    for word in words:
        if spaced and _starts_another_number(spaced[-1], word):
            spaced.append(_GAP)
        spaced.append(word)
    return spaced


def _starts_another_number(previous: str, word: str) -> bool:
    """Returns whether a word is no part of the number before it, as in "three ten-Balance hares" or "six a head"."""
    follows_a_number = previous in NUMBERS or previous.isdigit()
    if not follows_a_number or previous == "half":
        return False
    if word in NUMBERS:
        return not (NUMBERS.get(previous) in _TENS and NUMBERS[word] in _UNITS)
    return word in ARTICLES
