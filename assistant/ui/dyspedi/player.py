"""Dyspedi on a player's phone."""

from functools import partial

import streamlit as st

from assistant.campaign.seat import Seat
from assistant.games.dyspedi import Agree, Commit, Decline, Dismiss, Withdraw
from assistant.games.dyspedi.rules import wording
from assistant.games.dyspedi.rules.choices import WAITING_FOR
from assistant.games.dyspedi.rules.healing import minutes_until_full
from assistant.games.dyspedi.rules.play import Play
from assistant.games.dyspedi.rules.players import Idea, Offer, View
from assistant.games.dyspedi.rules.terms import FORCES
from assistant.games.phrases import listed, sentences, span
from assistant.ui.acting import act, fingerprint, main_step, row, steady_cards
from assistant.ui.dyspedi.choices import Chooser
from assistant.ui.dyspedi.status import forces_box
from assistant.ui.text import bit, box, meter, write


def status(seat: Seat, view: View) -> None:
    me = view.me
    healing = minutes_until_full(me, view.world.settings)
    write(
        box("line", bit("title", me.name), bit("bad", wording.condition(me))),
        box(
            "thirds",
            *(
                box("", f"{force} ", bit("figure", str(me.now[force])), meter(me.now[force], me.full[force], force))
                for force in FORCES
            ),
        ),
        box(
            "quiet", wording.abilities(me), f". Whole again in {span(healing)}, while {me.activity}." if healing else ""
        ),
    )
    with st.popover("The party", type="tertiary"):
        for sheet in view.creations[:20]:
            write(forces_box(sheet))
            if sheet.maker == me.name:
                act(
                    f"Dismiss {sheet.name}",
                    f"dismiss-{fingerprint(sheet.name)}",
                    partial(seat.act, Dismiss(name=sheet.name)),
                    type="tertiary",
                )


def offers(seat: Seat, view: View) -> None:
    sheets = {sheet.name: sheet for sheet in (view.me, *view.creations) if seat.name in (sheet.name, sheet.maker)}
    cards = steady_cards("open", [offer.ruling.id for offer in reversed(view.offers)])
    for offer in view.offers:
        ruling, play = offer.ruling, offer.ruling.play
        assert play
        with cards[ruling.id]:
            write(
                box("strong", wording.matchup(ruling)),
                box("words typed", f"“{ruling.intent}”"),
                box("quiet", ruling.limits),
                box("", sentences(*play.story)),
            )
            if not play.committed:
                _declared(seat, view, offer, play)
            elif offer.choice:
                Chooser(seat, ruling, play, offer.choice, sheets, main_step()).show()
            elif play.choices:
                write(box("quiet", f"Waiting for {WAITING_FOR[play.choices[0].kind]}."))


def _declared(seat: Seat, view: View, offer: Offer, play: Play) -> None:
    terms, number, me = play.terms, offer.ruling.id, view.me
    mine = next((part for part in (*play.plan.side, *play.plan.against) if part.name == me.name), None)
    spend = (terms.points or 0) if terms.magic and offer.ruling.character == me.name else mine.sorcery if mine else 0
    force = terms.force if offer.ruling.character == me.name else "Entropy"
    others = [name for name in offer.awaited if name != seat.name]
    write(
        box(
            "heading",
            ", ".join(f"your {name} is {total:,}" for name, total in offer.totals.items()).capitalize() or str(terms),
        ),
        box(
            "",
            f"It takes {spend} of your {me.now[force]} {force}, and your {force} totals fall by as much until it heals."
            if spend
            else "",
        ),
        box(
            "quiet",
            f"{terms.force} + {terms.approach}. The higher total wins; you learn which after you commit."
            if offer.totals
            else "",
        ),
        box("quiet", "You all share the result." if len(play.plan.side) > 1 else ""),
        box("block", offer.block),
        box("quiet", f"Waiting for {listed(others)} to agree." if others else ""),
    )
    key = f"{number}-{fingerprint(play.plan, terms)}"
    with row():
        if offer.leads:
            act(
                "Commit",
                f"commit-{key}",
                partial(seat.act, Commit(ruling=number)),
                type="primary",
                disabled=bool(offer.block or others),
            )
            act("Decline", f"decline-{key}", partial(seat.act, Decline(ruling=number)))
        elif seat.name in offer.awaited:
            act("I'm in", f"agree-{key}", partial(seat.act, Agree(ruling=number, character=seat.name)), type="primary")
            act(
                "Back out" if me.name not in play.names(1) else "Only defend",
                f"withdraw-{key}",
                partial(seat.act, Withdraw(ruling=number, character=seat.name)),
            )


def idea(found: Idea) -> str:
    entry = found.operation
    return f"about {entry.points} {entry.force}" if found.total is None else f"your total is {found.total:,}"
