"""Elshore's suggestion card."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.games.elshore import Awaken, Command, Feed, Suggestion, Terms, wording
from assistant.games.elshore.advice import local_lines
from assistant.games.elshore.checks import Assessment, assess
from assistant.games.elshore.play import Quote, Table
from assistant.games.elshore.pricing import complete
from assistant.games.elshore.prospects import prospect
from assistant.games.elshore.terms import DOMAINS, MAX_COST, UNIVERSAL, tier
from assistant.games.suggestion import PriceLine
from assistant.ui.acting import act, fingerprint, row
from assistant.ui.draft import Card
from assistant.ui.forms import Fields
from assistant.ui.text import bit, box, each, label, write


def edit_terms(terms: Terms, table: Table, key: str) -> Terms:
    """The difficulty follows the cost's tier until the GM sets it."""
    fields, sides = Fields(key), table.world.settings.sides
    chosen = fields.choices(
        "Attunement, primary first", (*DOMAINS, UNIVERSAL), terms.domains or (UNIVERSAL,), width=290
    )
    # Whichever was picked last wins between Universal and the Attunements, which cannot be combined.
    names = [UNIVERSAL] if chosen[-1:] == (UNIVERSAL,) else [name for name in chosen if name != UNIVERSAL]
    cost = fields.number("Base cost", terms.cost, 1, MAX_COST, width=105)
    edited = terms.revised({"attunement": " + ".join(names) or terms.attunement, "cost": cost})
    edited = complete(table.world, edited.capped(sides))
    if edited.difficulty is None:
        return edited
    # Holding the starting value holds the widget's key, and so what was typed into it.
    start = st.session_state.get(f"{key}-difficulty", edited.difficulty)
    if (difficulty := fields.number("Difficulty", start, 2, sides, width=105)) != start:
        st.session_state[f"{key}-difficulty"] = start
    return edited.but(difficulty=difficulty)


def edit_command(command: Command, table: Table, key: str) -> Command:
    fields, lead = Fields(key), table.character(command.caster)
    helpers = fields.choices(
        "Helpers", [name for name in table.characters if name != lead.name], command.helpers, placeholder="Up to four"
    )
    with row(vertical_alignment="bottom"):
        attribute = fields.choice("Attribute", ["Focus", *lead.attributes], command.attribute, width=130)
        manner = fields.choice("Manner, for backlash", ["plain", "aggressive", "subtle"], command.manner)
    outside = next((feed for feed in command.feeds if not feed.isuule), None)
    with row(vertical_alignment="bottom"):
        fed = fields.number("Feed", outside.credits if outside else 0, 0, 100 * MAX_COST, step=100)
        source = fields.text(
            "From", outside.source if outside else "", placeholder="A relic or a place", max_chars=80, width=170
        )
    feeds = [Feed(source=source.strip() or "a relic or a place", credits=fed)] if fed else []
    per_box = table.world.settings.credits_per_box
    if fields.flag(f"Fill an Ïsuulë box for {per_box:,} of feed", any(feed.isuule for feed in command.feeds)):
        feeds.append(Feed(source="Ïsuulë", credits=per_box, isuule=True))
    return command.edited(
        helpers=helpers,
        attribute=attribute,
        manner=manner,
        feeds=feeds,
        avoid_ark=bool(lead.biotech and lead.dots) and fields.flag("Use the ISEMH, not the Ark", command.avoid_ark),
        cures_heart_fever=fields.flag("This would cure heart-fever", bool(command.cures_heart_fever)),
        override=fields.text("Override a block, because", command.override, max_chars=400),
    )


