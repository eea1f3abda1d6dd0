"""Putting an older ruling right, without touching anything that came after it."""

from assistant.errors import RuleError
from assistant.games.actions import Void
from assistant.games.dyspedi.rules.actions import Correct
from assistant.games.dyspedi.rules.exchange import begin
from assistant.games.dyspedi.rules.health import no_points
from assistant.games.dyspedi.rules.play import Play, Table
from assistant.games.dyspedi.rules.progress import lose, stored
from assistant.games.dyspedi.rules.reworking import implicit_plan, reworked
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORCES, Force
from assistant.games.dyspedi.rules.wording import movements
from assistant.games.phrases import sentences
from assistant.games.state import Result


def void(table: Table, action: Void) -> Result[Table]:
    """Reverses all that a ruling did, and marks it void."""
    ruling = table.voidable(action.ruling)
    after = _reversed(table, ruling.play) if ruling.play else table
    summary = sentences(f"Voided: {action.reason}", movements(table, after))
    return Result(after.with_ruling(ruling.but(status="void")), summary)


def correct(table: Table, action: Correct) -> Result[Table]:
    """Plays a ruling again with other terms or another plan. A choice is asked again only if that changes it."""
    ruling, old = table.playing(action.ruling)
    terms = action.terms or old.terms
    plan = action.plan or implicit_plan(old)
    precedent = terms if action.precedent_too else ruling.terms
    summary = f"Corrected: {action.reason}"
    if not old.committed:
        ruling = begin(table, ruling.but(terms=terms), plan)
        return Result(table.with_ruling(ruling.but(terms=precedent)), summary)

    after = _reversed(table, old)
    then, play = reworked(after, ruling, old, terms, plan)
    after, play = _charged(after, play.but(prepaid=_prepaid(table, old)))
    for sheet in play.before:
        was = table.characters.get(sheet.name)
        if was:
            fate_stands = was.fated_in == play.number == then.characters[sheet.name].fated_in
            after = after.with_characters(_resumed(after.characters[sheet.name], was, fate_stands))
    creation = _creation(table, old)
    if play.created and not old.created:
        after = after.with_newcomer(then.character(play.created))
    elif play.created and creation:
        after = after.with_newcomer(_remade(creation, then.character(play.created)))
    result = stored(after, ruling.but(terms=precedent, character=play.as_declared.lead, play=None), play)
    return Result(result.state, sentences(summary, result.summary, movements(table, after)))


def _creation(table: Table, play: Play) -> Character | None:
    """Returns what the ruling made, unless it has been dismissed. A later namesake is not it."""
    sheet = table.characters.get(play.created or "")
    return sheet if sheet and sheet.made_in == play.number else None


def _reversed(table: Table, play: Play) -> Table:
    """Gives back the points that the ruling took and time has not healed, lifts its fate, and unmakes its creation."""
    for then in play.before:
        sheet = table.characters.get(then.name)
        if sheet is None:
            continue
        if sheet.fated_in == play.number:
            sheet = sheet.but(condition=then.condition, dead=then.dead, fated_in=then.fated_in)
        table = table.with_characters(sheet.refunded(play.number))
    creation = _creation(table, play)
    return table.without_character(creation.name) if creation else table


def _prepaid(table: Table, play: Play) -> dict[str, dict[Force, int]]:
    """Returns all that the ruling has ever taken from each sheet and will not refund, since it has healed."""
    healed = {}
    for name in {**play.prepaid, **play.lost}:
        wounds = table.characters[name].wounds if name in table.characters else {}
        earlier = play.prepaid.get(name, no_points())
        lost = play.lost.get(name, no_points())
        unhealed = wounds.get(play.number, no_points())
        healed[name] = {force: earlier[force] + lost[force] - unhealed[force] for force in FORCES}
    return healed


def _charged(table: Table, play: Play) -> tuple[Table, Play]:
    """Takes a reworked ruling's losses from the sheets as they are today."""
    losses = play.lost
    play = play.but(lost={})
    for name in losses:
        sheet = table.characters.get(name)
        if sheet is None:
            continue
        for force, points in losses[name].items():
            owed = points - play.prepaid.get(name, no_points())[force]
            if owed > sheet.now[force]:
                raise RuleError(f"That would overdraw {name}, who has {sheet.now[force]} {force} and would owe {owed}.")
            table, play = lose(table, play, name, force, points)
    return table, play


def _resumed(sheet: Character, was: Character, fate_stands: bool) -> Character:
    """Gives back what reversing the ruling cleared: healing under way, and a fate that still stands."""
    if fate_stands:
        sheet = sheet.but(condition=was.condition, dead=was.dead, fated_in=was.fated_in)
    return sheet.but(meters=was.meters, fount_meters=was.fount_meters).at(sheet.now)


def _remade(creation: Character, design: Character) -> Character:
    """Returns a creation to its corrected design, with the wounds that it has taken since."""
    fields = ("name", "npc", "kind", "full", "skills", "forms", "maker")
    sheet = creation.but(**{field: getattr(design, field) for field in fields})
    return sheet.at({force: design.full[force] - creation.full[force] + creation.now[force] for force in FORCES})
