"""The steps that come after the totals: spending a siphon, naming a fate, dealing and dividing injury, and death."""

from assistant.errors import RuleError
from assistant.games.dyspedi.rules import siphon
from assistant.games.dyspedi.rules.actions import AskAgain
from assistant.games.dyspedi.rules.answers import AnswerAction, ConfirmDeath, DealInjury, DivideInjury, NameFate, Spend
from assistant.games.dyspedi.rules.checks import check, refusal
from assistant.games.dyspedi.rules.play import Answer, Choice, Play, Ruling, SideNumber, Table, other_side
from assistant.games.dyspedi.rules.progress import lose, members, stored, tell, tell_of
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import Force
from assistant.games.phrases import listed
from assistant.games.state import Result

WAITING_FOR = {
    "spend": "the siphoned points to be spent",
    "fate": "the victor to name the loser's fate",
    "deal": "the injury to be chosen",
    "divide": "the injury to be divided",
    "death": "the GM to confirm a death",
}


def due(table: Table, play: Play, choice: Choice) -> int:
    """Returns a choice's points. There is less to divide or siphon than at first, if the losers have lost any since."""
    if choice.kind == "divide":
        return min(choice.points, _points_left(table, play, choice.side))
    if choice.kind == "spend":
        return min(choice.points, siphon.available(table, play, choice.side))
    return choice.points


def spender(table: Table, play: Play) -> Character:
    """Returns the sheet that spends a waiting siphon, and refuses a ruling in which none waits."""
    if not play.choices or play.choices[0].kind != "spend":
        raise RuleError(f"Ruling {play.number} has no siphon waiting.")
    return siphon.caster(table, play, play.choices[0].side)


def answer(table: Table, action: AnswerAction) -> Result[Table]:
    """Makes a ruling's waiting choice."""
    match action:
        case Spend():
            return _spend(table, action)
        case NameFate():
            return _name_fate(table, action)
        case DealInjury():
            return _deal_injury(table, action)
        case DivideInjury():
            return _divide_injury(table, action)
        case ConfirmDeath():
            return _confirm_death(table, action)


def ask_again(table: Table, action: AskAgain) -> Result[Table]:
    """Puts one more question to the dead, if the lead can pay for it."""
    ruling, play = table.playing(action.ruling)
    if play.terms.effect != "questions" or not play.committed:
        raise RuleError(f"In ruling {ruling.id}, nobody is questioning the dead.")
    check(table, play.terms.but(points=1), play.plan.but(side=play.plan.side[:1]))
    table, play = one_more_question(table, play)
    return stored(table, ruling, play)


def one_more_question(table: Table, play: Play) -> tuple[Table, Play]:
    """Takes one Stasis from the lead for another question, with no check."""
    name = play.plan.lead
    play = play.but(extra_questions=play.extra_questions + 1)
    table, play = lose(table, play, name, "Stasis", 1)
    return table, tell(play, f"{name} asks one more question")


def _take_choice(table: Table, action: AnswerAction, kind: str) -> tuple[Ruling, Play, Choice]:
    """Returns the ruling, its progress with the waiting choice marked as answered, and that choice."""
    ruling, play = table.playing(action.ruling)
    if not play.choices:
        raise RuleError(f"Ruling {ruling.id} has no choice waiting.")
    choice, *later = play.choices
    if choice.kind != kind:
        raise RuleError(f"Ruling {ruling.id} is waiting for {WAITING_FOR[choice.kind]}.")
    answers = (*play.answers, Answer(choice=choice, action=action))
    return ruling, play.but(choices=tuple(later), answers=answers), choice


def _spend(table: Table, action: Spend) -> Result[Table]:
    ruling, play, choice = _take_choice(table, action, "spend")
    most = due(table, play, choice)
    if action.siphoned > most:
        raise RuleError(f"At most {most} points can be siphoned.")
    table, play = siphon.spend(table, play, choice.side, action)
    return stored(table, ruling, play)


def _name_fate(table: Table, action: NameFate) -> Result[Table]:
    ruling, play, choice = _take_choice(table, action, "fate")
    loser = other_side(choice.side)
    usual_fate = "dead" if action.death else "beaten"
    fate = action.fate or usual_fate
    play = tell(play.but(fate=fate), f"{listed(play.names(loser))}: {fate}")
    if action.death:
        play = play.but(choices=(*play.choices, Choice(kind="death", side=loser)))
    else:
        table = _leave_to_fate(table, play, loser, dead=False)
        play = _await_division(table, play, loser, action.injury)
    return stored(table, ruling, play)


def _deal_injury(table: Table, action: DealInjury) -> Result[Table]:
    ruling, play, choice = _take_choice(table, action, "deal")
    if action.points > choice.points:
        raise RuleError(f"The injury is at most the margin, which is {choice.points}.")
    play = tell(play, f"The blow from {listed(play.names(choice.side))} does {action.points or 'no'} injury")
    play = _await_division(table, play, other_side(choice.side), action.points)
    return stored(table, ruling, play)


def _divide_injury(table: Table, action: DivideInjury) -> Result[Table]:
    ruling, play, choice = _take_choice(table, action, "divide")
    owed = due(table, play, choice)
    total = sum(sum(forces.values()) for forces in action.parts.values())
    if total != owed:
        raise RuleError(f"The injury is {owed}, and those parts add up to {total}.")
    for name, forces in action.parts.items():
        sheet = table.character(name)
        if sheet.name not in play.names(choice.side):
            raise RuleError(f"{sheet.name} is not among those injured.")
        if any(forces.values()):
            table, play = _injure(table, play, sheet, forces)
    return stored(table, ruling, play)


def _confirm_death(table: Table, action: ConfirmDeath) -> Result[Table]:
    ruling, play, choice = _take_choice(table, action, "death")
    if action.confirmed:
        play = tell(play, "The GM confirms the death")
    else:
        play = tell(play.but(fate="left for dead"), "The GM spares them")
    table = _leave_to_fate(table, play, choice.side, dead=action.confirmed)
    return stored(table, ruling, play)


def _points_left(table: Table, play: Play, side: SideNumber) -> int:
    return sum(sum(sheet.now.values()) for sheet in members(table, play, side))


def _await_division(table: Table, play: Play, side: SideNumber, injury: int) -> Play:
    """Adds the choice of where an injury falls. Injury beyond all that a side has left is dropped (D22)."""
    points = min(injury, _points_left(table, play, side))
    if not points:
        return play
    return play.but(choices=(*play.choices, Choice(kind="divide", side=side, points=points)))


def _injure(table: Table, play: Play, sheet: Character, injury: dict[Force, int]) -> tuple[Table, Play]:
    for force, points in injury.items():
        if points > sheet.now[force]:
            raise refusal(sheet, f"{sheet.name} has only {sheet.now[force]} {force} to lose.")
        table, play = lose(table, play, sheet.name, force, points)
    losses = listed(f"{points} {force}" for force, points in injury.items() if points)
    line = f"{sheet.name} loses {losses}"
    if table.character(sheet.name).helpless:
        line += ", and is helpless"
    return table, tell_of(play, sheet, line, f"{sheet.name} is hurt")


def _leave_to_fate(table: Table, play: Play, side: SideNumber, dead: bool) -> Table:
    """Gives a side the fate that was named. Those already dead stay as they are."""
    for sheet in members(table, play, side):
        if not sheet.dead:
            table = table.with_characters(sheet.but(condition=play.fate, dead=dead, fated_in=play.number))
    return table
