"""From declaration to totals: who must agree, what is spent, and which choices follow."""

from assistant.errors import RuleError
from assistant.games.actions import Agree, Commit, Decline, Withdraw
from assistant.games.dyspedi import totals
from assistant.games.dyspedi.creation import Creation, made
from assistant.games.dyspedi.play import Choice, Outcome, Plan, Play, Ruling, Table
from assistant.games.dyspedi.sheet import no_points
from assistant.games.dyspedi.terms import FORM_OF, Force, Terms
from assistant.games.phrases import listed, sentences
from assistant.games.state import Result


def begin(table: Table, ruling: Ruling, plan: Plan) -> Ruling:
    plan = totals.spelled_out(table, ruling.terms, plan)
    totals.check(table, ruling.terms, plan)
    sheets = [table.character(part.name) for part in (*plan.side, *plan.against)]
    secret = ruling.secret or all(sheet.npc for sheet in sheets)
    return ruling.but(character=sheets[0].name, status="open", play=Play(plan=plan, terms=ruling.terms), secret=secret)


def player_of(table: Table, name: str) -> str | None:
    """The player character who speaks for this sheet: itself, or its maker. None for the GM's."""
    sheet = table.characters.get(name)
    while sheet and sheet.maker and not sheet.npc:
        sheet = table.characters.get(sheet.maker)
    return sheet.name if sheet and not sheet.npc else None


def awaited(table: Table, play: Play) -> list[str]:
    """Players other than the lead's who would act or spend, and have yet to agree."""
    acting = [*play.plan.side, *(play.plan.against if play.plan.counter else ())]
    lead, *others = (player_of(table, part.name) for part in acting)
    return [name for name in dict.fromkeys(others) if name and name != lead and name not in play.agreed]


def _declared(table: Table, number: int) -> tuple[Ruling, Play]:
    ruling, play = table.playing(number)
    if play.committed:
        raise RuleError(f"Ruling {number} is already committed.")
    return ruling, play


def agree(table: Table, action: Agree) -> Result[Table]:
    ruling, play = _declared(table, action.ruling)
    if (name := table.character(action.character).name) not in awaited(table, play):
        raise RuleError(f"Nothing in ruling {ruling.id} waits on {name}.")
    return Result(table.with_ruling(ruling.but(play=play.but(agreed=(*play.agreed, name)))), f"{name} is in.")


def withdraw(table: Table, action: Withdraw) -> Result[Table]:
    """An ally leaves with their servants; a defender only gives up the counter. Everyone then agrees afresh."""
    ruling, play = _declared(table, action.ruling)
    name, plan = table.character(action.character).name, play.plan
    staying = tuple(part for part in plan.side[1:] if name not in (part.name, player_of(table, part.name)))
    if len(staying) < len(plan.side) - 1:
        plan = plan.but(side=(plan.side[0], *staying))
    elif plan.counter and name in [player_of(table, other) for other in play.names(1)]:
        plan = totals.spelled_out(table, play.terms, plan.but(counter=False))
    else:
        raise RuleError(f"{name} has nothing to back out of in ruling {ruling.id}.")
    return Result(table.with_ruling(ruling.but(play=play.but(plan=plan, agreed=()))), f"{name} backs out.")


def decline(table: Table, action: Decline) -> Result[Table]:
    ruling, _ = _declared(table, action.ruling)
    return Result(table.with_ruling(ruling.but(status="declined")), f"{ruling.character} thinks better of it.")


def commit(table: Table, action: Commit) -> Result[Table]:
    ruling, play = _declared(table, action.ruling)
    if (waiting := awaited(table, play)) and not action.for_all:
        raise RuleError(f"{listed(waiting)} must agree first, or back out: a group stands or falls as one.")
    table, play = work_out(table, play)
    return stored(table, ruling, play, since=Play(plan=play.plan, terms=play.terms))


def stored(table: Table, ruling: Ruling, play: Play, since: Play) -> Result[Table]:
    """Keeps a ruling's progress, and sums up what is new. It is done when no choice is left."""
    summary = sentences(*play.figures[len(since.figures) :], *play.story[len(since.story) :])
    return Result(table.with_ruling(ruling.but(play=play, status="open" if play.choices else "done")), summary)


