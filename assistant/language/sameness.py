"""Whether two wordings ask for the same effect. Similarity alone cannot say: opposites look alike to it."""

import re
from difflib import SequenceMatcher

from assistant.language.analysis import Wording

SAME_IN_OTHER_WORDS = 0.82
"""The effect similarity from which a paraphrase is taken as the same effect."""
SAME_IN_LIKE_WORDS = 0.9
"""The effect similarity from which nearly the same words are."""
LIKE_WORDS_SHARE = 0.34
"""Two gists are in like words when this much of the shorter is in both."""
MOST_WORDS_ADDED = 2
TYPO_LIKENESS = 0.75
LONGEST_WORD = 30
"""Anything longer is no word with a typo in it, and comparing two letter by letter would be slow."""

# Pronouns and "to" go only from the front: inside, they tell "send me to him" from "send him to me".
_LEAD_IN = re.compile(
    r"^((ok|okay|so|right|well|yeah|yes|oh|hey|hmm|and|now|then|wait|alright|can|could|may|i|we|'d|'ll|'m|am|will|would"
    r"|want|wanna|going|gon|na|try|to|let|'s|me|maybe|again|once more) )+"
)
# Each comes before any shorter one that it ends with.
_SIGN_OFFS = tuple(
    f" {phrase}"
    for phrase in (
        "again, now, then, too, ok, okay, thanks, lol, i guess, i think, once more, one more time, "
        "same as last time, same last time, as last time, last time, same as before, same before, as before, before, "
        "same as usual, same usual, as usual, usual"
    ).split(", ")
)
_FILLERS = frozenset("a an the this that um uh er erm just like please pls plz".split())
_REVERSING = frozenset("no not n't never stop prevent undo cancel reverse end from off out up down back away".split())


def gist(wording: Wording) -> str:
    """Returns the words that carry the request, in order. Two intents with one gist are a repeat."""
    kept = " ".join(word for word in wording.words if word not in _FILLERS)
    kept = _without_sign_offs(_LEAD_IN.sub("", kept))
    if not kept:
        return ""
    return " / ".join([kept, *wording.ruled_out])


def _without_sign_offs(text: str) -> str:
    # A regular expression would work forwards, and try again from every word.
    end = len(text)
    while text.endswith(_SIGN_OFFS, 0, end):
        end -= next(len(sign_off) for sign_off in _SIGN_OFFS if text.endswith(sign_off, 0, end))
    return text[:end]


def same_effect(one: str, other: str, effect_similarity: float) -> bool:
    """Returns whether two gists ask for the same effect, given the similarity of their effect vectors."""
    if not one or not other:
        return False
    if one == other:
        return True
    shorter, longer = sorted((one.split(), other.split()), key=len)
    shared = set(shorter) & set(longer)
    if len(shared) < LIKE_WORDS_SHARE * len(shorter):
        return effect_similarity >= SAME_IN_OTHER_WORDS
    # Where most words are shared, a changed one is usually the point, and the vectors make too little of it.
    return effect_similarity >= SAME_IN_LIKE_WORDS and _differs_only_by_slips(shorter, longer)


def _differs_only_by_slips(shorter: list[str], longer: list[str]) -> bool:
    """Returns whether the longer has the shorter's words in order, typos aside, and adds little and no negation."""
    added = set(longer) - set(shorter)
    if len(longer) - len(shorter) > MOST_WORDS_ADDED or not _REVERSING.isdisjoint(added):
        return False
    matched = 0
    for word in longer:
        if matched < len(shorter) and _same_word(shorter[matched], word):
            matched += 1
    return matched == len(shorter)


def _same_word(one: str, other: str) -> bool:
    if one == other:
        return True
    if one[0] != other[0] or max(len(one), len(other)) > LONGEST_WORD:
        return False
    return SequenceMatcher(None, one, other).ratio() >= TYPO_LIKENESS
