"""The actions that change the world between commands: the clock, the place and the settings."""

from collections.abc import Collection

from assistant.errors import RuleError
from assistant.games.elshore.rules.actions import Advance, Configure, Midnight, Move
from assistant.games.elshore.rules.play import DAY_IS_OVER, Table
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.world import Place
from assistant.games.phrases import changes, listed, sentences, span
from assistant.games.state import Result

_MOST_REFILLS_LISTED = 8


def advance(table: Table, action: Advance) -> Result[Table]:
    """Moves the clock on. Reaching or crossing midnight refills everyone (E19, E20)."""
    reaches_midnight = action.minutes >= table.world.to_midnight
    table = table.with_world(table.world.but(minutes=table.world.minutes + action.minutes))
    summary = f"{span(action.minutes).capitalize()} on: {table.world.clock}."
    if not reaches_midnight:
        return Result(table, summary)
    sheets = table.characters.values()
    return Result(_refill(table, *sheets), sentences(summary, *_midnight_notes(sheets)))


def midnight(table: Table, action: Midnight) -> Result[Table]:
    """Moves the clock to the next midnight, or refills one distant character and leaves the clock alone."""
    if action.name is None:
        return advance(table, Advance(minutes=table.world.to_midnight))
    sheet = table.character(action.name)
    return Result(_refill(table, sheet), f"Midnight comes for {sheet.name} alone: {sheet.maximum:,} credits.")


def move(table: Table, action: Move) -> Result[Table]:
    """Moves the party or one character to a place, or brings a character back to the party."""
    place = action.place
    if place is not None:
        place = place.with_known_density(table.world.settings)
    if action.name:
        sheet = table.character(action.name)
        return Result(table.with_characters(sheet.but(place=place)), _describe_move(sheet.name, place))
    if place is None:
        raise RuleError("Say where the party goes.")
    return Result(table.with_world(table.world.but(place=place)), _describe_move("The party", place))


def configure(table: Table, action: Configure) -> Result[Table]:
    """Replaces the table's settings, unless a place or a sheet would no longer fit them."""
    old = table.world.settings
    new = action.settings
    sheets = table.characters.values()
    places = [table.world.place, *(sheet.place for sheet in sheets if sheet.place)]
    for place in places:
        if place.density not in new.densities:
            raise RuleError(f"{place.name} has {place.density} aether. Move everyone on before removing that density.")
    for sheet in sheets:
        if sheet.isuule > new.isuule_boxes:
            raise RuleError(f"{sheet.name} has filled {sheet.isuule} Ïsuulë boxes. Clear some to shorten the track.")
    return Result(table.with_world(table.world.but(settings=new)), f"Table settings: {changes(old, new)}.")


def _refill(table: Table, *sheets: Character) -> Table:
    """Refills some pools, and marks their commands that await a roll as paid for (E24)."""
    for ruling in table.rulings.values():
        play = ruling.play
        if ruling.status == "open" and play and play.stage == "committed":
            over = {sheet.name: DAY_IS_OVER for sheet in sheets if sheet.name in play.paid_on}
            table = table.with_ruling(ruling.but(play=play.but(paid_on=play.paid_on | over)))
    return table.with_characters(*(sheet.refilled() for sheet in sheets))


def _midnight_notes(sheets: Collection[Character]) -> list[str]:
    """Returns sentences on what midnight does to some sheets, which it has yet to refill."""
    players = [sheet for sheet in sheets if not sheet.npc]
    spent = [sheet for sheet in players if sheet.active < sheet.maximum]
    refills = [f"{sheet.name} {sheet.active:,} to {sheet.maximum:,}" for sheet in spent[:_MOST_REFILLS_LISTED]]
    notes = [f"Midnight refills every pool: {', '.join(refills)}." if refills else "Midnight refills every pool."]
    locked_out = [sheet.name for sheet in sheets if sheet.locked_out_by is not None]
    if locked_out:
        notes.append(f"The lockout ends for {listed(locked_out)}.")
    return notes


def _describe_move(who: str, place: Place | None) -> str:
    if place is None:
        return f"{who} rejoins the party."
    storm = ", stormed" if place.stormed else ""
    return f"{who} moves to {place.name}, in {place.density} aether{storm}."
