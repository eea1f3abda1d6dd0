"""Everything between commands: sheets, tokens, the clock, the place and the settings."""

from assistant.errors import RuleError
from assistant.games.actions import EditCharacter
from assistant.games.elshore.rules.actions import Advance, Awaken, Claim, Configure, Midnight, Move, PassToken
from assistant.games.elshore.rules.play import Table
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.world import DAY, Place
from assistant.games.fields import spelled
from assistant.games.phrases import changes, listed, span
from assistant.games.state import Result

_KEPT_BY_THE_RULES = {"name", "reserved", "refills"}
_A_DAY_THAT_IS_OVER = -1


def _known(table: Table, place: Place | None) -> Place | None:
    return place and place.but(density=spelled(place.density, table.world.settings.densities, "aether density"))


def _checked(table: Table, sheet: Character) -> Character:
    """Current never passes Maximum, unless more than that is already Reserved (E21)."""
    if sheet.isuule > table.world.settings.isuule_boxes:
        raise RuleError(f"The Ïsuulë track has {table.world.settings.isuule_boxes} boxes.")
    return sheet.but(place=_known(table, sheet.place), credits=max(min(sheet.credits, sheet.maximum), sheet.reserved))


def _warning(sheet: Character) -> str:
    return " Attributes usually run from 1 to 5." if max([sheet.focus, *sheet.attributes.values()]) > 5 else ""


def add_character(table: Table, sheet: Character) -> Result[Table]:
    sheet = _checked(table, sheet.but(reserved=0))
    return Result(
        table.with_newcomer(sheet), f"{sheet.name} joins: {sheet.species}, level {sheet.level}.{_warning(sheet)}"
    )


def edit_character(table: Table, action: EditCharacter) -> Result[Table]:
    if fixed := _KEPT_BY_THE_RULES & action.changes.keys():
        raise RuleError(f"A character's {listed(sorted(fixed))} cannot be edited.")
    old = table.character(action.name)
    new = _checked(table, old.edited(**action.changes))
    summary = f"{old.name}: {changes(old, new)}.{_warning(new)}"
    if new.maximum > old.maximum:
        summary += f" The larger pool fills at midnight, in {span(table.world.to_midnight)}."
    return Result(table.with_characters(new), summary)


def awaken(table: Table, action: Awaken) -> Result[Table]:
    sheet = table.character(action.name)
    if sheet.species != "Iru":
        raise RuleError(f"Only an Iru can Awaken, and {sheet.name} is {sheet.species}.")
    if sheet.dots:
        raise RuleError(f"{sheet.name} has already Awakened.")
    return Result(
        table.with_characters(sheet.but(dots={action.domain: 1})), f"{sheet.name} Awakens, with {action.domain} 1."
    )


def pass_token(table: Table, action: PassToken) -> Result[Table]:
    giver = table.character(action.giver)
    if action.token not in giver.tokens:
        raise RuleError(f"{giver.name} holds no {action.token}.")
    at = giver.tokens.index(action.token)
    table = table.with_characters(giver.but(tokens=giver.tokens[:at] + giver.tokens[at + 1 :]))
    if action.taker is None:
        return Result(table, f"{giver.name} loses the {action.token}.")
    taker = table.character(action.taker)
    table = table.with_characters(taker.but(tokens=(*taker.tokens, action.token)))
    return Result(table, f"The {action.token} passes from {giver.name} to {taker.name}.")


def claim(table: Table, action: Claim) -> Result[Table]:
    sheet = table.character(action.name)
    if not sheet.claimable(table.world):
        raise RuleError(f"{sheet.name} can be claimed only once, and only with a full Ïsuulë track.")
    return Result(
        table.with_characters(sheet.but(claimed=True, npc=True)), f"{sheet.name} is claimed, and passes to the GM."
    )


def _refill(table: Table, *sheets: Character) -> Table:
    """Marks the commands that await a roll as paid for (E24), so that midnight cannot be undone from under them."""
    for ruling in table.rulings.values():
        if ruling.status == "open" and (play := ruling.play) and play.stage == "committed":
            over = {sheet.name: _A_DAY_THAT_IS_OVER for sheet in sheets if sheet.name in play.paid_on}
            table = table.with_ruling(ruling.but(play=play.but(paid_on=play.paid_on | over)))
    return table.with_characters(*(sheet.refilled() for sheet in sheets))


def advance(table: Table, action: Advance) -> Result[Table]:
    """Reaching or crossing midnight refills everyone (E19, E20)."""
    before = table
    table = table.with_world(table.world.but(minutes=table.world.minutes + action.minutes))
    summary = f"{span(action.minutes).capitalize()} on: {table.world.clock}."
    if table.world.minutes // DAY > before.world.minutes // DAY:
        table = _refill(table, *table.characters.values())
        spent = [sheet for sheet in before.characters.values() if sheet.active < sheet.maximum and not sheet.npc]
        refills = ", ".join(f"{sheet.name} {sheet.active:,} to {sheet.maximum:,}" for sheet in spent[:8])
        summary += f" Midnight refills every pool{': ' if spent else ''}{refills}."
        if locked := [sheet.name for sheet in before.characters.values() if sheet.locked_out_by is not None]:
            summary += f" The lockout ends for {listed(locked)}."
    return Result(table, summary)


def midnight(table: Table, action: Midnight) -> Result[Table]:
    if action.name is None:
        return advance(table, Advance(minutes=table.world.to_midnight))
    sheet = table.character(action.name)
    return Result(_refill(table, sheet), f"Midnight comes for {sheet.name} alone: {sheet.maximum:,} credits.")


def move(table: Table, action: Move) -> Result[Table]:
    place = _known(table, action.place)
    where = (
        f"moves to {place.name}, in {place.density} aether{', stormed' if place.stormed else ''}"
        if place
        else "rejoins the party"
    )
    if action.name:
        sheet = table.character(action.name)
        return Result(table.with_characters(sheet.but(place=place)), f"{sheet.name} {where}.")
    if place is None:
        raise RuleError("Say where the party goes.")
    return Result(table.with_world(table.world.but(place=place)), f"The party {where}.")


def configure(table: Table, action: Configure) -> Result[Table]:
    for place in (table.world.place, *(sheet.place for sheet in table.characters.values() if sheet.place)):
        if place.density not in action.settings.densities:
            raise RuleError(f"{place.name} has {place.density} aether. Move everyone on before removing that density.")
    for sheet in table.characters.values():
        if sheet.isuule > action.settings.isuule_boxes:
            raise RuleError(f"{sheet.name} has filled {sheet.isuule} Ïsuulë boxes. Clear some to shorten the track.")
    summary = f"Table settings: {changes(table.world.settings, action.settings)}."
    return Result(table.with_world(table.world.but(settings=action.settings)), summary)
