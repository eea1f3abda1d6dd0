"""The linear heads that scikit-learn fitted, kept as plain arrays so that serving needs no pickle."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Self

import numpy as np

from assistant.language.encoding import Vector

HEADS_FILE = "heads.npz"


@dataclass(frozen=True)
class Heads:
    """One row for each answer of each head. A size head has a single row, with no answer, that gives a logarithm."""

    names: list[str]
    answers: list[str]
    weights: Vector
    biases: Vector

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / HEADS_FILE) as stored:
            return cls(stored["names"].tolist(), stored["answers"].tolist(), stored["weights"], stored["biases"])

    def save(self, folder: Path) -> None:
        np.savez(folder / HEADS_FILE, names=self.names, answers=self.answers, weights=self.weights, biases=self.biases)

    def judge(self, features: Vector) -> tuple[dict[str, dict[str, float]], dict[str, float]]:
        """The probabilities of each head's answers, and each size head's estimate."""
        odds = np.exp((self.weights @ features + self.biases).astype(np.float64)).tolist()
        chances, sizes = {}, {}
        for name, rows in groupby(zip(self.names, self.answers, odds, strict=True), key=lambda row: row[0]):
            scores = {answer: score for _, answer, score in rows}
            if "" in scores:
                sizes[name] = scores[""]
            else:
                total = sum(scores.values())
                chances[name] = {answer: score / total for answer, score in scores.items()}
        return chances, sizes
