"""The linear heads that scikit-learn fitted, kept as plain arrays so that serving needs no pickle."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from assistant.language.encoding import Vector, similarities

HEADS_FILE = "heads.npz"
NO_ANSWER = ""


@dataclass(frozen=True)
class Heads:
    """One row for each answer of each head. A size head has a single row, with `NO_ANSWER`, that gives a logarithm."""

    names: list[str]
    answers: list[str]
    weights: Vector
    biases: Vector

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Returns the heads of the model in a folder."""
        with np.load(folder / HEADS_FILE) as stored:
            return cls(stored["names"].tolist(), stored["answers"].tolist(), stored["weights"], stored["biases"])

    def save(self, folder: Path) -> None:
        """Writes the heads into a model's folder."""
        np.savez(folder / HEADS_FILE, names=self.names, answers=self.answers, weights=self.weights, biases=self.biases)

    def predict(self, features: Vector) -> tuple[dict[str, dict[str, float]], dict[str, float]]:
        """Returns the probabilities of each head's answers, and each size head's estimate."""
        odds = np.exp((similarities(self.weights, features) + self.biases).astype(np.float64))
        totals = np.bincount(self._head_of_row, odds)
        shares = (odds / totals[self._head_of_row]).tolist()
        chances = {}
        sizes = {}
        for name, rows in self._rows_by_head.items():
            if self.answers[rows.start] == NO_ANSWER:
                sizes[name] = float(odds[rows.start])
            else:
                chances[name] = dict(zip(self.answers[rows], shares[rows], strict=True))
        return chances, sizes

    @cached_property
    def _rows_by_head(self) -> dict[str, slice]:
        """The rows of each head, which lie together."""
        return {
            name: slice(self.names.index(name), self.names.index(name) + count)
            for name, count in Counter(self.names).items()
        }

    @cached_property
    def _head_of_row(self) -> NDArray[np.intp]:
        """Each row's head, by a number."""
        return np.unique(self.names, return_inverse=True)[1]
