"""Editing an Elshore ruling: its terms, and who issues it and how."""

import streamlit as st

from assistant.games.elshore import Command, Feed, Terms
from assistant.games.elshore.rules.play import Table
from assistant.games.elshore.rules.pricing import complete
from assistant.games.elshore.rules.terms import DOMAINS, MAX_COST, UNIVERSAL
from assistant.ui.acting import row
from assistant.ui.forms import Fields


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
