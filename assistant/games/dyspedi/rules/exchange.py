"""From declaration to commitment: who must agree, and what is paid."""

from assistant.errors import RuleError
from assistant.games.actions import Commit, Decline
from assistant.games.dyspedi.rules import outcomes, siphon, totals
from assistant.games.dyspedi.rules.checks import check
from assistant.games.dyspedi.rules.play import Outcome, Plan, Play, Ruling, Table
from assistant.games.dyspedi.rules.progress import join, stored
from assistant.games.dyspedi.rules.terms import Force, Terms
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


def uncommitted(table: Table, number: int) -> tuple[Ruling, Play]:
    """Returns a ruling with its progress, and refuses one that is committed."""
    ruling, play = table.playing(number)
    if play.committed:
        raise RuleError(f"Ruling {number} is already committed.")
    return ruling, play


def decline(table: Table, action: Decline) -> Result[Table]:
    """Closes a ruling before anything is paid."""
    ruling, _ = uncommitted(table, action.ruling)
    return Result(table.with_ruling(ruling.but(status="declined")), f"{ruling.character} thinks better of it.")


def commit(table: Table, action: Commit) -> Result[Table]:
    """Plays a ruling as far as its first choice, once everyone has agreed."""
    ruling, play = uncommitted(table, action.ruling)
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
    play = play.but(settings=table.world.settings, minute=table.world.minutes)
    costs = _costs(terms, plan)
    for name in play.participants:
        table, play = join(table, play, name, costs.get(name, {}))

    match plan.kind(terms):
        case "spell":
            casters = list(plan.shares(terms))
            return outcomes.cast(table, play.but(outcome=Outcome()), casters, terms, plan.creation)
        case "combat":
            return table, outcomes.fight(table, play, terms)
        case "contest":
            return table, outcomes.contest(table, play)
        case "channel":
            return table, siphon.offer(table, outcomes.contest(table, play))


def _costs(terms: Terms, plan: Plan) -> dict[str, dict[Force, int]]:
    """Returns who pays what at the commitment. Sorcery that is declared for a channelling waits for the siphon."""
    kind = plan.kind(terms)
    if kind == "spell":
        return {name: {terms.force: points} for name, points in plan.shares(terms).items()}
    if kind == "combat":
        return {part.name: {"Entropy": part.entropy_spent} for part in plan.acting}
    return {}
