"""Dyspedi, as the pages see it."""

from assistant.games.dyspedi import Terms
from assistant.ui.dyspedi import card, pending, plans, player, sheets, status
from assistant.ui.screens import Screens

SCREENS = Screens(
    example="I sing us past the guard",
    terms=plans.edit_terms,
    blank_terms=Terms(force="Stasis", approach="Survival", obstacle=45),
    card=card.card,
    pending=pending.pending,
    result=pending.result,
    afterwards=pending.afterwards,
    correction=pending.correction,
    status=status.status,
    sheet=sheets.sheet,
    edit_character=sheets.edit_character,
    add_character=sheets.add_character,
    settings=sheets.settings,
    player_status=player.status,
    player_offers=player.offers,
    player_idea=player.idea,
    player_words=str,
)
