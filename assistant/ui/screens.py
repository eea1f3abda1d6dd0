"""The parts of the pages that each game draws for itself."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.campaign.seat import Seat
from assistant.games.actions import Action
from assistant.games.game import AnyGame
from assistant.games.state import AnyRuling, AnyState
from assistant.ui.draft import Card


@dataclass(frozen=True)
class Screens:
    example: str
    """An intent to show in the empty box."""
    terms: Callable[[Any, AnyState, str], Any]
    """Edits terms in place, under a key, and returns them as they now stand."""
    blank_terms: Any
    card: Callable[[Card], None]
    pending: Callable[[Campaign, AnyRuling, bool], None]
    """An open ruling's next step. The flag gives it the keyboard shortcut."""
    result: Callable[[AnyRuling], Markup]
    afterwards: Callable[[Campaign | Seat, AnyRuling], None]
    """Anything that may still be done with a finished ruling."""
    correction: Callable[[AnyState, AnyRuling, str, bool, str], Action]
    """Edits a ruling under a key, and returns the correction, given its reason and whether the precedent follows."""
    status: Callable[[Campaign], None]
    sheet: Callable[[Any, AnyState], Markup]
    edit_character: Callable[[Campaign, Any], None]
    add_character: Callable[[Campaign], None]
    settings: Callable[[Campaign], None]

    player_status: Callable[[Seat, Any], None]
    player_offers: Callable[[Seat, Any], None]
    player_idea: Callable[[Any], str]
    """What an idea would cost, in a few words."""
    player_words: Callable[[str], str]
    """Puts the app's own words into the vocabulary that the player has chosen."""


def screens_for(game: AnyGame) -> Screens:
    screens: Screens = import_module(f"assistant.ui.{game.name}.screens").SCREENS
    return screens
