"""Putting an older ruling right, without touching anything that came after it."""

from contextlib import suppress

from assistant.errors import AdjudicatorError, RuleError
from assistant.games.actions import Void
from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.actions import Correct
from assistant.games.dyspedi.rules.choices import one_more_question, repeat
from assistant.games.dyspedi.rules.exchange import begin, lose, stored, work_out
from assistant.games.dyspedi.rules.play import Part, Plan, Play, Ruling, Table
from assistant.games.dyspedi.rules.sheet import Character, no_points
from assistant.games.dyspedi.rules.terms import CHANNEL, FORCES, Force, Terms
from assistant.games.dyspedi.rules.wording import movements
from assistant.games.phrases import sentences
from assistant.games.state import Result


def _creation(table: Table, play: Play) -> Character | None:
    """What the ruling made, unless it has been dismissed. A later namesake is not it."""
    sheet = table.characters.get(play.created or "")
    return sheet if sheet and sheet.made_in == play.number else None


def _reversed(table: Table, play: Play) -> Table:
    """Returns the points that the ruling took and time has not already healed, and lifts the fate that it named."""
    for then in play.before:
        if sheet := table.characters.get(then.name):
            if sheet.fated_in == play.number:
                sheet = sheet.but(condition=then.condition, dead=then.dead, fated_in=then.fated_in)
            table = table.with_characters(sheet.refunded(play.number))
    creation = _creation(table, play)
    return table.without_character(creation.name) if creation else table


def void(table: Table, action: Void) -> Result[Table]:
    ruling = table.voidable(action.ruling)
    after = _reversed(table, ruling.play) if ruling.play else table
    return Result(
        after.with_ruling(ruling.but(status="void")), sentences(f"Voided: {action.reason}", movements(table, after))
    )


def correct(table: Table, action: Correct) -> Result[Table]:
    """A choice that followed the totals is asked again only if the correction changes it."""
    ruling, old = table.playing(action.ruling)
    terms, plan = action.terms or old.terms, action.plan or _implicit(old)
    precedent = terms if action.precedent_too else ruling.terms
    summary = f"Corrected: {action.reason}"
    if not old.committed:
        return Result(table.with_ruling(begin(table, ruling.but(terms=terms), plan).but(terms=precedent)), summary)

    after = _reversed(table, old)
    then, play = _reworked(after, ruling, old, terms, plan)
    after, play = _charged(after, play.but(prepaid=_prepaid(table, old)))
    for sheet in play.before:
        if was := table.characters.get(sheet.name):
            fated = was.fated_in == play.number == then.characters[sheet.name].fated_in
            after = after.with_characters(_resumed(after.characters[sheet.name], was, fated))
    if play.created and not old.created:
        after = after.with_newcomer(then.character(play.created))
    elif play.created and (creation := _creation(table, old)):
        after = after.with_newcomer(_remade(creation, then.character(play.created)))
    ruling = ruling.but(terms=precedent, character=(play.declared or play.plan).side[0].name)
    after, reworked, _ = stored(after, ruling, play, since=Play(plan=plan, terms=terms))
    return Result(after, sentences(summary, reworked, movements(table, after)))


def _implicit(play: Play) -> Plan:
    """The declared plan, less what it took from the terms, so that it follows the corrected ones."""
    plan, terms = play.declared or play.plan, play.terms
    from_terms = terms.force, None if terms.magic else terms.approach

    def loosened(part: Part) -> Part:
        return part.but(force=None, skill=None) if (part.force, part.skill) == from_terms else part

    lead, *allies = map(loosened, plan.side)
    if terms.approach == "Sorcery":
        lead = lead.but(sorcery=0)
    against = tuple(map(loosened, plan.against)) if terms.approach == CHANNEL else plan.against
    return plan.but(side=(lead, *allies), against=against)


def _reworked(table: Table, ruling: Ruling, old: Play, terms: Terms, plan: Plan) -> tuple[Table, Play]:
    """The ruling played again, on the table as it then stood."""
    then = table.without_character(old.created or "").with_characters(*old.before)
    then = then.with_world(then.world.but(settings=old.settings or table.world.settings))
    then, play = work_out(then, Play(number=ruling.id, plan=totals.spelled_out(then, terms, plan), terms=terms))
    if _line_up(play.plan) != _line_up(old.declared or old.plan):
        return then, play
    if terms.effect == "questions":
        for _ in range(old.extra_questions):
            then, play = one_more_question(then, play)
    for answer in old.answers:
        other_fuel = answer.choice.kind == "spend" and terms.force != old.terms.force
        if answer.choice in play.choices and not other_fuel:
            rest = [choice for choice in play.choices if choice != answer.choice]
            waiting = ruling.but(play=play.but(choices=(answer.choice, *rest)))
            # An answer that is no longer allowed leaves its choice waiting.
            with suppress(AdjudicatorError):
                then = repeat(then.with_ruling(waiting), answer).state
                _, play = then.playing(ruling.id)
    return then, play


def _line_up(plan: Plan) -> list[set[str]]:
    return [{part.name for part in parts} for parts in plan.sides]


def _prepaid(table: Table, play: Play) -> dict[str, dict[Force, int]]:
    """All that the ruling has ever taken from each sheet and will not refund, since it has healed."""
    healed = {}
    for name in {**play.prepaid, **play.lost}:
        wounds = table.characters[name].wounds if name in table.characters else {}
        earlier, lost = play.prepaid.get(name, no_points()), play.lost.get(name, no_points())
        unhealed = wounds.get(play.number, no_points())
        healed[name] = {force: earlier[force] + lost[force] - unhealed[force] for force in FORCES}
    return healed


def _charged(table: Table, play: Play) -> tuple[Table, Play]:
    """Takes a reworked ruling's losses from the sheets as they are today."""
    losses, play = play.lost, play.but(lost={})
    for name in losses:
        if (sheet := table.characters.get(name)) is None:
            continue
        for force, points in losses[name].items():
            if (owed := points - play.prepaid.get(name, no_points())[force]) > sheet.now[force]:
                raise RuleError(f"That would overdraw {name}, who has {sheet.now[force]} {force} and would owe {owed}.")
            table, play = lose(table, play, name, force, points)
    return table, play


def _resumed(sheet: Character, was: Character, fated: bool) -> Character:
    """Gives back what reversing the ruling cleared: healing under way, and a fate that still stands."""
    if fated:
        sheet = sheet.but(condition=was.condition, dead=was.dead, fated_in=was.fated_in)
    return sheet.but(meters=was.meters, fount_meters=was.fount_meters).at(sheet.now)


def _remade(creation: Character, design: Character) -> Character:
    """A creation to its corrected design, with all that has befallen it since."""
    fields = ("name", "npc", "kind", "full", "skills", "forms", "maker")
    sheet = creation.but(**{field: getattr(design, field) for field in fields})
    return sheet.at({force: design.full[force] - creation.full[force] + creation.now[force] for force in FORCES})
