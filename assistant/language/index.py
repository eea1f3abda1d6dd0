"""Ranks entries, each known by a few lines, by their nearness to an intent."""

from collections.abc import Sequence

import numpy as np

from assistant.language.analysis import SHORTLIST, VERBATIM
from assistant.language.encoding import Encoding, Vector, effect_part, meaning_part, similarities, unit_length

EFFECT_SHARE = 0.15
"""The weight of the effect, against the meaning, in an entry's similarity."""
NEAREST_LINE_SHARE = 0.3
"""The weight of an entry's nearest line, against the centre of all its lines."""
FEW_LINES_ALLOWANCE = 0.08
"""The centre of many lines is nearer to everything than one line is. This, over the number of lines, evens that out."""
NOT_QUITE_VERBATIM = VERBATIM - 0.01


class Index:
    """An entry's similarity is mostly that of all its lines together, which is steadier than its nearest line's."""

    def __init__(self, entries: Sequence[Sequence[Vector]]) -> None:
        self._lines = [np.stack(lines) for lines in entries]
        if entries:
            sums = np.stack([lines.sum(axis=0) for lines in self._lines])
            self._centres = np.hstack([unit_length(meaning_part(sums)), unit_length(effect_part(sums))])
            self._allowances = FEW_LINES_ALLOWANCE / np.array([len(lines) for lines in entries], np.float32)

    def rank(self, encoding: Encoding, in_this_order: Sequence[int] = ()) -> tuple[list[int], list[float]]:
        """Returns the entries' positions and their similarities, nearest first. Only a repeat reaches `VERBATIM`.

        Any entries `in_this_order` share out their own similarities in that order, so thresholds keep their meaning.
        """
        if not self._lines:
            return [], []
        query = encoding.query(EFFECT_SHARE)
        scores = similarities(self._centres, query)

        shortlist = np.argsort(-scores)[:SHORTLIST]
        nearest_lines = np.array([max((self._lines[position] @ query).tolist()) for position in shortlist.tolist()])
        scores[shortlist] += NEAREST_LINE_SHARE * (nearest_lines - scores[shortlist])
        scores = np.minimum(scores + self._allowances, NOT_QUITE_VERBATIM)

        if in_this_order:
            reordered = np.array(in_this_order)
            scores[reordered] = np.sort(scores[reordered])[::-1]

        scores[shortlist] = np.where(nearest_lines >= VERBATIM, nearest_lines, scores[shortlist])
        order = np.argsort(-scores)
        return order.tolist(), scores[order].tolist()
