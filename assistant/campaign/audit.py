"""Finds where a table has not ruled like effects alike."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

from assistant.advice.precedents import CLOSE, CLOSE_EFFECT, Past, Precedents
from assistant.campaign.campaign import Campaign
from assistant.frozen import Frozen
from assistant.language.encoding import EFFECT_WIDTH
from assistant.language.sameness import SAME_IN_LIKE_WORDS, same_effect
from assistant.storage import ruling_queries
from assistant.storage.journal import UNSTAMPED, Stamp
from assistant.storage.log import Entry
from assistant.storage.roster import Roster

WINDOW = 1000
"""A wording is compared with this many before it, which keeps the audit linear. Repeats are found at any distance."""
UNALIKE = 1.5
NOTICEABLE = 1.35
SURE = 3.0
"""Standard scores of a rank test. High, because every group and every character is tested."""


class Cited(Frozen):
    ruling: int
    intent: str
    terms: str
    character: str
    date: datetime.date | None


class Conflict(Frozen):
    earlier: Cited
    later: Cited


class Level(Frozen):
    """How dear some rulings are: a group's later ones against its earlier, or a character's against the others'."""

    subject: str
    factor: float
    rulings: int


class Audit(Frozen):
    rulings: int
    conflicts: tuple[Conflict, ...]
    drifts: tuple[Level, ...]
    unequal: tuple[Level, ...]
    by_evening: tuple[Level, ...]
    """Against what the model alone would have said."""
    by_character: tuple[Level, ...]
    suggestions: dict[str, int]
    """How many were accepted, had their numbers changed, or had their reading changed."""

    @property
    def remarks(self) -> list[str]:
        return [
            *(f"{gap.subject}: later rulings are {gap.factor:.2g} times the earlier ones." for gap in self.drifts),
            *(
                f"{gap.subject} is charged {gap.factor:.2g} times as much as the others, for like effects."
                for gap in self.unequal
            ),
        ]

    @property
    def quiet(self) -> bool:
        return not (self.conflicts or self.drifts or self.unequal)


def audit(campaign: Campaign) -> Audit:
    with campaign.adviser.precedents(campaign.snapshot()) as precedents:
        everything = sorted(
            (past for row in precedents.rows for past in row.values()), key=lambda past: (past.date or "", past.id)
        )
        pairs = sorted({(a.id, b.id): (a, b) for a, b in _alike(precedents) if _unalike(a, b)}.items(), reverse=True)
        roster = precedents.roster
    priced = [(past, markup) for past in everything if past.terms.scales and (markup := past.markup) is not None]
    groups: dict[str, list[float]] = defaultdict(list)
    evenings: dict[str, list[float]] = defaultdict(list)
    for past, markup in priced:
        groups[past.terms.group].append(markup)
        evenings[past.date or ""].append(markup)
    usual = {group: median(markups) for group, markups in groups.items()}
    characters: dict[str, list[float]] = defaultdict(list)
    for past, markup in priced:
        characters[roster.name_of(past.character)].append(markup - usual[past.terms.group])
    characters.pop("", None)
    return Audit(
        rulings=len(everything),
        conflicts=tuple(
            Conflict(earlier=_cite(earlier, roster), later=_cite(later, roster)) for _, (earlier, later) in pairs
        ),
        drifts=tuple(_drifts(groups, [markup - usual[past.terms.group] for past, markup in priced])),
        unequal=tuple(_unequal(characters)),
        by_evening=tuple(_level(date, markups) for date, markups in evenings.items() if date),
        by_character=tuple(_level(name, markups) for name, markups in characters.items()),
        suggestions=_acceptance(campaign),
    )


def settle(campaign: Campaign, conflict: Conflict, keep: int | None, stamp: Stamp = UNSTAMPED) -> Entry:
    """Retires the ruling that is not kept. With none named, both stand and the audit stops asking."""
    earlier, later = conflict.earlier.ruling, conflict.later.ruling
    if keep is None:
        return campaign.amend(later, {"differs_from": (*campaign.ruling(later).differs_from, earlier)}, stamp)
    return campaign.amend(earlier if keep == later else later, {"standing": "retired"}, stamp)


def _cite(past: Past, roster: Roster) -> Cited:
    terms = "Ruled impossible" if past.impossible else str(past.terms)
    return Cited.model_validate(
        {
            "ruling": past.id,
            "intent": past.intent,
            "terms": terms,
            "character": roster.name_of(past.character),
            "date": past.date,
        }
    )


