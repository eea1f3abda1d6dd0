"""Putting an older ruling right, without touching anything that came after it."""

from assistant.errors import RuleError
from assistant.games.actions import Void
from assistant.games.dyspedi import totals
from assistant.games.dyspedi.actions import Correct
from assistant.games.dyspedi.exchange import begin, stored, work_out
from assistant.games.dyspedi.play import Play, Table
from assistant.games.dyspedi.terms import FORCES
from assistant.games.dyspedi.wording import movements
from assistant.games.phrases import sentences
from assistant.games.state import Result


def _reversed(table: Table, play: Play) -> Table:
    """Returns the points that the ruling took and time has not already healed, and lifts the fate that it named."""
    for then in play.before:
        if (sheet := table.characters.get(then.name)) is None:
            continue
        for force, lost in play.lost.get(then.name, {}).items():
            wounds = then.full[force] - then.now[force] + lost
            sheet = sheet.shifted(force, max(min(lost, wounds - (sheet.healed[force] - then.healed[force])), 0))
        if play.fate and sheet.condition == play.fate:
            sheet = sheet.but(condition=then.condition, dead=then.dead)
        table = table.with_characters(sheet)
    return table.without_character(play.created) if play.created else table


def void(table: Table, action: Void) -> Result[Table]:
    ruling = table.voidable(action.ruling)
    after = _reversed(table, ruling.play) if ruling.play else table
    return Result(
        after.with_ruling(ruling.but(status="void")), sentences(f"Voided: {action.reason}", movements(table, after))
    )


def correct(table: Table, action: Correct) -> Result[Table]:
    """Any choice that followed the totals is asked again."""
    ruling, old = table.playing(action.ruling)
    terms, plan = action.terms or old.terms, action.plan or old.declared or old.plan
    summary = f"Corrected: {action.reason}"
    if not old.committed:
        return Result(table.with_ruling(begin(table, ruling.but(terms=terms), plan)), summary)

    after = _reversed(table, old)
    then = after.with_characters(*old.before)
    then, play = work_out(then, Play(plan=totals.spelled_out(then, terms, plan), terms=terms))
    for name in play.participants:
        sheet, lost = after.character(name), play.lost.get(name, dict.fromkeys(FORCES, 0))
        if short := next((force for force in FORCES if lost[force] > sheet.now[force]), None):
            raise RuleError(
                f"That would overdraw {name}, who has {sheet.now[short]} {short} and would owe {lost[short]}."
            )
        after = after.with_characters(sheet.at({force: sheet.now[force] - lost[force] for force in FORCES}))
    if play.created:
        after = after.with_newcomer(then.character(play.created))
    ruling = ruling.but(terms=terms if action.precedent_too else ruling.terms, character=play.plan.side[0].name)
    after, reworked = stored(after, ruling, play, since=Play(plan=plan, terms=terms))
    return Result(after, sentences(summary, reworked, movements(table, after)))
