"""Forms for anything with forces and skills: a build, a creation or a sheet."""

from typing import Any, Literal

import streamlit as st

from assistant.games.dyspedi import Creation
from assistant.games.dyspedi.rules.creation import even_split
from assistant.games.dyspedi.rules.terms import CHANNEL, FORCES, MAX_POINTS, SKILLS, Force
from assistant.ui.acting import row
from assistant.ui.forms import Fields


def edit_forces(start: dict[Force, int], fields: Fields, prefix: str = "") -> dict[Force, int]:
    return {force: fields.number(f"{prefix}{force}", start[force], 0, MAX_POINTS, width=105) for force in FORCES}


def edit_skills(force: Force, start: dict[str, int], fields: Fields) -> dict[str, int]:
    listed = (*SKILLS[force], CHANNEL)
    with row():
        rated = {
            name: fields.number(
                f"{name} {force}" if name == CHANNEL else name, start.get(name, 0), 0, MAX_POINTS, width=150
            )
            for name in listed
        }
    added = {name: rating for name, rating in start.items() if name not in listed}
    rated |= fields.ratings(f"Other {force} skills", added, placeholder="Swimming 10, Riding 5")
    return {name: rating for name, rating in rated.items() if rating}


def edit_creation(
    kind: Literal["item", "creature", "undead"], balance: int, name: str, key: str, start: Creation | None = None
) -> Creation:
    """Its forces start evenly divided, so that it is legal at once."""
    fields = Fields(key)
    with row(vertical_alignment="bottom"):
        name = fields.text("Called", start.name if start else name, max_chars=80, width=170)
        forces = edit_forces(
            start.forces if start and sum(start.forces.values()) == balance else even_split(balance), fields
        )
        skills: dict[Any, dict[str, int]] = {}
        if kind != "item":
            with st.popover("Skills"):
                for force in FORCES:
                    with row():
                        had = start.skills.get(force, {}) if start else {}
                        skills[force] = {
                            skill: fields.number(skill, had.get(skill, 0), 0, MAX_POINTS) for skill in SKILLS[force]
                        }
    return Creation(name=name.strip() or kind.capitalize(), kind=kind, forces=forces, skills=skills)
