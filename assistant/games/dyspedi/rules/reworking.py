"""Plays a corrected ruling again, on the table as it then stood."""

from contextlib import suppress

from assistant.errors import AdjudicatorError
from assistant.games.dyspedi.rules import choices, totals
from assistant.games.dyspedi.rules.exchange import work_out
from assistant.games.dyspedi.rules.play import Answer, Part, Plan, Play, Ruling, Table
from assistant.games.dyspedi.rules.terms import CHANNEL, Terms


def implicit_plan(play: Play) -> Plan:
    """Returns the declared plan less what it took from the terms, so that it follows the corrected ones."""
    plan = play.as_declared
    terms = play.terms
    lead, *allies = [_without_the_terms(part, terms) for part in plan.side]
    if terms.approach == "Sorcery":
        lead = lead.but(sorcery=0)
    if terms.approach == CHANNEL:
        plan = plan.but(against=tuple(_without_the_terms(part, terms) for part in plan.against))
    return plan.but(side=(lead, *allies))


def reworked(table: Table, ruling: Ruling, old: Play, terms: Terms, plan: Plan) -> tuple[Table, Play]:
    """Returns the table of that time after the corrected ruling, and the ruling's new progress."""
    then = table.without_character(old.created or "").with_characters(*old.before)
    then = then.with_world(then.world.but(settings=old.settings or table.world.settings))
    then, play = work_out(then, Play(number=ruling.id, plan=totals.spelled_out(then, terms, plan), terms=terms))
    if _line_up(play.plan) != _line_up(old.as_declared):
        return then, play

    if terms.effect == "questions":
        for _ in range(old.extra_questions):
            then, play = choices.one_more_question(then, play)
    for answer in old.answers:
        siphons_another_force = answer.choice.kind == "spend" and terms.force != old.terms.force
        if answer.choice in play.choices and not siphons_another_force:
            # An answer that is no longer allowed leaves its choice waiting.
            with suppress(AdjudicatorError):
                then, play = _answered_again(then, ruling, play, answer)
    return then, play


def _without_the_terms(part: Part, terms: Terms) -> Part:
    follows_the_terms = (part.force, part.skill) == (terms.force, terms.skill)
    return part.but(force=None, skill=None) if follows_the_terms else part


def _line_up(plan: Plan) -> list[set[str]]:
    return [{part.name for part in parts} for parts in plan.sides]


def _answered_again(table: Table, ruling: Ruling, play: Play, answer: Answer) -> tuple[Table, Play]:
    """Makes one of the waiting choices as it was made before, even if an earlier one must be asked again."""
    others = [choice for choice in play.choices if choice != answer.choice]
    waiting = ruling.but(play=play.but(choices=(answer.choice, *others)))
    table = choices.answer(table.with_ruling(waiting), answer.action).state
    _, play = table.playing(ruling.id)
    return table, play