def lose(table: Table, play: Play, name: str, force: Force, points: int) -> tuple[Table, Play]:
    lost = dict(play.lost.get(name) or no_points())
    lost[force] += points
    return table.with_characters(table.character(name).shifted(force, -points)), play.but(
        lost={**play.lost, name: lost}
    )


def tell(play: Play, line: str) -> Play:
    return play.but(story=(*play.story, line))


def work_out(table: Table, play: Play) -> tuple[Table, Play]:
    plan, terms, kind = play.plan, play.terms, play.plan.kind(play.terms)
    totals.check(table, terms, plan)
    play = play.but(before=tuple(map(table.character, play.participants)))
    if kind == "spell":
        table, play = lose(table, play, plan.side[0].name, terms.force, terms.points or 0)
        return cast(table, play.but(outcome=Outcome()), plan.side[0].name, terms, plan.creation)
    if kind == "combat":
        for part in (part for part in (*plan.side, *plan.against) if part.sorcery):
            table, play = lose(table, play, part.name, "Entropy", part.sorcery)
        return table, fight(table, play, terms)
    outcome = totals.outcome(table, terms, plan)
    ours, theirs = outcome.totals or (0, 0)
    play = play.but(outcome=outcome, figures=(f"{ours:,} against {theirs:,}",))
    play = tell(play, _verdict(play, outcome, "A tie: nothing changes"))
    return table, _siphon(table, play, outcome.victor, abs(ours - theirs)) if kind == "channel" else play


def cast(table: Table, play: Play, caster: str, terms: Terms, creation: Creation | None) -> tuple[Table, Play]:
    """Conjuration or Necromancy, already paid for."""
    if terms.effect == "questions" or creation is None:
        return table, tell(play, f"{caster} asks the dead {terms.purchase}")
    sheet = made(creation.but(kind=terms.effect), terms.worth, table.character(caster), bool(play.plan.override))
    verb = "raises" if sheet.kind == "undead" else "conjures"
    play = tell(
        play.but(created=sheet.name),
        f"{caster} {verb} {sheet.name}" + f", of {sheet.balance:,} Balance" * (not sheet.npc),
    )
    return table.with_newcomer(sheet), play


def fight(table: Table, play: Play, terms: Terms) -> Play:
    """One exchange, once all its spending is done (D18 to D23)."""
    outcome = totals.outcome(table, terms, play.plan)
    margins, victor = totals.margins(outcome), outcome.victor
    figures = [
        f"{label} {pair[0]:,} against {pair[1]:,}, margin {margin:,}"
        for label, pair, margin in zip(("Attack", "Counter"), (outcome.totals, outcome.counter), margins, strict=True)
        if pair
    ]
    choices = [] if victor is None or not play.plan.against else [Choice(kind="fate", side=victor)]
    choices += [
        Choice(kind="deal", side=side, points=margins[side]) for side in (0, 1) if side != victor and margins[side] > 0
    ]
    play = play.but(outcome=outcome, choices=tuple(choices), figures=(*play.figures, *figures))
    return tell(play, _verdict(play, outcome, "Both blows land, and neither wins" if choices else "No blow lands"))


def _verdict(play: Play, outcome: Outcome, otherwise: str) -> str:
    if outcome.victor is None:
        return otherwise
    names = play.names(outcome.victor) or play.names(0)
    verb = "win" if play.names(outcome.victor) else "fail"
    return f"{listed(names)} {verb}{'s' * (len(names) == 1)}"


def _siphon(table: Table, play: Play, victor: int | None, margin: int) -> Play:
    if victor is None or not play.names(victor):
        return play
    force, winner = play.terms.force, table.character(play.names(victor)[0])
    losers = [table.character(name) for name in play.names(1 - victor)]
    available = losers[0].now[force] if losers else play.terms.obstacle or 0
    barred = bool(losers and losers[0].maker and force != "Entropy" and not play.plan.override)
    if FORM_OF[force] not in winner.forms or barred or not available:
        return tell(play, "No points move")
    return play.but(
        choices=(Choice.model_validate({"kind": "spend", "side": victor, "points": min(margin, available)}),)
    )
