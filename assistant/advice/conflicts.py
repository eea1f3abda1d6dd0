"""Finds pairs of precedents that rule like effects unalike."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from assistant.advice.indexed_ruling import IndexedRuling
from assistant.advice.precedents import Precedents
from assistant.games.findings import group_parts
from assistant.language.encoding import Vector

WINDOW = 1000
"""A wording is compared with this many before it, which keeps the search linear. Repeats are found at any distance."""
BATCH = 250
"""How many wordings are compared in one matrix product."""
UNALIKE = 1.5
"""The factor between two amounts from which they conflict."""

Pair = tuple[IndexedRuling, IndexedRuling]
"""The earlier ruling, then the later."""


def conflicts(precedents: Precedents) -> list[Pair]:
    """Returns each pair of rulings that conflict, the most recent first."""
    by_numbers = {}
    for earlier, later in _like_effects(precedents):
        if _ruled_unalike(precedents, earlier, later):
            by_numbers[earlier.ruling.id, later.ruling.id] = earlier, later
    return [by_numbers[numbers] for numbers in sorted(by_numbers, reverse=True)]


def _like_effects(precedents: Precedents) -> Iterator[Pair]:
    """Yields each verdict on a gist with the next, and each gist's last verdict with that of the nearest before it."""
    rows_in_use = [position for position, row in enumerate(precedents.rows) if row]
    verdicts = [_distinct_verdicts(precedents.rows[position]) for position in rows_in_use]
    if not verdicts:
        return
    for on_one_gist in verdicts:
        yield from pairwise(on_one_gist)

    points = precedents.vectors[rows_in_use]
    for position, nearest, similarity in _nearest_before_each(precedents.query(points), points):
        earlier, later = sorted((verdicts[nearest][-1], verdicts[position][-1]), key=_number)
        have_words = earlier.summary.gist and later.summary.gist
        if have_words and precedents.are_one_trick(earlier.summary, later.summary, similarity):
            yield earlier, later


def _distinct_verdicts(row: dict[int, IndexedRuling]) -> list[IndexedRuling]:
    """Returns the latest ruling with each verdict at each scale, oldest first."""
    if len(row) == 1:
        return list(row.values())
    latest = {}
    for indexed in sorted(row.values(), key=_number):
        scale = tuple(indexed.summary.steps.values())
        latest[str(indexed.terms), indexed.ruling.impossible, scale] = indexed
    return sorted(latest.values(), key=_number)


def _nearest_before_each(queries: Vector, vectors: Vector) -> Iterator[tuple[int, int, float]]:
    """Yields each row's position, the position of the nearest row in the window before it, and their similarity."""
    for batch_start in range(0, len(vectors), BATCH):
        batch_end = batch_start + BATCH
        window_start = max(batch_start - WINDOW, 0)
        scores = queries[batch_start:batch_end] @ vectors[window_start:batch_end].T
        # This zeroes each row's scores against itself and against all that follow it.
        scores = np.tril(scores, k=batch_start - window_start - 1)
        for row, column in enumerate(scores.argmax(axis=1).tolist()):
            yield batch_start + row, window_start + column, float(scores[row, column])


def _ruled_unalike(precedents: Precedents, earlier: IndexedRuling, later: IndexedRuling) -> bool:
    both_were_kept = earlier.ruling.id in later.ruling.differs_from or later.ruling.id in earlier.ruling.differs_from
    if both_were_kept:
        return False
    if earlier.ruling.impossible or later.ruling.impossible:
        return earlier.ruling.impossible != later.ruling.impossible
    if group_parts(earlier.terms.group) != group_parts(later.terms.group):
        return True
    if later.summary.repeats(earlier.summary):
        return not earlier.terms.agrees_with(later.terms)
    return _amounts_conflict(earlier, later) and not all(map(precedents.is_by_the_book, (earlier, later)))


def _amounts_conflict(earlier: IndexedRuling, later: IndexedRuling) -> bool:
    """Returns whether two amounts are further apart than any reading of their two scales explains."""
    before = earlier.terms.amount
    after = later.terms.amount
    if not before or not after:
        return False
    steps = earlier.steps_to(earlier.scale_for(later.summary, later.summary.steps))
    explained = (before, steps[-1].amount if steps else before, before * later.listed / earlier.listed)
    return after >= UNALIKE * max(explained) or after * UNALIKE <= min(explained)


def _number(indexed: IndexedRuling) -> int:
    return indexed.ruling.id
