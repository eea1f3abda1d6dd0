"""Everything between contests: sheets, groups, time and the settings."""

from collections.abc import Mapping

from assistant.errors import RuleError
from assistant.games.actions import EditCharacter
from assistant.games.dyspedi.rules import wording
from assistant.games.dyspedi.rules.actions import Configure, CreateCharacter, Dismiss, PassTime, SaveGroup
from assistant.games.dyspedi.rules.creation import POINTS_BUDGET, Budget, budgets, built
from assistant.games.dyspedi.rules.healing import heal
from assistant.games.dyspedi.rules.limits import edit_warnings
from assistant.games.dyspedi.rules.play import Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORCES, Force
from assistant.games.phrases import changes, listed, sentences, span
from assistant.games.state import Result

_BOOKKEEPING = {"meters", "fount_meters", "wounds", "made_in", "fated_in"}
_NOT_EDITABLE = {"name", "maker", *_BOOKKEEPING}


def create_character(table: Table, action: CreateCharacter) -> Result[Table]:
    """Adds a player's character and their purchases, and says what is left unspent."""
    settings = table.world.settings
    sheet, *purchases = built(action.build, settings, gm_allows=bool(action.override))
    for newcomer in (sheet, *purchases):
        table = table.with_newcomer(newcomer)

    lines = [f"{sheet.name} joins: {wording.forces(sheet.full)}, Final Balance {sheet.balance}"]
    if purchases:
        lines.append(f"With {listed(purchase.name for purchase in purchases)}")
    unspent = [_unspent(budget) for budget in budgets(action.build, settings) if budget.spent < budget.allowed]
    if unspent:
        lines.append(f"Unspent: {listed(unspent)}")
    return Result(table, sentences(*lines, wording.overridden(action.override)))


def add_character(table: Table, sheet: Character) -> Result[Table]:
    """Adds a sheet with no budget. Whatever bookkeeping it came with is dropped."""
    sheet = Character(**{field: value for field, value in sheet if field not in _BOOKKEEPING})
    sheet = sheet.at(sheet.now)
    if sheet.maker:
        maker = table.character(sheet.maker)
        sheet = sheet.but(maker=maker.name, fount=sheet.fount or maker.fount)
    return Result(table.with_newcomer(sheet), f"{sheet.name} joins: {wording.forces(sheet.full)}.")


def edit_character(table: Table, action: EditCharacter) -> Result[Table]:
    """Changes a sheet. A force left out stays, and raising one keeps its wounds unless its current value is set too."""
    refused = _NOT_EDITABLE & action.changes.keys()
    if refused:
        raise RuleError(f"A character's {listed(sorted(refused))} cannot be edited.")
    old = table.character(action.name)
    typed = action.changes
    new = old.edited(**{**typed, "full": _typed_over(old.full, typed.get("full", {}))})
    raised = {force: old.now[force] + max(new.full[force] - old.full[force], 0) for force in FORCES}
    new = new.edited(now=_typed_over(raised, typed.get("now", {})))
    new = new.at(new.now)
    if (new.condition, new.dead) != (old.condition, old.dead):
        new = new.but(fated_in=None)
    shown = new.but(**{field: getattr(old, field) for field in _BOOKKEEPING})
    return Result(
        table.with_characters(new), sentences(f"{old.name}: {changes(old, shown)}", *edit_warnings(table, old, new))
    )


def dismiss(table: Table, action: Dismiss) -> Result[Table]:
    """Ends a creation that is in no open ruling."""
    sheet = table.character(action.name)
    if sheet.maker is None:
        raise RuleError(f"{sheet.name} is nobody's creation, and cannot be dismissed.")
    for ruling in table.rulings.values():
        if ruling.status == "open" and sheet.name in ruling.participants:
            raise RuleError(f"{sheet.name} is part of ruling {ruling.id}, which is still open. Settle that first.")
    return Result(table.without_character(sheet.name), f"{sheet.maker} dismisses {sheet.name}.")


def created_balance(table: Table, maker: str) -> int:
    """Returns the total Balance of a maker's surviving creations (D31)."""
    creations = [sheet for sheet in table.characters.values() if sheet.maker == maker]
    return sum(sheet.balance for sheet in creations if not sheet.dead)


def pass_time(table: Table, action: PassTime) -> Result[Table]:
    """Sets what each character is doing and where, then moves the clock on and heals everyone."""
    after = table
    for name, activity in action.activities.items():
        after = after.with_characters(after.character(name).but(activity=activity))
    for name, fount in action.founts.items():
        after = after.with_characters(after.character(name).but(fount=fount))

    world = table.world
    healed = [heal(sheet, action.minutes, world.settings)[0] for sheet in after.characters.values()]
    after = after.with_characters(*healed).with_world(world.but(minutes=world.minutes + action.minutes))
    time_passed = f"{span(action.minutes).capitalize()} on: {after.world.clock}"
    return Result(after, sentences(time_passed, wording.movements(table, after)))


def save_group(table: Table, action: SaveGroup) -> Result[Table]:
    """Keeps a group under its name, with each member once, or forgets one that has no members."""
    members = tuple(dict.fromkeys(table.character(name).name for name in action.members))
    groups = {**table.world.groups, action.name: members}
    if not members:
        del groups[action.name]
    summary = f"Group {action.name}: {listed(members) or 'forgotten'}."
    return Result(table.with_world(table.world.but(groups=groups)), summary)


def configure(table: Table, action: Configure) -> Result[Table]:
    """Replaces the table's settings."""
    summary = f"Table settings: {changes(table.world.settings, action.settings)}."
    return Result(table.with_world(table.world.but(settings=action.settings)), summary)


def _unspent(budget: Budget) -> str:
    what = "the points" if budget.name == POINTS_BUDGET else budget.name
    return f"{budget.allowed - budget.spent} of {what}"


def _typed_over(forces: Mapping[Force, int], typed: object) -> object:
    """Returns some forces with those that were typed in their place. Anything malformed is left for validation."""
    return {**forces, **typed} if isinstance(typed, dict) else typed
