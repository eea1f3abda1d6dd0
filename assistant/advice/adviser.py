"""Gathers the findings on an intent, from the model, the catalogue and the precedents, for a game to advise on."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from assistant.advice import catalogue
from assistant.advice.analysing import analyse
from assistant.advice.baseline import built_in_index
from assistant.advice.cache import AnalysisCache, Progress
from assistant.advice.catalogue_index import CatalogueIndex
from assistant.advice.precedents import Precedents
from assistant.advice.recall import recall
from assistant.advice.summary import summarise
from assistant.errors import InputError
from assistant.games.effects import Listing
from assistant.games.game import AnyGame
from assistant.games.operation import BaseOperation
from assistant.games.registry import game_named
from assistant.games.suggestion import AnyPrecedent, AnySuggestion
from assistant.language.intent import Intent
from assistant.language.model import served_model
from assistant.language.text import clean_intent, fold
from assistant.storage.records import Records
from assistant.storage.snapshot import Position, Snapshot


class Adviser:
    """One that is `for_players` indexes only what they may see, so no secret can bear on what it says."""

    def __init__(self, game: AnyGame, records: Records | None = None, for_players: bool = False) -> None:
        self._game = game
        self._for_players = for_players
        self._analyses = AnalysisCache(game, records)
        self._precedents = Precedents(game, records, self._analyses, for_players)
        self._catalogue: CatalogueIndex | None = None
        self._catalogue_position: Position | None = None
        self._lock = threading.RLock()

    def suggest(self, snapshot: Snapshot, intent: Intent) -> AnySuggestion:
        """Returns the game's suggestion for an intent."""
        if intent.effects and not self._game.prices_by_effect:
            raise InputError(f"{self._game.title} has no effects to choose from. Change the terms instead.")
        character = snapshot.state.character(intent.speaker).name if intent.speaker else None
        names = snapshot.players if self._for_players else snapshot.names
        analysis = analyse(self._game, intent, names)
        with self._lock:
            index = self._index(snapshot)
        findings = index.findings(str(intent), analysis)
        findings = replace(findings, character=character, meant=index.listing.ids_of(intent.effects))
        by_the_catalogue = self._game.advice.advise(findings, snapshot.state)

        with self.precedents(snapshot) as precedents:
            if precedents.is_empty:
                return by_the_catalogue
            asked = summarise(self._game, analysis, by_the_catalogue)
            recalled = recall(precedents, findings, asked, intent.not_the_same_as)
            findings = replace(findings, precedents=recalled)
            if not intent.by_the_catalogue:
                followed = _followed(recalled, asked.baseline.effects if findings.meant else None)
                findings = replace(findings, followed=followed, house_prices=precedents.house_prices)
        suggestion = self._game.advice.advise(findings, snapshot.state)
        return suggestion.but(catalogue_terms=by_the_catalogue.terms) if findings.followed else suggestion

    def listing(self, snapshot: Snapshot) -> Listing[BaseOperation]:
        """Returns the catalogue, arranged for pricing."""
        with self._lock:
            return self._index(snapshot).listing

    def effect_of(self, snapshot: Snapshot, entry: BaseOperation) -> str | None:
        """Returns an entry's effect. For a GM's own that names none, it is the one that the model reads in it."""
        with self._lock:
            profile = self._index(snapshot).profiles.get(entry.id)
        return profile.effects[0] if profile and profile.effects else entry.effect_id

    def search(self, snapshot: Snapshot, words: str) -> list[BaseOperation]:
        """Returns the catalogue: entries with the words in their name, then in their text, then the rest by meaning."""
        words = clean_intent(words)
        encoding = served_model().encode(words)
        with self._lock:
            nearest_first = self._index(snapshot).similarities(encoding)
        # The index also holds what the sheets imply, which is no part of the catalogue.
        listed = {entry.id: entry for entry in catalogue.visible(snapshot, self._for_players)}
        entries = [listed[key] for key in nearest_first if key in listed]
        wanted = fold(words)

        def holds_the_words(entry: BaseOperation) -> tuple[bool, bool]:
            effect = catalogue.effects().get(entry.effect_id or "")
            text = " ".join((*entry.lines, entry.limits, effect.name if effect else ""))
            return wanted in fold(entry.name), wanted in fold(text)

        return sorted(entries, key=holds_the_words, reverse=True)

    def catch_up(self, snapshot: Snapshot, progress: Progress | None = None) -> None:
        """Indexes whatever is new. The first call after the model changes reads every ruling again."""
        with self._lock:
            self._index(snapshot, progress)
            self._precedents.catch_up(snapshot, progress)

    @contextmanager
    def precedents(self, snapshot: Snapshot) -> Iterator[Precedents]:
        """Yields the precedents, up to date, and holds them still while they are in use."""
        with self._lock:
            self._precedents.catch_up(snapshot)
            yield self._precedents

    def _index(self, snapshot: Snapshot, progress: Progress | None = None) -> CatalogueIndex:
        """Returns the catalogue's index, brought up to date."""
        if self._catalogue and snapshot.position == self._catalogue_position:
            return self._catalogue
        sheets = list(snapshot.sheets)
        if self._for_players:
            sheets = [sheet for sheet in sheets if not sheet.npc]
        operations = [*catalogue.visible(snapshot, self._for_players), *self._game.advice.implied(sheets)]
        if operations == list(catalogue.built_in(self._game.name).values()):
            self._catalogue = built_in_index(served_model(), self._game.name)
        elif self._catalogue is None or operations != self._catalogue.operations:
            own_lines = {line for entry in operations if entry.own for line in entry.lines}
            summaries = self._analyses.summaries(own_lines, progress)
            self._catalogue = CatalogueIndex(served_model(), self._game.name, operations, summaries)
        self._catalogue_position = snapshot.position
        return self._catalogue


def _followed(recalled: Sequence[AnyPrecedent], chosen_effects: Sequence[str] | None) -> AnyPrecedent | None:
    """Returns the precedent to take the terms from, unless the GM has chosen other effects than it has."""
    if not recalled or not recalled[0].is_meant:
        return None
    return recalled[0] if chosen_effects is None or set(chosen_effects) == set(recalled[0].effects) else None


def suggest(intent: str | Intent, game: str = "elshore") -> AnySuggestion:
    """Returns a suggestion from the built-in catalogue alone."""
    adviser, snapshot = _without_a_campaign(game)
    return adviser.suggest(snapshot, Intent.read(intent) if isinstance(intent, str) else intent)


@cache
def _without_a_campaign(game: str) -> tuple[Adviser, Snapshot]:
    return Adviser(game_named(game)), Snapshot(game_named(game))
