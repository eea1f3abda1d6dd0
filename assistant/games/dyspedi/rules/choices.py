"""The steps that come after the totals: spending a siphon, naming a fate, dealing and dividing injury, and death."""

from assistant.errors import RuleError
from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.actions import AskAgain
from assistant.games.dyspedi.rules.answers import AnswerAction, ConfirmDeath, DealInjury, DivideInjury, NameFate, Spend
from assistant.games.dyspedi.rules.exchange import cast, fight, lose, members, stored, tell, tell_of
from assistant.games.dyspedi.rules.play import Answer, Choice, Part, Play, Ruling, Table
from assistant.games.dyspedi.rules.terms import FORM_OF, Effect, Force, Terms
from assistant.games.phrases import listed
from assistant.games.state import Result

WAITING_FOR = {
    "spend": "the siphoned points to be spent",
    "fate": "the victor to name the loser's fate",
    "deal": "the injury to be chosen",
    "divide": "the injury to be divided",
    "death": "the GM to confirm a death",
}


def _next(table: Table, action: AnswerAction, kind: str) -> tuple[Ruling, Play, Choice]:
    """The ruling, its progress with the waiting choice answered, and that choice."""
    ruling, play = table.playing(action.ruling)
    if not play.choices:
        raise RuleError(f"Ruling {ruling.id} has no choice waiting.")
    if (choice := play.choices[0]).kind != kind:
        raise RuleError(f"Ruling {ruling.id} is waiting for {WAITING_FOR[choice.kind]}.")
    answer = Answer(choice=choice, action=action)
    return ruling, play.but(choices=play.choices[1:], answers=(*play.answers, answer)), choice


def spend(table: Table, action: Spend) -> Result[Table]:
    ruling, play, choice = _next(table, action, "spend")
    since, force, points = play, play.terms.force, action.siphoned + action.own
    (name,) = play.names(choice.side)
    if action.siphoned > (most := due(table, play, choice)):
        raise RuleError(f"At most {most} points can be siphoned.")
    if not points:
        return stored(table, ruling, tell(play, f"{name} takes nothing"), since)
    caster = table.character(name)
    totals.check_able(caster)
    totals.check_spell(caster, force, action.own, gm_allows=False)
    table, play = lose(table, play, name, force, action.own)
    for loser in play.names(1 - choice.side):
        table, play = lose(table, play, loser, force, action.siphoned)
    added = f" and adds {action.own}" if action.own else ""
    play = tell_of(play, caster, f"{name} siphons {action.siphoned} {force}{added}", f"{name} draws on it at once")

    effect = _effect(force, action)
    terms = Terms(force=force, approach=FORM_OF[force], points=points, effect=effect, obstacle=play.terms.obstacle)
    if effect == "attack":
        play = _strike(table, play, choice.side, terms, action.target)
    else:
        table, play = cast(table, play, name, terms, action.creation)
    return stored(table, ruling, play, since)


def _effect(force: Force, action: Spend) -> Effect:
    if force == "Entropy":
        return "attack"
    if force == "Stasis":
        return "undead" if action.creation else "questions"
    if action.creation is None or action.creation.kind == "undead":
        balance = 3 * (action.siphoned + action.own)
        raise RuleError(f"Name the item or creature, and divide its {balance} Balance among the three forces.")
    return action.creation.kind


def _strike(table: Table, play: Play, side: int, terms: Terms, target: str | None) -> Play:
    """Turns a channelling into a combat. A bystander who is struck has declared no counter."""
    (caster,) = play.plan.sides[side]
    plan = play.plan.but(side=(caster.but(sorcery=terms.points),), against=play.plan.sides[1 - side])
    if target and (sheet := table.character(target)).name not in play.names(1 - side):
        if sheet.name == caster.name:
            raise RuleError(f"{caster.name} cannot be their own target.")
        plan = plan.but(against=(Part(name=sheet.name),), counter=False)
        if sheet.name not in play.participants:
            play = play.but(before=(*play.before, sheet))
    return fight(table, play.but(plan=plan, declared=play.plan), terms)


def _left(table: Table, play: Play, side: int) -> int:
    return sum(sum(sheet.now.values()) for sheet in members(table, play, side))


def _injure(table: Table, play: Play, side: int, points: int) -> Play:
    """Injury beyond all that a side has left is dropped (D22)."""
    division = Choice.model_validate({"kind": "divide", "side": side, "points": min(points, _left(table, play, side))})
    return play.but(choices=(*play.choices, division)) if division.points else play


