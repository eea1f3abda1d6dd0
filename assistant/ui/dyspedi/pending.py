"""A Dyspedi ruling in play, as the GM sees it, and its story as anyone does."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.campaign.seat import Seat
from assistant.games.dyspedi import AskAgain, Commit, Correct, Decline, Withdraw
from assistant.games.dyspedi.rules import wording
from assistant.games.dyspedi.rules.choices import due
from assistant.games.dyspedi.rules.exchange import awaited
from assistant.games.dyspedi.rules.play import Ruling, Table
from assistant.games.phrases import listed, sentences
from assistant.ui.acting import act, explained, fingerprint, main_step, row
from assistant.ui.dyspedi.card import outlook
from assistant.ui.dyspedi.choices import Chooser
from assistant.ui.dyspedi.plans import edit_ruling
from assistant.ui.text import box, each, write


def pending(campaign: Campaign, ruling: Ruling, first: bool) -> None:
    table: Table = campaign.state
    play, number, main = ruling.play, ruling.id, main_step(first)
    assert play
    if play.committed:
        write(result(ruling))
        choice = play.choices[0]
        Chooser(campaign, ruling, play, choice.but(points=due(table, play, choice)), table.characters, main).show()
        return
    with st.container(), explained():
        waiting = awaited(table, play)
        write(
            box("", wording.matchup(ruling), ". They all share the result." if len(play.plan.side) > 1 else ""),
            outlook(table, play.terms, play.plan),
            box("quiet", f"{listed(waiting)} yet to agree. Committing here says that they have." if waiting else ""),
        )
    key = f"{number}-{fingerprint(play.plan, play.terms)}"
    with row():
        act("Commit", f"commit-{key}", partial(campaign.act, Commit(ruling=number, for_all=True)), **main)
        act("Decline", f"decline-{key}", partial(campaign.act, Decline(ruling=number)))
        for name in play.names(0)[1:8]:
            act(
                f"{name} backs out",
                f"withdraw-{key}-{fingerprint(name)}",
                partial(campaign.act, Withdraw(ruling=number, character=name)),
                type="tertiary",
            )


def result(ruling: Ruling) -> Markup:
    if (play := ruling.play) is None:
        return box("quiet", "Written down as a precedent.")
    if not play.committed:
        return box("quiet", wording.recount(ruling))
    return each("heading", play.figures[:2]) + box(
        "", sentences(*play.story, *play.figures[2:]) or "The GM has the result."
    )


def afterwards(actor: Campaign | Seat, ruling: Ruling) -> None:
    if ruling.play and ruling.play.committed and ruling.play.terms.effect == "questions":
        act(
            "One more question",
            f"again-{ruling.id}-{len(ruling.play.story)}",
            partial(actor.act, AskAgain(ruling=ruling.id)),
        )


def correction(table: Table, ruling: Ruling, reason: str, precedent_too: bool, key: str) -> Correct:
    assert ruling.play
    table, key = table.with_characters(*ruling.play.before), f"correct-{key}"
    plan = ruling.play.declared or ruling.play.plan
    # The lead's force, skill and spend follow the corrected terms.
    lead = plan.side[0].but(force=None, skill=None, sorcery=0 if ruling.play.terms.magic else plan.side[0].sorcery)
    places = row(vertical_alignment="bottom"), st.container(), st.container()
    terms, plan = edit_ruling(ruling.play.terms, plan.but(side=(lead, *plan.side[1:])), table, (key, key), places)
    return Correct(ruling=ruling.id, reason=reason, terms=terms, plan=plan, precedent_too=precedent_too)
