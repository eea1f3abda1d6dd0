"""What the built-in catalogue alone suggests, with no campaign."""

from functools import cache

from assistant.advice.catalogue import built_in
from assistant.advice.catalogue_index import CatalogueIndex
from assistant.games.game import AnyGame
from assistant.games.registry import game_named
from assistant.games.state import AnyState
from assistant.games.suggestion import AnySuggestion
from assistant.language.analysis import Analysis
from assistant.language.model import Model
from assistant.storage.snapshot import Snapshot


@cache
def built_in_index(model: Model, game: str) -> CatalogueIndex:
    """Returns the index of the operations that ship with a game."""
    return CatalogueIndex(model, game, list(built_in(game).values()), {})


def by_the_book(model: Model, game: AnyGame, analysis: Analysis) -> AnySuggestion:
    """Returns what a new campaign would suggest."""
    findings = built_in_index(model, game.name).findings(analysis.wording.request, analysis)
    return game.advice.advise(findings, _new_table(game.name))


@cache
def _new_table(game: str) -> AnyState:
    return Snapshot(game_named(game)).state
