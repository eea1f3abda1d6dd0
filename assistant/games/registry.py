"""The games that a campaign can be of."""

from importlib import import_module
from typing import cast

from assistant.games.fields import spelled
from assistant.games.game import AnyGame

GAMES = ("elshore", "dyspedi")


def game_named(name: str) -> AnyGame:
    """Returns a game. Only that one is imported, which keeps a command's start short."""
    module = import_module(f"assistant.games.{spelled(name, GAMES, 'game')}.game")
    # The one unchecked step across the boundary. It is safe since a campaign hands a game only that game's own models.
    return cast("AnyGame", module.GAME)
