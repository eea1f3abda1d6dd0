"""From declaration to totals: who must agree, what is spent, and which choices follow."""

from typing import Literal

from assistant.errors import RuleError
from assistant.games.actions import Agree, Commit, Decline, Withdraw
from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.creation import Creation, made
from assistant.games.dyspedi.rules.play import Choice, Outcome, Plan, Play, Ruling, Table
from assistant.games.dyspedi.rules.sheet import Character, no_points
from assistant.games.dyspedi.rules.terms import FORM_OF, Force, Terms
from assistant.games.phrases import listed, sentences
from assistant.games.state import Result


def begin(table: Table, ruling: Ruling, plan: Plan) -> Ruling:
    ruling = ruling.but(terms=ruling.terms.but(obstacle=None)) if plan.against else ruling
    plan = totals.spelled_out(table, ruling.terms, plan)
    totals.check(table, ruling.terms, plan)
    sheets = [table.character(part.name) for part in (*plan.side, *plan.against)]
    play = Play(number=ruling.id, plan=plan, terms=ruling.terms)
    return ruling.but(character=sheets[0].name, status="open", play=play)


def player_of(table: Table, name: str) -> str | None:
    """The player character who speaks for this sheet: itself, or its maker.

    None for the GM's, and for a creation whose line of makers is broken or leads back on itself.
    """
    seen = set()
    while name not in seen and (sheet := table.characters.get(name)) and not sheet.npc:
        if sheet.maker is None:
            return name
        seen.add(name)
        name = sheet.maker
    return None


def members(table: Table, play: Play, side: int) -> list[Character]:
    """A side's sheets, less any that have since left the campaign."""
    return [table.characters[name] for name in play.names(side) if name in table.characters]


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
    elif plan.counter and any(name in (other, player_of(table, other)) for other in play.names(1)):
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
    lost, prepaid = (dict(book.get(name) or no_points()) for book in (play.lost, play.prepaid))
    covered = min(points, prepaid[force])
    lost[force] += points
    prepaid[force] -= covered
    if covered:
        play = play.but(prepaid={**play.prepaid, name: prepaid})
    sheet = table.character(name).wounded(play.number, force, points - covered)
    return table.with_characters(sheet), play.but(lost={**play.lost, name: lost})


def tell(play: Play, line: str) -> Play:
    return play.but(story=(*play.story, line))


def tell_of(play: Play, sheet: Character, line: str, vaguely: str) -> Play:
    """A line with someone's numbers in it. Of the GM's own characters, the table hears only the vague wording."""
    if not sheet.npc:
        return tell(play, line)
    return tell(play.but(figures=(*play.figures, line)), vaguely)


def work_out(table: Table, play: Play) -> tuple[Table, Play]:
    plan, terms, kind = play.plan, play.terms, play.plan.kind(play.terms)
    totals.check(table, terms, plan)
    play = play.but(before=tuple(map(table.character, play.participants)), settings=table.world.settings)
    if kind == "spell":
        table, play = lose(table, play, plan.side[0].name, terms.force, terms.points or 0)
        return cast(table, play.but(outcome=Outcome()), plan.side[0].name, terms, plan.creation)
    if kind == "combat":
        for part in (*plan.side, *plan.against):
            if part.sorcery:
                table, play = lose(table, play, part.name, "Entropy", part.sorcery)
        return table, fight(table, play, terms)
    outcome = totals.outcome(table, terms, plan)
    ours, theirs = outcome.totals or (0, 0)
    play = play.but(outcome=outcome, figures=(f"{ours:,} against {theirs:,}",))
    play = tell(play, _verdict(play, outcome, "A tie: nothing changes"))
    if kind == "channel":
        play = _siphon(table, play, outcome.victor, abs(ours - theirs))
    return table, play


def cast(table: Table, play: Play, caster: str, terms: Terms, creation: Creation | None) -> tuple[Table, Play]:
    """Conjuration or Necromancy, already paid for."""
    maker = table.character(caster)
    if terms.effect == "questions" or creation is None:
        return table, tell_of(play, maker, f"{caster} asks the dead {terms.purchase}", f"{caster} questions the dead")
    sheet = made(creation.but(kind=terms.effect), terms.worth, maker, bool(play.plan.override))
    deed = f"{caster} {'raises' if sheet.kind == 'undead' else 'conjures'} {sheet.name}"
    play = tell_of(play.but(created=sheet.name), maker, f"{deed}, of {sheet.balance:,} Balance", deed)
    return table.with_newcomer(sheet.but(made_in=play.number)), play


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
    if winners := play.names(outcome.victor):
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    beaten = play.names(0)
    return f"{listed(beaten)} {'fails' if len(beaten) == 1 else 'fail'}"


def _siphon(table: Table, play: Play, victor: Literal[0, 1] | None, margin: int) -> Play:
    if victor is None or not play.names(victor):
        return play
    force, (winner,), losers = play.terms.force, members(table, play, victor), members(table, play, 1 - victor)
    available = losers[0].now[force] if losers else play.terms.obstacle or 0
    can_cast = FORM_OF[force] in winner.forms and not winner.dead and not winner.helpless
    barred = any(loser.maker for loser in losers) and force != "Entropy" and not play.plan.override
    if not can_cast or barred or not available:
        return tell(play, "No points move")
    return play.but(choices=(Choice(kind="spend", side=victor, points=min(margin, available)),))
