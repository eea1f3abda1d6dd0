"""Gathers the evidence on an intent, from the model, the catalogue and the precedents, for a game to advise on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from statistics import geometric_mean
from typing import Any

from assistant.advice import catalogue
from assistant.advice.cache import Progress, Senses
from assistant.advice.precedents import Precedents
from assistant.games.findings import Findings, Match
from assistant.games.game import AnySuggestion, Game
from assistant.games.operation import BaseOperation
from assistant.games.registry import game_named
from assistant.language.encoder import Encoding, Vector
from assistant.language.index import SHORTLIST, Index
from assistant.language.model import checksum, served_model
from assistant.language.text import clean_intent, fold
from assistant.storage.records import Snapshot
from assistant.storage.store import Store

PER_GROUP = 4


@cache
def _built_in_vectors() -> dict[int, Vector]:
    return served_model().stored_vectors()


class Adviser:
    def __init__(self, game: Game, store: Store | None = None) -> None:
        self._game, self._senses = game, Senses(store, game)
        self._precedents = Precedents(store, game, self._senses)
        self._lock = threading.RLock()
        self._revision = -1
        self._operations: list[BaseOperation] = []
        self._groups: list[str] = []
        self._sizes: list[float] = []
        self._index = Index([])

    def catch_up(self, snapshot: Snapshot, progress: Progress | None = None) -> None:
        """Indexes whatever is new. The first call after the model changes reads every ruling again."""
        with self._lock:
            self._catch_up_catalogue(snapshot, progress)
            self._precedents.catch_up(snapshot.revision, progress)

    def _catch_up_catalogue(self, snapshot: Snapshot, progress: Progress | None = None) -> None:
        if snapshot.revision > self._revision:
            operations = [*catalogue.visible(snapshot), *self._game.implied(snapshot.state)]
            if operations != self._operations:
                self._index_operations(operations, progress)
            self._revision = snapshot.revision

    @contextmanager
    def precedents(self, snapshot: Snapshot) -> Iterator[Precedents]:
        """Up to date, and held still while in use."""
        with self._lock:
            self._precedents.catch_up(snapshot.revision)
            yield self._precedents

    def _index_operations(self, operations: list[BaseOperation], progress: Progress | None) -> None:
        known = _built_in_vectors()
        senses = self._senses.of({line for entry in operations if entry.own for line in entry.lines}, progress)

        def vector(line: str) -> Vector:
            """A line that is new since training, such as a skill's name, is encoded on the spot."""
            if line in senses:
                return senses[line].vector
            return known[key] if (key := checksum(line)) in known else served_model().encode(line).vector

        own = [at for at, entry in enumerate(operations) if entry.own]
        self._index = Index([list(map(vector, entry.lines)) for entry in operations], own)
        self._sizes = [
            geometric_mean(senses[line].size for line in entry.lines) if entry.own else 0 for entry in operations
        ]
        self._operations, self._groups = operations, [entry.group for entry in operations]

    def _matches(self, encoding: Encoding, secrets: bool) -> list[Match[Any]]:
        """The nearest overall, and then enough of each group for any rival reading to have entries behind it."""
        matches: list[Match[Any]] = []
        room, groups = dict.fromkeys(set(self._groups), PER_GROUP), self._groups
        for at, similarity in self._index.rank(encoding):
            if (room[group := groups[at]] > 0 or len(matches) < SHORTLIST) and (
                secrets or not self._operations[at].secret
            ):
                room[group] -= 1
                matches.append(Match(self._operations[at], group, similarity, self._sizes[at]))
        return matches

    def suggest(
        self, snapshot: Snapshot, intent: str, character: str | None, for_players: bool = False
    ) -> AnySuggestion:
        intent = clean_intent(intent)
        character = snapshot.state.character(character).name if character else None
        understanding = served_model().understand(intent, snapshot.players if for_players else snapshot.names)
        evidence, encoding = understanding
        if speaker := evidence.wording.speaker:
            character, intent = character or speaker, intent.partition(":")[2].strip()
        with self._lock:
            self.catch_up(snapshot)
            operations = self._matches(encoding, secrets=not for_players)
            nearest, habit = self._precedents.nearest(understanding, secrets=not for_players)
            prices = self._precedents.house_prices
        findings = Findings(intent, evidence, operations, nearest, prices, habit, character)
        return self._game.advise(findings, snapshot.state)

    def search(self, snapshot: Snapshot, words: str, for_players: bool) -> list[BaseOperation]:
        """Entries that hold the words as typed, then the rest by meaning."""
        words = clean_intent(words)
        encoding = served_model().encode(words)
        listed = {entry.id: entry for entry in catalogue.visible(snapshot, for_players)}
        with self._lock:
            self._catch_up_catalogue(snapshot)
            nearest = (self._operations[at].id for at, _ in self._index.rank(encoding))
            ranked = [listed[key] for key in nearest if key in listed]
        wanted = fold(words)
        return sorted(
            ranked,
            key=lambda entry: (
                wanted not in fold(entry.name),
                wanted not in fold(" ".join((*entry.lines, entry.limits))),
            ),
        )


@cache
def _without_a_campaign(game: str) -> tuple[Adviser, Snapshot]:
    return Adviser(game_named(game)), Snapshot(game_named(game))


def suggest(intent: str, game: str = "elshore") -> AnySuggestion:
    """A suggestion from the built-in catalogue alone."""
    adviser, snapshot = _without_a_campaign(game)
    return adviser.suggest(snapshot, intent, None)
