"""The actions that add a character or change a sheet."""

from assistant.errors import RuleError
from assistant.games.actions import EditCharacter
from assistant.games.elshore.rules.actions import AddCharacter, Awaken, Claim, PassToken
from assistant.games.elshore.rules.play import Table
from assistant.games.elshore.rules.sheet import USUAL_MAX_ATTRIBUTE, Character
from assistant.games.phrases import changes, listed, sentences, span
from assistant.games.state import Result

_NOT_EDITABLE = {"name", "reserved", "refills"}


def add(table: Table, action: AddCharacter) -> Result[Table]:
    """Seats a new character, with nothing reserved."""
    sheet = _checked(table, action.character.but(reserved=0))
    _check_typed_credits(sheet)
    summary = sentences(f"{sheet.name} joins: {sheet.species}, level {sheet.level}", _attribute_warning(sheet))
    return Result(table.with_newcomer(sheet), summary)


def edit(table: Table, action: EditCharacter) -> Result[Table]:
    """Changes the fields of a sheet that the action names. A lower level trims Current (E21)."""
    forbidden = _NOT_EDITABLE & action.changes.keys()
    if forbidden:
        raise RuleError(f"A character's {listed(sorted(forbidden))} cannot be edited.")
    old = table.character(action.name)
    new = _checked(table, old.edited(**action.changes))
    if "credits" in action.changes:
        _check_typed_credits(new)
    new = new.trimmed()
    summary = sentences(f"{old.name}: {changes(old, new)}.", _attribute_warning(new))
    if new.maximum > old.maximum:
        summary += f" The larger pool fills at midnight, in {span(table.world.to_midnight)}."
    return Result(table.with_characters(new), summary)


def awaken(table: Table, action: Awaken) -> Result[Table]:
    """Gives an Iru their first dot (E33)."""
    sheet = table.character(action.name)
    if sheet.species != "Iru":
        raise RuleError(f"Only an Iru can Awaken, and {sheet.name} is {sheet.species}.")
    if sheet.dots:
        raise RuleError(f"{sheet.name} has already Awakened.")
    awakened = sheet.but(dots={action.domain: 1})
    return Result(table.with_characters(awakened), f"{sheet.name} Awakens, with {action.domain} 1.")


def pass_token(table: Table, action: PassToken) -> Result[Table]:
    """Takes one token from its holder, and gives it to the taker if there is one (E38)."""
    giver = table.character(action.giver)
    if action.token not in giver.tokens:
        raise RuleError(f"{giver.name} holds no {action.token}.")
    kept = list(giver.tokens)
    kept.remove(action.token)
    table = table.with_characters(giver.but(tokens=tuple(kept)))
    if action.taker is None:
        return Result(table, f"{giver.name} loses the {action.token}.")
    taker = table.character(action.taker)
    table = table.with_characters(taker.but(tokens=(*taker.tokens, action.token)))
    return Result(table, f"The {action.token} passes from {giver.name} to {taker.name}.")


def claim(table: Table, action: Claim) -> Result[Table]:
    """Makes a character with a full Ïsuulë track the GM's own (E71)."""
    sheet = table.character(action.name)
    if not sheet.claimable(table.world):
        raise RuleError(f"{sheet.name} can be claimed only once, and only with a full Ïsuulë track.")
    claimed = sheet.but(claimed=True, npc=True)
    return Result(table.with_characters(claimed), f"{sheet.name} is claimed, and passes to the GM.")


def _checked(table: Table, sheet: Character) -> Character:
    """Returns a typed sheet once it is known to fit the table's settings."""
    settings = table.world.settings
    if sheet.isuule > settings.isuule_boxes:
        raise RuleError(f"The Ïsuulë track has {settings.isuule_boxes} boxes.")
    if sheet.place is None:
        return sheet
    return sheet.but(place=sheet.place.with_known_density(settings))


def _check_typed_credits(sheet: Character) -> None:
    """Refuses a Current that the pool cannot hold, since trimming it would record something that nobody typed."""
    if sheet.credits > sheet.maximum:
        raise RuleError(
            f"{sheet.name}'s Maximum at level {sheet.level} is {sheet.maximum:,}, so the pool cannot hold"
            f" {sheet.credits:,} credits. Give fewer, or raise the level."
        )
    if sheet.credits < sheet.reserved:
        raise RuleError(
            f"{sheet.name} has {sheet.reserved:,} credits reserved, so Current cannot be {sheet.credits:,}."
            " Roll or void what they have committed to first."
        )


def _attribute_warning(sheet: Character) -> str:
    highest = max([sheet.focus, *sheet.attributes.values()])
    if highest > USUAL_MAX_ATTRIBUTE:
        return f"Attributes usually run from 1 to {USUAL_MAX_ATTRIBUTE}."
    return ""
