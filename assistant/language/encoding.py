"""What the encoder makes of a text."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

EFFECT_WIDTH = 128


class Encoding(NamedTuple):
    """Three views of one text, from one pass."""

    meaning: Vector
    """Unit length. Near for texts on the same subject, in any field, and so also for opposites."""
    effect: Vector
    """Unit length. Trained to set "fuse the lock" apart from "open the lock"."""
    features: Vector
    """What the heads read."""

    @property
    def vector(self) -> Vector:
        """What is stored and searched: the meaning, then the effect."""
        return np.concatenate([self.meaning, self.effect])

    def leaning_to(self, other: "Encoding") -> "Encoding":
        """With both vectors two thirds of the way to another's, and the same features."""
        meaning, effect = self.meaning + 2 * other.meaning, self.effect + 2 * other.effect
        return Encoding(meaning / np.linalg.norm(meaning), effect / np.linalg.norm(effect), self.features)

    def probe(self, effect_share: float) -> Vector:
        """Its product with a stored vector is a blend of the two similarities."""
        return np.concatenate([self.meaning * (1 - effect_share), self.effect * effect_share])
