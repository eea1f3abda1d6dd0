"""Counts the questions that an intent puts to the dead, where it lists them and gives no number."""

import re
from collections.abc import Sequence
from itertools import pairwise

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_LIST_MARKS = (")", ".", ":")
LEAST_IN_A_LIST = 2

_ASKING_WORD = "(?:who|whos|whom|whose|what|whats|where|when|why|how|which|whether)"
_JOINING = r"(?:[,:;?.\"“]|\band|\bthen|\balso|\bplus)"
_ASKING = r"\b(?:ask|asks|asking|tell|tells|know|find out|learn|say|question)\b"
_FIRST_QUESTION = re.compile(
    rf"{_ASKING}.*?\b(?:{_ASKING_WORD}|if|about|name)\b|[,:\"“] {_ASKING_WORD}\b|^{_ASKING_WORD}\b"
)
_NEXT_QUESTION = re.compile(
    rf"{_JOINING} (?:{_ASKING_WORD}|if(?! (?:i|we) (?:can|may))|about|did|does|is (?:he|she|it|there|the)|was|were|are"
    rf"|(?:his|her|their) \w+|(?:ask|asks) (?:\w+ )?(?:{_ASKING_WORD}|if))\b"
)


def listed_questions(words: Sequence[str]) -> int:
    """Returns how many questions some words that are `in_digits` spell out, or 0 if they spell out none."""
    numbered = _numbered(words)
    if numbered >= LEAST_IN_A_LIST:
        return numbered
    text = " ".join(words)
    first = _FIRST_QUESTION.search(text)
    asked = 0
    if first:
        asked = 1 + len(_NEXT_QUESTION.findall(text, first.end()))
    # "Can I ask the skull something?" is put to the GM.
    _, _, spoken = re.sub('["“]', ":", text).partition(":")
    return max(asked, spoken.count("?"))


def _numbered(words: Sequence[str]) -> int:
    """Returns how far a list gets that is marked "1) 2) 3)", "a) b) c)" or "first, second, third"."""
    reached = 0
    for word, following in pairwise(words):
        is_marked = word in (str(reached + 1), chr(ord("a") + reached)) and following in _LIST_MARKS
        is_ordinal = word.removesuffix("ly") in _ORDINALS[reached : reached + 1]
        is_marked = is_marked or word == f"q{reached + 1}"
        if is_marked or is_ordinal:
            reached += 1
    return reached
