"""The page that stays open all evening."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.campaign.records import Snapshot
from assistant.errors import InputError
from assistant.games.game import AnyRuling
from assistant.games.phrases import shortened
from assistant.language.text import clean_intent, fold
from assistant.ui.acting import act, attempt, explained, fingerprint, row
from assistant.ui.draft import Card, Draft, choose_character, open_draft
from assistant.ui.screens import Screens
from assistant.ui.text import bit, box, each, empty_state, label, write

NAMES_SHOWN = 9


def page(campaign: Campaign, screens: Screens) -> None:
    snapshot = campaign.snapshot()
    main, side = st.columns([7, 3], gap="medium")
    # Each section has its own container, so that one growing never moves another's widgets and takes their focus.
    with main, st.container(gap="xsmall"):
        character = _intent_box(snapshot, screens)
        with st.container(gap="xxsmall"):
            _queue(campaign, snapshot)
        draft: Draft | None = st.session_state.get("draft")
        with st.container():
            if draft:
                with st.container(border=True, key="card", gap="xsmall"), explained():
                    with st.spinner("Reading the campaign's rulings"):
                        suggestion = campaign.suggest(draft.intent, character)
                    write(box("words large typed", f"“{suggestion.intent}”"), each("warning", suggestion.notes))
                    screens.card(Card(campaign, snapshot.state, draft, suggestion))
        with st.container(gap="xsmall"):
            for at, ruling in enumerate(reversed(list(snapshot.state.rulings.values()))):
                with st.container(border=True, key=f"open-{ruling.id}", gap="xsmall"), explained():
                    write(_heading(ruling))
                    screens.pending(campaign, ruling, at == 0 and not draft)
        with st.container():
            if not draft:
                _latest(campaign, snapshot, screens)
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


def _intent_box(snapshot: Snapshot, screens: Screens) -> str | None:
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
        speaker, _, rest = intent.partition(":")
        if rest.strip() and (named := next((name for name in sheets if fold(name) == fold(speaker)), None)):
            choose_character(named)
            intent = rest.strip()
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


def _queue(campaign: Campaign, snapshot: Snapshot) -> None:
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
                    bit("tag", "Waiting"),
                    " ",
                    bit("strong", request.character),
                    " ",
                    bit("words", f"“{shortened(request.intent)}”"),
                    more,
                )
            )
            if st.button("Rule", key=f"rule-{request.id}", type="secondary" if draft else "primary"):
                open_draft(Draft(request.intent, request.id), request.character)
            act("Set aside", f"dismiss-{request.id}", partial(campaign.dismiss, request.id), type="tertiary")


def _heading(ruling: AnyRuling) -> Markup:
    return box(
        "line",
        bit(
            "",
            bit("strong", ruling.character),
            " ",
            bit("words", f"“{shortened(ruling.intent, 200)}”"),
            " ",
            bit("tag", "Secret" * ruling.secret),
        ),
        bit("quiet figure", ruling.verdict),
    ) + box("quiet", f"Limits: {ruling.limits}" * bool(ruling.limits))


def _latest(campaign: Campaign, snapshot: Snapshot, screens: Screens) -> None:
    """The ruling that finished last, to narrate."""
    numbers = [entry.ruling for entry in campaign.log(12) if entry.ruling and entry.undoable and not entry.undone]
    finished = next((number for number in numbers if number not in snapshot.state.rulings), None)
    if finished is None:
        if not snapshot.state.characters:
            empty_state(
                "Nobody is here yet. Add the party on the Characters page, or type an intent to see how it would "
                "be ruled."
            )
        elif not snapshot.state.rulings and not snapshot.requests:
            empty_state(
                "Type what a player wants, in their own words, and press Enter. Ctrl+Enter then takes each next step."
            )
        return
    ruling = campaign.ruling(finished)
    with st.container(border=True, key="latest", gap="xsmall"):
        write(_heading(ruling), box("block", "Void.") if ruling.status == "void" else screens.result(ruling))
        if ruling.status == "done" and ruling.play:
            screens.afterwards(campaign, ruling)
            key = f"narration-{ruling.id}-{fingerprint(ruling.narration)}"
            told = st.text_input(
                "Narration",
                ruling.narration,
                key=key,
                placeholder="Tell the players what happens (optional)",
                label_visibility="collapsed",
            )
            if told.strip() != ruling.narration:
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
    write(*(box(f"entry quiet small{' struck' * entry.undone}", shortened(entry.summary, 150)) for entry in entries))
