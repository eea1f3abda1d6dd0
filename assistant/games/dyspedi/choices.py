"""The steps that come after the totals: spending a siphon, naming a fate, dealing and dividing injury, and death."""

from assistant.errors import RuleError
from assistant.games.dyspedi import totals
from assistant.games.dyspedi.actions import AskAgain, ConfirmDeath, DealInjury, DivideInjury, NameFate, Spend
from assistant.games.dyspedi.exchange import cast, fight, lose, stored, tell
from assistant.games.dyspedi.play import Choice, Part, Play, Ruling, Table
from assistant.games.dyspedi.terms import FORM_OF, Terms
from assistant.games.phrases import listed
from assistant.games.state import Result

WAITING_FOR = {
    "spend": "the siphoned points to be spent",
    "fate": "the victor to name the loser's fate",
    "deal": "the injury to be chosen",
    "divide": "the injury to be divided",
    "death": "the GM to confirm a death",
}


def _next(table: Table, number: int, kind: str) -> tuple[Ruling, Play, Choice]:
    """The ruling, its progress with the waiting choice taken off, and that choice."""
    ruling, play = table.playing(number)
    if not play.choices:
        raise RuleError(f"Ruling {number} has no choice waiting.")
    if play.choices[0].kind != kind:
        raise RuleError(f"Ruling {number} is waiting for {WAITING_FOR[play.choices[0].kind]}.")
    return ruling, play.but(choices=play.choices[1:]), play.choices[0]


def spend(table: Table, action: Spend) -> Result[Table]:
    ruling, play, choice = _next(table, action.ruling, "spend")
    since, force, points = play, play.terms.force, action.siphoned + action.own
    (caster,), losers = play.plan.sides[choice.side], play.plan.sides[1 - choice.side]
    most = min([choice.points, *(table.character(loser.name).now[force] for loser in losers)])
    if action.siphoned > most:
        raise RuleError(f"At most {most} points can be siphoned.")
    if not points:
        return stored(table, ruling, tell(play, f"{caster.name} takes nothing"), since)
    totals.check_spell(table.character(caster.name), force, action.own, gm_allows=False)
    table, play = lose(table, play, caster.name, force, action.own)
    for loser in losers:
        table, play = lose(table, play, loser.name, force, action.siphoned)
    play = tell(play, f"{caster.name} siphons {action.siphoned} {force}" + f" and adds {action.own}" * bool(action.own))

    effect = None if force == "Entropy" else action.creation.kind if action.creation else "questions"
    if force == "Genesis" and effect not in ("item", "creature"):
        raise RuleError(f"Name the item or creature, and divide its {3 * points} Balance among the three forces.")
    if force == "Stasis" and action.creation:
        effect = "undead"
    terms = Terms(force=force, approach=FORM_OF[force], points=points, effect=effect, obstacle=play.terms.obstacle)
    if force != "Entropy":
        table, play = cast(table, play, caster.name, terms, action.creation)
        return stored(table, ruling, play, since)

    targets = (Part(name=table.character(action.target).name),) if action.target else losers
    if any(target.name == caster.name for target in targets):
        raise RuleError(f"{caster.name} cannot be their own target.")
    bystanders = [table.character(target.name) for target in targets if target.name not in play.participants]
    plan = play.plan.but(
        side=(caster.but(sorcery=points),), against=targets, counter=play.plan.counter and not bystanders
    )
    play = play.but(plan=plan, declared=play.plan, before=(*play.before, *bystanders))
    return stored(table, ruling, fight(table, play, terms), since)


def _injure(table: Table, play: Play, side: int, points: int) -> Play:
    """Injury beyond all that a side has left is dropped (D22)."""
    left = sum(sum(table.character(name).now.values()) for name in play.names(side))
    division = Choice.model_validate({"kind": "divide", "side": side, "points": min(points, left)})
    return play.but(choices=(*play.choices, division)) if division.points else play


def name_fate(table: Table, action: NameFate) -> Result[Table]:
    ruling, play, choice = _next(table, action.ruling, "fate")
    since, loser = play, 1 - choice.side
    fate = action.fate or ("dead" if action.death else "beaten")
    play = tell(play.but(fate=fate), f"{listed(play.names(loser))}: {fate}")
    if action.death:
        play = play.but(choices=(*play.choices, Choice.model_validate({"kind": "death", "side": loser})))
    else:
        table = table.with_characters(*(table.character(name).but(condition=fate) for name in play.names(loser)))
        play = _injure(table, play, loser, action.injury)
    return stored(table, ruling, play, since)


def deal_injury(table: Table, action: DealInjury) -> Result[Table]:
    ruling, play, choice = _next(table, action.ruling, "deal")
    if action.points > choice.points:
        raise RuleError(f"The injury is at most the margin, which is {choice.points}.")
    told = tell(play, f"The blow from {listed(play.names(choice.side))} does {action.points or 'no'} injury")
    return stored(table, ruling, _injure(table, told, 1 - choice.side, action.points), play)


def due(table: Table, play: Play, choice: Choice) -> int:
    """A choice's points. An injury to divide is less than was dealt, if the side has lost points since."""
    if choice.kind != "divide":
        return choice.points
    return min(choice.points, sum(sum(table.character(name).now.values()) for name in play.names(choice.side)))


def divide_injury(table: Table, action: DivideInjury) -> Result[Table]:
    ruling, play, choice = _next(table, action.ruling, "divide")
    since, owed = play, due(table, play, choice)
    if (total := sum(sum(forces.values()) for forces in action.parts.values())) != owed:
        raise RuleError(f"The injury is {owed}, and those parts add up to {total}.")
    for name, forces in action.parts.items():
        for force, points in forces.items():
            if (sheet := table.character(name)).name not in play.names(choice.side):
                raise RuleError(f"{sheet.name} is not among those injured.")
            if points > sheet.now[force]:
                raise totals.refusal(sheet, f"{sheet.name} has only {sheet.now[force]} {force} to lose.")
            table, play = lose(table, play, sheet.name, force, points)
        if where := listed(f"{points} {force}" for force, points in forces.items() if points):
            sheet = table.character(name)
            line = f"{sheet.name} loses {where}" + ", and is helpless" * sheet.helpless
            play = play.but(figures=(*play.figures, line)) if sheet.npc else tell(play, line)
    return stored(table, ruling, play, since)


def confirm_death(table: Table, action: ConfirmDeath) -> Result[Table]:
    ruling, play, choice = _next(table, action.ruling, "death")
    fallen = [table.character(name) for name in play.names(choice.side)]
    fate = play.fate if action.confirmed else "left for dead"
    table = table.with_characters(*(sheet.but(dead=action.confirmed or sheet.dead, condition=fate) for sheet in fallen))
    told = tell(play.but(fate=fate), "The GM confirms the death" if action.confirmed else "The GM spares them")
    return stored(table, ruling, told, play)


def ask_again(table: Table, action: AskAgain) -> Result[Table]:
    ruling, play = table.playing(action.ruling)
    if play.terms.effect != "questions" or not play.committed:
        raise RuleError(f"In ruling {ruling.id}, nobody is questioning the dead.")
    terms = play.terms.but(points=1)
    totals.check(table, terms, play.plan)
    table, asked = lose(table, play, ruling.character, "Stasis", 1)
    return stored(table, ruling, tell(asked, f"{ruling.character} asks one more question"), play)
