"""Whether two wordings ask for the same effect. Similarity alone cannot say: opposites look alike to it."""

from assistant.language.evidence import Wording

SAME_EFFECT = 0.8
"""The effect similarity from which a paraphrase is taken as the same."""
SAME_EFFECT_IN_LIKE_WORDS = 0.95
"""When only a word or two differs, that word is usually the point, so far more is asked."""

# Directions and negations are not here: "up" and "down", or "in" and "out", make different effects.
_FILLER = frozenset(
    "a again also an and as before can could do er erm gonna guess hey hmm i just last let 'd 'll 'm 's like ll maybe "
    "me more now oh ok okay once please pls plz same so that the then think this time to try uh um usual wanna want we "
    "well will would yeah yes you".split()
)


def gist(wording: Wording) -> str:
    """The words that carry the request, in order. Two intents with one gist are a repeat."""
    kept = " ".join(word for word in wording.words if word not in _FILLER)
    return " / ".join([kept, *wording.ruled_out]) if kept else ""


def same_effect(one: str, other: str, effect_similarity: float) -> bool:
    """Judges two gists, given the similarity of their effect vectors."""
    if not one or not other:
        return False
    if one == other:
        return True
    ours, theirs = set(one.split()), set(other.split())
    if ours == theirs:
        # The same words in another order: "the guard sees us" and "us sees the guard".
        return False
    like_words = len(ours & theirs) >= 0.6 * min(len(ours), len(theirs))
    return effect_similarity >= (SAME_EFFECT_IN_LIKE_WORDS if like_words else SAME_EFFECT)
