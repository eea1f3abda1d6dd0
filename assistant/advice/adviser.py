"""Gathers the evidence on an intent, from the model, the catalogue and the precedents, for a game to advise on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from statistics import geometric_mean

from assistant.advice import catalogue
from assistant.advice.cache import AnalysisCache, Progress
from assistant.advice.precedents import Precedents
from assistant.games.findings import Findings, Match
from assistant.games.game import AnyGame
from assistant.games.operation import BaseOperation
from assistant.games.registry import game_named
from assistant.games.suggestion import AnySuggestion
from assistant.language.encoding import Encoding, Vector
from assistant.language.index import SHORTLIST, Index
from assistant.language.intent import Intent
from assistant.language.model import checksum, served_model
from assistant.language.text import clean_intent, fold
from assistant.storage.records import Records
from assistant.storage.snapshot import Position, Snapshot

PER_GROUP = 4


@cache
def _built_in_vectors() -> dict[int, Vector]:
    return served_model().stored_vectors()


class Adviser:
    """One that is `for_players` indexes only what they may see, so no secret can bear on what it says."""

    def __init__(self, game: AnyGame, records: Records | None = None, for_players: bool = False) -> None:
        self._game = game
        self._for_players = for_players
        self._analyses = AnalysisCache(game, records)
        self._precedents = Precedents(game, records, self._analyses, for_players)
        self._lock = threading.RLock()
        self._position: Position | None = None
        self._operations: list[BaseOperation] = []
        self._groups: list[str] = []
        self._sizes: list[float] = []
        self._index = Index([])

    def catch_up(self, snapshot: Snapshot, progress: Progress | None = None) -> None:
        """Indexes whatever is new. The first call after the model changes reads every ruling again."""
        with self._lock:
            self._catch_up_catalogue(snapshot, progress)
            self._precedents.catch_up(snapshot, progress)

    def _catch_up_catalogue(self, snapshot: Snapshot, progress: Progress | None = None) -> None:
        if snapshot.position != self._position:
            sheets = [sheet for sheet in snapshot.sheets if not (self._for_players and sheet.npc)]
            operations = [*catalogue.visible(snapshot, self._for_players), *self._game.advice.implied(sheets)]
            if operations != self._operations:
                self._index_operations(operations, progress)
            self._position = snapshot.position

    @contextmanager
    def precedents(self, snapshot: Snapshot) -> Iterator[Precedents]:
        """Up to date, and held still while in use."""
        with self._lock:
            self._precedents.catch_up(snapshot)
            yield self._precedents

    def _index_operations(self, operations: list[BaseOperation], progress: Progress | None) -> None:
        known = _built_in_vectors()
        senses = self._analyses.summaries({line for entry in operations if entry.own for line in entry.lines}, progress)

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

    def _matches(self, encoding: Encoding) -> list[Match[BaseOperation]]:
        """The nearest overall, and then enough of each group for any rival reading to have entries behind it."""
        matches: list[Match[BaseOperation]] = []
        room, groups = dict.fromkeys(set(self._groups), PER_GROUP), self._groups
        for at, similarity in self._index.rank(encoding):
            if room[group := groups[at]] > 0 or len(matches) < SHORTLIST:
                room[group] -= 1
                matches.append(Match(self._operations[at], group, similarity, self._sizes[at]))
        return matches

    def suggest(self, snapshot: Snapshot, intent: Intent) -> AnySuggestion:
        """Returns the game's suggestion for an intent."""
        character = snapshot.state.character(intent.speaker).name if intent.speaker else None
        analysis = served_model().analyse(intent, snapshot.players if self._for_players else snapshot.names)
        with self._lock:
            self.catch_up(snapshot)
            operations = self._matches(analysis.encoding)
            nearest, habit = self._precedents.nearest(analysis)
            prices = self._precedents.house_prices
        findings = Findings(str(intent), analysis, operations, nearest, prices, habit, character)
        return self._game.advice.advise(findings, snapshot.state)

    def search(self, snapshot: Snapshot, words: str) -> list[BaseOperation]:
        """Entries that hold the words as typed, then the rest by meaning."""
        words = clean_intent(words)
        encoding = served_model().encode(words)
        listed = {entry.id: entry for entry in catalogue.visible(snapshot, self._for_players)}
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
    return adviser.suggest(snapshot, Intent.read(intent))
