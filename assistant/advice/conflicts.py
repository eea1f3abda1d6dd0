"""Finds pairs of tricks that the card would take for one, and that are ruled unalike."""

from collections.abc import Iterator, Sequence

import numpy as np

from assistant.advice.indexed_ruling import IndexedRuling
from assistant.advice.recall import nearness
from assistant.advice.tricks import Trick
from assistant.games.findings import group_parts
from assistant.language.encoding import effect_part
from assistant.language.sameness import Judge

BATCH = 250
"""Wordings are sorted by kind, and each batch is compared with those either side. That keeps the search linear."""
WORDINGS_COMPARED = 3
UNALIKE = 1.5
"""The factor between two amounts from which they conflict."""

Pair = tuple[IndexedRuling, IndexedRuling]
"""The ruling that stands on the earlier trick, and then that on the later."""


def conflicts(tricks: Sequence[Trick], judge: Judge) -> list[Pair]:
    """Returns each trick that conflicts with the nearest that was decided before it, the most recent first."""
    oldest_first = sorted((trick for trick in tricks if trick.standing), key=lambda t: (t.head.decided, t.head.number))
    nearest: dict[Trick, tuple[float, Trick]] = {}
    for (later, wording), (earlier, past) in _like_wordings(oldest_first):
        near = nearness(wording.summary, past, judge)
        # In a tie the latest wins, as it does on the card.
        if near.is_same and (later not in nearest or near.similarity > nearest[later][0]):
            nearest[later] = near.similarity, earlier

    pairs = []
    for later in reversed(oldest_first):
        if later in nearest:
            _, earlier = nearest[later]
            if not later.is_kept_apart_from(earlier) and _ruled_unalike(earlier.head, later.head, judge):
                pairs.append((earlier.head, later.head))
    return pairs


_Wording = tuple[Trick, IndexedRuling]


def _like_wordings(oldest_first: Sequence[Trick]) -> Iterator[tuple[_Wording, _Wording]]:
    """Yields each wording with a few that earlier tricks have: the latest repeat, then the nearest in effect."""
    wordings = []
    ages = []
    latest_on_gist: dict[str, _Wording] = {}
    for age, trick in enumerate(oldest_first):
        for gist, wording in trick.wordings.items():
            if gist in latest_on_gist:
                yield (trick, wording), latest_on_gist[gist]
            latest_on_gist[gist] = trick, wording
            wordings.append((trick, wording))
            ages.append(age)
    if not wordings:
        return

    by_kind = sorted(range(len(wordings)), key=lambda position: wordings[position][1].summary.kind)
    wordings = [wordings[position] for position in by_kind]
    age_of = np.array(ages)[by_kind]
    effects = np.stack([effect_part(wording.summary.traits.vector) for _, wording in wordings])
    for start in range(0, len(wordings), BATCH):
        batch = slice(start, start + BATCH)
        around = slice(max(start - BATCH, 0), start + 2 * BATCH)
        is_earlier = age_of[around] < age_of[batch, None]
        scores = np.where(is_earlier, effects[batch] @ effects[around].T, -1)
        count = min(WORDINGS_COMPARED, scores.shape[1])
        for row, columns in enumerate(np.argpartition(-scores, count - 1)[:, :count].tolist()):
            for column in columns:
                if is_earlier[row, column]:
                    yield wordings[start + row], wordings[around.start + column]


def _ruled_unalike(earlier: IndexedRuling, later: IndexedRuling, judge: Judge) -> bool:
    """Returns whether the later is not what the card would have offered from the earlier."""
    if earlier.ruling.impossible or later.ruling.impossible:
        return earlier.ruling.impossible != later.ruling.impossible
    if group_parts(earlier.terms.group) != group_parts(later.terms.group):
        return True
    if later.summary.repeats(earlier.summary):
        return not earlier.terms.agrees_with(later.terms)
    before = earlier.terms.amount
    after = later.terms.amount
    if not before or not after or (before, after) == (earlier.listed, later.listed):
        return False
    answers = later.summary.steps if later.summary.gist == earlier.summary.gist else {}
    offered = earlier.offer_for(later.summary, answers, judge).terms.amount or before
    return after >= UNALIKE * max(before, offered) or after * UNALIKE <= min(before, offered)
