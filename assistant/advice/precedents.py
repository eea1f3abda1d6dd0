"""An index of the rulings that count as precedents, which recalls them by meaning."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from assistant.advice import habits
from assistant.advice.cache import AnalysisCache, Progress
from assistant.advice.catalogue import built_in_listing
from assistant.advice.indexed_ruling import IndexedRuling
from assistant.advice.summary import AnalysisSummary, summarise
from assistant.games.findings import POSSIBLE_EFFECT, group_parts
from assistant.games.game import AnyGame
from assistant.games.state import counts_as_precedent
from assistant.games.suggestion import SIMILARITY_PLACES, AnyPrecedent, Precedent
from assistant.language.analysis import Analysis
from assistant.language.encoding import Vector, similarities
from assistant.language.model import served_model
from assistant.language.sameness import Judge
from assistant.language.scale import Scale, steps_of
from assistant.storage.records import Records
from assistant.storage.roster import Roster
from assistant.storage.ruling_queries import RulingSummary, rulings_changed_since
from assistant.storage.snapshot import Position, Snapshot

RELATED = 0.25
"""The similarity from which a precedent may be shown."""

NOT_QUITE_A_REPEAT = 0.999

ROWS_SORTED = 60
"""More than are compared, since a row whose rulings are all retired is empty."""
ROWS_COMPARED = 10
RULINGS_COMPARED_IN_A_ROW = 50
SHOWN = 5
FIRST_CAPACITY = 64


class _Candidate(NamedTuple):
    """A ruling, and how near it is to an intent."""

    indexed: IndexedRuling
    similarity: float
    same_effect: bool


class Precedents:
    """One row for each gist, so that an effect ruled fifty times weighs no more than one ruled once."""

    def __init__(self, game: AnyGame, records: Records | None, analyses: AnalysisCache, for_players: bool) -> None:
        self._game = game
        self._records = records
        self._analyses = analyses
        self._for_players = for_players
        # Thousands of rulings have only hundreds of different terms.
        self._read_terms = cache(game.terms.model_validate_json)
        self.roster = Roster()
        self._forget_everything()

    def _forget_everything(self) -> None:
        self._position = Position()
        self._row_of_gist: dict[str, int] = {}
        self._row_of_ruling: dict[int, int] = {}
        self._by_group: dict[str, dict[int, IndexedRuling]] = {}
        self._vectors = np.zeros((0, 0), np.float32)
        self.rows: list[dict[int, IndexedRuling]] = []
        """The rulings on each gist, by number."""
        self.house_prices: dict[str, float] = {}
        """For each group that the table prices unlike the model, the factor."""

    @property
    def vectors(self) -> Vector:
        """The vector of each of the `rows`."""
        return self._vectors[: len(self.rows)]

    @cached_property
    def judge(self) -> Judge:
        """What says whether two texts ask for the same thing."""
        return served_model().thresholds.judge(self._game.name)

    def query(self, points: Vector) -> Vector:
        """Returns what, multiplied by `vectors`, gives their similarities to a point or to each row of points."""
        return self.judge.query(points, len(self._kinds))

    def are_one_trick(self, one: AnalysisSummary, other: AnalysisSummary, similarity: float) -> bool:
        """Returns whether two texts of some similarity ask for the same thing."""
        # Stopping a wound's bleeding is Universal and closing it is not, though the two have one effect.
        if similarity < self.judge.same_from or group_parts(one.baseline.group) != group_parts(other.baseline.group):
            return False
        return not self.judge.are_opposites(one.point, other.point, len(self._kinds))

    def is_by_the_book(self, indexed: IndexedRuling) -> bool:
        """Returns whether a ruling's amount is the catalogue's, on some fair reading of its effect and its scale."""
        ladders = built_in_listing(self._game.name).ladders
        chances = indexed.summary.point[-len(self._kinds) :] ** 2
        kinds = zip(self._kinds, chances.tolist(), strict=True)
        possible = [ladders[kind] for kind, chance in kinds if chance >= POSSIBLE_EFFECT and kind in ladders]
        is_listed = any(indexed.terms.amount in ladder.listed_amounts for ladder in [*indexed.ladders, *possible])
        return is_listed or indexed.is_priced_by_its_ladder

    @cached_property
    def _kinds(self) -> list[str]:
        return served_model().answers(self._game.kind_head)

    # Keeping up with the campaign

    def catch_up(self, snapshot: Snapshot, progress: Progress | None = None) -> None:
        """Indexes the rulings that have changed since the last call."""
        if self._records is None or snapshot.position == self._position:
            return
        with self._records.reading() as transaction:
            if not transaction.continues(self._position):
                self._forget_everything()
            changed = rulings_changed_since(transaction, self._position.revision)
            latest = transaction.snapshot
        not_undone = [ruling for ruling in changed.values() if ruling is not None]
        offered = [ruling for ruling in not_undone if self._offers(ruling)]
        summaries = self._analyses.summaries({ruling.intent for ruling in offered}, progress)

        changed_groups = set()
        for number in changed.keys() & self._row_of_ruling.keys():
            changed_groups.add(self._remove(number))
        for ruling in offered:
            changed_groups.add(self._add(self._indexed(ruling, summaries[ruling.intent])))
        self._learn_house_prices(changed_groups)
        self._position = latest.position
        self.roster = latest.roster

    def _indexed(self, ruling: RulingSummary, summary: AnalysisSummary) -> IndexedRuling:
        known = built_in_listing(self._game.name).ladders
        ladders = [known[effect] for effect in ruling.effects or [summary.kind] if effect in known]
        return IndexedRuling(ruling, self._read_terms(ruling.terms_json), summary, ladders)

    def _offers(self, ruling: RulingSummary) -> bool:
        if not counts_as_precedent(ruling.standing, ruling.status):
            return False
        if not self._for_players:
            return True
        gives_away = self._game.secrecy.gives_away(ruling.intent, self._read_terms(ruling.terms_json))
        # The terms of what was ruled impossible were never announced.
        return not (ruling.secret or ruling.npc or ruling.impossible or gives_away)

    def _remove(self, number: int) -> str:
        """Takes a ruling out of the index, and returns its group."""
        row = self._row_of_ruling.pop(number)
        group = self.rows[row].pop(number).terms.group
        del self._by_group[group][number]
        return group

    def _add(self, indexed: IndexedRuling) -> str:
        """Puts a ruling in the index, and returns its group."""
        # Words with no gist, such as a line of emoji, share a row only with the very same words.
        key = indexed.summary.gist or indexed.ruling.intent
        if key not in self._row_of_gist:
            self._row_of_gist[key] = self._new_row(indexed.summary.point)
        row = self._row_of_gist[key]
        number = indexed.ruling.id
        group = indexed.terms.group
        self.rows[row][number] = indexed
        self._row_of_ruling[number] = row
        self._by_group.setdefault(group, {})[number] = indexed
        return group

    def _new_row(self, vector: Vector) -> int:
        row = len(self.rows)
        if row == len(self._vectors):
            # Doubling the room keeps the copying rare.
            self._vectors = np.resize(self._vectors, (max(FIRST_CAPACITY, 2 * row), len(vector)))
        self._vectors[row] = vector
        self.rows.append({})
        return row

    def _learn_house_prices(self, groups: set[str]) -> None:
        # Another thread may still be advising from the old mapping, so this is a new one.
        prices = {group: factor for group, factor in self.house_prices.items() if group not in groups}
        for group in groups:
            factor = habits.house_price(self._recent_markups(group))
            if factor:
                prices[group] = factor
        self.house_prices = prices

    def _recent_markups(self, group: str) -> list[float]:
        """Returns the latest markup of each of a group's most recent effects."""
        markup_of_row: dict[int, float] = {}
        for number, indexed in reversed(self._by_group[group].items()):
            markup = indexed.markup
            if markup is not None:
                markup_of_row.setdefault(self._row_of_ruling[number], markup)
            if len(markup_of_row) == habits.RECENT_EFFECTS:
                break
        return list(markup_of_row.values())

    # Recalling

    def nearest(self, analysis: Analysis) -> tuple[list[AnyPrecedent], str | None]:
        """Returns the related rulings, surest first, and any group that the table keeps moving such effects to."""
        if not self.rows:
            return [], None
        summary = summarise(analysis, self._game)
        candidates = []
        for row, similarity in self._nearest_rows(summary):
            for indexed in _rulings_to_show(self.rows[row], summary):
                is_same = similarity == 1 or self.are_one_trick(summary, indexed.summary, similarity)
                candidates.append(_Candidate(indexed, similarity, is_same))
        candidates.sort(key=lambda candidate: candidate.same_effect, reverse=True)
        answers = steps_of(analysis.wording.answers)
        precedents = [
            _precedent(candidate, summary, answers, self.judge, self.roster) for candidate in candidates[:SHOWN]
        ]
        close = [candidate for candidate in candidates if candidate.similarity >= self.judge.close_from]
        return precedents, _house_reading(close, summary.baseline.group)

    def _nearest_rows(self, summary: AnalysisSummary) -> list[tuple[int, float]]:
        """Returns the nearest related rows that have a ruling, each with its similarity, nearest first."""
        scores = np.minimum(similarities(self.vectors, self.query(summary.point)), NOT_QUITE_A_REPEAT)
        if not summary.gist:
            # The model can make nothing of a line of emoji.
            scores = np.minimum(scores, RELATED)
        if summary.gist in self._row_of_gist:
            scores[self._row_of_gist[summary.gist]] = 1
        nearest = np.argpartition(-scores, min(ROWS_SORTED, len(scores) - 1))[:ROWS_SORTED]
        related = nearest[scores[nearest] >= RELATED]
        scored = zip(related.tolist(), scores[related].tolist(), strict=True)
        with_rulings = [(row, similarity) for row, similarity in scored if self.rows[row]]
        return sorted(with_rulings, key=lambda pair: pair[1], reverse=True)[:ROWS_COMPARED]


