"""The sheets, to read, print and edit."""

from functools import partial

import streamlit as st

from assistant.campaign.campaign import Campaign
from assistant.ui.acting import act, explained, row
from assistant.ui.screens import Screens
from assistant.ui.text import box, empty_state, write


def page(campaign: Campaign, screens: Screens) -> None:
    state = campaign.state
    with st.container(key="controls"):
        with row():
            write(box("title", "Characters"), box("quiet", "Print this page for an evening without a screen."))
            npcs = st.toggle("Show the GM's own", value=True)
            name = st.selectbox(
                "Edit",
                list(state.characters),
                None,
                key="editing",
                placeholder="Edit a character",
                label_visibility="collapsed",
                width=220,
            )
        with st.container():
            if name and name in state.characters:
                with st.container(border=True), explained():
                    screens.edit_character(campaign, state.characters[name])
                    act(
                        f"Remove {name}",
                        f"remove-{name}",
                        partial(campaign.remove_character, name),
                        receipt=True,
                        type="tertiary",
                        icon=":material/delete:",
                    )
        with (
            st.expander("Add a character", expanded=not state.characters, key="adding", icon=":material/person_add:"),
            explained(),
        ):
            screens.add_character(campaign)
    if not state.characters:
        empty_state("No characters yet.")
    sheets = sorted(
        (sheet for sheet in state.characters.values() if npcs or not sheet.npc), key=lambda sheet: sheet.npc
    )
    write(box("sheets", *(box("sheet", screens.sheet(sheet, state)) for sheet in sheets)))