def quote_box(quote: Quote, table: Table) -> Markup:
    """What is announced: the price, the dice, the odds, and what each payer would have left."""
    price = "Free, by the Ark" if quote.ark else f"{quote.price:,} credits"
    bills = [(name, bill, table.character(name).active) for name, bill in quote.bills.items() if not quote.ark]
    return box(
        "",
        box("heading", price, f", difficulty {quote.difficulty}" if quote.difficulty else ", no roll"),
        box("", wording.pool_line(quote)) if quote.odds else "",
        box("", wording.odds_line(quote.odds)) if quote.odds else "",
        each(
            "quiet",
            (
                f"{name} pays {bill:,} of {active:,}, leaving {active - bill:,}"
                for name, bill, active in bills
                if bill <= active
            ),
        ),
    )


def objections(assessment: Assessment, said: tuple[str, ...] = ()) -> Markup:
    return each("block", (block.message for block in assessment.blocks if block.message not in said)) + each(
        "warning", assessment.warnings
    )


def card(card: Card) -> None:
    suggestion, table = card.suggestion, card.state
    assert isinstance(suggestion, Suggestion)
    readings = st.container()
    with row(vertical_alignment="bottom"):
        terms = edit_terms(card.proposed, table, card.key)
        details = {"limits": card.limits()}
        with st.popover("More", help="Helpers, feed, a note, a one-off, an override"):
            command = None
            if suggestion.prospect:
                planned = (
                    card.draft.plan
                    if isinstance(card.draft.plan, Command) and card.draft.plan.caster == suggestion.character
                    else None
                )
                command = edit_command(
                    planned or suggestion.prospect.command,
                    table,
                    f"{card.draft.id}-{card.draft.plan_version}-{fingerprint(suggestion.character)}",
                )
            details |= card.remarks()
    with readings:
        able = suggestion.prospect and assess(table, suggestion.terms, suggestion.prospect.command).blocks == ()
        options = [
            (suggestion.terms, able, None),
            *((rival.terms, rival.can, rival.operation) for rival in suggestion.alternatives),
        ]
        captions = [
            (f"{terms_.attunement} {terms_.cost:,}{' (cannot)' * (can is False)}", terms_, entry)
            for terms_, can, entry in options
        ]
        card.readings(captions, terms, suggestion.close_call)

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
            _remedies(card, suggestion, terms, command)
        else:
            write(
                box("heading", f"{tier(terms.cost)} tier"),
                box("quiet", "Choose who acts to see their odds, or just write the ruling down."),
            )
    with st.container():
        if (question := suggestion.question) and card.draft.terms is None:
            with row():
                st.html(box("prose", bit("strong", question.text)), width="content")
                for answer in question.answers:
                    if st.button(label(f"{answer.words} · {answer.base_cost:,}"), key=f"answer-{answer.words}"):
                        card.revise(intent=answer.intent)
    card.precedents()
    card.confirm(terms, command, details, blocked=bool(assessment and assessment.unquotable))


def _remedies(card: Card, suggestion: Suggestion, terms: Terms, command: Command) -> None:
    table, lead = card.state, card.state.character(command.caster)
    if lead.species == "Iru" and not lead.dots:
        with st.popover("Allocate first dot", type="primary"):
            for domain in DOMAINS:
                act(
                    domain,
                    f"awaken-{domain}",
                    partial(card.campaign.act, Awaken(name=lead.name, domain=domain)),
                    type="tertiary",
                )
    if command.cures_heart_fever and "Vitalurgy" in terms.domains and st.button("Ease the symptoms instead"):
        card.revise(intent="Ease the symptoms of heart-fever", terms=None, plan=None)
    lesser = [
        route
        for route in (suggestion.prospect.routes if suggestion.prospect else ())
        if route.terms.universal > terms.universal
    ]
    for at, route in enumerate([*lesser, *prospect(table, terms, command).routes][:2]):
        if st.button(label(route.text), key=f"route-{at}", type="tertiary", icon=":material/alt_route:"):
            lines = (
                card.lines(terms)
                if route.terms == terms
                else [PriceLine(reason="A Universal command", amount=route.terms.cost)]
            )
            card.revise(
                route.command.caster,
                terms=route.terms,
                plan=route.command,
                plan_version=card.draft.plan_version + 1,
                lines=tuple(lines),
            )
