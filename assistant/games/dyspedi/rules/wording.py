"""Forces and outcomes in words, for the log, the recap and both front ends."""

from collections.abc import Mapping

from assistant.games.dyspedi.rules.play import Ruling, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, FORCES, Force
from assistant.games.phrases import listed, sentences


def forces(points: Mapping[Force, int]) -> str:
    return "/".join(str(points[force]) for force in FORCES)


def movements(before: Table, after: Table) -> str:
    """Whose forces differ between two tables."""
    moved = [
        f"{name} {forces(sheet.now)} to {forces(after.characters[name].now)}"
        if name in after.characters
        else f"{name} is gone"
        for name, sheet in before.characters.items()
        if name not in after.characters or after.characters[name].now != sheet.now
    ]
    return "; ".join(moved[:12]) + (f"; and {len(moved) - 12} more" if len(moved) > 12 else "")


def matchup(ruling: Ruling) -> str:
    if (play := ruling.play) is None:
        return ""
    if not play.plan.against:
        return listed(play.names(0))
    counter = (", who counters" if len(play.plan.against) == 1 else ", who counter") * play.plan.counter
    return f"{listed(play.names(0))} against {listed(play.names(1))}{counter}"


def recount(ruling: Ruling) -> str:
    if (play := ruling.play) is None:
        return ""
    if ruling.status == "declined":
        return "Declined."
    if not play.committed:
        return sentences(
            f"Declared: {matchup(ruling)}", f"Overridden: {play.plan.override}" if play.plan.override else ""
        )
    return sentences(*play.figures, *play.story)


def abilities(sheet: Character) -> str:
    skills = [
        f"{name}{f' {force}' if name == CHANNEL else ''} {rating}"
        for force, ratings in sheet.skills.items()
        for name, rating in ratings.items()
    ]
    return ", ".join([*sheet.forms, *skills]) or "No skills"


def condition(sheet: Character) -> str:
    if sheet.dead:
        return "destroyed" if sheet.kind in ("item", "scenery") else "dead"
    return ", ".join(filter(None, ("helpless" if sheet.helpless else "", sheet.condition)))
