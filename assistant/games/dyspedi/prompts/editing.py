"""The fields of a Dyspedi ruling: its terms, who takes part, and what each one brings."""

from assistant.games.dyspedi.advice.plans import fitted, usual_answer
from assistant.games.dyspedi.prompts.designs import edit_creation
from assistant.games.dyspedi.rules.actions import Correct
from assistant.games.dyspedi.rules.play import Part, Plan, Play, Ruling, Table
from assistant.games.dyspedi.rules.reworking import implicit_plan
from assistant.games.dyspedi.rules.terms import (
    CHANNEL,
    EFFECTS,
    FORCES,
    FORMS,
    GOVERNED_BY,
    MAX_POINTS,
    UNOPPOSED_FORMS,
    Force,
    Terms,
)
from assistant.games.form import Form
from assistant.games.prompt import Line


def edit_terms(row: Form, table: Table, start: Terms) -> Terms:
    """Adds the fields of terms that have no plan. Only what is typed changes."""
    return _edit_obstacle(row, _edit_approach(row, table, start))


def edit_ruling(
    terms_row: Form, sides: Form, more: Form, table: Table, terms: Terms, plan: Plan, opposed_by: str | None = None
) -> tuple[Terms, Plan]:
    """Adds the fields of terms and their plan, in three groups: the terms, the sides and what is seldom changed."""
    terms = _edit_approach(terms_row, table, terms)
    as_contest = terms.approach == "Weapon" and more.flag(
        "as_contest", "A simple contest, not a combat", plan.as_contest
    )
    plan = _edit_sides(sides.row(), table, terms, plan.but(as_contest=as_contest))
    plan = fitted(plan, terms, usual_answer(terms, None if as_contest else opposed_by))

    if terms.creates:
        plan = plan.but(creation=edit_creation(sides, str(terms.effect), terms.worth, plan.creation))
    if plan.kind(terms) == "contest":
        row = sides.row()
        plan = plan.but(against=tuple(_edit_skill(row.under(part.name), table, part) for part in plan.against))
    terms = terms.but(obstacle=None) if plan.against else _edit_obstacle(terms_row, terms)

    side = tuple(_edit_part(more.under("side"), table, terms, plan, part) for part in plan.side)
    against = tuple(_edit_part(more.under("against"), table, terms, plan, part) for part in plan.against)
    override = more.text("override", "Override a block, because", plan.override)
    return terms, plan.edited(side=side, against=against, override=override)


def correction(form: Form, table: Table, ruling: Ruling, play: Play, reason: str, precedent_too: bool) -> Correct:
    """Adds the fields that correct a ruling, and returns the correction. It names only what has been changed."""
    then = table.with_characters(*play.before)
    groups = form.row().under("terms"), form.group().under("plan"), form.group().under("plan")
    terms, plan = edit_ruling(*groups, then, play.terms, implicit_plan(play))
    plan_was_edited = form.topic.has_values_for("plan")
    return Correct(
        ruling=ruling.id,
        reason=reason,
        terms=None if terms == play.terms else terms,
        plan=plan if plan_was_edited else None,
        precedent_too=precedent_too,
    )


def _approaches(table: Table) -> dict[str, tuple[Force, str]]:
    """Returns every force and approach by its words: the rulebook's, and any skill that a sheet adds."""
    governed = dict(GOVERNED_BY)
    for sheet in table.characters.values():
        governed |= {skill: force for force, skills in sheet.skills.items() for skill in skills if skill != CHANNEL}
    pairs = [(force, name) for force in FORCES for name in (*governed, CHANNEL) if governed.get(name, force) == force]
    return {f"{force} + {name}": (force, name) for force, name in pairs}


