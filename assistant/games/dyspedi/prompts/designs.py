"""The fields of anything with forces and skills: a build, a creation or a sheet."""

from collections.abc import Mapping

from assistant.games.dyspedi.rules.creation import Creation, even_split
from assistant.games.dyspedi.rules.terms import CHANNEL, FORCES, MAX_POINTS, SKILLS, Force
from assistant.games.form import Form


def edit_forces(row: Form, start: Mapping[Force, int], label: str = "{}") -> dict[Force, int]:
    """Adds a field for each force."""
    return {force: row.number(force, label.format(force), start[force], 0, MAX_POINTS) for force in FORCES}


def edit_skills(form: Form, force: Force, start: Mapping[str, int]) -> dict[str, int]:
    """Adds a field for each of a force's usual skills, and one for any others."""
    row = form.row()
    rated = {}
    for skill in (*SKILLS[force], CHANNEL):
        label = f"{skill} {force}" if skill == CHANNEL else skill
        rated[skill] = row.number(skill, label, start.get(skill, 0), 0, MAX_POINTS)
    others = {skill: rating for skill, rating in start.items() if skill not in rated}
    rated |= form.ratings("others", f"Other {force} skills", others, hint="Swimming 10, Riding 5")
    return {skill: rating for skill, rating in rated.items() if rating}


def edit_creation(form: Form, kind: str, balance: int, start: Creation | None) -> Creation:
    """Adds the fields of something made. Its forces share the Balance evenly until they are typed."""
    row = form.row().under("creation")
    name = row.text("name", "Called", start.name if start else "", hint=kind.capitalize())
    split = start.forces if start and sum(start.forces.values()) == balance else even_split(balance)
    forces = {force: row.number_or(force, force, split[force], 0, MAX_POINTS) for force in FORCES}
    skills = {}
    if kind != "item":
        folded = row.group("folded", "Skills")
        for force in FORCES:
            skills[force] = edit_skills(folded.under(force), force, start.skills.get(force, {}) if start else {})

    creation = Creation(name=kind.capitalize(), forces=forces, forms=start.forms if start else ()).edited(kind=kind)
    with form.group().explained():
        return creation.edited(name=name.strip() or creation.name, skills=skills)
    return creation
