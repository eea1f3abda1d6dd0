"""A player's one page, for a phone. It has only a `Seat`, so it cannot reach what players may not see."""

from functools import partial
from itertools import groupby, zip_longest
from typing import Any

import streamlit as st

from assistant.campaign.seat import Seat
from assistant.ui.acting import act, attempt, fingerprint, row
from assistant.ui.screens import Screens
from assistant.ui.text import bit, box, empty_state, quoted, spaced, write

IDEAS_SHOWN = 8


def page(seat: Seat, screens: Screens) -> None:
    view = seat.view()
    with st.container(gap="xxsmall"):
        screens.player_status(seat, view)
    _intent_box(seat, screens)
    with st.container():
        screens.player_offers(seat, view)
    with st.container():
        _waiting(seat, screens)
    with st.expander("What can I do?", key="ideas", on_change="rerun", icon=":material/lightbulb:"):
        if st.session_state.get("ideas"):
            _ideas(seat, screens)
    with st.container():
        _lately(seat, screens, {offer.ruling.id for offer in view.offers})


def _intent_box(seat: Seat, screens: Screens) -> None:
    """The words stay in the box until they are safely stored."""
    if st.session_state.pop("sent", False):
        st.session_state["intent"] = ""
    with st.form("ask", border=False), row(vertical_alignment="bottom", wrap=False):
        intent = st.text_input(
            "What do you want to happen?", key="intent", placeholder=screens.example, autocomplete="off"
        )
        if st.form_submit_button("Send", type="primary"):
            st.session_state["sent"] = attempt(f"ask-{fingerprint(intent)}", lambda stamp: seat.ask(intent, stamp))


def _waiting(seat: Seat, screens: Screens) -> None:
    queued = seat.waiting()
    _note_what_was_set_aside(seat, {waiting.request.intent for waiting in queued})
    for waiting in queued:
        request = waiting.request
        understood = (
            f"Understood as {waiting.reading}, like {waiting.like}."
            if waiting.like
            else "The GM will decide what this takes."
        )
        with st.container(border=True, gap="xsmall"):
            write(
                box("", bit("tag", "Waiting for the GM")),
                box("words typed", f"“{request.intent}”"),
                box("quiet", screens.player_words(understood)),
            )
            if act("Take it back", f"take-back-{request.id}", partial(seat.take_back, request.id), type="tertiary"):
                st.session_state["queued"].discard(request.intent)


def _note_what_was_set_aside(seat: Seat, queued: set[str]) -> None:
    """Otherwise an intent that leaves the queue with no ruling would look like a lost message."""
    if gone := st.session_state.get("queued", set()) - queued:
        ruled = [ruling.intent for ruling in seat.rulings()]
        if unruled := [intent for intent in gone if not any(intent.split(": ", 1)[-1] in words for words in ruled)]:
            st.session_state["set-aside"] = unruled[0]
    st.session_state["queued"] = queued
    if queued:
        st.session_state.pop("set-aside", None)
    elif intent := st.session_state.get("set-aside"):
        write(box("warning", "The GM has set this aside for now: ", quoted(intent)))


def _ideas(seat: Seat, screens: Screens) -> None:
    """A few at a time, taken from each kind in turn so that a newcomer sees their whole range."""
    ideas = sorted(seat.ideas(), key=lambda idea: idea.operation.group)
    kinds = [list(some) for _, some in groupby(ideas, key=lambda idea: idea.operation.group)]
    mixed: list[Any] = [idea for turn in zip_longest(*kinds) for idea in turn if idea]
    if not mixed:
        empty_state("Nothing special just now. You can still try anything that a person could: just say it.")
    start = st.session_state.get("ideas-from", 0) % (len(mixed) or 1)
    for idea in mixed[start : start + IDEAS_SHOWN]:
        entry = idea.operation
        with row(wrap=False):
            write(
                box("", bit("strong", entry.name), " ", bit("tag", screens.player_idea(idea))),
                box("quiet", entry.description),
            )
            words = entry.examples[0] if entry.examples else entry.name
            st.button(
                "Try", key=f"try-{entry.id}", on_click=st.session_state.update, kwargs={"intent": words, "ideas": False}
            )
    if len(mixed) > IDEAS_SHOWN:
        following = start + IDEAS_SHOWN if start + IDEAS_SHOWN < len(mixed) else 0
        st.button("Show me others", on_click=st.session_state.update, args=[{"ideas-from": following}])


def _lately(seat: Seat, screens: Screens, offered: set[int]) -> None:
    rulings = [
        ruling
        for ruling in seat.rulings()
        if ruling.id not in offered and (ruling.play or ruling.impossible or ruling.character == seat.name)
    ]
    if not rulings and not offered:
        empty_state(
            "Say what you want in your own words. The GM will tell you what it takes, and then you choose "
            "whether to go ahead."
        )
    for at, ruling in enumerate(rulings[:6]):
        with st.container(border=True, gap="xsmall"):
            heading = box("", spaced(bit("strong", ruling.character), quoted(ruling.intent, 160)))
            verdict = (
                box("block", "The GM rules that this cannot be done.") if ruling.impossible else screens.result(ruling)
            )
            write(heading, verdict, box("narration typed", ruling.narration))
            if at == 0 and ruling.character == seat.name:
                screens.afterwards(seat, ruling)
