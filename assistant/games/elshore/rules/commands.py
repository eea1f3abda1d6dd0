"""A ruling's steps before the roll: the quote and the commitment (E2 to E6, E61)."""

from assistant.errors import RuleError
from assistant.games.actions import Commit, Decline
from assistant.games.elshore.rules import payments, wording
from assistant.games.elshore.rules.actions import Requote
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.heart_fever import asks_for_cure
from assistant.games.elshore.rules.manner import manner_of
from assistant.games.elshore.rules.play import Command, Play, Quote, Ruling, Table, ruling_at_stage
from assistant.games.elshore.rules.terms import Terms
from assistant.games.phrases import listed
from assistant.games.state import Result

_STALE_QUOTE = "The quote no longer holds, and nothing was charged."


def begin(table: Table, ruling: Ruling, command: Command) -> Ruling:
    """Returns a ruling with its quote. One that nobody can pay for yet is quoted too, to show the bills."""
    return _with_play(ruling, _quoted_play(table, ruling.asked_for, ruling.terms, command))


def quote_afresh(table: Table, number: int, terms: Terms, command: Command) -> tuple[Ruling, Play]:
    """Returns an uncommitted ruling quoted as things now stand. Its terms as a precedent stay as they are."""
    ruling, old = ruling_at_stage(table, number, "quoted")
    new = _quoted_play(table, ruling.asked_for, terms, command)
    if new.command.caster == old.command.caster:
        new = new.but(agreed=still_agreed(old, new.quote), invited=old.invited, refused=old.refused)
    return _with_play(ruling, new), new


def still_agreed(play: Play, quote: Quote) -> tuple[str, ...]:
    """Returns the helpers whose consent carries over to a new quote: those whose share is the same."""
    return tuple(name for name in play.agreed if quote.bills.get(name) == play.quote.bills[name])


def awaited(table: Table, play: Play) -> list[str]:
    """Returns the helpers whose players have yet to agree."""
    unanswered = [name for name in play.command.helpers if name not in play.agreed]
    return [name for name in unanswered if not table.character(name).npc]


def requote(table: Table, action: Requote) -> Result[Table]:
    """Offers a ruling afresh, and says how the quote has changed."""
    _, old = ruling_at_stage(table, action.ruling, "quoted")
    ruling, new = quote_afresh(table, action.ruling, old.terms, action.command or old.command)
    change = wording.change(old.quote, new.quote) or "Nothing has changed."
    return Result(table.with_ruling(ruling), f"Quoted afresh. {change}")


def decline(table: Table, action: Decline) -> Result[Table]:
    """Closes an uncommitted ruling at no cost (E3)."""
    ruling, _ = ruling_at_stage(table, action.ruling, "quoted")
    return Result(table.with_ruling(ruling.but(status="declined")), f"{ruling.character} declines, and pays nothing.")


def commit(table: Table, action: Commit) -> Result[Table]:
    """Charges every payer, or refuses and charges nobody. A command that needs no roll works at once."""
    ruling, play = ruling_at_stage(table, action.ruling, "quoted")
    _check_quote_holds(table, play)
    waiting = awaited(table, play)
    if waiting and not action.for_all:
        raise RuleError(f"{listed(waiting)} must agree to help first, or drop out.")

    table, play = payments.reserve(table, play)
    play = play.but(stage="committed")
    if play.quote.difficulty is not None:
        summary = f"Committed: {wording.payments(play.quote)}."
        return Result(table.with_ruling(ruling.but(play=play)), summary, relies_on=play.participants)

    table, play = payments.deduct(table, play)
    ruling = ruling.but(status="done", play=play.but(stage="resolved"))
    return Result(table.with_ruling(ruling), wording.recount(ruling), relies_on=play.participants)


def _quoted_play(table: Table, intent: str, terms: Terms, command: Command) -> Play:
    command = _completed_command(table, intent, terms, command)
    assessment = assess(table, terms, command)
    if assessment.unquotable:
        raise assessment.unquotable[0].error()
    return Play(command=command, terms=terms, quote=assessment.quote)


def _completed_command(table: Table, intent: str, terms: Terms, command: Command) -> Command:
    """Returns a command with each name spelled as on its sheet, and what the GM left unsaid read from the intent."""
    if command.cures_heart_fever is None:
        command = command.but(cures_heart_fever=asks_for_cure(intent))
    if command.manner is None:
        command = command.but(manner=manner_of(intent, terms, table.characters))
    helpers = tuple(table.character(name).name for name in command.helpers)
    return command.but(caster=table.character(command.caster).name, helpers=helpers)


def _with_play(ruling: Ruling, play: Play) -> Ruling:
    secret = ruling.secret or play.is_true_cure
    return ruling.but(character=play.command.caster, status="open", play=play, secret=secret)


def _check_quote_holds(table: Table, play: Play) -> None:
    """Refuses a command that is now blocked, or that would now be quoted differently (E5)."""
    now = assess(table, play.terms, play.command)
    if now.unquotable:
        raise now.unquotable[0].error()
    if now.quote != play.quote:
        change = wording.change(play.quote, now.quote)
        raise RuleError(f"{_STALE_QUOTE} {change} Quote it afresh.", f"{_STALE_QUOTE} Ask for a new one.")
    if now.blocks:
        raise now.blocks[0].error()