def _leave(table: Table, play: Play, side: int, dead: bool = False) -> Table:
    """Leaves a side to the fate that was named. Those already dead stay as they are."""
    living = [sheet for sheet in members(table, play, side) if not sheet.dead]
    return table.with_characters(*(sheet.but(condition=play.fate, dead=dead, fated_in=play.number) for sheet in living))


def name_fate(table: Table, action: NameFate) -> Result[Table]:
    ruling, play, choice = _next(table, action, "fate")
    since, loser = play, 1 - choice.side
    fate = action.fate or ("dead" if action.death else "beaten")
    play = tell(play.but(fate=fate), f"{listed(play.names(loser))}: {fate}")
    if action.death:
        play = play.but(choices=(*play.choices, Choice.model_validate({"kind": "death", "side": loser})))
    else:
        table = _leave(table, play, loser)
        play = _injure(table, play, loser, action.injury)
    return stored(table, ruling, play, since)


def deal_injury(table: Table, action: DealInjury) -> Result[Table]:
    ruling, play, choice = _next(table, action, "deal")
    if action.points > choice.points:
        raise RuleError(f"The injury is at most the margin, which is {choice.points}.")
    told = tell(play, f"The blow from {listed(play.names(choice.side))} does {action.points or 'no'} injury")
    return stored(table, ruling, _injure(table, told, 1 - choice.side, action.points), play)


def due(table: Table, play: Play, choice: Choice) -> int:
    """A choice's points. There is less to divide or siphon than at first, if the losers have lost points since."""
    if choice.kind == "divide":
        return min(choice.points, _left(table, play, choice.side))
    if choice.kind == "spend" and play.names(1 - choice.side):
        return min(choice.points, sum(sheet.now[play.terms.force] for sheet in members(table, play, 1 - choice.side)))
    return choice.points


def divide_injury(table: Table, action: DivideInjury) -> Result[Table]:
    ruling, play, choice = _next(table, action, "divide")
    since, owed = play, due(table, play, choice)
    if (total := sum(sum(forces.values()) for forces in action.parts.values())) != owed:
        raise RuleError(f"The injury is {owed}, and those parts add up to {total}.")
    for name, forces in action.parts.items():
        if (sheet := table.character(name)).name not in play.names(choice.side):
            raise RuleError(f"{sheet.name} is not among those injured.")
        for force, points in forces.items():
            if points > sheet.now[force]:
                raise totals.refusal(sheet, f"{sheet.name} has only {sheet.now[force]} {force} to lose.")
            table, play = lose(table, play, sheet.name, force, points)
        if where := listed(f"{points} {force}" for force, points in forces.items() if points):
            helpless = ", and is helpless" if table.character(name).helpless else ""
            play = tell_of(play, sheet, f"{sheet.name} loses {where}{helpless}", f"{sheet.name} is hurt")
    return stored(table, ruling, play, since)


def confirm_death(table: Table, action: ConfirmDeath) -> Result[Table]:
    ruling, play, choice = _next(table, action, "death")
    if action.confirmed:
        told = tell(play, "The GM confirms the death")
    else:
        told = tell(play.but(fate="left for dead"), "The GM spares them")
    return stored(_leave(table, told, choice.side, dead=action.confirmed), ruling, told, play)


def ask_again(table: Table, action: AskAgain) -> Result[Table]:
    ruling, play = table.playing(action.ruling)
    if play.terms.effect != "questions" or not play.committed:
        raise RuleError(f"In ruling {ruling.id}, nobody is questioning the dead.")
    totals.check(table, play.terms.but(points=1), play.plan)
    table, asked = one_more_question(table, play)
    return stored(table, ruling, asked, play)


def one_more_question(table: Table, play: Play) -> tuple[Table, Play]:
    (name,) = play.names(0)
    table, play = lose(table, play, name, "Stasis", 1)
    return table, tell(play.but(extra_questions=play.extra_questions + 1), f"{name} asks one more question")


def repeat(table: Table, answer: Answer) -> Result[Table]:
    """Makes the waiting choice as it was made before."""
    match answer.action:
        case Spend():
            return spend(table, answer.action)
        case NameFate():
            return name_fate(table, answer.action)
        case DealInjury():
            return deal_injury(table, answer.action)
        case DivideInjury():
            return divide_injury(table, answer.action)
        case ConfirmDeath():
            return confirm_death(table, answer.action)
