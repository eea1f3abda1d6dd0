"""Everything between contests: sheets, groups, time and the settings."""

from assistant.errors import RuleError
from assistant.games.actions import EditCharacter
from assistant.games.dyspedi.rules import history, wording
from assistant.games.dyspedi.rules.actions import Configure, CreateCharacter, Dismiss, PassTime, SaveGroup
from assistant.games.dyspedi.rules.creation import POINTS_BUDGET, Budget, budgets, built
from assistant.games.dyspedi.rules.events import HealthEdit
from assistant.games.dyspedi.rules.healing import stretch_for
from assistant.games.dyspedi.rules.health import Health
from assistant.games.dyspedi.rules.limits import edit_warnings
from assistant.games.dyspedi.rules.play import Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.phrases import changes, listed, sentences, span
from assistant.games.state import Result

_BOOKKEEPING = {"meters", "fount_meters", "wounds", "made_in", "fated_in", "lifted_fates", "history"}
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
    summary = f"{sheet.name} joins: {wording.forces(sheet.full)}."
    if sheet.maker is None:
        return Result(table.with_newcomer(sheet), summary)
    maker = table.character(sheet.maker)
    sheet = sheet.but(maker=maker.name, npc=sheet.npc or maker.npc, fount=sheet.fount or maker.fount)
    return Result(table.with_newcomer(sheet), summary, relies_on=(maker.name,))


def edit_character(table: Table, action: EditCharacter) -> Result[Table]:
    """Changes some fields of a sheet, and warns of any limit that this passes. A force that is left out stays."""
    refused = _NOT_EDITABLE & action.changes.keys()
    if refused:
        raise RuleError(f"A character's {listed(sorted(refused))} cannot be edited.")
    old = table.character(action.name)
    of_health = {field: value for field, value in action.changes.items() if field in Health.model_fields}
    of_the_rest = {field: value for field, value in action.changes.items() if field not in of_health}

    new = old.edited(**of_the_rest)
    edit = _what_it_changes(HealthEdit().edited(**of_health), old)
    if edit != HealthEdit():
        new = history.recorded(new, edit)
    shown = new.but(**{field: getattr(old, field) for field in _BOOKKEEPING})
    summary = sentences(f"{old.name}: {changes(old, shown)}", *edit_warnings(table, old, new))
    table = table.with_characters(new)
    if new.npc != old.npc:
        table = _with_creations_following(table, new)
    return Result(table, summary, relies_on=(old.name,))


def dismiss(table: Table, action: Dismiss) -> Result[Table]:
    """Ends a creation that is in no open ruling."""
    sheet = table.character(action.name)
    if sheet.maker is None:
        raise RuleError(f"{sheet.name} is nobody's creation, and cannot be dismissed.")
    for ruling in table.rulings.values():
        if ruling.status == "open" and sheet.name in ruling.participants:
            raise RuleError(f"{sheet.name} is part of ruling {ruling.id}, which is still open. Settle that first.")
    # Time that passes next would have healed it. That touches its maker, and so stops this from being undone.
    relies_on = (sheet.maker,) if sheet.now != sheet.full else ()
    return Result(table.without_character(sheet.name), f"{sheet.maker} dismisses {sheet.name}.", relies_on)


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
    # It goes into every sheet's history, since a later correction may wound one that is whole today.
    healed = []
    for sheet in after.characters.values():
        stretch = stretch_for(sheet, world.minutes, action.minutes, world.settings)
        healed.append(history.recorded(sheet, stretch))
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


def _with_creations_following(table: Table, maker: Character) -> Table:
    """Hands a maker's creations, and theirs in turn, to whoever now plays the maker."""
    for sheet in table.characters.values():
        if sheet.maker == maker.name and sheet.npc != maker.npc:
            handed_over = sheet.but(npc=maker.npc)
            table = _with_creations_following(table.with_characters(handed_over), handed_over)
    return table


def _unspent(budget: Budget) -> str:
    what = "the points" if budget.name == POINTS_BUDGET else budget.name
    return f"{budget.allowed - budget.spent} of {what}"


def _what_it_changes(typed: HealthEdit, sheet: Character) -> HealthEdit:
    """Returns an edit less the values that it only repeats, which must not stand against a later void."""
    edit = HealthEdit(full={force: points for force, points in typed.full.items() if points != sheet.full[force]})
    otherwise = history.after_event(sheet, edit).now
    for force, points in typed.now.items():
        full = typed.full.get(force, sheet.full[force])
        # A value left as it was follows its full down.
        if points > full and points != sheet.now[force]:
            raise RuleError(f"{sheet.name}'s {force} cannot be {points:,}, which is above its full {full:,}.")
    edit = edit.but(now={force: points for force, points in typed.now.items() if points != otherwise[force]})
    if typed.condition != sheet.condition:
        edit = edit.but(condition=typed.condition)
    if typed.dead != sheet.dead:
        edit = edit.but(dead=typed.dead)
    return edit
