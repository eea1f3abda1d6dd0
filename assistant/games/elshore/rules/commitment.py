"""The table as it stood when a command was committed, which is what a correction is judged and priced on."""

from typing import get_args

from assistant.games.elshore.rules import pricing
from assistant.games.elshore.rules.play import Play, Table
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.world import CostStep, Settings
from assistant.games.state import State


def table_at_commitment(table: Table, play: Play) -> Table:
    """Returns the world and the payers' sheets as they were just before a command was paid for."""
    if play.commitment is None:
        return _reconstructed(table, play)
    return State(play.commitment.world, {sheet.name: sheet for sheet in play.commitment.sheets}, {})


def _reconstructed(table: Table, play: Play) -> Table:
    """Returns the nearest thing for a ruling from format 1: the present table, fitted to what its quote records."""
    lead, *helpers = [table.characters.get(name, Character(name=name)) for name in play.participants]
    place = lead.whereabouts(table.world).but(density=play.quote.density)
    world = table.world.but(place=place, settings=_settings_behind_quote(table.world.settings, play))
    lead = lead.but(place=None, isuule=max(lead.isuule - play.command.boxes_spent, 0))
    if not play.quote.ark:
        lead = lead.but(biotech=0)
    return State(world, {sheet.name: sheet for sheet in (lead, *helpers)}, {})


def _settings_behind_quote(present: Settings, play: Play) -> Settings:
    quote = play.quote
    settings = present.but(sides=quote.sides, densities={quote.density: quote.multiplier})
    for cost_step in (present.cost_step, *get_args(CostStep)):
        candidate = settings.but(cost_step=cost_step)
        if pricing.stepped_cost(play.terms, candidate) == quote.stepped:
            return candidate
    return settings
