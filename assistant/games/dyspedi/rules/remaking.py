"""What becomes of a creation when the ruling that made it is voided or corrected."""

from dataclasses import replace
from typing import TypeVar

from assistant.errors import RuleError
from assistant.games.dyspedi.rules import history
from assistant.games.dyspedi.rules.answers import Spend
from assistant.games.dyspedi.rules.creation import Creation
from assistant.games.dyspedi.rules.events import RulingStep
from assistant.games.dyspedi.rules.play import Play, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORCES, Force

_Value = TypeVar("_Value")


def unmade(table: Table, play: Play) -> Table:
    """Takes away what a ruling made. It refuses while anything later depends on that having existed."""
    sheet = _creation(table, play)
    if sheet is None:
        return table
    name = sheet.name
    steps = [event for event in history.history_of(sheet).events if isinstance(event, RulingStep)]
    if steps:
        later = steps[-1].ruling
        raise RuleError(f"{name} has since taken part in ruling {later}. Void that first, or dismiss {name}.")
    for other in table.characters.values():
        if other.maker == name:
            raise RuleError(f"{name} has since made {other.name}. Dismiss {other.name} first.")
    return table.without_character(name)


def remade(table: Table, then: Table, old: Play, new: Play) -> tuple[Table, Play]:
    """Makes, unmakes or alters a creation as a correction says. `then` is the table just after the corrected ruling."""
    old_design = _design(old)
    new_design = _design(new)
    if new.created is None or new_design is None:
        return unmade(table, old), new
    fresh = then.characters[new.created]
    if old_design is None:
        maker_today = table.characters.get(fresh.maker or "", fresh)
        return table.with_newcomer(fresh.but(fount=maker_today.fount)), new
    sheet = _creation(table, old)
    if sheet is None:
        return table, new.but(created=old.created)

    altered = _altered(sheet, old_design, new_design)
    if fresh.maker != sheet.maker:
        altered = altered.but(maker=fresh.maker, npc=fresh.npc)
    if new_design.name != old_design.name:
        table.without_character(sheet.name).check_name_is_free(new_design.name)
        altered = altered.but(name=new_design.name)
    # It goes under its present name even if that changes, or it would be stored as a newcomer with a new id.
    table = replace(table, characters={**table.characters, sheet.name: altered})
    return table, new.but(created=altered.name)


def _creation(table: Table, play: Play) -> Character | None:
    """Returns what the ruling made, unless it has left. A later namesake is not it."""
    sheet = table.characters.get(play.created or "")
    return sheet if sheet and sheet.made_in == play.number else None


def _design(play: Play) -> Creation | None:
    """Returns the design of what a ruling made, of the kind that its spell made it."""
    if play.created is None:
        return None
    if play.terms.creates and play.plan.creation:
        return play.plan.creation.edited(kind=play.terms.effect)
    for answer in play.answers:
        if isinstance(answer.action, Spend) and answer.action.creation:
            design = answer.action.creation
            return design.but(kind="undead") if play.terms.force == "Stasis" else design
    return None


def _altered(sheet: Character, old: Creation, new: Creation) -> Character:
    """Returns a creation to its corrected design, with all that has happened to it since."""
    past = history.history_of(sheet)
    start = past.start
    full = {force: _unless_edited(start.full[force], old.forces[force], new.forces[force]) for force in FORCES}
    now = {force: start.now[force] + full[force] - start.full[force] for force in FORCES}
    sheet = history.replayed(sheet, start.but(full=full).at(now), past.events)
    return sheet.edited(
        kind=_unless_edited(sheet.kind, old.kind, new.kind),
        forms=_unless_edited(sheet.forms, old.forms, new.forms),
        skills={force: _altered_skills(sheet, old, new, force) for force in FORCES},
    )


def _altered_skills(sheet: Character, old: Creation, new: Creation, force: Force) -> dict[str, int]:
    old_ratings = old.skills.get(force, {})
    new_ratings = new.skills.get(force, {})
    ratings = {}
    for name in sheet.skills.get(force, {}) | new_ratings:
        ratings[name] = _unless_edited(sheet.skill(force, name), old_ratings.get(name, 0), new_ratings.get(name, 0))
    return ratings


def _unless_edited(today: _Value, designed: _Value, corrected: _Value) -> _Value:
    """Returns a corrected value, unless the GM has since changed that value on the sheet."""
    return corrected if today == designed else today
