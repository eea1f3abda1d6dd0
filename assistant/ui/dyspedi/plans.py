"""Editing a Dyspedi ruling: its terms, who takes part, and what each one brings."""

from typing import Any

import streamlit as st

from assistant.games.dyspedi import Part, Plan, Terms
from assistant.games.dyspedi.advice.plans import fitted, usual_answer
from assistant.games.dyspedi.rules.play import Table
from assistant.games.dyspedi.rules.terms import CHANNEL, EFFECTS, FORCES, FORMS, GOVERNED_BY, MAX_POINTS, Force
from assistant.ui.acting import fingerprint, row
from assistant.ui.dyspedi.designs import edit_creation
from assistant.ui.forms import Fields
from assistant.ui.text import box, label

ORDINARY_OBSTACLE = 45


def _approaches(table: Table) -> list[tuple[Force, str]]:
    added = {
        name: force for sheet in table.characters.values() for force, skills in sheet.skills.items() for name in skills
    }
    named = [(force, name) for name, force in (GOVERNED_BY | added).items() if name != CHANNEL]
    return sorted([*named, *((force, CHANNEL) for force in FORCES)], key=lambda option: option[0])


def _joined(pair: tuple[str | None, str | None]) -> str:
    return " + ".join(filter(None, pair))


def _edit_approach(terms: Terms, table: Table, fields: Fields) -> Terms:
    start = (terms.force, terms.approach)
    options = list(dict.fromkeys([*_approaches(table), start]))
    force, approach = fields.choice("Force and approach", options, start, width=215, format_func=_joined)
    terms = terms.revised({"force": force, "approach": approach})
    if terms.magic:
        terms = terms.but(points=fields.number("Points", terms.points or 1, 1, MAX_POINTS, width=100))
    if len(effects := EFFECTS.get(approach, ())) > 1:
        terms = terms.but(effect=fields.choice("For", effects, terms.effect or effects[0], width=125))
    return terms


def _edit_obstacle(terms: Terms, fields: Fields) -> Terms:
    if terms.approach in ("Conjuration", "Necromancy"):
        return terms
    start = ORDINARY_OBSTACLE if terms.obstacle is None else terms.obstacle
    return terms.but(obstacle=fields.number("Total to beat", start, 0, MAX_POINTS, width=110))


def edit_terms(terms: Terms, table: Table, key: str) -> Terms:
    return _edit_obstacle(_edit_approach(terms, table, Fields(key)), Fields(key))


def edit_ruling(
    terms: Terms,
    plan: Plan,
    table: Table,
    keys: tuple[str, str],
    places: tuple[Any, Any, Any],
    opposed_by: str | None = None,
) -> tuple[Terms, Plan]:
    """`keys` are for the terms and the plan; `places` for the terms, the sides and the seldom-changed details."""
    (top, sides, details), of_terms, of_plan = places, Fields(keys[0]), Fields(keys[1])
    with top:
        terms = _edit_approach(terms, table, of_terms)
    with details:
        contest = terms.approach == "Weapon" and of_plan.flag("A simple contest, not a combat", plan.as_contest)
        plan = plan.but(as_contest=contest)
    with sides:
        plan = (
            _edit_spell(plan, terms, of_plan)
            if plan.kind(terms) == "spell"
            else _edit_sides(plan, terms, table, of_plan)
        )
        plan = fitted(plan, terms, usual_answer(terms, None if contest else opposed_by))
        if plan.kind(terms) == "contest" and plan.against:
            with row():
                plan = plan.but(against=tuple(_edit_force(part, table, of_plan) for part in plan.against))
    with top:
        terms = terms.but(obstacle=None) if plan.against else _edit_obstacle(terms, of_terms)
    with details:
        if plan.kind(terms) != "spell":
            side, against = (
                tuple(_edit_part(part, plan, terms, table, f"{of_plan.key}-{at}") for part in parts)
                for at, parts in enumerate(plan.sides)
            )
            plan = plan.but(side=side, against=against)
        return terms, plan.edited(override=of_plan.text("Override a block, because", plan.override, max_chars=400))


def _edit_spell(plan: Plan, terms: Terms, fields: Fields) -> Plan:
    plan = plan.but(side=plan.side[:1])
    if terms.effect not in ("item", "creature", "undead"):
        return plan
    return plan.but(creation=edit_creation(terms.effect, terms.worth, "", fields.key, plan.creation))


def _edit_sides(plan: Plan, terms: Terms, table: Table, fields: Fields) -> Plan:
    lead, kind = plan.side[0], plan.kind(terms)
    others = [name for name, sheet in table.characters.items() if name != lead.name and not sheet.dead]
    groups = {f"Group: {name}": members for name, members in table.world.groups.items()}

    def side(text: str, start: tuple[Part, ...], empty: str) -> tuple[Part, ...]:
        known = {part.name: part for part in start}
        chosen = fields.choices(text, [*others, *groups], list(known), placeholder=empty)
        names = dict.fromkeys(name for one in chosen for name in groups.get(one, (one,)) if name in others)
        return tuple(known.get(name) or Part(name=name) for name in names)

    with row(vertical_alignment="bottom"):
        allies = () if kind == "channel" else side("With", plan.side[1:], "Alone")
        plan = plan.but(side=(lead, *allies), against=side("Against", plan.against, "The total to beat"))
        if fitted(plan.but(counter=True), terms, (terms.force, None)).counter:
            plan = plan.but(counter=fields.flag("They counter", plan.counter))
    return plan


def _edit_force(part: Part, table: Table, fields: Fields) -> Part:
    skills = [option for option in _approaches(table) if option[1] not in (*FORMS, CHANNEL)]
    options: list[tuple[Force | None, str | None]] = [*((force, None) for force in FORCES), *skills]
    force, skill = fields.choice(
        f"{label(part.name)} brings", options, (part.force, part.skill), width=215, format_func=_joined
    )
    return part.but(force=force, skill=skill)


def _edit_part(part: Part, plan: Plan, terms: Terms, table: Table, key: str) -> Part:
    fields, kind, leads = Fields(f"{key}-{fingerprint(part.name)}"), plan.kind(terms), part is plan.side[0]
    items = [name for name, sheet in table.characters.items() if sheet.kind == "item" and not sheet.dead]

    def item(text: str, start: str | None) -> str | None:
        return fields.choice(text, [None, *items], start, width=130, format_func=lambda name: name or "nothing")

    with row(vertical_alignment="bottom"):
        st.html(box("prose", box("strong", part.name)), width=80)
        if kind == "contest" and not leads and part in plan.side:
            part = _edit_force(part if part.force else part.but(force=terms.force, skill=terms.approach), table, fields)
        if kind == "combat":
            part = part.but(
                guard=fields.choice("Defends by", ["best", "Dodge", "Parry", "neither"], part.guard, width=115)
            )
        if kind == "combat" and "Sorcery" in table.character(part.name).forms and not (leads and terms.magic):
            part = part.but(sorcery=fields.number("Sorcery points", part.sorcery, 0, MAX_POINTS))
        if items:
            part = part.but(item=item("Using", part.item))
        if items and kind == "combat":
            part = part.but(armour=item("Shielded by", part.armour))
    return part
