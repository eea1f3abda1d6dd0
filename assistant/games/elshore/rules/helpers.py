"""How helpers come and go before the commitment (E56 to E61)."""

from assistant.errors import NOT_POSSIBLE, RuleError
from assistant.games.actions import Agree, Invite, Join, LeaveOut, Withdraw
from assistant.games.elshore.rules import pricing, wording
from assistant.games.elshore.rules.checks import MAX_HELPERS
from assistant.games.elshore.rules.commands import awaited, still_agreed
from assistant.games.elshore.rules.play import Play, Ruling, Table, ruling_at_stage
from assistant.games.elshore.rules.sheet import access
from assistant.games.helping import Helpers, check_is_public
from assistant.games.phrases import sentences
from assistant.games.state import Result


def outsiders(table: Table, play: Play) -> list[str]:
    """Returns the players who have no part in a command."""
    return [name for name in table.players if name not in play.participants]


def standing(table: Table, play: Play) -> Helpers:
    """Returns who is in, and who has yet to answer."""
    return play.helpers(play.command.helpers, awaited(table, play), outsiders(table, play))


def check_has_room(ruling: Ruling, play: Play) -> None:
    """Refuses a command that nobody more can join."""
    check_is_public(ruling)
    if play.terms.universal:
        raise RuleError("A Universal command takes no helpers.")
    if len(play.command.helpers) >= MAX_HELPERS:
        raise RuleError(f"At most {MAX_HELPERS} can help, and those places are taken.")


def joined_by(table: Table, ruling: Ruling, play: Play, name: str) -> Play:
    """Returns a command with one more helper, and refuses one who cannot help. No override of the GM's lets them in."""
    check_has_room(ruling, play)
    _check_has_no_part(play, name)
    if pricing.quote(table, play.terms, play.command) != play.quote:
        raise RuleError("The quote no longer holds. It must be made afresh before anyone joins.")
    helper = table.character(name)
    refusal = access(helper, table.world).refusal
    if refusal:
        raise RuleError(f"{name} cannot help. {refusal}", NOT_POSSIBLE, name)
    play = _with_helpers(table, play, (*play.command.helpers, name))
    share = play.quote.bills[name]
    if helper.active < share:
        raise RuleError(f"{name} has {helper.active:,} active credits, and a share is {share:,}.", NOT_POSSIBLE, name)
    return play.cleared_of(name).but(agreed=(*play.agreed, name))


def join(table: Table, action: Join) -> Result[Table]:
    """Adds a helper who consents to their share. Nobody else's share changes."""
    ruling, old = ruling_at_stage(table, action.ruling, "quoted")
    name = table.character(action.character).name
    new = joined_by(table, ruling, old, name)
    summary = sentences(f"{name} joins in, for {new.quote.bills[name]:,}", wording.change(old.quote, new.quote))
    return Result(table.with_ruling(ruling.but(play=new)), summary)


def invite(table: Table, action: Invite) -> Result[Table]:
    """Asks a player to help. It does not look at their sheet, so the lead learns nothing of it."""
    ruling, play = ruling_at_stage(table, action.ruling, "quoted")
    name = table.character(action.character).name
    check_has_room(ruling, play)
    _check_has_no_part(play, name)
    if name not in table.players:
        raise RuleError(f"{name} has no player to ask. Have them join instead.", NOT_POSSIBLE)
    return Result(table.with_ruling(ruling.but(play=play.inviting(name))), f"{name} is asked to help.")


def agree(table: Table, action: Agree) -> Result[Table]:
    """Records a helper's consent to their share."""
    ruling, play = ruling_at_stage(table, action.ruling, "quoted")
    name = _helper_named(table, play, action.character)
    if name not in play.agreed:
        play = play.but(agreed=(*play.agreed, name))
    summary = f"{name} agrees to pay {play.quote.bills[name]:,} to help."
    return Result(table.with_ruling(ruling.but(play=play)), summary)


def withdraw(table: Table, action: Withdraw) -> Result[Table]:
    """Takes a helper out of a command and quotes it without them, or turns an invitation down."""
    ruling, old = ruling_at_stage(table, action.ruling, "quoted")
    name = table.character(action.character).name
    if name in standing(table, old).invited:
        return Result(table.with_ruling(ruling.but(play=old.refused_by(name))), f"{name} says no.")
    new = _without_helper(table, old, _helper_named(table, old, name)).refused_by(name)
    summary = sentences(f"{name} drops out", wording.change(old.quote, new.quote))
    return Result(table.with_ruling(ruling.but(play=new)), summary)


def leave_out(table: Table, action: LeaveOut) -> Result[Table]:
    """Quotes a command without a helper who has not answered."""
    ruling, old = ruling_at_stage(table, action.ruling, "quoted")
    name = table.character(action.character).name
    if name not in awaited(table, old):
        raise RuleError(f"Nothing in ruling {ruling.id} waits on {name}.")
    new = _without_helper(table, old, name).cleared_of(name)
    summary = sentences(f"{name} is left out", wording.change(old.quote, new.quote))
    return Result(table.with_ruling(ruling.but(play=new)), summary)


def _with_helpers(table: Table, play: Play, helpers: tuple[str, ...]) -> Play:
    command = play.command.but(helpers=helpers)
    # Quoted without the checks: a helper may always leave, whatever else is now wrong.
    quote = pricing.quote(table, play.terms, command)
    return play.but(command=command, quote=quote, agreed=still_agreed(play, quote))


def _without_helper(table: Table, play: Play, name: str) -> Play:
    return _with_helpers(table, play, tuple(helper for helper in play.command.helpers if helper != name))


def _check_has_no_part(play: Play, name: str) -> None:
    if name in play.participants:
        raise RuleError(f"{name} already has a part in this.")


def _helper_named(table: Table, play: Play, typed: str) -> str:
    name = table.character(typed).name
    if name not in play.command.helpers:
        raise RuleError(f"{name} was not asked to help with this.")
    return name
