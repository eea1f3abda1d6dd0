"""What the victor of a channelling may take, and the spell that it goes into (D33 to D36)."""

from assistant.errors import RuleError
from assistant.games.dyspedi.rules import outcomes, totals
from assistant.games.dyspedi.rules.answers import Spend
from assistant.games.dyspedi.rules.checks import can_be_siphoned, check_able, check_spell
from assistant.games.dyspedi.rules.play import Choice, Part, Play, SideNumber, Table, other_side
from assistant.games.dyspedi.rules.progress import lose, members, tell, tell_of
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORM_OF, PER_POINT, Effect, Force, Terms


def offer(table: Table, play: Play) -> Play:
    """Gives the victor of a channelling the choice of what to siphon, if they can use any."""
    outcome = play.outcome
    if outcome is None or outcome.victor is None or not play.names(outcome.victor):
        return play
    margin, _ = totals.margins(outcome)
    most = min(abs(margin), available(table, play, outcome.victor))
    anyone_can_cast = any(_can_cast(sheet, play.terms.force) for sheet in members(table, play, outcome.victor))
    if not most or not anyone_can_cast:
        return tell(play, "No points move")
    return play.but(choices=(Choice(kind="spend", side=outcome.victor, points=most),))


def available(table: Table, play: Play, victor: SideNumber) -> int:
    """Returns how much the losers, or the obstacle, have to be siphoned."""
    if not play.names(other_side(victor)):
        return play.terms.obstacle or 0
    return sum(sheet.now[play.terms.force] for sheet in _sources(table, play, victor))


def spend(table: Table, play: Play, victor: SideNumber, action: Spend) -> tuple[Table, Play]:
    """Takes the points from the losers and the caster, and works the spell."""
    force = play.terms.force
    (name,) = play.names(victor)
    points = action.siphoned + action.own
    if not points:
        return table, tell(play, f"{name} takes nothing")
    caster = table.character(name)
    check_able(caster)
    check_spell(caster, force, action.own, gm_allows=False)

    table, play = lose(table, play, name, force, action.own)
    for loser in _sources(table, play, victor):
        table, play = lose(table, play, loser.name, force, action.siphoned)
    line = f"{name} siphons {action.siphoned} {force}"
    if action.own:
        line += f" and adds {action.own}"
    play = tell_of(play, caster, line, f"{name} draws on it at once")

    effect = _effect(force, action)
    spell = Terms(force=force, approach=FORM_OF[force], points=points, effect=effect, obstacle=play.terms.obstacle)
    if effect == "attack":
        return table, _strike(table, play, victor, spell, action.target)
    return outcomes.cast(table, play, name, spell, action.creation)


def _can_cast(sheet: Character, force: Force) -> bool:
    return FORM_OF[force] in sheet.forms and not sheet.dead and not sheet.helpless


def _sources(table: Table, play: Play, victor: SideNumber) -> list[Character]:
    losers = members(table, play, other_side(victor))
    return [sheet for sheet in losers if can_be_siphoned(sheet, play.terms.force, play.plan)]


def _effect(force: Force, action: Spend) -> Effect:
    if force == "Entropy":
        return "attack"
    if force == "Stasis":
        return "undead" if action.creation else "questions"
    if action.creation is None or action.creation.kind == "undead":
        balance = PER_POINT["Conjuration"] * (action.siphoned + action.own)
        raise RuleError(f"Name the item or creature, and divide its {balance} Balance among the three forces.")
    return action.creation.kind


def _strike(table: Table, play: Play, victor: SideNumber, spell: Terms, target: str | None) -> Play:
    """Turns a channelling into a combat, in which the victor is the acting side."""
    declared = play.plan
    (caster,) = declared.sides[victor]
    plan = declared.but(side=(caster.but(sorcery=spell.points or 0),), against=declared.sides[other_side(victor)])

    struck = table.character(target) if target else None
    if struck and struck.name == caster.name:
        raise RuleError(f"{caster.name} cannot be their own target.")
    if struck and struck.name not in play.names(other_side(victor)):
        # A bystander has declared no counter.
        plan = plan.but(against=(Part(name=struck.name),), counter=False)
        if struck.name not in play.participants:
            play = play.but(before=(*play.before, struck))
    return outcomes.fight(table, play.but(plan=plan, declared=declared), spell)
