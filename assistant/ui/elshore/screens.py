"""Elshore, as the pages see it."""

from functools import partial

from assistant.games.elshore import Terms
from assistant.ui.elshore import card, editing, pending, player, settings, sheets, status
from assistant.ui.screens import Screens

SCREENS = Screens(
    example="I want to seal this door",
    terms=editing.edit_terms,
    blank_terms=Terms(attunement="Formcraft", cost=40),
    card=card.card,
    pending=pending.pending,
    result=partial(pending.result, words=player.words),
    afterwards=lambda actor, ruling: None,
    correction=pending.correction,
    status=status.status,
    sheet=sheets.sheet,
    edit_character=sheets.edit_character,
    add_character=sheets.add_character,
    settings=settings.settings,
    player_status=player.status,
    player_offers=player.offers,
    player_idea=player.idea,
    player_words=player.words,
)
