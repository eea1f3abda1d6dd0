"""What the victor of a channelling may take, and the spell that it goes into (D33 to D36)."""

from assistant.errors import RuleError
from assistant.games.dyspedi.rules import outcomes, totals
from assistant.games.dyspedi.rules.answers import Spend
from assistant.games.dyspedi.rules.checks import can_be_siphoned, check_able, check_spell
from assistant.games.dyspedi.rules.play import ACTING, OPPOSING, Choice, Part, Play, SideNumber, Table, other_side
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


def caster(table: Table, play: Play, victor: SideNumber) -> Character:
    """Returns the first of the victors who can cast the siphon. If none still can, it is simply the first."""
    victors = members(table, play, victor)
    able = [sheet for sheet in victors if _can_cast(sheet, play.terms.force)]
    return able[0] if able else victors[0]


def spend(table: Table, play: Play, victor: SideNumber, action: Spend) -> tuple[Table, Play]:
    """Takes the points from the losers and the caster, and works the spell."""
    force = play.terms.force
    sheet = caster(table, play, victor)
    name = sheet.name
    points = action.siphoned + action.own
    if not points:
        return table, tell(play, f"{name} takes nothing")
    check_able(sheet)
    check_spell(sheet, force, action.own, gm_allows=False)

    table, play = lose(table, play, name, force, action.own)
    for loser, share in _drawn_evenly(_sources(table, play, victor), force, action.siphoned).items():
        table, play = lose(table, play, loser, force, share)
    line = f"{name} siphons {action.siphoned} {force}"
    if action.own:
        line += f" and adds {action.own}"
    play = tell_of(play, sheet, line, f"{name} draws on it at once")

    effect = _effect(force, action)
    spell = Terms(force=force, approach=FORM_OF[force], points=points, effect=effect, obstacle=play.terms.obstacle)
    if effect != "attack":
        return outcomes.cast(table, play, [name], spell, action.creation)
    play = _as_a_combat(play, victor, name, points)
    if action.target:
        play = _aimed_at(play, table.character(action.target))
    table, play = _pay_declared_sorcery(table, play)
    return table, outcomes.fight(table, play, spell)


def _can_cast(sheet: Character, force: Force) -> bool:
    return FORM_OF[force] in sheet.forms and not sheet.dead and not sheet.helpless


def _sources(table: Table, play: Play, victor: SideNumber) -> list[Character]:
    losers = members(table, play, other_side(victor))
    return [sheet for sheet in losers if can_be_siphoned(sheet, play.terms.force, play.plan)]


def _drawn_evenly(sources: list[Character], force: Force, points: int) -> dict[str, int]:
    """Returns what each loser gives up: equal shares, with those who have most making up for any who run out."""
    shares: dict[str, int] = {}
    poorest_first = sorted(sources, key=lambda sheet: sheet.now[force])
    for sheet in poorest_first:
        yet_to_give = len(sources) - len(shares)
        shares[sheet.name] = min(points // yet_to_give, sheet.now[force])
        points -= shares[sheet.name]
    return shares


def _effect(force: Force, action: Spend) -> Effect:
    if force == "Entropy":
        return "attack"
    if force == "Stasis":
        return "undead" if action.creation else "questions"
    if action.creation is None or action.creation.kind == "undead":
        balance = PER_POINT["Conjuration"] * (action.siphoned + action.own)
        raise RuleError(f"Name the item or creature, and divide its {balance} Balance among the three forces.")
    return action.creation.kind


def _as_a_combat(play: Play, victor: SideNumber, caster_name: str, points: int) -> Play:
    """Turns a channelling into a combat, with the victors as the acting side and their caster in the lead."""
    declared = play.plan
    willing = {part.name for part in declared.acting}
    side: list[Part] = []
    for part in declared.sides[victor]:
        if part.name == caster_name:
            side.insert(0, part.but(sorcery=points, counters=True))
        else:
            side.append(part.but(counters=part.name in willing))
    plan = declared.but(side=tuple(side), against=declared.sides[other_side(victor)])
    return play.but(plan=plan, declared=declared)


def _aimed_at(play: Play, target: Character) -> Play:
    """Turns the attack on a bystander, who has declared no counter. To aim at one of the losers is to aim at all."""
    if target.name == play.plan.lead:
        raise RuleError(f"{target.name} cannot be their own target.")
    if target.name in play.names(ACTING):
        raise RuleError(f"{target.name} is on the caster's side, and cannot be the target.")
    if target.name in play.names(OPPOSING):
        return play
    if target.name not in play.participants:
        play = play.but(before=(*play.before, target))
    return play.but(plan=play.plan.but(against=(Part(name=target.name),), counter=False))


def _pay_declared_sorcery(table: Table, play: Play) -> tuple[Table, Play]:
    """Takes the Sorcery that the others declared for this fight, cut to the Entropy that each has left."""

    def affordable(part: Part) -> Part:
        entropy = table.character(part.name).now["Entropy"]
        return part.but(sorcery=min(part.sorcery, entropy))

    lead, *allies = play.plan.side
    side = (lead, *(affordable(part) for part in allies))
    plan = play.plan.but(side=side, against=tuple(affordable(part) for part in play.plan.against))
    for part in (*plan.side[1:], *plan.countering):
        table, play = lose(table, play, part.name, "Entropy", part.sorcery)
    return table, play.but(plan=plan)
