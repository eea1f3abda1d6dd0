"""Whether two wordings ask for the same thing. Likeness of meaning alone cannot say: opposites look alike to it."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from assistant.language.analysis import Wording
from assistant.language.encoding import Vector, effect_part, meaning_part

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
_WORDS_OF_DIRECTION = (
    "to into onto toward towards, in inside, out outside, up higher, down lower, shut closed, not n't no never, "
    "on, off, from, away, back, open, over, under, here, there, more, less"
)
_DIRECTION_OF = {word: alike for alike in _WORDS_OF_DIRECTION.split(", ") for word in alike.split()}
_NEGATION = _DIRECTION_OF["not"]

MEANING_SHARE = 0.3
EFFECT_SHARE = 0.3
KIND_SHARE = 0.4
"""The shares of a similarity. Meaning has a say since it is what chooses between two rulings on one effect."""


class Traits(NamedTuple):
    """What two texts are compared by."""

    vector: Vector
    """The encoding's."""
    kinds: Vector
    """The root of the probability of each of Elshore's effects or Dyspedi's approaches, so of unit length."""
    gist: str
    size: float
    """The logarithm of the size head's estimate."""
    chosen_kinds: Vector | None = None
    """The same as `kinds`, for what the GM has said is meant where the model read something else."""

    @property
    def meant_kinds(self) -> Vector:
        """The GM's choice, or else the model's reading."""
        return self.kinds if self.chosen_kinds is None else self.chosen_kinds


class Likeness(NamedTuple):
    """Each way in which two texts are alike."""

    meaning: float
    effect: float
    kind: float
    shared_words: float
    """The share of their words that both have."""
    turned: float
    """Its square if their words of direction are at odds, as in "dig out the pit" and "fill in the pit"."""
    qualified: float
    """Its square if one only has such a word more, which may be the start of a setting: "over the gorge"."""
    contained: float
    """Near 1 if all the words of one are in the other."""
    reordered: float
    """Its square if those words come in another order, as in "send me to him" and "send him to me"."""
    size_gap: float
    """A far larger request looks less alike than it is."""

    @property
    def similarity(self) -> float:
        """One figure to rank by, of at most 1."""
        return MEANING_SHARE * self.meaning + EFFECT_SHARE * self.effect + KIND_SHARE * self.kind

    @property
    def evidence(self) -> tuple[float, ...]:
        """What a `Judge` weighs.

        The effect says far more near 1 than halfway there. Shared words are a warning only if the effects are unalike.
        A gap in size excuses only texts of one kind, or any miracle would look like any trifle.
        """
        shared_words = self.shared_words * (1 - self.effect)
        return self._replace(effect=self.effect**3, shared_words=shared_words, size_gap=self.size_gap * self.kind)


class Judge(NamedTuple):
    """A logistic regression on a `Likeness`, and the thresholds that go with it. Training fits one for each game."""

    weights: Sequence[float] = (0, 5, 3, 0, 0, 0, 0, 0, 0)
    bias: float = -3
    same_from: float = 0.8
    """The probability from which a ruling is followed."""
    sure_from: float = 0.9
    """The one from which it is seldom another trick of the same kind, so that a new price may replace it."""
    close_from: float = 0.5
    """The one from which a ruling of the same group bears on the case, so that it is shown."""
    related_from: float = 0.3
    """The similarity from which it is listed at all."""
    rescale_from: float = 1.0
    """The gap in size from which two texts plainly differ in scale."""

    def chance(self, likeness: Likeness) -> float:
        """Returns the probability that two texts ask for the same thing."""
        score = self.bias + sum([weight * value for weight, value in zip(self.weights, likeness.evidence, strict=True)])
        return 1 / (1 + math.exp(-score))


def roots(chances: Mapping[str, float]) -> Vector:
    """Returns a head's probabilities as `Traits.kinds`."""
    return np.sqrt(np.fromiter(chances.values(), np.float32))


def likeness(one: Traits, other: Traits) -> Likeness:
    """Returns how alike two texts are."""
    effect = float(effect_part(one.vector) @ effect_part(other.vector))
    kind = float(one.kinds @ other.kinds)
    if one.chosen_kinds is not None or other.chosen_kinds is not None:
        # The model will misread like words in the same way, so its reading still counts as far as they are alike.
        kind = max(kind * effect, float(one.meant_kinds @ other.meant_kinds))

    words = one.gist.split()
    other_words = other.gist.split()
    shared = set(words).intersection(other_words)
    share = len(shared) / max(len({*words, *other_words}), 1)
    in_order = [word for word in words if word in shared] == [word for word in other_words if word in shared]
    directions = _directions(words)
    other_directions = _directions(other_words)
    differing = directions ^ other_directions
    is_turned = _NEGATION in differing or not (directions <= other_directions or directions >= other_directions)
    return Likeness(
        meaning=float(meaning_part(one.vector) @ meaning_part(other.vector)),
        effect=effect,
        kind=kind,
        shared_words=share,
        turned=share**2 if is_turned else 0,
        qualified=share**2 if differing and not is_turned else 0,
        contained=(len(shared) / max(min(len(set(words)), len(set(other_words))), 1)) ** 4,
        reordered=0 if in_order else share**2,
        size_gap=abs(one.size - other.size),
    )


def _directions(words: list[str]) -> set[str]:
    return {_DIRECTION_OF[word] for word in words if word in _DIRECTION_OF}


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
