"""Voids or corrects a ruling, so that the sheets are as if it had never been, or had been right from the start.

Later rulings keep their results, and later edits stand.
"""

from assistant.games.actions import Void
from assistant.games.dyspedi.rules import history, remaking, reworking, totals
from assistant.games.dyspedi.rules.actions import Correct
from assistant.games.dyspedi.rules.events import COMMITMENT, RulingStep
from assistant.games.dyspedi.rules.exchange import begin
from assistant.games.dyspedi.rules.health import Health, no_points
from assistant.games.dyspedi.rules.play import Play, Ruling, Table
from assistant.games.dyspedi.rules.progress import stored
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORCES, Force
from assistant.games.dyspedi.rules.wording import movements
from assistant.games.phrases import sentences
from assistant.games.state import Result


def void(table: Table, action: Void) -> Result[Table]:
    """Reverses all that a ruling did, and marks it void."""
    ruling = table.voidable(action.ruling)
    after = table.with_ruling(ruling.but(status="void"))
    summary = f"Voided: {action.reason}"
    play = ruling.play
    if play is None:
        return Result(after, sentences(summary))

    for name in play.sheets_before:
        if name in table.characters:
            after = after.with_characters(_taken_out_of(play, table.characters[name]))
    after = remaking.unmade(after, play)
    return Result(after, sentences(summary, movements(table, after)), relies_on=play.affected)


def correct(table: Table, action: Correct) -> Result[Table]:
    """Plays a ruling again with other terms or another plan. A choice is asked again only if that changes it."""
    ruling, old = table.playing(action.ruling)
    summary = f"Corrected: {action.reason}"
    terms = action.terms or old.terms
    plan = reworking.resized(action.plan or reworking.implicit_plan(old), old, terms)
    terms = plan.fitting(terms)
    plan = totals.spelled_out(reworking.everyone_then(table, old), terms, plan)
    if (terms, plan) == (old.terms, old.as_declared):
        return Result(table, sentences(summary, "Nothing changes"), relies_on=old.affected)

    if action.precedent_too:
        ruling = ruling.but(terms=ruling.terms.following(old.terms, terms))
    if not old.committed:
        declared = begin(table, ruling.but(terms=terms), plan)
        if declared.play and plan.lead == old.plan.lead:
            declared = declared.but(play=declared.play.but(invited=old.invited, refused=old.refused))
        return Result(table.with_ruling(declared.but(terms=ruling.terms)), sentences(summary))

    then, new = reworking.reworked(table, ruling, old, terms, plan)
    after, new = _carried_to_today(table, then, old, new)
    after, new = remaking.remade(after, then, old, new)
    result = _stored_afresh(after, ruling, old, new)
    summary = sentences(summary, result.summary, movements(table, after))
    return Result(result.state, summary, relies_on=(*old.affected, *new.affected))


def _stored_afresh(table: Table, ruling: Ruling, old: Play, new: Play) -> Result[Table]:
    was_finished = old.reopened or ruling.status == "done"
    new = new.but(minute=old.minute, reopened=was_finished)
    # With no earlier progress, the summary tells the whole corrected story.
    return stored(table, ruling.but(character=new.as_declared.lead, play=None), new)


def _carried_to_today(table: Table, then: Table, old: Play, new: Play) -> tuple[Table, Play]:
    """Puts what the corrected ruling did at the time in place of what the old one did, in each sheet's history."""
    prepaid = {}
    for name in old.sheets_before | new.sheets_before:
        sheet = table.characters.get(name)
        if sheet is None:
            continue
        steps = history.steps_of(then.characters[name], old.number)
        if not steps:
            sheet = _taken_out_of(old, sheet)
        elif name in old.sheets_before and _is_older_than_history(old, sheet):
            sheet, prepaid[name] = _settled_by_difference(old, sheet, steps)
        else:
            sheet = _with_steps(old, sheet, steps)
        table = table.with_characters(sheet)
    return table, new.but(prepaid=prepaid)


def _with_steps(play: Play, sheet: Character, steps: list[RulingStep]) -> Character:
    past = history.history_of(sheet)
    events = history.emptied(past.events, play.number)
    for step in steps:
        events = history.backdated(events, step, play.minute)
    return history.replayed(sheet, past.start, events)


def _taken_out_of(play: Play, sheet: Character) -> Character:
    past = history.history_of(sheet)
    # If the ruling is older than the history, its wound and its fate are in the start.
    start = _without_fate(play, sheet, past.start).refunded(play.number)
    a_later_fate_may_hide_it = play.fate and start.fated_in is not None and start.fated_in > play.number
    if a_later_fate_may_hide_it:
        before = history.history_of(play.sheets_before[sheet.name]).start
        sheet = sheet.but(lifted_fates={**sheet.lifted_fates, play.number: before})
    return history.replayed(sheet, start, history.without(past.events, play.number))


def _without_fate(play: Play, sheet: Character, health: Health) -> Health:
    if health.fated_in != play.number:
        return health
    before: Health = play.sheets_before[sheet.name]
    while before.fated_in in sheet.lifted_fates:
        before = sheet.lifted_fates[before.fated_in]
    return health.but(condition=before.condition, dead=before.dead, fated_in=before.fated_in)


def _is_older_than_history(play: Play, sheet: Character) -> bool:
    return all(step.step != COMMITMENT for step in history.steps_of(sheet, play.number))


def _settled_by_difference(play: Play, sheet: Character, steps: list[RulingStep]) -> tuple[Character, dict[Force, int]]:
    """Returns a sheet with the corrected steps of a ruling that is older than its history, and what is still prepaid.

    The time since then cannot be replayed. What has healed of the old loss counts toward the new one instead.
    """
    healed = _healed(play, sheet)
    lost = _total_lost(steps)
    owed = {force: max(lost[force] - healed[force], 0) for force in FORCES}
    prepaid = {force: max(healed[force] - lost[force], 0) for force in FORCES}

    past = history.history_of(sheet)
    start = past.start.refunded(play.number)
    payment = RulingStep(ruling=play.number, step=COMMITMENT, lost=owed)
    history.refuse_overdraft(sheet.name, start, payment)
    start = history.after_event(start, payment)
    # The refund may have filled a force for a moment, which cleared its healing under way.
    start = start.but(meters=past.start.meters, fount_meters=past.start.fount_meters).at(start.now)

    events = history.emptied(past.events, play.number)
    fates = [step for step in steps if step.fate]
    fate_is_in_history = any(step.fate for step in history.steps_of(sheet, play.number))
    if not fates:
        start = _without_fate(play, sheet, start)
    elif fate_is_in_history:
        events = history.backdated(events, fates[0], play.minute)
    return history.replayed(sheet, start, events), prepaid


def _healed(play: Play, sheet: Character) -> dict[Force, int]:
    """Returns all that a ruling has ever taken from a sheet and had healed before its history starts."""
    prepaid = play.prepaid.get(sheet.name, no_points())
    lost = play.lost.get(sheet.name, no_points())
    unhealed = history.history_of(sheet).start.wounds.get(play.number, no_points())
    lost_since = _total_lost(history.steps_of(sheet, play.number))
    return {force: prepaid[force] + lost[force] - unhealed[force] - lost_since[force] for force in FORCES}


def _total_lost(steps: list[RulingStep]) -> dict[Force, int]:
    return {force: sum(step.lost.get(force, 0) for step in steps) for force in FORCES}
