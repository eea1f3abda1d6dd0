"""Ranks entries, each known by a few lines, by their nearness to an intent."""

from collections.abc import Sequence

import numpy as np

from assistant.language.analysis import VERBATIM
from assistant.language.encoding import EFFECT_WIDTH, Encoding, Vector

EFFECT_SHARE = 0.15
NEAREST_LINE_SHARE = 0.3
FEW_LINES_ALLOWANCE = 0.08
"""The centre of many lines is nearer to everything than one line is. This, over the number of lines, evens that out."""
SHORTLIST = 12
ENOUGH_TO_LEARN_FROM = 60
"""Lines beyond each entry's first."""


def _unit(rows: Vector) -> Vector:
    unit: Vector = rows / np.linalg.norm(rows, axis=-1, keepdims=True)
    return unit


def similarities(vectors: Vector, probe: Vector) -> Vector:
    """Row by row, since a matrix product would wake BLAS's threads, which then spin against the encoder's."""
    scores: Vector = np.vecdot(vectors, probe)
    return scores


class Discriminant:
    """Linear discriminant analysis with shrinkage: what varies among one entry's own lines counts for less.

    It lets a catalogue on a subject that the encoder never saw teach the matcher its own distinctions.
    """

    def __init__(self, entries: Sequence[Vector]) -> None:
        weights = np.ones(entries[0].shape[1], np.float32)
        weights[-EFFECT_WIDTH:] = (EFFECT_SHARE / (1 - EFFECT_SHARE)) ** 0.5
        centres = np.stack([lines.mean(axis=0) for lines in entries])
        spread = np.vstack([lines - centre for lines, centre in zip(entries, centres, strict=True)]) * weights
        variances, directions = np.linalg.eigh(spread.T @ spread)
        self._whiten = np.ascontiguousarray((directions / np.sqrt(variances + 3 * variances.mean() + 1e-6)).T * weights)
        self._centres = _unit(centres @ self._whiten.T)

    def order(self, vector: Vector) -> list[int]:
        order: list[int] = np.argsort(-similarities(self._centres, similarities(self._whiten, vector))).tolist()
        return order


class Index:
    """An entry's similarity is mostly that of all its lines together, which is steadier than its nearest line's."""

    def __init__(self, entries: Sequence[Sequence[Vector]], unfamiliar: Sequence[int] = ()) -> None:
        """`unfamiliar` are the positions of the entries that the encoder was not trained on."""
        self._lines = [np.stack(lines) for lines in entries]
        self._unfamiliar = np.array(unfamiliar, np.intp)
        own = [self._lines[at] for at in unfamiliar]
        self._discriminant = Discriminant(own) if sum(map(len, own)) - len(own) >= ENOUGH_TO_LEARN_FROM else None
        if entries:
            sums = np.stack([lines.sum(axis=0) for lines in self._lines])
            self._centres = np.hstack([_unit(sums[:, :-EFFECT_WIDTH]), _unit(sums[:, -EFFECT_WIDTH:])])
            self._allowances = FEW_LINES_ALLOWANCE / np.array([len(lines) for lines in entries], np.float32)

    def rank(self, encoding: Encoding) -> list[tuple[int, float]]:
        """Each entry's position and similarity, nearest first. Only words that repeat a line reach `VERBATIM`."""
        if not self._lines:
            return []
        probe = encoding.probe(EFFECT_SHARE)
        scores = similarities(self._centres, probe)
        near = np.argsort(-scores)[:SHORTLIST]
        nearest_lines = np.array([max((self._lines[at] @ probe).tolist()) for at in near.tolist()])
        scores[near] += NEAREST_LINE_SHARE * (nearest_lines - scores[near])
        scores = np.minimum(scores + self._allowances, VERBATIM - 0.01)
        if self._discriminant:
            # It reorders those entries and hands out the same similarities, so thresholds keep their meaning.
            scores[self._unfamiliar[self._discriminant.order(encoding.vector)]] = -np.sort(-scores[self._unfamiliar])
        scores[near] = np.where(nearest_lines >= VERBATIM, nearest_lines, scores[near])
        order = np.argsort(-scores)
        return list(zip(order.tolist(), scores[order].tolist(), strict=True))
