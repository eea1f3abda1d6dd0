"""The warnings for an edit that takes a player's sheet past the limits on a new one (D4, D8, D30)."""

import math

from assistant.games.dyspedi.rules.creation import MAX_FORMS, POINTS_BUDGET, Budget, Creation, skill_budgets
from assistant.games.dyspedi.rules.play import Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import PER_POINT


def edit_warnings(table: Table, old: Character, new: Character) -> list[str]:
    """Returns a warning for each limit that an edit passes. An excess that it leaves as it was gets none."""
    known = _excesses(table, old)
    found = [excess for excess in _excesses(table, new) if excess not in known]
    # A creation's budget is the Balance that was paid for.
    if new.maker and not new.npc and new.balance > old.balance:
        found.append(f"gains {new.balance - old.balance} Balance that nobody paid for")
    return [f"Warning: {new.name} {excess}" for excess in found]


def _excesses(table: Table, sheet: Character) -> list[str]:
    if sheet.npc:
        return []
    design = Creation(name=sheet.name, forces=sheet.full, skills=sheet.skills, forms=sheet.forms)
    limits = skill_budgets(design)
    if sheet.maker is None:
        limits.insert(0, _points_budget(table, sheet))
    found = [f"spends {budget}" for budget in limits if budget.spent > budget.allowed]
    if len(sheet.forms) > MAX_FORMS:
        found.append(f"knows {len(sheet.forms)} forms of magic, and the limit is {MAX_FORMS}")
    if sheet.maker and design.magical:
        found.append("has magic or a Channel skill, which a creation usually lacks")
    if sheet.kind == "item" and sheet.skills:
        found.append("has skills, which an item usually lacks")
    return found


def _points_budget(table: Table, sheet: Character) -> Budget:
    """Returns the starting points that a character's forces and purchases take. No ruling made a purchase."""
    creations = [other for other in table.characters.values() if other.maker == sheet.name]
    bought = sum(creation.balance for creation in creations if creation.made_in is None)
    spent = sheet.balance + math.ceil(bought / PER_POINT["Conjuration"])
    return Budget(POINTS_BUDGET, spent, table.world.settings.starting_points)
