"""What named foes bring against Sorcery, worked out as the card's outlook does it."""

from assistant.games.dyspedi.advice.participants import taking_part
from assistant.games.dyspedi.advice.plans import suggested_plan
from assistant.games.dyspedi.advice.stated import Opposition, buying
from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.play import Plan, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import Operation, Terms
from assistant.games.findings import Findings

_LEAST_SORCERY = Terms(force="Entropy", approach="Sorcery", points=1)


def opposition(table: Table, caster: Character, findings: Findings[Operation, Terms]) -> Opposition | None:
    """Returns what the caster's Sorcery would meet, or None if the words name no foe."""
    others = taking_part(table, caster, findings, _LEAST_SORCERY)
    if not others.foes:
        return None
    plan = suggested_plan(table, caster.name, others, _LEAST_SORCERY, None)
    plan = totals.spelled_out(table, _LEAST_SORCERY, plan)
    from_others = totals.attack(table, plan.side) - _LEAST_SORCERY.worth
    return Opposition(" and ".join(others.foes), totals.defence(table, plan.against), from_others)


def counter_note(table: Table, terms: Terms, plan: Plan) -> str | None:
    """Returns a warning if Sorcery passes the defence but does not outdo the counter, with the spend that would."""
    if terms.effect != "attack" or not plan.against:
        return None
    margin, counter_margin = totals.margins(totals.outcome(table, terms, totals.spelled_out(table, terms, plan)))
    if not 0 < margin <= counter_margin:
        return None
    points = buying(terms, terms.worth + counter_margin - margin + 1, "").points
    return f"This hits by {margin:,}, but a counter hits by {counter_margin:,}. To win takes {points:,} Entropy."
