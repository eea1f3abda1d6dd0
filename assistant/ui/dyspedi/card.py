"""Dyspedi's suggestion card."""

import re
from collections.abc import Collection
from itertools import count

import streamlit as st
from markupsafe import Markup

from assistant.errors import RuleError
from assistant.games.dyspedi import Creation, Part, Plan, Suggestion, Terms, totals, wording
from assistant.games.dyspedi.exchange import work_out
from assistant.games.dyspedi.play import Play, Table
from assistant.games.dyspedi.terms import CHANNEL, EFFECTS, FORCES, GOVERNED_BY, MAX_POINTS
from assistant.games.dyspedi.upkeep import created_balance
from assistant.games.phrases import sentences
from assistant.language.text import fold
from assistant.ui.acting import fingerprint, row
from assistant.ui.draft import Card
from assistant.ui.dyspedi.designs import edit_creation
from assistant.ui.forms import Fields
from assistant.ui.text import box, each, write


def _skills(table: Table) -> dict[str, str]:
    added = {
        name: force for sheet in table.characters.values() for force, skills in sheet.skills.items() for name in skills
    }
    return {name: force for name, force in {**GOVERNED_BY, **added}.items() if name != CHANNEL}


def edit_terms(terms: Terms, table: Table, key: str) -> Terms:
    fields = Fields(key)
    known = {
        name: (force, name)
        for name, force in {**_skills(table), terms.approach: terms.force}.items()
        if name != CHANNEL
    }
    options = sorted([*known.values(), *((force, CHANNEL) for force in FORCES)], key=lambda option: option[0])
    force, approach = fields.choice(
        "Force and approach", options, (terms.force, terms.approach), width=215, format_func=" + ".join
    )
    terms = terms.revised({"force": force, "approach": approach})
    if terms.magic:
        terms = terms.but(points=fields.number("Points", terms.points or 1, 1, MAX_POINTS, width=100))
    if len(effects := EFFECTS.get(approach, ())) > 1:
        return terms.but(effect=fields.choice("For", effects, terms.effect or effects[0], width=125))
    return terms.but(
        obstacle=fields.number(
            "Total to beat", 45 if terms.obstacle is None else terms.obstacle, 0, MAX_POINTS, width=110
        )
    )


def unused(name: str, taken: Collection[str]) -> str:
    folded = set(map(fold, taken))
    return next(free for number in count(1) if fold(free := f"{name} {number}" if number > 1 else name) not in folded)


def edit_sides(plan: Plan, terms: Terms, table: Table, key: str) -> Plan:
    """Who takes part or, for a spell, what it makes."""
    fields, lead, kind = Fields(key), plan.side[0], plan.kind(terms)
    if kind == "spell":
        plan = plan.but(side=(lead,), against=())
        if terms.effect not in ("item", "creature", "undead"):
            return plan.but(creation=None)
        name = plan.creation.name if plan.creation else terms.effect.capitalize()
        return plan.but(creation=edit_creation(terms.effect, terms.worth, name, key, plan.creation))
    others = [name for name, sheet in table.characters.items() if name != lead.name and not sheet.dead]
    groups = {f"Group: {name}": members for name, members in table.world.groups.items()}
    known = {part.name: part for part in (*plan.side, *plan.against)}

    def side(text: str, start: tuple[Part, ...], empty: str) -> tuple[Part, ...]:
        chosen = fields.choices(text, [*others, *groups], [part.name for part in start], placeholder=empty)
        names = dict.fromkeys(name for one in chosen for name in groups.get(one, (one,)) if name in others)
        return tuple(known.get(name) or Part(name=name) for name in names)

    with row(vertical_alignment="bottom"):
        allies = () if kind == "channel" else side("With", plan.side[1:], "Alone")
        against = side("Against", plan.against, "The total to beat")
        fights = kind == "combat" or (kind, terms.force) == ("channel", "Entropy")
        counter = fights and bool(against) and fields.flag("They counter", plan.counter)
    return plan.but(side=(lead, *allies), against=against, counter=counter, creation=None)


