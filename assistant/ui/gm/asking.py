"""Where intents come from: the GM's own box, and the queue from the players' phones."""

from functools import partial

import streamlit as st

from assistant.campaign.actions import SetAside
from assistant.campaign.campaign import Campaign
from assistant.errors import InputError
from assistant.language.intent import Intent
from assistant.language.text import clean_intent
from assistant.storage.snapshot import Snapshot
from assistant.ui.acting import act, fingerprint, row
from assistant.ui.draft import Draft, choose_character, open_draft
from assistant.ui.screens import Screens
from assistant.ui.text import bit, box, label, quoted, spaced, write

NAMES_SHOWN = 9


def intent_box(snapshot: Snapshot, screens: Screens) -> str | None:
    """Returns who is acting."""
    sheets = snapshot.state.characters
    acting = st.session_state.setdefault("acting", next(iter(snapshot.players), None))
    acting = acting if acting in sheets else None

    def suggest() -> None:
        try:
            intent = clean_intent(st.session_state["intent"])
        except InputError as error:
            st.toast(label(str(error)), icon=":material/block:")
            return
        read = Intent.read(intent, sheets)
        speaker, intent = read.speaker, read.words
        if speaker:
            choose_character(speaker)
        st.session_state["draft"], st.session_state["intent"] = Draft(intent), ""

    with st.form("ask", border=False), row(wrap=False):
        placeholder = f"What does the player want? “{screens.example}”"
        st.text_input("Intent", key="intent", placeholder=placeholder, label_visibility="collapsed", autocomplete="off")
        st.form_submit_button("Suggest", on_click=suggest)

    def choose(key: str) -> None:
        choose_character(st.session_state[key])

    names = sorted(sheets, key=lambda name: sheets[name].npc)
    shown = (
        names
        if len(names) <= NAMES_SHOWN
        else list(dict.fromkeys([*names[: NAMES_SHOWN - 3], *filter(None, [acting])]))
    )
    with row():
        if shown:
            key = f"who-{fingerprint(acting, shown)}"
            st.pills(
                "Who acts",
                shown,
                default=acting,
                format_func=label,
                key=key,
                on_change=choose,
                args=[key],
                label_visibility="collapsed",
            )
        if len(shown) < len(names):
            key = f"who-else-{fingerprint(acting)}"
            st.selectbox(
                "Someone else",
                names,
                None,
                placeholder="Someone else",
                key=key,
                on_change=choose,
                args=[key],
                label_visibility="collapsed",
                width=170,
            )
    return acting


def queue(campaign: Campaign, snapshot: Snapshot) -> None:
    draft = st.session_state.get("draft")
    waiting = [request for request in snapshot.requests.values() if not draft or request.id != draft.request]
    # An open card must stay on the screen, so the queue then shows only its head.
    shown = waiting[: 1 if draft else 30]
    for request in shown:
        with row(wrap=False):
            more = bit("quiet", f" and {len(waiting) - 1} more waiting") if len(shown) < len(waiting) else ""
            write(
                box(
                    "precedent",
                    spaced(bit("tag", "Waiting"), bit("strong", request.character), quoted(request.intent, 80), more),
                )
            )
            if st.button("Rule", key=f"rule-{request.id}", type="secondary" if draft else "primary"):
                open_draft(Draft(request.intent, request.id), request.character)
            act(
                "Set aside",
                f"dismiss-{request.id}",
                partial(campaign.act, SetAside(request=request.id)),
                type="tertiary",
            )
