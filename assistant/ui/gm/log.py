"""Everything that has happened, and the way to put any of it right."""

from functools import partial

import streamlit as st

from assistant.campaign.campaign import Campaign
from assistant.evenings import moment_in_words
from assistant.games.prompt import Topic
from assistant.storage.log import GM, Entry
from assistant.ui.acting import act, redraw
from assistant.ui.layout import row, steady_cards
from assistant.ui.prompts import show_topic
from assistant.ui.text import box, dotted, empty_state, write

PAGE = 25


def page(campaign: Campaign) -> None:
    """Draws the page."""
    write(
        box("title", "Log"),
        box("quiet", "Nothing is ever erased. A correction is a new entry, and never changes what came later."),
    )
    before = st.session_state.get("log-before")
    entries = campaign.log(PAGE, before)
    if not entries:
        empty_state("Nothing has happened yet.")
    places = steady_cards("entry", [entry.id for entry in entries], border=False)
    for entry in entries:
        with places[entry.id]:
            _entry(campaign, entry)
    with row():
        if before:
            st.button("Newest", on_click=st.session_state.pop, args=["log-before"])
        if len(entries) == PAGE and entries[-1].id > 1:
            st.button("Older", on_click=st.session_state.update, args=[{"log-before": entries[-1].id}])


def _entry(campaign: Campaign, entry: Entry) -> None:
    stands = entry.undoable and not entry.undone
    correcting = st.session_state.get("correcting") == entry.id
    with row(wrap=False):
        when = dotted(str(entry.id), moment_in_words(entry.at), "" if entry.actor == GM else f"by {entry.actor}")
        write(box("entry", box("small", when), box("struck" if entry.undone else "", entry.summary)))
        if stands and entry.ruling and st.button("Correct", key=f"correct-{entry.id}", type="tertiary"):
            st.session_state["correcting"] = None if correcting else entry.id
            redraw()
        if stands:
            act("Undo", f"undo-{entry.id}", partial(campaign.undo, entry.id), receipt=True, type="tertiary")
    if stands and correcting:
        with st.container(border=True, key="card"):
            if show_topic(campaign, Topic(name="correct", ruling=entry.ruling), receipt=True):
                st.session_state["correcting"] = None
