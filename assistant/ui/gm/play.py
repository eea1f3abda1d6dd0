"""The page that stays open all evening."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.games.phrases import shortened
from assistant.games.state import AnyRuling
from assistant.language.text import printable
from assistant.storage.snapshot import Snapshot
from assistant.ui.acting import act, attempt, explained, fingerprint, row, steady_cards
from assistant.ui.draft import Card, Draft
from assistant.ui.gm.asking import intent_box, queue
from assistant.ui.screens import Screens
from assistant.ui.text import bit, box, each, empty_state, label, quoted, spaced, write

RESULTS_SHOWN = 2


def page(campaign: Campaign, screens: Screens) -> None:
    snapshot = campaign.snapshot()
    main, side = st.columns([7, 3], gap="medium")
    # Each section has its own container, so that one growing never moves another's widgets and takes their focus.
    with main, st.container(gap="xsmall"):
        character = intent_box(snapshot, screens)
        with st.container(gap="xxsmall"):
            queue(campaign, snapshot)
        draft: Draft | None = st.session_state.get("draft")
        with st.container():
            if draft:
                with st.container(border=True, key="card", gap="xsmall"), explained():
                    with st.spinner("Reading the campaign's rulings"):
                        suggestion = campaign.suggest(draft.intent, character)
                    write(box("words large typed", f"“{suggestion.intent}”"), each("warning", suggestion.notes))
                    screens.card(Card(campaign, snapshot.state, draft, suggestion))
        with st.container():
            pending = snapshot.state.rulings
            for at, (number, card) in enumerate(steady_cards("open", sorted(pending, reverse=True)).items()):
                with card, explained():
                    write(_heading(pending[number]))
                    screens.pending(campaign, pending[number], at == 0 and not draft)
        with st.container():
            if not draft:
                _results(campaign, snapshot, screens)
    with side, st.container(key="status", gap="xsmall"):
        screens.status(campaign)
        _undo_and_log(campaign)
    _preload()


def _preload() -> None:
    """The browser fetches each kind of widget when it first meets it, which would delay the evening's first card."""
    with st.container(key="preload"):
        st.multiselect("Preload", [], key="preload-choices")
        st.selectbox("Preload", [], key="preload-choice")
        st.number_input("Preload", key="preload-number")
        st.toggle("Preload", key="preload-flag")


def _heading(ruling: AnyRuling) -> Markup:
    who = spaced(bit("strong", ruling.character), quoted(ruling.intent), bit("tag", "Secret" if ruling.secret else ""))
    limits = box("quiet", f"Limits: {ruling.limits}" if ruling.limits else "")
    return box("line", bit("", who), bit("quiet figure", ruling.verdict)) + limits


def _results(campaign: Campaign, snapshot: Snapshot, screens: Screens) -> None:
    """The rulings that finished last, to narrate."""
    steps = [entry for entry in campaign.log(20) if entry.undoable and not entry.undone]
    finished = dict.fromkeys(
        entry.ruling for entry in steps if entry.ruling and entry.ruling not in snapshot.state.rulings
    )
    for number, card in steady_cards("result", list(finished)[:RESULTS_SHOWN]).items():
        with card:
            _result(campaign, campaign.ruling(number), screens)
    if not snapshot.state.characters:
        empty_state(
            "Nobody is here yet. Add the party on the Characters page, or type an intent to see how it is ruled."
        )
    elif not (finished or snapshot.state.rulings or snapshot.requests):
        empty_state(
            "Type what a player wants, in their own words, and press Enter. Ctrl+Enter then takes each next step."
        )


def _result(campaign: Campaign, ruling: AnyRuling, screens: Screens) -> None:
    write(_heading(ruling), box("block", "Void.") if ruling.status == "void" else screens.result(ruling))
    if ruling.status == "done" and ruling.play:
        screens.afterwards(campaign, ruling)
        key, hint = f"narration-{ruling.id}-{fingerprint(ruling.narration)}", "Tell the players what happens (optional)"
        told = st.text_input("Narration", ruling.narration, key=key, placeholder=hint, label_visibility="collapsed")
        if printable(told) != ruling.narration:
            attempt(key, partial(campaign.amend, ruling.id, {"narration": told}))


def _undo_and_log(campaign: Campaign) -> None:
    with row(wrap=False):
        write(box("heading", "Lately"))
        if last := campaign.next_undo():
            act(
                "Undo",
                f"undo-{last.id}",
                partial(campaign.undo, last.id),
                icon=":material/undo:",
                help=label(shortened(last.summary, 200)),
            )
    entries = campaign.log(3)
    write(
        *(
            box(f"entry quiet small{' struck' if entry.undone else ''}", shortened(entry.summary, 150))
            for entry in entries
        )
    )
