"""The games that a campaign can be of."""

from importlib import import_module

from assistant.games.fields import spelled
from assistant.games.game import Game

GAMES = ("elshore", "dyspedi")


def game_named(name: str) -> Game:
    """Imports only the game that is asked for, which keeps a command's start short."""
    game: Game = import_module(f"assistant.games.{spelled(name, GAMES, 'game')}.game").GAME
    return game
