"""Opens a campaign from one of the GM's tabs, and tells the others."""

from pathlib import Path

import streamlit as st

from assistant.campaign.campaign import Campaign
from assistant.ui.host import HOST
from assistant.ui.layout import row
from assistant.ui.text import box, write


def open_here(campaign: Campaign) -> None:
    """Opens a campaign for everyone. This tab asked for it, so it needs no notice."""
    st.session_state["asked-for"] = campaign.path
    HOST.open(campaign)


def follow(path: Path) -> None:
    """Notes which campaign this tab shows. If it is another than before, drops all that was typed for that one."""
    before = st.session_state.get("campaign", path)
    if before != path and before not in HOST.former_paths:
        asked_for = st.session_state.get("asked-for")
        st.session_state.clear()
        if asked_for != path:
            st.session_state["switched-from"] = before.stem
    st.session_state["campaign"] = path


def notice(campaign: Campaign) -> None:
    """Says that another tab has changed the campaign, until the GM has seen it."""
    before = st.session_state.get("switched-from")
    if before:
        words = f"{campaign.path.stem} was opened in another tab, so this one now shows it in place of {before}."
        with row():
            write(box("warning", words))
            st.button("Got it", key="seen-the-switch", on_click=st.session_state.pop, args=["switched-from", None])
