"""Everything that has happened, and the way to put any of it right."""

from functools import partial

import streamlit as st

from assistant.campaign.campaign import Campaign
from assistant.games.actions import Action, Void
from assistant.games.state import AnyRuling
from assistant.storage.log import GM
from assistant.ui.acting import act, explained, fingerprint, redraw, row
from assistant.ui.screens import Screens
from assistant.ui.text import box, empty_state, write

PAGE = 25


def page(campaign: Campaign, screens: Screens) -> None:
    write(
        box("title", "Log"),
        box("quiet", "Nothing is ever erased. A correction is a new entry, and never changes what came later."),
    )
    before = st.session_state.get("log-before")
    entries = campaign.log(PAGE, before)
    if not entries:
        empty_state("Nothing has happened yet.")
    with st.container(gap="xxsmall"):
        for entry in entries:
            with row(wrap=False):
                when = box(
                    "quiet small",
                    f"{entry.id} · {entry.at:%d %b %H:%M}" + (f" · by {entry.actor}" if entry.actor != GM else ""),
                )
                write(box("entry", when, box("struck" if entry.undone else "", entry.summary)))
                if entry.undoable and not entry.undone:
                    if entry.ruling is None:
                        act("Undo", f"undo-{entry.id}", partial(campaign.undo, entry.id), receipt=True, type="tertiary")
                    elif st.button("Correct", key=f"correct-{entry.id}", type="tertiary"):
                        st.session_state["correcting"] = (
                            None if st.session_state.get("correcting") == entry.id else entry.id
                        )
                        redraw()
            if st.session_state.get("correcting") == entry.id and entry.ruling and not entry.undone:
                with st.container(border=True, key="card"), explained():
                    _correct(campaign, screens, campaign.ruling(entry.ruling))
    with row():
        if before:
            st.button("Newest", on_click=st.session_state.pop, args=["log-before"])
        if len(entries) == PAGE and entries[-1].id > 1:
            st.button("Older", on_click=st.session_state.update, args=[{"log-before": entries[-1].id}])


def _correct(campaign: Campaign, screens: Screens, ruling: AnyRuling) -> None:
    if ruling.status == "void":
        write(box("quiet", "This ruling is void."))
        return
    key = f"{ruling.id}-{fingerprint(ruling)}"
    terms_slot = st.container()
    with row(vertical_alignment="bottom"):
        reason = st.text_input("Reason", key=f"reason-{key}", placeholder="Why? It goes in the log", max_chars=400)
        precedent_too = st.checkbox("Change the precedent too", value=True, key=f"precedent-{key}")
    why = reason.strip() or "no reason given"
    actions: dict[str, Action] = {"Void the ruling": Void(ruling=ruling.id, reason=why)}
    if ruling.play and ruling.status != "declined":
        with terms_slot:
            actions = {
                "Apply the correction": screens.correction(campaign.state, ruling, why, precedent_too, key),
                **actions,
            }
    for at, (text, action) in enumerate(actions.items()):
        with row(wrap=False):
            if act(
                text,
                f"{text[:4]}-{key}",
                partial(campaign.act, action),
                receipt=True,
                type="secondary" if at else "primary",
            ):
                st.session_state["correcting"] = None
            else:
                with explained():
                    write(box("quiet", campaign.preview(action).split("” ", 1)[-1]))
