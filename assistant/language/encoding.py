"""What the encoder makes of a text."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

EFFECT_WIDTH = 128


def meaning_part(vectors: Vector) -> Vector:
    """Returns the meaning in a stored vector, or in each row of them."""
    return vectors[..., :-EFFECT_WIDTH]


def effect_part(vectors: Vector) -> Vector:
    """Returns the effect in a stored vector, or in each row of them."""
    return vectors[..., -EFFECT_WIDTH:]


def unit_length(rows: Vector) -> Vector:
    """Returns a vector, or each row of them, at a length of 1. One of zeros stays as it is."""
    unit: Vector = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.finfo(np.float32).tiny)
    return unit


def similarities(vectors: Vector, query: Vector) -> Vector:
    """Returns each row's product with a query.

    It goes row by row, since a matrix product would wake BLAS's threads, which then spin against the encoder's.
    """
    scores: Vector = np.vecdot(vectors, query)
    return scores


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

    def query(self, effect_share: float) -> Vector:
        """Returns the vector whose product with a stored one blends their similarities of meaning and of effect."""
        return np.concatenate([self.meaning * (1 - effect_share), self.effect * effect_share])
