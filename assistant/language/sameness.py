"""Whether two wordings ask for the same thing. Likeness of meaning alone cannot say: opposites look alike to it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from assistant.language.analysis import Wording
from assistant.language.encoding import EFFECT_WIDTH, Encoding, Vector, effect_part, meaning_part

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


class Judge(NamedTuple):
    """Weighs three likenesses of two texts into one similarity. Training fits one for each game."""

    meaning: float = 0.2
    effect: float = 0.3
    kind: float = 0.5
    """The weight of the overlap of their probabilities, over Elshore's effects or Dyspedi's approaches."""
    same_from: float = 0.9
    close_from: float = 0.8
    """The similarity from which departing from a precedent is pointed out."""
    turned_from: float = 1.0
    """Words that are this much more alike in meaning than in effect are opposites, as "fill the pit" is of "dig it"."""

    def are_opposites(self, one: Vector, other: Vector, kinds: int) -> bool:
        """Returns whether two points are of one subject, turned round. Many an effect includes its own undoing."""
        return turning(one, other, kinds) >= self.turned_from

    def query(self, points: Vector, kinds: int) -> Vector:
        """Returns what, multiplied by another point, gives its similarity to a point or to each row of them."""
        widths = (points.shape[-1] - EFFECT_WIDTH - kinds, EFFECT_WIDTH, kinds)
        return points * np.repeat(np.array(self[: len(widths)], np.float32), widths)


def point_of(encoding: Encoding, kinds: Mapping[str, float]) -> Vector:
    """Returns the encoding's vectors, and then the root of each kind's probability. Each part has unit length."""
    return np.concatenate([encoding.meaning, encoding.effect, np.sqrt(np.fromiter(kinds.values(), np.float32))])


def turning(one: Vector, other: Vector, kinds: int) -> float:
    """Returns how much more alike two points are in meaning than in effect."""
    products = vectors_in(one * other, kinds)
    return float(meaning_part(products).sum() - effect_part(products).sum())


def vectors_in(point: Vector, kinds: int) -> Vector:
    """Returns the encoding's own vectors in a point."""
    return point[:-kinds]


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
