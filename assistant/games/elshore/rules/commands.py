"""A ruling's steps: quote, commit, roll and backlash (E2 to E6, E23, E24, E61, E65 to E69)."""

from typing import get_args

from assistant.errors import InputError, RuleError
from assistant.games.actions import Agree, Commit, Decline, Withdraw
from assistant.games.elshore.rules import dice, wording
from assistant.games.elshore.rules.actions import Requote, Roll, SettleBacklash
from assistant.games.elshore.rules.checks import assess, doomed
from assistant.games.elshore.rules.heart_fever import asks_for_cure
from assistant.games.elshore.rules.play import Backlash, Command, Outcome, Play, Ruling, Severity, Table
from assistant.games.elshore.rules.terms import Terms, rank
from assistant.games.phrases import counted, listed, sentences
from assistant.games.state import Dice, Result

_STAGES = {
    "quoted": "has not been committed yet",
    "committed": "is already committed, and waits for its roll",
    "backlash": "has already been rolled",
    "resolved": "is already resolved",
}


def begin(table: Table, ruling: Ruling, command: Command) -> Ruling:
    """Quotes a ruling. One that nobody can pay for yet may still be quoted, so that the table can see the bills."""
    cures = asks_for_cure(ruling.intent) if command.cures_heart_fever is None else command.cures_heart_fever
    lead = table.character(command.caster)
    helpers = tuple(table.character(name).name for name in command.helpers)
    command = command.but(caster=lead.name, helpers=helpers, cures_heart_fever=cures)
    assessment = assess(table, ruling.terms, command)
    if assessment.unquotable:
        raise assessment.unquotable[0].error()
    play = Play(command=command, terms=ruling.terms, quote=assessment.quote)
    secret = ruling.secret or (cures and "Sovereignty" in ruling.terms.domains)
    return ruling.but(character=lead.name, status="open", play=play, secret=secret)


def awaited(table: Table, play: Play) -> list[str]:
    """The helpers whose players have yet to agree."""
    return [name for name in play.command.helpers if name not in play.agreed and not table.character(name).npc]


def _at_stage(table: Table, number: int, stage: str) -> tuple[Ruling, Play]:
    ruling, play = table.playing(number)
    if play.stage != stage:
        raise RuleError(f"Ruling {number} {_STAGES[play.stage]}.")
    return ruling, play


def _helper(table: Table, play: Play, name: str) -> str:
    if (name := table.character(name).name) not in play.command.helpers:
        raise RuleError(f"{name} was not asked to help with this.")
    return name


def quote_afresh(table: Table, number: int, terms: Terms, command: Command) -> tuple[Ruling, Play]:
    """Changes what would be charged, and leaves the precedent's terms alone."""
    ruling, old = _at_stage(table, number, "quoted")
    fresh, new = table.with_ruling(begin(table, ruling.but(terms=terms), command)).playing(number)
    # Consent was to one share of one lead's command.
    same_lead = new.command.caster == old.command.caster
    agreed = tuple(name for name in old.agreed if same_lead and new.quote.bills.get(name) == old.quote.bills[name])
    new = new.but(agreed=agreed)
    return fresh.but(terms=ruling.terms, play=new), new


def requote(table: Table, action: Requote) -> Result[Table]:
    _, old = _at_stage(table, action.ruling, "quoted")
    ruling, new = quote_afresh(table, action.ruling, old.terms, action.command or old.command)
    change = wording.change(old.quote, new.quote) or "Nothing has changed."
    return Result(table.with_ruling(ruling), f"Quoted afresh. {change}")


def agree(table: Table, action: Agree) -> Result[Table]:
    ruling, play = _at_stage(table, action.ruling, "quoted")
    name = _helper(table, play, action.character)
    agreed = play.but(agreed=tuple(dict.fromkeys((*play.agreed, name))))
    return Result(
        table.with_ruling(ruling.but(play=agreed)), f"{name} agrees to pay {play.quote.bills[name]:,} to help."
    )


def withdraw(table: Table, action: Withdraw) -> Result[Table]:
    ruling, play = _at_stage(table, action.ruling, "quoted")
    name = _helper(table, play, action.character)
    command = play.command.but(helpers=tuple(helper for helper in play.command.helpers if helper != name))
    # Quoted without the checks: a helper may always leave, whatever else is now wrong.
    quote = assess(table, play.terms, command).quote
    agreed = tuple(other for other in play.agreed if quote.bills.get(other) == play.quote.bills[other])
    fresh = ruling.but(play=play.but(command=command, quote=quote, agreed=agreed))
    return Result(table.with_ruling(fresh), f"{name} drops out. {wording.change(play.quote, quote)}".strip())


def decline(table: Table, action: Decline) -> Result[Table]:
    ruling, _ = _at_stage(table, action.ruling, "quoted")
    return Result(table.with_ruling(ruling.but(status="declined")), f"{ruling.character} declines, and pays nothing.")