def _rulings_to_show(row: dict[int, IndexedRuling], summary: AnalysisSummary) -> list[IndexedRuling]:
    """Returns, of the rulings on one gist, the latest at this very scale, then the latest that says something else."""
    latest_first = [row[number] for number in sorted(row, reverse=True)[:RULINGS_COMPARED_IN_A_ROW]]
    first, *others = sorted(latest_first, key=lambda indexed: indexed.summary.steps == summary.steps, reverse=True)
    for other in others:
        if other.terms != first.terms or other.ruling.impossible != first.ruling.impossible:
            return [first, other]
    return [first]


def _house_reading(candidates: list[_Candidate], baseline_group: str) -> str | None:
    ruled_groups = []
    for candidate in candidates:
        indexed = candidate.indexed
        if indexed.summary.baseline.group == baseline_group and not indexed.ruling.impossible:
            ruled_groups.append(indexed.terms.group)
    return habits.house_reading(baseline_group, ruled_groups)


def _precedent(
    candidate: _Candidate, summary: AnalysisSummary, answers: Scale, judge: Judge, roster: Roster
) -> AnyPrecedent:
    indexed = candidate.indexed
    ruling = indexed.ruling
    scale = indexed.scale_for(summary, answers)
    steps = indexed.steps_to(scale)
    return Precedent.model_construct(
        ruling=ruling.id,
        intent=ruling.intent,
        character=roster.name_of(ruling.character),
        npc=ruling.npc or ruling.begun_by_npc,
        date=indexed.date,
        terms=indexed.terms,
        offered=indexed.terms.resized(steps[-1].amount) if steps else indexed.terms,
        steps=tuple(steps),
        effects=tuple(ruling.effects or ()),
        scale=scale,
        limits=ruling.limits,
        note=ruling.note,
        impossible=ruling.impossible,
        secret=ruling.secret,
        similarity=round(candidate.similarity, SIMILARITY_PLACES),
        close=candidate.similarity >= judge.close_from,
        same_effect=candidate.same_effect,
    )
