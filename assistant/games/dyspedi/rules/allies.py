"""How allies come and go before the commitment (D24, D25)."""

from assistant.errors import NOT_POSSIBLE, RuleError
from assistant.games.actions import Agree, Invite, Join, LeaveOut, Withdraw
from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.checks import check_able, refusal
from assistant.games.dyspedi.rules.exchange import awaited, player_of, uncommitted
from assistant.games.dyspedi.rules.play import MOST_ON_A_SIDE, Part, Plan, Play, Ruling, Table
from assistant.games.helping import Helpers, check_is_public
from assistant.games.state import Result


def outsiders(table: Table, play: Play) -> list[str]:
    """Returns the players who have nobody on either side."""
    involved = {player_of(table, part.name) for part in play.plan.parts}
    return [name for name in table.players if player_of(table, name) == name and name not in involved]


def standing(table: Table, play: Play) -> Helpers:
    """Returns who is in, and who has yet to answer. A defender who has yet to say if they counter is neither."""
    allies = [part.name for part in play.plan.side[1:]]
    their_players = {player_of(table, name) for name in allies}
    waiting = [name for name in awaited(table, play) if name in their_players]
    settled = [name for name in allies if player_of(table, name) not in waiting]
    return play.helpers(settled, waiting, outsiders(table, play))


def check_has_room(ruling: Ruling, play: Play) -> None:
    """Refuses a ruling that nobody more can join."""
    check_is_public(ruling)
    if play.plan.kind(play.terms) not in ("contest", "combat"):
        raise RuleError("Only a contest or a combat can be joined. The GM says who shares a spell or a channelling.")
    if len(play.plan.side) >= MOST_ON_A_SIDE:
        raise RuleError(f"At most {MOST_ON_A_SIDE} can be on a side, and those places are taken.")


def joined_by(table: Table, ruling: Ruling, play: Play, name: str) -> Play:
    """Returns a play with one more ally, who spends no points. It refuses one who cannot act, even if overridden."""
    check_has_room(ruling, play)
    if name in play.participants:
        raise RuleError(f"{name} already has a part in this.")
    sheet = table.character(name)
    check_able(sheet)
    if sheet.kind in ("item", "scenery"):
        raise refusal(sheet, f"{name} is not a being, and cannot act.")
    plan = totals.spelled_out(table, play.terms, play.plan.but(side=(*play.plan.side, Part(name=name))))
    agreed = play.agreed
    if name in outsiders(table, play) and name not in agreed:
        agreed = (*agreed, name)
    return play.cleared_of(name).but(plan=plan, agreed=agreed)


def join(table: Table, action: Join) -> Result[Table]:
    """Adds an ally to the lead's side."""
    ruling, play = uncommitted(table, action.ruling)
    name = table.character(action.character).name
    return Result(table.with_ruling(ruling.but(play=joined_by(table, ruling, play, name))), f"{name} joins in.")


def invite(table: Table, action: Invite) -> Result[Table]:
    """Asks a player to help. It does not look at their sheet, so the lead learns nothing of it."""
    ruling, play = uncommitted(table, action.ruling)
    name = table.character(action.character).name
    check_has_room(ruling, play)
    if player_of(table, name) != name:
        raise RuleError(f"{name} is not a player's own character. Have them join instead.", NOT_POSSIBLE)
    if name not in outsiders(table, play):
        raise RuleError(f"{name} already has a part in this.")
    return Result(table.with_ruling(ruling.but(play=play.inviting(name))), f"{name} is asked to help.")


def agree(table: Table, action: Agree) -> Result[Table]:
    """Notes that a player consents to their part."""
    ruling, play = uncommitted(table, action.ruling)
    name = table.character(action.character).name
    if name not in awaited(table, play):
        raise RuleError(f"Nothing in ruling {ruling.id} waits on {name}.")
    play = play.but(agreed=(*play.agreed, name))
    return Result(table.with_ruling(ruling.but(play=play)), f"{name} is in.")


def withdraw(table: Table, action: Withdraw) -> Result[Table]:
    """Takes an ally's sheets out of a plan, or a defender's out of the counter. Everyone then agrees afresh.

    From someone who was only invited it is a no, which changes nothing for the others.
    """
    ruling, play = uncommitted(table, action.ruling)
    name = table.character(action.character).name
    if name in standing(table, play).invited:
        return Result(table.with_ruling(ruling.but(play=play.refused_by(name))), f"{name} says no.")

    plan = play.plan
    if any(_is_theirs(table, part, name) for part in plan.side[1:]):
        plan, play = _without_ally(table, plan, name), play.refused_by(name)
    elif any(_is_theirs(table, part, name) for part in plan.countering):
        against = tuple(part.but(counters=False) if _is_theirs(table, part, name) else part for part in plan.against)
        plan = plan.but(against=against)
    else:
        raise RuleError(f"{name} has nothing to back out of in ruling {ruling.id}.")
    play = play.but(plan=totals.spelled_out(table, play.terms, plan), agreed=())
    return Result(table.with_ruling(ruling.but(play=play)), f"{name} backs out.")


def leave_out(table: Table, action: LeaveOut) -> Result[Table]:
    """Takes out the sheets of an ally who has not answered. Nobody could count on them, so the rest stay agreed."""
    ruling, play = uncommitted(table, action.ruling)
    name = table.character(action.character).name
    if name not in standing(table, play).awaited:
        raise RuleError(f"{name} is not an ally on whom ruling {ruling.id} waits.")
    plan = totals.spelled_out(table, play.terms, _without_ally(table, play.plan, name))
    return Result(table.with_ruling(ruling.but(play=play.cleared_of(name).but(plan=plan))), f"{name} is left out.")


def _is_theirs(table: Table, part: Part, name: str) -> bool:
    return name in (part.name, player_of(table, part.name))


def _without_ally(table: Table, plan: Plan, name: str) -> Plan:
    lead, *allies = plan.side
    return plan.but(side=(lead, *(part for part in allies if not _is_theirs(table, part, name))))
