"""From declaration to commitment: who must agree, who may back out, and what is paid."""

from assistant.errors import RuleError
from assistant.games.actions import Agree, Commit, Decline, Withdraw
from assistant.games.dyspedi.rules import outcomes, siphon, totals
from assistant.games.dyspedi.rules.checks import check
from assistant.games.dyspedi.rules.play import Outcome, Part, Plan, Play, Ruling, Table
from assistant.games.dyspedi.rules.progress import lose, stored
from assistant.games.phrases import listed
from assistant.games.state import Result


def begin(table: Table, ruling: Ruling, plan: Plan) -> Ruling:
    """Opens a ruling for play, and refuses a plan that the rules do not allow."""
    terms = plan.fitting(ruling.terms)
    plan = totals.spelled_out(table, terms, plan)
    check(table, terms, plan)
    play = Play(number=ruling.id, plan=plan, terms=terms)
    return ruling.but(character=plan.lead, terms=terms, status="open", play=play)


def player_of(table: Table, name: str) -> str | None:
    """Returns the player character who speaks for a sheet: itself, or its maker.

    It is None for the GM's, and for a creation whose line of makers is broken or leads back on itself.
    """
    seen = set()
    while name in table.characters and name not in seen:
        sheet = table.characters[name]
        if sheet.npc:
            return None
        if sheet.maker is None:
            return name
        seen.add(name)
        name = sheet.maker
    return None


def awaited(table: Table, play: Play) -> list[str]:
    """Returns the players, other than the lead's, who would act or spend and have yet to agree."""
    settled = {player_of(table, play.plan.lead), *play.agreed}
    waiting = []
    for part in play.plan.acting:
        player = player_of(table, part.name)
        if player and player not in settled:
            waiting.append(player)
    return list(dict.fromkeys(waiting))


def agree(table: Table, action: Agree) -> Result[Table]:
    """Notes that a player consents to their part."""
    ruling, play = _uncommitted(table, action.ruling)
    name = table.character(action.character).name
    if name not in awaited(table, play):
        raise RuleError(f"Nothing in ruling {ruling.id} waits on {name}.")
    play = play.but(agreed=(*play.agreed, name))
    return Result(table.with_ruling(ruling.but(play=play)), f"{name} is in.")


def withdraw(table: Table, action: Withdraw) -> Result[Table]:
    """Takes an ally's sheets out of a plan, or a defender's out of the counter. Everyone then agrees afresh."""
    ruling, play = _uncommitted(table, action.ruling)
    name = table.character(action.character).name

    def is_theirs(part: Part) -> bool:
        return name in (part.name, player_of(table, part.name))

    plan = play.plan
    lead, *allies = plan.side
    if any(is_theirs(part) for part in allies):
        staying = [part for part in allies if not is_theirs(part)]
        plan = plan.but(side=(lead, *staying))
    elif any(is_theirs(part) for part in plan.countering):
        against = tuple(part.but(counters=False) if is_theirs(part) else part for part in plan.against)
        plan = plan.but(against=against)
    else:
        raise RuleError(f"{name} has nothing to back out of in ruling {ruling.id}.")
    play = play.but(plan=totals.spelled_out(table, play.terms, plan), agreed=())
    return Result(table.with_ruling(ruling.but(play=play)), f"{name} backs out.")


def decline(table: Table, action: Decline) -> Result[Table]:
    """Closes a ruling before anything is paid."""
    ruling, _ = _uncommitted(table, action.ruling)
    return Result(table.with_ruling(ruling.but(status="declined")), f"{ruling.character} thinks better of it.")


def commit(table: Table, action: Commit) -> Result[Table]:
    """Plays a ruling as far as its first choice, once everyone has agreed."""
    ruling, play = _uncommitted(table, action.ruling)
    waiting = awaited(table, play)
    if waiting and not action.for_all:
        raise RuleError(f"{listed(waiting)} must agree first, or back out: a group stands or falls as one.")
    table, play = work_out(table, play)
    return stored(table, ruling, play)


def work_out(table: Table, play: Play) -> tuple[Table, Play]:
    """Pays for a spelled-out plan and works out its totals. It refuses one that the rules no longer allow."""
    plan = play.plan
    terms = play.terms
    check(table, terms, plan)
    before = tuple(table.character(name) for name in play.participants)
    play = play.but(before=before, settings=table.world.settings)

    match plan.kind(terms):
        case "spell":
            shares = plan.shares(terms)
            for name, points in shares.items():
                table, play = lose(table, play, name, terms.force, points)
            return outcomes.cast(table, play.but(outcome=Outcome()), list(shares), terms, plan.creation)
        case "combat":
            for part in plan.acting:
                table, play = lose(table, play, part.name, "Entropy", part.entropy_spent)
            return table, outcomes.fight(table, play, terms)
        case "contest":
            return table, outcomes.contest(table, play)
        case "channel":
            return table, siphon.offer(table, outcomes.contest(table, play))


def _uncommitted(table: Table, number: int) -> tuple[Ruling, Play]:
    ruling, play = table.playing(number)
    if play.committed:
        raise RuleError(f"Ruling {number} is already committed.")
    return ruling, play
