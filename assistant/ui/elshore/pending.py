"""An Elshore ruling in play, as the GM sees it, and its dice as anyone does."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.campaign.seat import Seat
from assistant.games.elshore import Commit, Correct, Decline, Requote, Roll, SettleBacklash, Withdraw
from assistant.games.elshore.rules import wording
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.commands import awaited
from assistant.games.elshore.rules.dice import read_faces
from assistant.games.elshore.rules.play import Play, Ruling, Table
from assistant.games.phrases import listed
from assistant.storage.journal import Stamp
from assistant.ui.acting import act, attempt, drawer, fingerprint, main_step, row
from assistant.ui.elshore.editing import edit_command, edit_terms
from assistant.ui.elshore.quotes import objections, quote_box
from assistant.ui.text import bit, box, write


def pending(campaign: Campaign, ruling: Ruling, first: bool) -> None:
    assert ruling.play
    step = {"quoted": _quoted, "committed": _committed, "backlash": _backlash}[ruling.play.stage]
    step(campaign, ruling, ruling.play, main_step(first))


def _quoted(campaign: Campaign, ruling: Ruling, play: Play, main: dict[str, Any]) -> None:
    table: Table = campaign.state
    now, number, key = assess(table, play.terms, play.command), ruling.id, f"{ruling.id}-{fingerprint(play.quote)}"
    stale, waiting = now.quote != play.quote, awaited(table, play)
    write(
        quote_box(play.quote, table),
        box("warning", f"The quote no longer holds. {wording.change(play.quote, now.quote)}" if stale else ""),
        objections(now),
        box("quiet", f"{listed(waiting)} yet to agree. Committing here says that they have." if waiting else ""),
    )
    with row():
        if stale:
            act("Quote afresh", f"requote-{key}", partial(campaign.act, Requote(ruling=number)), **main)
        else:
            act(
                "Commit",
                f"commit-{key}",
                partial(campaign.act, Commit(ruling=number, for_all=True)),
                disabled=bool(now.blocks),
                **main,
            )
        act("Decline", f"decline-{key}", partial(campaign.act, Decline(ruling=number)))
        for name in play.command.helpers:
            act(
                f"{name} drops out",
                f"withdraw-{key}-{fingerprint(name)}",
                partial(campaign.act, Withdraw(ruling=number, character=name)),
                type="tertiary",
            )
        menu = drawer("Helpers and feed", f"command-{key}-{fingerprint(play.command)}", type="tertiary")
        if menu.open:
            with menu:
                command = edit_command(play.command, table, f"command-{key}")
                act(
                    "Quote afresh",
                    f"recast-{key}",
                    partial(campaign.act, Requote(ruling=number, command=command)),
                    type="primary",
                )


def roll_controls(actor: Campaign | Seat, ruling: Ruling, play: Play, main: dict[str, Any]) -> None:
    """Faces that are refused stay in the box, so that a forgotten die can be added."""
    number = ruling.id
    with row():
        act("Roll", f"roll-{number}", partial(actor.act, Roll(ruling=number)), **main)
        if isinstance(actor, Campaign) and not ruling.secret:
            act("Roll in secret", f"secret-roll-{number}", partial(actor.act, Roll(ruling=number, secret=True)))
        with st.popover("Real dice", type="tertiary"):
            secret = (
                isinstance(actor, Campaign)
                and not ruling.secret
                and st.checkbox("In secret", key=f"typed-secret-{number}")
            )
            with st.form(f"faces-{number}", border=False), row(vertical_alignment="bottom", wrap=False):
                typed = st.text_input(f"The {play.quote.dice} faces", placeholder="6 1 3 10", autocomplete="off")
                if st.form_submit_button("Enter", type="primary"):

                    def enter(stamp: Stamp) -> None:
                        actor.act(Roll(ruling=number, faces=read_faces(typed, play.quote.sides), secret=secret), stamp)

                    attempt(f"roll-{number}", enter)
            with st.form(f"counts-{number}", border=False), row(vertical_alignment="bottom", wrap=False):
                successes = st.number_input("Or successes", 0, play.quote.dice)
                ones = st.number_input("and 1s", 0, play.quote.dice)
                if st.form_submit_button("Count"):
                    attempt(
                        f"roll-{number}",
                        partial(actor.act, Roll(ruling=number, successes=successes, ones=ones, secret=secret)),
                    )


def _committed(campaign: Campaign, ruling: Ruling, play: Play, main: dict[str, Any]) -> None:
    write(
        box("heading", f"{wording.pool_line(play.quote)}, against {play.quote.difficulty}"),
        box("quiet", f"{wording.payments(play.quote, 'has paid')}."),
    )
    roll_controls(campaign, ruling, play, main)


def _backlash(campaign: Campaign, ruling: Ruling, play: Play, main: dict[str, Any]) -> None:
    write(result(ruling), box("warning", wording.backlash_prompt(play)))
    with row():
        hint = "What goes wrong? Kept in your note" if ruling.secret else "What goes wrong? The players will read this"
        consequence = st.text_input(
            "Consequence",
            key=f"consequence-{ruling.id}",
            placeholder=hint,
            label_visibility="collapsed",
            max_chars=1000,
        )
        lockout = play.terms.domains[:1] == ("Sovereignty",) and st.checkbox(
            "Locked out until midnight", key=f"lockout-{ruling.id}"
        )
        settled = SettleBacklash(ruling=ruling.id, consequence=consequence, lockout=lockout)
        act("Done", f"backlash-{ruling.id}", partial(campaign.act, settled), **main)


def result(ruling: Ruling, words: Callable[[str], str] = str) -> Markup:
    if (play := ruling.play) is None:
        return box("quiet", "Written down as a precedent.")
    if ruling.status == "declined" or play.stage in ("quoted", "committed"):
        return box("quiet", wording.recount(ruling))
    paid = box("quiet", f"{wording.payments(play.quote, 'paid')}." if play.quote.bills else "")
    if (outcome := play.outcome) is None:
        return (
            box("good", "It works." if play.quote.difficulty is None else "")
            + box("", "The GM has the result." if play.quote.difficulty else "")
            + paid
        )
    target = play.quote.difficulty or 0
    dice = (
        box(f"die{' success' if face >= target else ''}{' one' if face == 1 else ''}", face) for face in outcome.faces
    )
    failed = "failure" in outcome.degree
    verdict = bit("bad large" if failed else "good large", words(wording.result(play)))
    return (
        box("dice", *dice)
        + box("", verdict, bit("quiet", f" against {target}{', on real dice' if outcome.typed else ''}"))
        + paid
    )


def correction(table: Table, ruling: Ruling, reason: str, precedent_too: bool, key: str) -> Correct:
    with row(vertical_alignment="bottom"):
        terms = edit_terms((ruling.play or ruling).terms, table, f"correct-{key}")
    return Correct(ruling=ruling.id, terms=terms, reason=reason, precedent_too=precedent_too)
