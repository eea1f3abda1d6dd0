"""Past rulings, recalled by meaning, and the habits that they show."""

import datetime
import json
import math
from collections import Counter
from functools import lru_cache
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from assistant.advice.cache import Progress, Sense, Senses, sense_of
from assistant.games.amounts import rescaled
from assistant.games.game import Game
from assistant.games.state import BaseTerms
from assistant.games.suggestion import Precedent
from assistant.language.encoder import EFFECT_WIDTH, Vector
from assistant.language.index import similarities
from assistant.language.model import Understanding
from assistant.language.sameness import same_effect
from assistant.storage.store import Store

EFFECT_SHARE = 0.3
RELATED = 0.3
CLOSE, CLOSE_EFFECT = 0.7, 0.65
"""The overall and effect similarities from which departing from a precedent is pointed out."""
SAME_HABIT = 0.55
SHOWN = 5
RECENT = 30
"""A table's prices are learnt from this many of the latest distinct effects in each group."""

_FIELDS = (
    "intent",
    "character",
    "date",
    "limits",
    "note",
    "impossible",
    "secret",
    "differs_from",
    "standing",
    "status",
)
# The plus makes SQLite go by revision, and not walk every ruling to find the few that changed.
_RULINGS = f"""SELECT key, json_extract(body, '$.terms'),
    json_extract(body, {", ".join(f"'$.{name}'" for name in _FIELDS)})
    FROM records WHERE +kind = 'ruling' AND revision > ?"""


class Past(NamedTuple):
    """A ruling that counts, without its play, which is slow to read and beside the point here."""

    id: int
    terms: BaseTerms
    sense: Sense
    intent: str
    character: str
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
        return math.log(amount / self.sense.guess.amount) if amount and not self.impossible else None

    def terms_for(self, other: Sense) -> BaseTerms:
        if not (amount := self.terms.amount) or not self.terms.scales:
            return self.terms
        growth = (
            1.0 if other.gist == self.sense.gist and other.steps == self.sense.steps else other.size / self.sense.size
        )
        return self.terms.resized(rescaled(amount, self.sense.steps, other.steps, growth))


class Precedents:
    """One row of vectors for each gist, so that an effect ruled fifty times weighs no more than one ruled once."""

    def __init__(self, store: Store | None, game: Game, senses: Senses) -> None:
        self._store, self._game, self._senses = store, game, senses
        self._terms = lru_cache(maxsize=None)(game.terms.model_validate_json)
        self._revision = 0
        self._row_of_gist: dict[str, int] = {}
        self._row_of_ruling: dict[int, int] = {}
        self._by_group: dict[str, dict[int, Past]] = {}
        self._vectors = np.zeros((0, 0), np.float32)
        self.rows: list[dict[int, Past]] = []
        self.house_prices: dict[str, float] = {}

    @property
    def vectors(self) -> Vector:
        return self._vectors[: len(self.rows)]

    def catch_up(self, revision: int, progress: Progress | None = None) -> None:
        if self._store is None or revision <= self._revision:
            return
        with self._store.reading() as db:
            changed = sorted(db.execute(_RULINGS, [self._revision]))
        fields = json.loads(f"[{','.join(row[2] or 'null' for row in changed)}]")
        counting = [row for row in fields if row and row[-2] == "precedent" and row[-1] != "void"]
        senses = self._senses.of({row[0] for row in counting}, progress)
        groups = set()
        for (number, terms, _), row in zip(changed, fields, strict=True):
            if (at := self._row_of_ruling.pop(number, None)) is not None:
                groups.add(group := self.rows[at].pop(number).terms.group)
                del self._by_group[group][number]
            if row and row[-2] == "precedent" and row[-1] != "void":
                past = Past(number, self._terms(terms), senses[row[0]], *row[:-2])
                self._add(past)
                groups.add(past.terms.group)
        self.house_prices = {group: factor for group, factor in self.house_prices.items() if group not in groups}
        self.house_prices |= {group: factor for group in groups if (factor := self._house_price(group))}
        self._revision = revision

    def _add(self, past: Past) -> None:
        at = self._row_of_gist.setdefault(past.sense.gist or past.intent, len(self.rows))
        if at == len(self.rows):
            if at == len(self._vectors):
                self._vectors = np.resize(self._vectors, (max(64, 2 * at), len(past.sense.vector)))
            self._vectors[at] = past.sense.vector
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

    def nearest(self, understanding: Understanding, secrets: bool) -> tuple[list[Precedent[Any]], str | None]:
        """The related rulings, surest first, and the group that the table keeps moving such effects to, if any."""
        if not self.rows:
            return [], None
        sense, encoding = sense_of(understanding, self._game), understanding.encoding
        scores = similarities(self.vectors, encoding.probe(EFFECT_SHARE))
        if (repeat := self._row_of_gist.get(sense.gist)) is not None:
            scores[repeat] = 1
        near = np.argpartition(-scores, min(60, len(scores) - 1))[:60].tolist()
        found: list[tuple[bool, float, float, Past]] = []
        for at in sorted((at for at in near if scores[at] >= RELATED and self.rows[at]), key=lambda at: -scores[at])[
            :10
        ]:
            effect = float(self._vectors[at, -EFFECT_WIDTH:] @ encoding.effect)
            for past in _distinct(self.rows[at], sense, secrets):
                same = same_effect(sense.gist, past.sense.gist, effect)
                found.append((same, float(scores[at]), effect, past))
        found.sort(key=lambda match: match[:2], reverse=True)
        moves = Counter(
            past.terms.group
            for _, _, effect, past in found
            if effect >= SAME_HABIT and past.sense.guess.group == sense.guess.group and not past.impossible
        )
        habit = next((group for group, times in moves.items() if times >= 2 and times > moves.total() / 2), None)
        return [_precedent(*match, sense) for match in found[:SHOWN]], None if habit == sense.guess.group else habit


def _distinct(row: dict[int, Past], sense: Sense, secrets: bool) -> list[Past]:
    """Of the rulings on one gist: the latest at this very scale, then the latest that says something else."""
    latest = [row[number] for number in sorted(row, reverse=True)[:50] if secrets or not row[number].secret]
    latest.sort(key=lambda past: past.sense.steps != sense.steps)
    return [
        *latest[:1],
        *[past for past in latest if (past.terms, past.impossible) != (latest[0].terms, latest[0].impossible)][:1],
    ]


def _precedent(same: bool, similarity: float, effect: float, past: Past, sense: Sense) -> Precedent[Any]:
    return Precedent[Any].model_construct(
        ruling=past.id,
        intent=past.intent,
        character=past.character,
        date=datetime.date.fromisoformat(past.date) if past.date else None,
        terms=past.terms,
        offered=past.terms_for(sense),
        limits=past.limits,
        note=past.note,
        impossible=past.impossible,
        secret=past.secret,
        similarity=round(similarity, 3),
        close=same or (similarity >= CLOSE and effect >= CLOSE_EFFECT),
        same_effect=same,
    )