def edit_parts(plan: Plan, terms: Terms, table: Table, key: str) -> Plan:
    """The seldom-changed details of what each one brings."""
    kind, skills = plan.kind(terms), _skills(table)
    items = [None, *(name for name, sheet in table.characters.items() if sheet.kind == "item" and not sheet.dead)]

    def edit(part: Part, acting: bool) -> Part:
        fields, sheet = Fields(f"{key}-{fingerprint(part.name)}"), table.character(part.name)
        with row(vertical_alignment="bottom"):
            st.html(box("prose", box("strong", part.name)), width=80)
            if kind == "contest" and part is not plan.side[0]:
                options = [
                    *((force, None) for force in FORCES),
                    *((force, name) for name, force in skills.items() if name not in EFFECTS),
                ]
                start = (
                    (part.force, part.skill)
                    if part.force
                    else (terms.force, terms.approach)
                    if acting
                    else ("Stasis", None)
                )
                force, skill = fields.choice(
                    "Brings", options, start, width=215, format_func=lambda pair: " + ".join(filter(None, pair))
                )
                part = part.but(force=force, skill=skill)
            if kind == "combat":
                part = part.but(
                    guard=fields.choice("Defends by", ["best", "Dodge", "Parry", "neither"], part.guard, width=115)
                )
                if "Sorcery" in sheet.forms and not (part.name == plan.side[0].name and terms.magic):
                    part = part.but(sorcery=fields.number("Sorcery points", part.sorcery, 0, MAX_POINTS))
            for field, text in (
                (("item", "Using"), ("armour", "Shielded by"))[: 1 + (kind == "combat")] if items[1:] else ()
            ):
                part = part.but(
                    **{
                        field: fields.choice(
                            text, items, getattr(part, field), width=130, format_func=lambda name: name or "nothing"
                        )
                    }
                )
        return part

    if kind != "spell":
        plan = plan.but(
            side=tuple(edit(part, True) for part in plan.side),
            against=tuple(edit(part, False) for part in plan.against),
        )
    fields = Fields(key)
    contest = terms.approach == "Weapon" and fields.flag("A simple contest, not a combat", plan.as_contest)
    return plan.edited(
        as_contest=contest, override=fields.text("Override a block, because", plan.override, max_chars=400)
    )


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
        box("quiet", f"{lead}'s creations would total {army:,} Balance." * bool(army)),
    )


def card(card: Card) -> None:
    suggestion, table = card.suggestion, card.state
    assert isinstance(suggestion, Suggestion)
    readings, top, sides = st.container(), row(vertical_alignment="bottom"), st.container()
    with top:
        terms = edit_terms(card.proposed, table, card.key)
        details = {"limits": card.limits()}
        more = st.popover("More", help="Skills, items and spells for each one taking part; a note; an override")
    plan = None
    if lead := suggestion.character:
        named = [table.character(name) for name in suggestion.named]
        foes = tuple(Part(name=sheet.name) for sheet in named if sheet.npc != table.character(lead).npc)
        entry = suggestion.operations[0].name if suggestion.operations else "Creation"
        name = unused(
            re.sub(r"^(Conjure|Raise|Call|Summon) (an? |the )?", "", entry).capitalize()[:70], table.characters
        )
        plan = Plan(side=(Part(name=lead),), against=foes, counter=True, creation=Creation(name=name, forces={}))
        with sides:
            plan = edit_sides(plan, terms, table, f"{card.draft.id}-{fingerprint(lead)}")
        with more:
            plan = edit_parts(plan, terms, table, card.draft.id)
    with more:
        details |= card.remarks()
    with readings:
        options = [(suggestion.terms, None), *((rival.terms, rival.operation) for rival in suggestion.alternatives)]
        card.readings(
            [(f"{one.force} + {one.approach}", one, entry_) for one, entry_ in options], terms, suggestion.close_call
        )

    reasons, right = st.columns(2, gap="medium")
    blocked = False
    with reasons:
        opposed = suggestion.opposed_by if terms.group == suggestion.terms.group else None
        write(card.reasons(terms), box("quiet small", f"Usually opposed by: {opposed}" * bool(opposed)))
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