def _alike(precedents: Precedents) -> Iterator[tuple[Past, Past]]:
    """Pairs, the earlier first: each verdict on a gist with the next, and each gist with its nearest before it."""
    verdicts = [
        sorted(
            {
                (str(past.terms), past.impossible, *past.summary.steps.values()): past
                for _, past in sorted(row.items())
            }.values()
        )
        for row in precedents.rows
    ]
    for row in verdicts:
        yield from pairwise(row)
    live = [at for at, row in enumerate(verdicts) if row]
    effects = precedents.vectors[live, -EFFECT_WIDTH:]
    for start in range(0, len(live), 250):
        first = max(start - WINDOW, 0)
        scores = np.tril(effects[start : start + 250] @ effects[first : start + 250].T, k=start - first - 1)
        for at, nearest in enumerate(scores.argmax(axis=1).tolist()):
            if (score := float(scores[at, nearest])) >= CLOSE_EFFECT:
                earlier, later = sorted((verdicts[live[first + nearest]][-1], verdicts[live[start + at]][-1]))
                on_one_subject = earlier.summary.vector[:-EFFECT_WIDTH] @ later.summary.vector[:-EFFECT_WIDTH] >= CLOSE
                # A GM looks at each pair, so a changed word need not rule it out, as it does for following unasked.
                alike = score >= SAME_IN_LIKE_WORDS or same_effect(earlier.summary.gist, later.summary.gist, score)
                if on_one_subject and alike:
                    yield earlier, later


def _unalike(earlier: Past, later: Past) -> bool:
    if (
        earlier.id in later.differs_from
        or later.id in earlier.differs_from
        or (earlier.impossible and later.impossible)
    ):
        return False
    if earlier.impossible != later.impossible or set(earlier.terms.group.split()) != set(later.terms.group.split()):
        return True
    if (earlier.summary.gist, earlier.summary.steps) == (later.summary.gist, later.summary.steps):
        return not earlier.terms.agrees_with(later.terms)
    if not (was := earlier.terms.amount) or not (now := later.terms.amount):
        return False
    # A gap counts only if no reading of the two scales explains it.
    expected = (
        was,
        earlier.terms_for(later.summary).amount or was,
        was * later.summary.baseline.amount / earlier.summary.baseline.amount,
    )
    return now >= UNALIKE * max(expected) or now * UNALIKE <= min(expected)


def _level(subject: str, markups: Sequence[float]) -> Level:
    return Level(subject=subject, factor=round(math.exp(median(markups)), 2), rulings=len(markups))


def _gap(
    subject: str, some: Sequence[float], sorted_others: Sequence[float] | NDArray[np.float64], others_median: float
) -> Level | None:
    """A difference between two sets of markups that is both large and, by the Mann-Whitney test, no accident."""
    if min(m := len(some), n := len(sorted_others)) < 5:
        return None
    wins = (np.searchsorted(sorted_others, some, "left") + np.searchsorted(sorted_others, some, "right")).sum() / 2
    score = (wins - m * n / 2) / math.sqrt(m * n * (m + n + 1) / 12)
    factor = math.exp(median(some) - others_median)
    noticeable = abs(score) >= SURE and not 1 / NOTICEABLE < factor < NOTICEABLE
    return Level(subject=subject, factor=round(factor, 2), rulings=m) if noticeable else None


def _drifts(groups: dict[str, list[float]], overall: list[float]) -> Iterator[Level]:
    """The later half of the rulings against the earlier."""
    for subject, markups in {"Everything": overall, **groups}.items():
        earlier, later = sorted(markups[: len(markups) // 2]), markups[len(markups) // 2 :]
        if earlier and (gap := _gap(subject, later, earlier, median(earlier))):
            yield gap


def _unequal(characters: dict[str, list[float]]) -> Iterator[Level]:
    markups = np.array([markup for markups in characters.values() for markup in markups])
    order = markups.argsort()
    owners = np.repeat(np.arange(len(characters)), [len(markups) for markups in characters.values()])[order]
    for at, (name, own) in enumerate(characters.items()):
        others = markups[order][owners != at]
        if len(others) and (gap := _gap(name, own, others, float(others[len(others) // 2]))) and gap.factor > 1:
            yield gap


def _acceptance(campaign: Campaign) -> dict[str, int]:
    counts = Counter({"accepted": 0, "numbers changed": 0, "reading changed": 0})
    with campaign.records.reading() as transaction:
        for suggested, ruled, times in ruling_queries.suggested_and_ruled(transaction):
            counts[
                "accepted"
                if suggested.agrees_with(ruled)
                else "numbers changed"
                if suggested.group == ruled.group
                else "reading changed"
            ] += times
    return dict(counts)
