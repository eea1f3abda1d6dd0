"""Whether two wordings ask for the same effect. Similarity alone cannot say: opposites look alike to it."""

import re
from difflib import SequenceMatcher

from assistant.language.analysis import Wording

SAME_IN_OTHER_WORDS = 0.82
"""The effect similarity from which a paraphrase is taken as the same effect."""
SAME_IN_LIKE_WORDS = 0.9

# Pronouns and "to" go only from the front: inside, they tell "send me to him" from "send him to me".
_LEAD_IN = re.compile(
    r"^((ok|okay|so|right|well|yeah|yes|oh|hey|hmm|and|now|then|wait|alright|can|could|may|i|we|'d|'ll|'m|am|will|would"
    r"|want|wanna|going|gon|na|try|to|let|'s|me|maybe|again|once more) )+"
)
_SIGN_OFF = re.compile(
    r"( (again|now|then|too|ok|okay|thanks|lol|i guess|i think|once more|one more time"
    r"|(same )?(as )?(last time|before|usual)))+$"
)
_IDLE = frozenset("a an the this that um uh er erm just like please pls plz".split())
_REVERSING = frozenset("no not n't never stop prevent undo cancel reverse end from off out up down back away".split())


def gist(wording: Wording) -> str:
    """The words that carry the request, in order. Two intents with one gist are a repeat."""
    kept = " ".join(word for word in wording.words if word not in _IDLE)
    kept = _SIGN_OFF.sub("", _LEAD_IN.sub("", kept))
    return " / ".join([kept, *wording.ruled_out]) if kept else ""


def same_effect(one: str, other: str, effect_similarity: float) -> bool:
    """Judges two gists, given the similarity of their effect vectors."""
    if not one or not other:
        return False
    if one == other:
        return True
    ours, theirs = one.split(), other.split()
    if len(set(ours) & set(theirs)) < 0.34 * min(len(ours), len(theirs)):
        return effect_similarity >= SAME_IN_OTHER_WORDS
    # Where most words are shared, a changed one is usually the point, and the vectors make too little of it.
    return effect_similarity >= SAME_IN_LIKE_WORDS and _differs_only_by_slips(*sorted((ours, theirs), key=len))


def _differs_only_by_slips(shorter: list[str], longer: list[str]) -> bool:
    """Whether the longer holds the shorter's words in order, allowing for typos, and adds little and no negation."""
    rest, added = iter(longer), set(longer) - set(shorter)
    in_order = all(any(_same_word(word, candidate) for candidate in rest) for word in shorter)
    return in_order and len(longer) - len(shorter) <= 2 and _REVERSING.isdisjoint(added)


def _same_word(one: str, other: str) -> bool:
    return one == other or (one[0] == other[0] and SequenceMatcher(None, one, other).ratio() >= 0.75)
