"""Rewrites an intent with its numbers in digits, so that one pattern finds "twenty-two", "22" and "22pts"."""

import re
from collections.abc import Sequence

from assistant.language.measures import ARTICLES, numbers

_JOINED_TO_DIGITS = re.compile(r"\d+(?:[a-z×*+=]+\d*)+|[x×]\d+")
_DIGITS_OR_OTHERS = re.compile(r"\d+|\D+")
_COLLECTIVES = frozenset({"pair", "couple", "trio"})


def in_digits(tokens: Sequence[str]) -> list[str]:
    """Returns the tokens with each whole number as one run of digits, and without hyphens."""
    words = _split(tokens)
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
    return rewritten + words[position:]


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
