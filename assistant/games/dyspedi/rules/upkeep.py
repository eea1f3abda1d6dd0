"""Everything between contests: sheets, groups, time and the settings."""

from assistant.errors import RuleError
from assistant.games.actions import EditCharacter
from assistant.games.dyspedi.rules import wording
from assistant.games.dyspedi.rules.actions import Configure, CreateCharacter, Dismiss, PassTime, SaveGroup
from assistant.games.dyspedi.rules.creation import budgets, built
from assistant.games.dyspedi.rules.healing import heal
from assistant.games.dyspedi.rules.play import Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORCES
from assistant.games.phrases import changes, listed, sentences, span
from assistant.games.state import Result

_BOOKKEEPING = {"meters", "fount_meters", "wounds", "made_in", "fated_in"}
_KEPT_BY_THE_RULES = {"name", "maker", *_BOOKKEEPING}


def create_character(table: Table, action: CreateCharacter) -> Result[Table]:
    settings = table.world.settings
    sheet, *bought = built(action.build, settings, gm_allows=bool(action.override))
    for newcomer in (sheet, *bought):
        table = table.with_newcomer(newcomer)
    spare = listed(
        f"{b.allowed - b.spent} of {b.name.replace('Points', 'the points')}"
        for b in budgets(action.build, settings)
        if b.spent < b.allowed
    )
    summary = sentences(
        f"{sheet.name} joins: {wording.forces(sheet.full)}, Final Balance {sheet.balance}",
        f"With {listed(thing.name for thing in bought)}" if bought else "",
        f"Unspent: {spare}" if spare else "",
        f"Overridden: {action.override}" if action.override else "",
    )
    return Result(table, summary)


def add_character(table: Table, sheet: Character) -> Result[Table]:
    sheet = Character(**{field: value for field, value in sheet if field not in _BOOKKEEPING})
    sheet = sheet.at(sheet.now).but(maker=sheet.maker and table.character(sheet.maker).name)
    return Result(table.with_newcomer(sheet), f"{sheet.name} joins: {wording.forces(sheet.full)}.")


def edit_character(table: Table, action: EditCharacter) -> Result[Table]:
    """Raising a force keeps its wounds as they were, unless the current value is set too. A force left out stays."""
    if fixed := _KEPT_BY_THE_RULES & action.changes.keys():
        raise RuleError(f"A character's {listed(sorted(fixed))} cannot be edited.")
    old = table.character(action.name)
    edits = dict(action.changes)
    if isinstance(edits.get("full"), dict):
        edits["full"] = old.full | edits["full"]
    new = old.edited(**edits)
    kept = {force: old.now[force] + max(new.full[force] - old.full[force], 0) for force in FORCES}
    new = new.edited(now=kept | edits.get("now", {}))
    new = new.at(new.now)
    if (new.condition, new.dead) != (old.condition, old.dead):
        new = new.but(fated_in=None)
    visible = new.but(**{field: getattr(old, field) for field in _BOOKKEEPING})
    return Result(table.with_characters(new), f"{old.name}: {changes(old, visible)}.")


def dismiss(table: Table, action: Dismiss) -> Result[Table]:
    if (sheet := table.character(action.name)).maker is None:
        raise RuleError(f"{sheet.name} is nobody's creation, and cannot be dismissed.")
    for ruling in table.rulings.values():
        if ruling.status == "open" and sheet.name in ruling.participants:
            raise RuleError(f"{sheet.name} is part of ruling {ruling.id}, which is still open. Settle that first.")
    return Result(table.without_character(sheet.name), f"{sheet.maker} dismisses {sheet.name}.")


def created_balance(table: Table, maker: str) -> int:
    return sum(sheet.balance for sheet in table.characters.values() if sheet.maker == maker and not sheet.dead)


def pass_time(table: Table, action: PassTime) -> Result[Table]:
    before = table
    for name, activity in action.activities.items():
        table = table.with_characters(table.character(name).but(activity=activity))
    for name, fount in action.founts.items():
        table = table.with_characters(table.character(name).but(fount=fount))
    healed = (heal(sheet, action.minutes, table.world.settings)[0] for sheet in table.characters.values())
    table = table.with_characters(*healed).with_world(table.world.but(minutes=table.world.minutes + action.minutes))
    return Result(
        table,
        sentences(f"{span(action.minutes).capitalize()} on: {table.world.clock}", wording.movements(before, table)),
    )


def save_group(table: Table, action: SaveGroup) -> Result[Table]:
    members = tuple(dict.fromkeys(table.character(name).name for name in action.members))
    groups = {name: group for name, group in {**table.world.groups, action.name: members}.items() if group}
    return Result(
        table.with_world(table.world.but(groups=groups)), f"Group {action.name}: {listed(members) or 'forgotten'}."
    )


def configure(table: Table, action: Configure) -> Result[Table]:
    return Result(
        table.with_world(table.world.but(settings=action.settings)),
        f"Table settings: {changes(table.world.settings, action.settings)}.",
    )
