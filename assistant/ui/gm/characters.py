"""The sheets, to read, print and edit."""

import streamlit as st

from assistant.campaign.campaign import Campaign
from assistant.games.prompt import Topic
from assistant.ui.drafts import draft_for
from assistant.ui.layout import row
from assistant.ui.lines import line_markup
from assistant.ui.prompts import show_draft, show_menu, show_topic
from assistant.ui.text import box, empty_state, write


def page(campaign: Campaign) -> None:
    """Draws the page."""
    snapshot = campaign.snapshot()
    with st.container(key="controls"):
        with row():
            write(box("title", "Characters"), box("quiet", "Print this page for an evening without a screen."))
            with_npcs = st.toggle("Show the GM's own", value=True)
            name = st.selectbox(
                "Edit",
                snapshot.names,
                None,
                key="editing",
                placeholder="Edit a character",
                label_visibility="collapsed",
                width=220,
                persist_state="session",
            )
        with st.container():
            if name:
                _editor(campaign, name)
        _new_character(campaign, is_the_first=not snapshot.names)

    if not snapshot.names:
        empty_state("No characters yet.")
    npcs = [sheet.name for sheet in snapshot.sheets if sheet.npc and with_npcs]
    sheets = [campaign.prompt(Topic(name="sheet", character=name)) for name in (*snapshot.players, *npcs)]
    write(box("sheets", *(box("sheet", *map(line_markup, sheet.lines)) for sheet in sheets)))


def _new_character(campaign: Campaign, is_the_first: bool) -> None:
    draft = draft_for(Topic(name="new-character"))
    # Streamlit forgets a widget on leaving its page. A half-built character must be in view on coming back.
    st.session_state.setdefault("adding", is_the_first or bool(draft.topic.values))
    with st.expander("Add a character", key="adding", on_change="rerun", icon=":material/person_add:"):
        show_draft(campaign, draft, receipt=True)


def _editor(campaign: Campaign, name: str) -> None:
    with st.container(border=True):
        show_topic(campaign, Topic(name="edit-character", character=name), receipt=True)
        with row():
            show_menu(campaign, f"Rename {name}", Topic(name="rename", character=name), "minor")
            show_menu(campaign, f"Remove {name}", Topic(name="remove", character=name), "minor")
