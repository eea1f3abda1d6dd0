"""An Elshore character's sheet, to read and to edit."""

from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.games.elshore import AddCharacter, Character, EditCharacter
from assistant.games.elshore.rules.play import Table
from assistant.games.elshore.rules.sheet import MAX_ATTRIBUTE, MAX_LEVEL, SPECIES, TOKENS
from assistant.games.elshore.rules.terms import DOMAINS
from assistant.ui.acting import act, fingerprint, row
from assistant.ui.elshore.status import credits_box, edit_place
from assistant.ui.forms import Fields, changed
from assistant.ui.text import bit, box, each


def dots(filled: int, out_of: int = 5, marks: str = "●○") -> str:
    return marks[0] * filled + marks[1] * (out_of - filled)


def ratings_box(character: Character) -> Markup:
    rated = [
        ("Focus", character.focus),
        *character.attributes.items(),
        *character.dots.items(),
        ("Biotech Usage", character.biotech),
    ]
    return each(
        "line", (bit("", name) + bit("", dots(rating) if rating <= 5 else rating) for name, rating in rated if rating)
    )


def sheet(character: Character, table: Table) -> Markup:
    """Hidden grël status is left off, since sheets are printed for the players."""
    public = character.but(grel="no") if character.grel == "hidden" else character
    about = [
        f"{character.species}, level {character.level}",
        "grël" if public.grel == "known" else "",
        "claimed" if character.claimed else "",
        *character.tokens,
    ]
    return (
        credits_box(public, table.world)
        + box("quiet", ", ".join(filter(None, about)))
        + ratings_box(character)
        + box("line", bit("", "Ïsuulë"), bit("", dots(character.isuule, table.world.settings.isuule_boxes, "■□")))
    )


def _fields(character: Character, fields: Fields) -> dict[str, Any]:
    edited: dict[str, Any] = {}
    with row(vertical_alignment="bottom"):
        edited["species"] = fields.choice("Species", SPECIES, character.species, width=120)
        edited["level"] = fields.number("Level", character.level, 1, MAX_LEVEL)
        edited["focus"] = fields.number("Focus", character.focus, 1, MAX_ATTRIBUTE)
        edited["biotech"] = fields.number("Biotech Usage", character.biotech, 0, 5)
        edited["grel"] = fields.choice("Grël", ["no", "known", "hidden"], character.grel, width=120)
        edited["tokens"] = fields.choices("Tokens", TOKENS, character.tokens, width=260, placeholder="None")
        edited["npc"] = fields.flag("The GM's own", character.npc)
    with row():
        rated = {domain: fields.number(domain, character.dots.get(domain, 0), 0, 5) for domain in DOMAINS}
    others = fields.ratings("Other Attributes", character.attributes, placeholder="Wits 3, Vigour 2", width=380)
    return edited | {"dots": {domain: rating for domain, rating in rated.items() if rating}, "attributes": others}


def edit_character(campaign: Campaign, character: Character) -> None:
    world, fields = campaign.state.world, Fields(f"edit-{fingerprint(character.name)}")
    edited = _fields(character, fields)
    with row(vertical_alignment="bottom"):
        edited["credits"] = fields.number("Current credits", character.credits, 0, 100 * MAX_LEVEL)
        edited["isuule"] = fields.number("Ïsuulë boxes", character.isuule, 0, world.settings.isuule_boxes)
        left = max((character.authorized_until or 0) - world.minutes, 0) // 60
        if (hours := fields.number("Authorized for hours", left, 0, 100_000, width=170)) != left:
            edited["authorized_until"] = world.minutes + 60 * hours if hours else None
        if character.locked_out_by is not None and not fields.flag("Locked out until midnight", True):
            edited["locked_out_by"] = None
        apart = fields.flag("Away from the party", character.place is not None)
    edited["place"] = edit_place(character.place or world.place, world, fields) if apart else None
    action = EditCharacter(name=character.name, changes=changed(edited, character))
    act(
        "Save",
        f"save-{fingerprint(character)}",
        partial(campaign.act, action),
        receipt=True,
        type="primary",
        disabled=not fields.valid,
    )


def add_character(campaign: Campaign) -> None:
    fields = Fields.blank("new-character")
    name = fields.text("Name", max_chars=80, width=380)
    edited = _fields(Character(name="new"), fields)
    st.caption("Focus plus an Attunement should make four dice or more: backlash falls mostly on smaller pools.")
    fields.add(lambda stamp: campaign.act(AddCharacter(character=Character(name=name, **edited)), stamp))
