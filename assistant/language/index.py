"""Ranks entries, each known by a few lines, by their nearness to an intent."""

from collections.abc import Sequence

import numpy as np

from assistant.language.analysis import SHORTLIST, VERBATIM
from assistant.language.encoding import EFFECT_WIDTH, Encoding, Vector, effect_part, meaning_part, similarities

EFFECT_SHARE = 0.15
"""The weight of the effect, against the meaning, in an entry's similarity."""
NEAREST_LINE_SHARE = 0.3
"""The weight of an entry's nearest line, against the centre of all its lines."""
FEW_LINES_ALLOWANCE = 0.08
"""The centre of many lines is nearer to everything than one line is. This, over the number of lines, evens that out."""
NOT_QUITE_VERBATIM = VERBATIM - 0.01

ENOUGH_TO_LEARN_FROM = 60
"""The lines, beyond each entry's first, that a `Discriminant` needs."""
SHRINKAGE = 3
"""This many mean variances are added to each one, since a catalogue has too few lines to measure them well."""
LEAST_VARIANCE = 1e-6


def _unit_length(rows: Vector) -> Vector:
    unit: Vector = rows / np.linalg.norm(rows, axis=-1, keepdims=True)
    return unit


class Discriminant:
    """Linear discriminant analysis with shrinkage: what varies among one entry's own lines counts for less.

    It lets a catalogue on a subject that the encoder never saw teach the matcher its own distinctions.
    """

    def __init__(self, entries: Sequence[Vector]) -> None:
        """Each entry has a row for each of its lines."""
        weights = np.ones(entries[0].shape[1], np.float32)
        weights[-EFFECT_WIDTH:] = (EFFECT_SHARE / (1 - EFFECT_SHARE)) ** 0.5
        centres = np.stack([lines.mean(axis=0) for lines in entries])
        deviations = np.vstack([lines - centre for lines, centre in zip(entries, centres, strict=True)]) * weights
        variances, directions = np.linalg.eigh(deviations.T @ deviations)
        spreads = np.sqrt(variances + SHRINKAGE * variances.mean() + LEAST_VARIANCE)
        self._whitening = np.ascontiguousarray((directions / spreads).T * weights)
        self._centres = _unit_length(centres @ self._whitening.T)

    def order(self, vector: Vector) -> list[int]:
        """Returns the entries' positions, nearest first."""
        whitened = similarities(self._whitening, vector)
        order: list[int] = np.argsort(-similarities(self._centres, whitened)).tolist()
        return order


class Index:
    """An entry's similarity is mostly that of all its lines together, which is steadier than its nearest line's."""

    def __init__(self, entries: Sequence[Sequence[Vector]], unfamiliar: Sequence[int] = ()) -> None:
        """`unfamiliar` are the positions of the entries that the encoder was not trained on."""
        self._lines = [np.stack(lines) for lines in entries]
        self._unfamiliar = np.array(unfamiliar, np.intp)
        self._discriminant = None
        if sum(len(entries[position]) - 1 for position in unfamiliar) >= ENOUGH_TO_LEARN_FROM:
            self._discriminant = Discriminant([self._lines[position] for position in unfamiliar])
        if entries:
            sums = np.stack([lines.sum(axis=0) for lines in self._lines])
            self._centres = np.hstack([_unit_length(meaning_part(sums)), _unit_length(effect_part(sums))])
            self._allowances = FEW_LINES_ALLOWANCE / np.array([len(lines) for lines in entries], np.float32)

    def rank(self, encoding: Encoding) -> tuple[list[int], list[float]]:
        """Returns the entries' positions and their similarities, nearest first. Only a repeat reaches `VERBATIM`."""
        if not self._lines:
            return [], []
        query = encoding.query(EFFECT_SHARE)
        scores = similarities(self._centres, query)

        shortlist = np.argsort(-scores)[:SHORTLIST]
        nearest_lines = np.array([max((self._lines[position] @ query).tolist()) for position in shortlist.tolist()])
        scores[shortlist] += NEAREST_LINE_SHARE * (nearest_lines - scores[shortlist])
        scores = np.minimum(scores + self._allowances, NOT_QUITE_VERBATIM)

        if self._discriminant:
            # It reorders those entries and hands out the same similarities, so thresholds keep their meaning.
            reordered = self._unfamiliar[self._discriminant.order(encoding.vector)]
            scores[reordered] = np.sort(scores[self._unfamiliar])[::-1]

        scores[shortlist] = np.where(nearest_lines >= VERBATIM, nearest_lines, scores[shortlist])
        order = np.argsort(-scores)
        return order.tolist(), scores[order].tolist()
