"""Ranks entries, each known by a few lines, by their nearness to an intent."""

from collections.abc import Sequence

import numpy as np

from assistant.language.encoder import EFFECT_WIDTH, Encoding, Vector

EFFECT_SHARE = 0.15
SHORTLIST = 24


def _unit(rows: Vector) -> Vector:
    unit: Vector = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return unit


class Index:
    """An entry's similarity is half its nearest line's and half that of all its lines together, which is steadier."""

    def __init__(self, entries: Sequence[Sequence[Vector]]) -> None:
        self._lines = [np.stack(lines) for lines in entries]
        if entries:
            sums = np.stack([lines.sum(axis=0) for lines in self._lines])
            self._centres = np.hstack([_unit(sums[:, :-EFFECT_WIDTH]), _unit(sums[:, -EFFECT_WIDTH:])])

    def rank(self, encoding: Encoding) -> list[tuple[int, float]]:
        """Each entry's position and similarity, nearest first. Past the shortlist, only the centre is measured."""
        if not self._lines:
            return []
        probe = encoding.probe(EFFECT_SHARE)
        scores = similarities(self._centres, probe)
        order = np.argsort(-scores).tolist()
        near = [(at, float(scores[at] + (self._lines[at] @ probe).max()) / 2) for at in order[:SHORTLIST]]
        near.sort(key=lambda entry: -entry[1])
        rest = np.minimum(scores[order[SHORTLIST:]], near[-1][1]).tolist()
        return [*near, *zip(order[SHORTLIST:], rest, strict=True)]


def similarities(vectors: Vector, probe: Vector) -> Vector:
    """Row by row, since a matrix product would wake BLAS's threads, which then spin against the encoder's."""
    scores: Vector = np.vecdot(vectors, probe)
    return scores
