"""Past rulings, recalled by meaning, and the habits that they show."""

import datetime
import math
from collections import Counter
from functools import lru_cache
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from assistant.advice.cache import AnalysisCache, AnalysisSummary, Progress, summarise
from assistant.games.amounts import rescaled
from assistant.games.game import AnyGame
from assistant.games.state import BaseTerms, counts_as_precedent
from assistant.games.suggestion import AnyPrecedent, Precedent
from assistant.language.analysis import Analysis
from assistant.language.encoding import EFFECT_WIDTH, Vector
from assistant.language.index import similarities
from assistant.language.sameness import same_effect
from assistant.storage.records import Records
from assistant.storage.roster import Roster
from assistant.storage.ruling_queries import RulingSummary, rulings_changed_since
from assistant.storage.snapshot import Position, Snapshot

EFFECT_SHARE = 0.3
RELATED = 0.3
CLOSE, CLOSE_EFFECT = 0.7, 0.65
"""The overall and effect similarities from which departing from a precedent is pointed out."""
SAME_HABIT = 0.55
SHOWN = 5
RECENT = 30
"""A table's prices are learnt from this many of the latest distinct effects in each group."""


class Past(NamedTuple):
    """A ruling that counts, without its play, which is slow to read and beside the point here."""

    id: int
    terms: BaseTerms
    summary: AnalysisSummary
    intent: str
    character: str
    """As stored: `Precedents.roster` gives the name."""
    npc: bool
    date: str | None
    limits: str
    note: str
    impossible: bool
    secret: bool
    differs_from: list[int]

    @property
    def markup(self) -> float | None:
        """The logarithm of what was ruled over what the model alone would have said."""
        amount = self.terms.amount
        return math.log(amount / self.summary.baseline.amount) if amount and not self.impossible else None

    def terms_for(self, other: AnalysisSummary) -> BaseTerms:
        if not (amount := self.terms.amount) or not self.terms.scales:
            return self.terms
        growth = (
            1.0
            if other.gist == self.summary.gist and other.steps == self.summary.steps
            else other.size / self.summary.size
        )
        return self.terms.resized(rescaled(amount, self.summary.steps, other.steps, growth))