def _edit_approach(row: Form, table: Table, start: Terms) -> Terms:
    approaches = _approaches(table) | {f"{start.force} + {start.approach}": (start.force, start.approach)}
    force, approach = row.labelled_choice("approach", "Force and approach", approaches, (start.force, start.approach))
    terms = start
    if (force, approach) != (start.force, start.approach):
        terms = start.revised({"force": force, "approach": approach})
    if terms.magic:
        terms = terms.but(points=row.number("points", "Points", terms.points or 1, 1, MAX_POINTS))
    effects = EFFECTS.get(approach, ())
    if len(effects) > 1:
        terms = terms.but(effect=row.choice(f"{approach} for", "For", effects, terms.effect or effects[0]))
    return terms


def _edit_obstacle(row: Form, terms: Terms) -> Terms:
    if terms.approach in UNOPPOSED_FORMS:
        return terms
    return terms.but(obstacle=row.optional_number("obstacle", "Total to beat", terms.obstacle, 0, MAX_POINTS))


def _edit_sides(row: Form, table: Table, terms: Terms, plan: Plan) -> Plan:
    others = [name for name, sheet in table.characters.items() if name != plan.lead and not sheet.dead]
    groups = {f"Group: {name}": members for name, members in table.world.groups.items()}

    def edit_side(name: str, label: str, start: tuple[Part, ...], hint: str, known: list[str]) -> tuple[Part, ...]:
        parts = {part.name: part for part in start}
        names: list[str] = []
        for chosen in row.choices(name, label, [*known, *groups], list(parts), hint):
            names += [member for member in groups[chosen] if member in known] if chosen in groups else [chosen]
        return tuple(parts.get(one) or Part(name=one) for one in dict.fromkeys(names))

    actors = [name for name in others if table.characters[name].can_act]
    plan = plan.but(side=(plan.side[0], *edit_side("with", "With", plan.side[1:], "Alone", actors)))
    if plan.kind(terms) == "spell":
        return plan
    plan = plan.but(against=edit_side("against", "Against", plan.against, "The total to beat", others))
    if plan.can_be_countered(terms):
        plan = plan.but(counter=row.flag("counter", "They counter", plan.counter))
    return plan


def _edit_skill(row: Form, table: Table, part: Part) -> Part:
    choices: dict[str, tuple[Force | None, str | None]] = {force: (force, None) for force in FORCES}
    choices |= {words: pair for words, pair in _approaches(table).items() if pair[1] not in (*FORMS, CHANNEL)}
    start = (part.force, part.skill)
    if start not in choices.values():
        choices[" + ".join(word for word in start if word)] = start
    force, skill = row.labelled_choice("brings", f"{part.name} brings", choices, start)
    return part.but(force=force, skill=skill)


def _edit_part(form: Form, table: Table, terms: Terms, plan: Plan, part: Part) -> Part:
    """Adds the fields for what one character brings."""
    kind, leads, allied = plan.kind(terms), part.name == plan.lead, part in plan.side
    if kind == "spell" and leads:
        return part
    form.add(Line(tone="strong", text=part.name))
    row = form.row().under(part.name)
    if kind == "spell":
        return part.but(points=row.number("points", "Points", part.points, 0, MAX_POINTS))

    if kind == "contest" and allied and not leads:
        part = _edit_skill(row, table, part if part.force else part.but(force=terms.force, skill=terms.approach))
    if kind == "combat":
        part = part.but(guard=row.choice("guard", "Defends by", ["best", "Dodge", "Parry", "neither"], part.guard))
    strikes = kind == "combat" or (kind == "channel" and plan.counter and not allied)
    sheet = table.characters.get(part.name)
    if strikes and sheet and "Sorcery" in sheet.forms and not (leads and terms.magic):
        part = part.but(sorcery=row.number("sorcery", "Sorcery points", part.sorcery, 0, MAX_POINTS))

    usable = [name for name, item in table.characters.items() if item.kind == "item" and not item.dead]
    items = {name or "nothing": name for name in (None, *usable, part.item, part.armour)}
    if len(items) > 1:
        part = part.but(item=row.labelled_choice("item", "Using", items, part.item))
    if len(items) > 1 and kind == "combat":
        part = part.but(armour=row.labelled_choice("armour", "Shielded by", items, part.armour))
    return part
