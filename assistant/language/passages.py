"""Cuts a long intent into passages, any of which may be the request."""

import re
from collections.abc import Callable
from itertools import pairwise

from assistant.language.text import fold

LONGEST_PASSAGE = 240
"""In bytes of UTF-8. A token is never less than a byte, so the encoder takes a passage whole."""
PIECE_LENGTH = 80
"""In bytes. A sentence that is too long for a passage is cut into pieces of this length."""
TOKEN_BUDGET = 2500
"""How much the encoder may read in search of one request. English of the longest length allowed takes less."""
TOKENS_PER_PASS = 10
"""What a pass of the encoder costs before it reads anything."""

_SENTENCE_BREAK = re.compile(r"""(?<=[.!?…])\s|(?<=[.!?…]["”’)])\s|\n""")
# Twenty characters always fit in a piece.
_WORD_OR_PART = re.compile(r"\s*\S{1,20}")
_LETTER = re.compile(r"[A-Za-z]")

_PAST_TENSES = (
    "was|were|had|been|did|didn't|went|came|got|said|told|took|gave|saw|ran|rode|fell|spoke|stood|sat|found|knew|began"
    "|brought|drove|flew|grew|slept|met|wrote"
)

# The heads were trained on requests and table talk, and take some narration for a request. These adjust their figure.
_MANNERS = (
    (re.compile(r"\b(i want|i'd like|can i|could i|i try|i attempt|i'll|let me|i use|i cast)\b"), 0.3),
    (re.compile(r"\b(i|me|my)\b"), 0.2),
    (re.compile(rf"\b({_PAST_TENSES}|\w{{2,}}[^e\W]ed)\b"), -0.15),
    (re.compile(r"\b(was|were|had|been|is|are|am|has|have)\b"), -0.15),
)


def fits_in_a_passage(text: str) -> bool:
    """Returns whether a text is no longer than a passage may be."""
    return len(text.encode()) <= LONGEST_PASSAGE


def passages(text: str, count_tokens: Callable[[str], int]) -> list[str]:
    """Returns a text's distinct passages, and at least one. If they pass the budget, the least promising are cut."""
    found = []
    for sentence in _SENTENCE_BREAK.split(text):
        found += _sentence_passages(" ".join(sentence.split()))
    distinct = list(dict.fromkeys(found))
    with_words = [passage for passage in distinct if _LETTER.search(passage)]
    if not with_words:
        return distinct[:1]

    # Gibberish takes several times as many tokens as English does, so it goes after.
    costs = {passage: TOKENS_PER_PASS + count_tokens(passage) for passage in with_words}
    affordable = []
    spent = 0
    for passage in sorted(with_words, key=lambda passage: (-manner_score(passage), costs[passage])):
        spent += costs[passage]
        if spent > TOKEN_BUDGET:
            break
        affordable.append(passage)
    return affordable


def manner_score(passage: str) -> float:
    """Returns more than zero for asking or speaking in the first person, and less for recounting or describing."""
    folded = fold(passage)
    return sum(score for pattern, score in _MANNERS if pattern.search(folded))


def _sentence_passages(sentence: str) -> list[str]:
    """Returns a sentence whole if it fits, and otherwise in parts that overlap, so that no short request is cut."""
    if not sentence:
        return []
    if fits_in_a_passage(sentence):
        return [sentence]
    pieces = [""]
    for word in _WORD_OR_PART.findall(sentence):
        if len((pieces[-1] + word).encode()) > PIECE_LENGTH:
            pieces.append("")
        pieces[-1] += word
    return [(first + second).strip() for first, second in pairwise(pieces)]
