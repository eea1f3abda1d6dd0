"""Forces and outcomes in words, for the log, the recap and both front ends."""

from collections.abc import Mapping

from assistant.games.dyspedi.rules.play import ACTING, OPPOSING, Ruling, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, FORCES, Force
from assistant.games.phrases import listed, sentences

MOST_MOVEMENTS_LISTED = 12


def forces(points: Mapping[Force, int]) -> str:
    """Returns Entropy, Genesis and Stasis, as in "40/30/30"."""
    return "/".join(str(points[force]) for force in FORCES)


def doing(names: list[str], verb: str) -> str:
    """Returns some names with a verb that agrees, as in "Ash wins" and "Ash and Mor win"."""
    ending = "s" if len(names) == 1 else ""
    return f"{listed(names)} {verb}{ending}"


def movements(before: Table, after: Table) -> str:
    """Returns whose forces differ between two tables, and who is gone."""
    moved = []
    for name, old in before.characters.items():
        new = after.characters.get(name)
        if new is None:
            moved.append(f"{name} is gone")
        elif new.now != old.now:
            moved.append(f"{name} {forces(old.now)} to {forces(new.now)}")
    unlisted = len(moved) - MOST_MOVEMENTS_LISTED
    if unlisted > 0:
        moved = [*moved[:MOST_MOVEMENTS_LISTED], f"and {unlisted} more"]
    return "; ".join(moved)


def matchup(ruling: Ruling) -> str:
    """Returns who acts against whom, and who counters."""
    play = ruling.play
    if play is None:
        return ""
    text = listed(play.names(ACTING))
    defenders = play.names(OPPOSING)
    if defenders:
        text += f" against {listed(defenders)}"
    countering = [part.name for part in play.plan.countering]
    if not countering:
        return text
    if countering != defenders:
        return f"{text}; only {doing(countering, 'counter')}"
    return f"{text}, who counters" if len(defenders) == 1 else f"{text}, who counter"


def recount(ruling: Ruling) -> str:
    """Returns what has happened in a ruling so far."""
    play = ruling.play
    if play is None:
        return ""
    if ruling.status == "declined":
        return "Declined."
    if play.committed:
        return sentences(*play.figures, *play.story)
    return sentences(f"Declared: {matchup(ruling)}", overridden(play.plan.override))


def overridden(reason: str) -> str:
    """Returns the note of the GM's reason for passing a block, or a blank if there was none."""
    return f"Overridden: {reason}" if reason else ""


def abilities(sheet: Character) -> str:
    """Returns a sheet's forms of magic and its skills."""
    items: list[str] = list(sheet.forms)
    for force, ratings in sheet.skills.items():
        for name, rating in ratings.items():
            label = f"{name} {force}" if name == CHANNEL else name
            items.append(f"{label} {rating}")
    return ", ".join(items) or "No skills"


def condition(sheet: Character) -> str:
    """Returns the state that a sheet is in, or a blank if there is nothing to say."""
    if sheet.dead:
        return "destroyed" if sheet.kind in ("item", "scenery") else "dead"
    states = []
    if sheet.helpless:
        states.append("helpless")
    if sheet.condition:
        states.append(sheet.condition)
    return ", ".join(states)
