"""Tells a GM's own entries apart, by logistic regression on their lines' encodings and runs of letters.

It lets a catalogue on a subject that the encoder never saw teach its own distinctions. It is kept as plain arrays, so
only fitting needs scikit-learn.
"""

import io
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from assistant.language.encoding import Vector, effect_part, meaning_part, similarities, unit_length
from assistant.language.text import fold

FEWEST_EXAMPLES = 60
"""The lines, beyond each entry's first, from which it does better than nearness alone."""
MOST_ENTRIES = 500
MOST_LINES = 10_000
"""Past either, fitting would keep the table waiting."""
MOST_RUNS = 5000
RUN_LENGTHS = (3, 4, 5)
LETTERS_WEIGHT = 0.75
EFFECT_WEIGHT = 0.2
"""Each beside 1 for the meaning."""
LOGISTIC_C = 50
MAX_ITERATIONS = 60

Lines = Mapping[str, Vector]
"""One entry's lines, with the vector of each."""


@dataclass(frozen=True)
class Classifier:
    """Its weights have a row for each entry."""

    runs: Sequence[str]
    rarities: Vector
    """Each run's inverse document frequency."""
    centre: Vector
    vector_weights: Vector
    run_weights: Vector
    biases: Vector

    def order(self, text: str, vector: Vector) -> list[int]:
        """Returns the entries' positions, the likeliest first."""
        columns = [self._column_of_run[run] for run in _runs(text) if run in self._column_of_run]
        by_letters = similarities(self.run_weights[:, columns], LETTERS_WEIGHT * unit_length(self.rarities[columns]))
        by_vector = similarities(self.vector_weights, _direction(vector - self.centre))
        order: list[int] = np.argsort(-(by_letters + by_vector + self.biases)).tolist()
        return order

    def to_bytes(self) -> bytes:
        """Returns its arrays, which hold no pickle."""
        stored = io.BytesIO()
        np.savez(stored, **{name: getattr(self, name) for name in self.__dataclass_fields__})
        return stored.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        """Returns the classifier that `to_bytes` wrote."""
        with np.load(io.BytesIO(stored)) as arrays:
            return cls(**arrays)

    @cached_property
    def _column_of_run(self) -> dict[str, int]:
        return {run: column for column, run in enumerate(self.runs)}


def is_worth_fitting(line_counts: Sequence[int]) -> bool:
    """Returns whether entries with these numbers of lines are enough to learn from, and not too many."""
    lines = sum(line_counts)
    return 2 < len(line_counts) <= MOST_ENTRIES and len(line_counts) + FEWEST_EXAMPLES <= lines <= MOST_LINES


def fit(entries: Sequence[Lines]) -> Classifier:
    """Returns the classifier of some entries, of which `is_worth_fitting` holds."""
    from scipy import sparse
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    texts = [text for lines in entries for text in lines]
    vectors = np.stack([vector for lines in entries for vector in lines.values()])
    centre = vectors.mean(axis=0)
    letters = TfidfVectorizer(analyzer=_runs, max_features=MOST_RUNS, dtype=np.float32)
    features = sparse.hstack([_direction(vectors - centre), LETTERS_WEIGHT * letters.fit_transform(texts)], "csr")
    model = LogisticRegression(C=LOGISTIC_C, max_iter=MAX_ITERATIONS, class_weight="balanced")
    # It warns of having so many classes, and of stopping early. Both are meant.
    with warnings.catch_warnings(action="ignore"):
        model.fit(features, [position for position, lines in enumerate(entries) for _ in lines])
    vector_weights, run_weights = np.split(model.coef_, [len(centre)], axis=1)
    return Classifier(
        runs=letters.get_feature_names_out().tolist(),
        rarities=letters.idf_,
        centre=centre,
        vector_weights=vector_weights.astype(np.float32),
        run_weights=run_weights.astype(np.float16),
        biases=model.intercept_,
    )


def _direction(vectors: Vector) -> Vector:
    return unit_length(np.concatenate([meaning_part(vectors), EFFECT_WEIGHT * effect_part(vectors)], axis=-1))


def _runs(text: str) -> list[str]:
    """Returns each run of letters in a text's words, once."""
    words = [f" {word} " for word in re.findall(r"\w+", fold(text))] or ["   "]
    runs = (
        word[start : start + length]
        for word in words
        for length in RUN_LENGTHS
        for start in range(len(word) - length + 1)
    )
    return list(dict.fromkeys(runs))
