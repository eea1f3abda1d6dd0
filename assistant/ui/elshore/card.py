"""Elshore's suggestion card."""

from functools import partial

import streamlit as st

from assistant.games.elshore import Awaken, Command, Suggestion, Terms
from assistant.games.elshore.advice.prospects import prospect
from assistant.games.elshore.advice.questions import Question
from assistant.games.elshore.advice.suggestion import local_lines
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.terms import DOMAINS, tier
from assistant.games.suggestion import PriceLine
from assistant.ui.acting import act, fingerprint, row
from assistant.ui.draft import Card, Option
from assistant.ui.elshore.editing import edit_command, edit_terms
from assistant.ui.elshore.quotes import objections, quote_box
from assistant.ui.text import bit, box, label, write


def card(card: Card) -> None:
    suggestion, table = card.suggestion, card.state
    assert isinstance(suggestion, Suggestion)
    readings = st.container()
    with row(vertical_alignment="bottom"):
        terms = edit_terms(card.proposed, table, card.key)
        details = {"limits": card.limits()}
        with st.popover("More", help="Helpers, feed, a note, a one-off, an override"):
            command = _command(card, suggestion)
            details |= card.remarks()
    with readings:
        card.readings(_options(suggestion), terms)

    place = table.character(command.caster).whereabouts(table.world) if command else table.world.place
    assessment = assess(table, terms, command) if command else None
    reasons, outlook = st.columns(2, gap="medium")
    with reasons:
        write(card.reasons(terms, local_lines(terms, table.world.settings, place)))
    with outlook, st.container(gap="xxsmall"):
        if command and assessment:
            # Odds for a command that cannot be issued would only mislead.
            quote = assessment.quote.but(pool={}, bills={}) if assessment.unquotable else assessment.quote
            write(quote_box(quote, table), objections(assessment, suggestion.notes))
            _remedies(card, terms, command)
            _routes(card, suggestion, terms, command)
        else:
            hint = "Choose who acts to see their odds, or just write the ruling down."
            write(box("heading", f"{tier(terms.cost)} tier"), box("quiet", hint))
    with st.container():
        if suggestion.question and card.draft.terms is None:
            _question(card, suggestion.question)
    card.precedents()
    card.confirm(terms, command, details, blocked=bool(assessment and assessment.unquotable))


def _command(card: Card, suggestion: Suggestion) -> Command | None:
    if suggestion.prospect is None:
        return None
    draft, start = card.draft, suggestion.prospect.command
    if isinstance(draft.plan, Command) and draft.plan.caster == start.caster:
        start = draft.plan
    return edit_command(start, card.state, f"{draft.id}-{draft.plan_version}-{fingerprint(start.caster)}")


def _options(suggestion: Suggestion) -> list[Option]:
    def option(terms: Terms, can: bool | None, entry: str | None) -> Option:
        return Option(f"{terms.attunement} {terms.cost:,}{' (cannot)' if can is False else ''}", terms, entry)

    first = option(suggestion.terms, suggestion.prospect.can if suggestion.prospect else None, None)
    return [first, *(option(rival.terms, rival.can, rival.operation) for rival in suggestion.alternatives)]


def _question(card: Card, question: Question) -> None:
    with row():
        st.html(box("prose", bit("strong", question.text)), width="content")
        for at, answer in enumerate(question.answers):
            if st.button(label(f"{answer.words} · {answer.base_cost:,}"), key=f"answer-{at}"):
                card.revise(intent=answer.intent)


def _remedies(card: Card, terms: Terms, command: Command) -> None:
    """Ways past a block that keep the intent on the card."""
    lead = card.state.character(command.caster)
    if lead.species == "Iru" and not lead.dots:
        with st.popover("Allocate first dot", type="primary"):
            for domain in DOMAINS:
                awaken = partial(card.campaign.act, Awaken(name=lead.name, domain=domain))
                act(domain, f"awaken-{domain}", awaken, type="tertiary")
    if command.cures_heart_fever and "Vitalurgy" in terms.domains and st.button("Ease the symptoms instead"):
        card.revise(intent="Ease the symptoms of heart-fever", terms=None, plan=None)


def _routes(card: Card, suggestion: Suggestion, terms: Terms, command: Command) -> None:
    """A Universal command follows from the words. The other routes follow from the terms as edited."""
    suggested = suggestion.prospect.routes if suggestion.prospect else ()
    lesser = [route for route in suggested if route.terms.universal and not terms.universal]
    for at, route in enumerate([*lesser, *prospect(card.state, terms, command).routes][:2]):
        if st.button(label(route.text), key=f"route-{at}", type="tertiary", icon=":material/alt_route:"):
            other = [PriceLine(reason="A Universal command", amount=route.terms.cost)]
            lines = tuple(card.lines(terms) if route.terms == terms else other)
            plan = {"plan": route.command, "plan_version": card.draft.plan_version + 1}
            card.revise(route.command.caster, terms=route.terms, lines=lines, **plan)
