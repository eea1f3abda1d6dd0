"""Dyspedi's suggestion card."""

import streamlit as st
from markupsafe import Markup

from assistant.errors import RuleError
from assistant.games.dyspedi import Plan, Suggestion, Terms
from assistant.games.dyspedi.rules import totals, wording
from assistant.games.dyspedi.rules.exchange import work_out
from assistant.games.dyspedi.rules.play import Play, Table
from assistant.games.dyspedi.rules.upkeep import created_balance
from assistant.games.phrases import sentences
from assistant.ui.acting import fingerprint, row
from assistant.ui.draft import Card, Option
from assistant.ui.dyspedi.plans import edit_ruling, edit_terms
from assistant.ui.text import box, each, write


def outlook(table: Table, terms: Terms, plan: Plan) -> Markup:
    """For the GM alone: without dice, this is the outcome. Raises `RuleError` if the plan is not allowed."""
    after, play = work_out(table, Play(plan=totals.spelled_out(table, terms, plan), terms=terms))
    lead = plan.side[0].name
    army = created_balance(after, lead) if play.created else 0
    return box(
        "",
        each("heading", play.figures or [terms.purchase.capitalize()]),
        box("", f"If committed: {sentences(*play.story)}"),
        box("quiet", wording.movements(table, after)),
        box("quiet", f"{lead}'s creations would total {army:,} Balance." if army else ""),
    )


def card(card: Card) -> None:
    suggestion, table = card.suggestion, card.state
    assert isinstance(suggestion, Suggestion)
    readings = st.container()
    with row(vertical_alignment="bottom"):
        top = row(vertical_alignment="bottom", width="content")
        details = {"limits": card.limits()}
        more = st.popover("More", help="Items, guards and spells for each one taking part; a note; an override")
    opposed = suggestion.opposed_by if card.proposed.group == suggestion.terms.group else None
    if plan := suggestion.plan:
        keys = card.key, f"{card.draft.id}-{fingerprint(suggestion.character)}"
        terms, plan = edit_ruling(card.proposed, plan, table, keys, (top, st.container(gap="xsmall"), more), opposed)
    else:
        with top:
            terms = edit_terms(card.proposed, table, card.key)
    with more:
        details |= card.remarks()
    with readings:
        options = [(suggestion.terms, None), *((rival.terms, rival.operation) for rival in suggestion.alternatives)]
        card.readings([Option(f"{one.force} + {one.approach}", one, entry) for one, entry in options], terms)

    reasons, right = st.columns(2, gap="medium")
    blocked = False
    with reasons:
        write(card.reasons(terms), box("quiet small", f"Usually opposed by: {opposed}" if opposed else ""))
    with right:
        try:
            write(
                outlook(table, terms, plan)
                if plan
                else box("heading", str(terms))
                + box("quiet", "Choose who acts to see the totals, or just write the ruling down.")
            )
        except RuleError as error:
            write(box("block", str(error)))
            blocked = True
    card.precedents()
    card.confirm(terms, plan, details, blocked)
