"""The linear heads that scikit-learn fitted, kept as plain arrays so that serving needs no pickle."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from assistant.language.encoding import Vector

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
        odds = np.exp((self.weights @ features + self.biases).astype(np.float64)).tolist()
        chances = {}
        sizes = {}
        for name, rows in self._rows_by_head.items():
            if NO_ANSWER in rows:
                sizes[name] = odds[rows[NO_ANSWER]]
            else:
                total = sum([odds[row] for row in rows.values()])
                chances[name] = {answer: odds[row] / total for answer, row in rows.items()}
        return chances, sizes

    @cached_property
    def _rows_by_head(self) -> dict[str, dict[str, int]]:
        """For each head, the row of each of its answers."""
        rows: dict[str, dict[str, int]] = {}
        for row, (name, answer) in enumerate(zip(self.names, self.answers, strict=True)):
            rows.setdefault(name, {})[answer] = row
        return rows
