"""Elshore on a player's phone."""

from functools import partial

import streamlit as st

from assistant.campaign.seat import Seat
from assistant.games.elshore import Agree, Awaken, Commit, Decline, Requote, Withdraw
from assistant.games.elshore.rules import wording
from assistant.games.elshore.rules.play import Play
from assistant.games.elshore.rules.players import Idea, Offer, View
from assistant.games.elshore.rules.sheet import access
from assistant.games.elshore.rules.terms import DOMAINS
from assistant.games.phrases import listed, span
from assistant.ui.acting import act, fingerprint, main_step, row, steady_cards
from assistant.ui.elshore.pending import roll_controls
from assistant.ui.elshore.sheets import ratings_box
from assistant.ui.elshore.status import region
from assistant.ui.text import bit, box, each, meter, write

_DOMAIN_MEANS = ("matter", "life", "energy", "weather", "minds", "space", "wards", "authority")


def words(text: str) -> str:
    return wording.in_folk_words(text) if st.session_state.get("folk") else text


def status(seat: Seat, view: View) -> None:
    me, world = view.me, view.world
    place, heading = me.whereabouts(world), st.container()
    with row(horizontal_alignment="distribute"):
        sheet = st.popover("My sheet", type="tertiary")
        st.toggle("Folk words", key="folk", bind="query-params")
    with heading:
        write(
            box(
                "line",
                bit("title", me.name),
                bit("figure large", f"{me.active:,}", bit("quiet", words(f" of {me.maximum:,} credits"))),
            ),
            meter(me.active, me.maximum),
            box("quiet", f"Refills at midnight, in {span(world.to_midnight)}. {place.name}: {region(place).lower()}."),
        )
    with sheet:
        path = access(me, world)
        write(
            box(
                "quiet", f"{me.species}, level {me.level}. {path.label}.", f" Ïsuulë {me.isuule}." if me.isuule else ""
            ),
            ratings_box(me),
            box("warning", words(path.refusal or "")),
            each("entry", (friend.name for friend in view.party[:8])),
        )
    if me.species == "Iru" and not me.dots:
        with st.expander(words("You have not Awakened. Choose a first Attunement")):
            for domain, means in zip(DOMAINS, _DOMAIN_MEANS, strict=True):
                act(
                    f"{domain}: {means}",
                    f"awaken-{domain}",
                    partial(seat.act, Awaken(name=me.name, domain=domain)),
                    width="stretch",
                )


def offers(seat: Seat, view: View) -> None:
    cards = steady_cards("open", [offer.ruling.id for offer in reversed(view.offers)])
    for offer in view.offers:
        ruling, play = offer.ruling, offer.ruling.play
        assert play
        with cards[ruling.id]:
            leads = ruling.character == seat.name
            write(
                box("strong", f"{ruling.character} asks for your help" if not leads else ""),
                box("words typed", f"“{ruling.intent}”"),
                box("quiet", ruling.limits),
            )
            if play.stage == "quoted":
                _quote(seat, view, offer, play)
            elif leads:
                write(
                    box("heading", f"Roll {play.quote.dice} dice"),
                    box("quiet", f"Each {play.quote.difficulty} or more is a success. One is enough."),
                )
                roll_controls(seat, ruling, play, main_step())
            else:
                write(box("quiet", f"You have paid. {ruling.character} is about to roll."))


def _quote(seat: Seat, view: View, offer: Offer, play: Play) -> None:
    quote, number, leads = play.quote, offer.ruling.id, offer.ruling.character == seat.name
    cost = "Free, by the Ark" if quote.ark else f"{quote.bills[seat.name]:,} of your {view.me.active:,}"
    chance = (
        wording.plain_chance(quote.odds.success)
        if quote.odds
        else ("no roll needed" if quote.difficulty is None else "")
    )
    others = [name for name in offer.awaited if name != seat.name]
    write(
        box("heading", "; ".join(filter(None, (cost, chance)))),
        box(
            "quiet",
            words(
                f"{play.terms.attunement}. The credits are spent whether it works or not." if quote.difficulty else ""
            ),
        ),
        box("quiet", "" if leads else words("Helping seldom lowers their cost, and you share any backlash.")),
        box("warning", f"Things have changed. {offer.stale}" if offer.stale else ""),
        each("block", map(words, offer.blocks)),
        box("quiet", f"Waiting for {listed(others)} to agree." if others else ""),
    )
    key = f"{number}-{fingerprint(quote)}"
    with row():
        if not leads:
            if seat.name in offer.awaited:
                act(
                    "I'll help",
                    f"agree-{key}",
                    partial(seat.act, Agree(ruling=number, character=seat.name)),
                    type="primary",
                    disabled=bool(offer.stale),
                )
            act(
                "Not me" if seat.name in offer.awaited else "Drop out",
                f"withdraw-{key}",
                partial(seat.act, Withdraw(ruling=number, character=seat.name)),
            )
            return
        if offer.stale:
            act("See the new price", f"requote-{key}", partial(seat.act, Requote(ruling=number)), type="primary")
        else:
            act(
                "Commit",
                f"commit-{key}",
                partial(seat.act, Commit(ruling=number)),
                type="primary",
                disabled=bool(offer.blocks or others),
            )
        act("Decline", f"decline-{key}", partial(seat.act, Decline(ruling=number)))


def idea(found: Idea) -> str:
    return words(f"about {found.price:,} credits").lower() if found.price else "free"