class Precedents:
    """One row of vectors for each gist, so that an effect ruled fifty times weighs no more than one ruled once."""

    def __init__(self, game: AnyGame, records: Records | None, analyses: AnalysisCache, for_players: bool) -> None:
        self._game = game
        self._records = records
        self._analyses = analyses
        self._for_players = for_players
        self._read_terms = lru_cache(maxsize=None)(game.terms.model_validate_json)
        self.roster = Roster()
        self._forget_everything()

    def _forget_everything(self) -> None:
        self._position = Position()
        self._row_of_gist: dict[str, int] = {}
        self._row_of_ruling: dict[int, int] = {}
        self._by_group: dict[str, dict[int, Past]] = {}
        self._vectors = np.zeros((0, 0), np.float32)
        self.rows: list[dict[int, Past]] = []
        self.house_prices: dict[str, float] = {}

    @property
    def vectors(self) -> Vector:
        return self._vectors[: len(self.rows)]

    def catch_up(self, snapshot: Snapshot, progress: Progress | None = None) -> None:
        """Indexes the rulings that have changed since the last call."""
        if self._records is None or snapshot.position == self._position:
            return
        with self._records.reading() as transaction:
            if not transaction.continues(self._position):
                self._forget_everything()
            changed = rulings_changed_since(transaction, self._position.revision)
            latest = transaction.snapshot
        offered = {number: ruling for number, ruling in changed.items() if ruling and self._offers(ruling)}
        summaries = self._analyses.summaries({ruling.intent for ruling in offered.values()}, progress)
        groups = set()
        for number in changed:
            if (at := self._row_of_ruling.pop(number, None)) is not None:
                groups.add(group := self.rows[at].pop(number).terms.group)
                del self._by_group[group][number]
            if number in offered:
                ruling = offered[number]
                past = Past(number, self._read_terms(ruling.terms_json), summaries[ruling.intent], *ruling[2:-2])
                self._add(past)
                groups.add(past.terms.group)
        self.house_prices = {group: factor for group, factor in self.house_prices.items() if group not in groups}
        self.house_prices |= {group: factor for group in groups if (factor := self._house_price(group))}
        self._position, self.roster = latest.position, latest.roster

    def _offers(self, ruling: RulingSummary) -> bool:
        if not counts_as_precedent(ruling.standing, ruling.status):
            return False
        if not self._for_players:
            return True
        gives_away = self._game.secrecy.gives_away(ruling.intent, self._read_terms(ruling.terms_json))
        return not (ruling.secret or ruling.npc or gives_away)

    def _add(self, past: Past) -> None:
        at = self._row_of_gist.setdefault(past.summary.gist or past.intent, len(self.rows))
        if at == len(self.rows):
            if at == len(self._vectors):
                self._vectors = np.resize(self._vectors, (max(64, 2 * at), len(past.summary.vector)))
            self._vectors[at] = past.summary.vector
            self.rows.append({})
        self.rows[at][past.id] = past
        self._row_of_ruling[past.id] = at
        self._by_group.setdefault(past.terms.group, {})[past.id] = past

    def _house_price(self, group: str) -> float | None:
        """A factor only when three or more effects, and most of those lately ruled, lean the same way."""
        markups: dict[int, float] = {}
        for past in reversed(self._by_group[group].values()):
            if (markup := past.markup) is not None:
                markups.setdefault(self._row_of_ruling[past.id], markup)
            if len(markups) == RECENT:
                break
        if len(markups) < 3:
            return None
        middle = median(markups.values())
        leaning = sum(markup * math.copysign(1, middle) > math.log(1.25) for markup in markups.values())
        if abs(middle) < math.log(1.35) or leaning < max(3, 0.7 * len(markups)):
            return None
        return round(math.exp(middle * len(markups) / (len(markups) + 0.5)), 2)

    def nearest(self, analysis: Analysis) -> tuple[list[AnyPrecedent], str | None]:
        """The related rulings, surest first, and the group that the table keeps moving such effects to, if any."""
        if not self.rows:
            return [], None
        summary, encoding = summarise(analysis, self._game), analysis.encoding
        scores = similarities(self.vectors, encoding.probe(EFFECT_SHARE))
        if (repeat := self._row_of_gist.get(summary.gist)) is not None:
            scores[repeat] = 1
        near = np.argpartition(-scores, min(60, len(scores) - 1))[:60].tolist()
        found: list[tuple[bool, float, float, Past]] = []
        for at in sorted((at for at in near if scores[at] >= RELATED and self.rows[at]), key=lambda at: -scores[at])[
            :10
        ]:
            effect = float(self._vectors[at, -EFFECT_WIDTH:] @ encoding.effect)
            for past in _distinct(self.rows[at], summary):
                same = same_effect(summary.gist, past.summary.gist, effect)
                found.append((same, float(scores[at]), effect, past))
        found.sort(key=lambda match: match[:2], reverse=True)
        moves = Counter(
            past.terms.group
            for _, _, effect, past in found
            if effect >= SAME_HABIT and past.summary.baseline.group == summary.baseline.group and not past.impossible
        )
        habit = next((group for group, times in moves.items() if times >= 2 and times > moves.total() / 2), None)
        return [
            _precedent(*match, summary, self.roster) for match in found[:SHOWN]
        ], None if habit == summary.baseline.group else habit


def _distinct(row: dict[int, Past], summary: AnalysisSummary) -> list[Past]:
    """Of the rulings on one gist: the latest at this very scale, then the latest that says something else."""
    latest = [row[number] for number in sorted(row, reverse=True)[:50]]
    latest.sort(key=lambda past: past.summary.steps != summary.steps)
    return [
        *latest[:1],
        *[past for past in latest if (past.terms, past.impossible) != (latest[0].terms, latest[0].impossible)][:1],
    ]


def _precedent(
    same: bool, similarity: float, effect: float, past: Past, summary: AnalysisSummary, roster: Roster
) -> AnyPrecedent:
    return Precedent[Any].model_construct(
        ruling=past.id,
        intent=past.intent,
        character=roster.name_of(past.character),
        npc=past.npc,
        date=datetime.date.fromisoformat(past.date) if past.date else None,
        terms=past.terms,
        offered=past.terms_for(summary),
        limits=past.limits,
        note=past.note,
        impossible=past.impossible,
        secret=past.secret,
        similarity=round(similarity, 3),
        close=same or (similarity >= CLOSE and effect >= CLOSE_EFFECT),
        same_effect=same,
    )
