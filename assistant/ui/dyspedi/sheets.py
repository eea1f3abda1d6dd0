"""A Dyspedi sheet, to read, build and edit, and the table's house values."""

from functools import partial
from typing import Any, Literal, get_args

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.games.dyspedi import (
    AddCharacter,
    Build,
    Character,
    Configure,
    CreateCharacter,
    Dismiss,
    EditCharacter,
    Purchase,
    Settings,
)
from assistant.games.dyspedi.rules import wording
from assistant.games.dyspedi.rules.creation import FORM_COST, budgets, even_split
from assistant.games.dyspedi.rules.play import Table
from assistant.games.dyspedi.rules.sheet import Activity, Kind
from assistant.games.dyspedi.rules.terms import FORCES, FORM_OF, MAX_POINTS, PER_POINT, Force
from assistant.games.dyspedi.rules.upkeep import created_balance
from assistant.ui.acting import act, fingerprint, row
from assistant.ui.dyspedi.designs import edit_creation, edit_forces, edit_skills
from assistant.ui.dyspedi.status import forces_box
from assistant.ui.forms import Fields, changed
from assistant.ui.text import bit, box, meter, write

_FOR_SALE: tuple[Literal["item", "creature"], ...] = ("item", "creature")


def sheet(character: Character, table: Table) -> Markup:
    army = created_balance(table, character.name)
    return (
        forces_box(character)
        + box(
            "thirds small", *(box("", f"{force} {character.now[force]} of {character.full[force]}") for force in FORCES)
        )
        + box("", "" if character.kind == "item" else wording.abilities(character))
        + box(
            "quiet",
            f"{character.kind.capitalize()}, Balance {character.balance:,}",
            f"; creations of {army:,} Balance" if army else "",
        )
    )


def _design(forces: dict[Force, int], start: Character | None, fields: Fields) -> tuple[dict[str, Any], list[Any]]:
    """A column for each force. Also returns the place at the head of each, for its budget."""
    design: dict[str, Any] = {"forces": {}, "skills": {}, "forms": ()}
    heads = []
    for force, column in zip(FORCES, st.columns(3, gap="medium"), strict=True):
        with column, st.container(gap="xsmall"):
            with row(vertical_alignment="bottom"):
                design["forces"][force] = fields.number(force, forces[force], 0, MAX_POINTS, width=150)
                if fields.flag(f"{FORM_OF[force]} ({FORM_COST})", bool(start and FORM_OF[force] in start.forms)):
                    design["forms"] += (FORM_OF[force],)
            heads.append(st.container())
            if skills := edit_skills(force, start.skills.get(force, {}) if start else {}, fields):
                design["skills"][force] = skills
    return design, heads


def add_character(campaign: Campaign) -> None:
    table: Table = campaign.state
    fields, settings = Fields.blank("new-character"), table.world.settings
    with row(vertical_alignment="bottom"):
        name = fields.text("Name", max_chars=80, width=260)
        bought = fields.number("Items and servants", 0, 0, 20, width=150)
        npc = fields.flag("The GM's own, with no budget")
        points = st.container()
    design, heads = _design(even_split(settings.starting_points), None, fields)
    if npc:
        kind = fields.choice("Kind", get_args(Kind), "person")
        values = {"name": name, "npc": True, "kind": kind, "full": design.pop("forces"), **design}
        fields.add(lambda stamp: campaign.act(AddCharacter(character=Character(**values)), stamp))
        return
    purchases = []
    for at in range(bought):
        with row(vertical_alignment="bottom"):
            one = Fields(f"{fields.key}-bought-{at}")
            kind_, spent = (
                one.choice("Buy", _FOR_SALE, _FOR_SALE[0], width=120),
                one.number("For points", 5, 1, MAX_POINTS),
            )
            purchases.append(
                Purchase(
                    points=spent,
                    creation=edit_creation(kind_, PER_POINT["Conjuration"] * spent, "", one.key),
                )
            )
    build = Build(name="unnamed", purchases=tuple(purchases), **design)
    for place, budget in zip([points, *heads], budgets(build, settings), strict=True):
        with place:
            figure = bit(
                "figure bad" if budget.spent > budget.allowed else "figure", f"{budget.spent} of {budget.allowed}"
            )
            write(box("line", bit("quiet", budget.name), figure), meter(budget.spent, budget.allowed))
    fields.add(lambda stamp: campaign.act(CreateCharacter(build=build.edited(name=name)), stamp))


def edit_character(campaign: Campaign, character: Character) -> None:
    fields = Fields(f"edit-{fingerprint(character.name)}")
    design, _ = _design(character.full, character, fields)
    edited = {"full": design.pop("forces"), **design}
    with row(vertical_alignment="bottom"):
        edited["now"] = edit_forces(character.now, fields, "Now: ")
        edited["activity"] = fields.choice("Activity", get_args(Activity), character.activity, width=120)
        edited["fount"] = fields.choice(
            "In a fount of", [None, *FORCES], character.fount, width=130, format_func=lambda force: force or "nothing"
        )
        edited["condition"] = fields.text("Condition", character.condition, width=200)
        edited["dead"], edited["npc"] = fields.flag("Dead", character.dead), fields.flag("The GM's own", character.npc)
    key = fingerprint(character)
    with row():
        act(
            "Save",
            f"save-{key}",
            partial(campaign.act, EditCharacter(name=character.name, changes=changed(edited, character))),
            receipt=True,
            type="primary",
            disabled=not fields.valid,
        )
        if character.maker:
            act("Dismiss", f"dismiss-{key}", partial(campaign.act, Dismiss(name=character.name)), receipt=True)


def settings(campaign: Campaign) -> None:
    current, fields = campaign.state.world.settings, Fields("settings")
    edited = Settings(
        starting_points=fields.number("A new character's points", current.starting_points, 1, 10_000, width=200),
        ties_go_to_defender=fields.flag("A tied contest goes to the defender", current.ties_go_to_defender),
        one_point_per_interval=fields.flag(
            "Healing returns one point in all each interval, not one to each force", current.one_point_per_interval
        ),
    )
    act(
        "Save settings",
        f"settings-{fingerprint(current)}",
        partial(campaign.act, Configure(settings=edited)),
        receipt=True,
        type="primary",
    )