def commit(table: Table, action: Commit) -> Result[Table]:
    """Everyone pays or nobody does."""
    ruling, play = _at_stage(table, action.ruling, "quoted")
    now = assess(table, play.terms, play.command)
    if now.unquotable:
        raise now.unquotable[0].error()
    if now.quote != play.quote:
        stale = "The quote no longer holds, and nothing was charged."
        raise RuleError(
            f"{stale} {wording.change(play.quote, now.quote)} Quote it afresh.", f"{stale} Ask for a new one."
        )
    if now.blocks:
        raise now.blocks[0].error()
    if (waiting := awaited(table, play)) and not action.for_all:
        raise RuleError(f"{listed(waiting)} must agree to help first, or drop out.")

    payers = [table.character(name) for name in play.quote.bills]
    lead, *helpers = [payer.but(reserved=payer.reserved + play.quote.bills[payer.name]) for payer in payers]
    lead = lead.but(isuule=lead.isuule + sum(feed.isuule for feed in play.command.feeds))
    play = play.but(stage="committed", paid_on={payer.name: payer.refills for payer in payers})
    table = table.with_characters(lead, *helpers).with_ruling(ruling.but(play=play))
    if play.quote.difficulty is None:
        table = _resolve(table, ruling, play)
        return Result(table, wording.recount(table.rulings[ruling.id]))
    return Result(table, f"Committed: {wording.payments(play.quote)}.")


def _resolve(table: Table, ruling: Ruling, play: Play) -> Table:
    """What was reserved today leaves the pool. What was reserved before midnight has already gone (E24)."""
    for name, bill in play.quote.bills.items():
        if (payer := table.character(name)).refills == play.paid_on[name]:
            table = table.with_characters(payer.but(credits=payer.credits - bill, reserved=payer.reserved - bill))
    stage, status = ("backlash", "open") if play.backlash else ("resolved", "done")
    return table.with_ruling(ruling.but(status=status, play=play.but(stage=stage)))


def _outcome(action: Roll, play: Play, keyed: Dice) -> Outcome:
    pool, sides, difficulty = play.quote.dice, play.quote.sides, play.quote.difficulty or 0
    faces: tuple[int, ...] = ()
    if action.successes is None:
        if action.ones:
            raise InputError("Give the count of successes with the count of 1s, even if it is 0.")
        faces = keyed(action.ruling, pool, sides) if action.faces is None else action.faces
        dice.check_faces(faces, pool, sides)
        successes, ones = sum(face >= difficulty for face in faces), faces.count(1)
    elif action.faces is not None:
        raise InputError("Give the faces or the counts, not both.")
    else:
        successes, ones = action.successes, action.ones
        if successes + ones > pool:
            given = f"{counted(successes, 'success', 'successes')} and {counted(ones, 'one')}"
            raise InputError(f"The pool is {counted(pool, 'die', 'dice')}, too few for {given}. Count them again.")
    degree = dice.degree(pool, successes, ones)
    return Outcome(
        faces=faces,
        typed=action.faces is not None or action.successes is not None,
        successes=successes,
        ones=ones,
        degree="failure" if successes and doomed(play.terms, play.command) else degree,
    )


def _backlash(table: Table, play: Play) -> Backlash:
    world = table.world
    stormed = table.character(play.command.caster).whereabouts(world).stormed
    had_one = world.last_catastrophe is not None and world.last_catastrophe[1] == str(world.evening)
    severities: tuple[Severity, ...] = get_args(Severity)
    return Backlash(severity=severities[min(rank(play.quote.stepped) // 2 + stormed, 2 - had_one)], stormed=stormed)


def roll(table: Table, action: Roll, keyed: Dice) -> Result[Table]:
    ruling, play = _at_stage(table, action.ruling, "committed")
    outcome = _outcome(action, play, keyed)
    backlash = _backlash(table, play) if outcome.degree == "critical failure" else None
    if backlash and backlash.severity == "catastrophic":
        table = table.with_world(table.world.but(last_catastrophe=(ruling.id, str(table.world.evening))))
    ruling = ruling.but(secret=ruling.secret or action.secret)
    table = _resolve(table, ruling, play.but(outcome=outcome, backlash=backlash))
    return Result(table, wording.recount(table.rulings[ruling.id]))


def settle_backlash(table: Table, action: SettleBacklash) -> Result[Table]:
    ruling, play = table.playing(action.ruling)
    if play.stage != "backlash" or play.backlash is None:
        raise RuleError(f"Ruling {ruling.id} has no backlash waiting.")
    summary = f"Backlash: {action.consequence or play.backlash.severity}"
    if action.lockout:
        if play.terms.domains[:1] != ("Sovereignty",):
            raise RuleError("Only a Sovereignty backlash locks anyone out.")
        table = table.with_characters(
            *(table.character(name).but(locked_out_by=ruling.id) for name in play.participants)
        )
        summary = sentences(summary, f"Locked out until midnight: {listed(play.participants)}")
    play = play.but(stage="resolved", backlash=play.backlash.but(lockout=action.lockout))
    # A secret roll's consequence would tell its player what the dice showed.
    field, written = ("note", ruling.note) if ruling.secret else ("narration", ruling.narration)
    told = {field: f"{written} {action.consequence}".strip()}
    return Result(table.with_ruling(ruling.edited(status="done", play=play, **told)), summary)
