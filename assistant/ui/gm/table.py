"""The players' links, the campaigns, and the table's settings."""

import segno
import streamlit as st
from markupsafe import Markup

from assistant.campaign import seat
from assistant.campaign.campaign import Campaign
from assistant.games.prompt import Topic
from assistant.ui.acting import act, explained, fingerprint
from assistant.ui.gm.campaigns import campaigns
from assistant.ui.gm.listing import number_shown, sign_of_more
from assistant.ui.host import HOST
from assistant.ui.layout import row
from assistant.ui.prompts import show_topic
from assistant.ui.text import box, empty_state, write

LINKS_SHOWN = 40


def page(campaign: Campaign) -> None:
    """Draws the page."""
    write(
        box("title", campaign.path.stem),
        box("quiet", f"A campaign of {campaign.game.title}, saved as you play in {campaign.path.resolve()}"),
    )
    players, files, settings = st.tabs(["Players' links", "Campaigns", "Settings"])
    with players, explained():
        _links(campaign)
    with files, explained():
        campaigns(campaign)
    with settings, explained():
        write(
            box(
                "quiet",
                "These are house values, for what the rulebook leaves open. Changing one never alters a past result.",
            )
        )
        show_topic(campaign, Topic(name="settings"), receipt=True)


def _links(campaign: Campaign) -> None:
    if not HOST.lan_address:
        write(
            box(
                "warning", "Only this machine can connect. To let phones join, start the app with: adjudicate app --lan"
            )
        )
    names = seat.seated(campaign.snapshot())
    if not names:
        empty_state("Add a character, and their link will be here.")
    write(box("quiet", "A browser is whoever its latest link says, so try a player's link in a private window."))
    tokens = seat.links(campaign)
    with row(vertical_alignment="top", gap="small"):
        for name in names[: number_shown("links", LINKS_SHOWN)]:
            with st.container(border=True, width=285, gap="xsmall"):
                _link(campaign, name, tokens.get(name))
    sign_of_more("links", LINKS_SHOWN, len(names), "characters")


def _link(campaign: Campaign, name: str, token: str | None) -> None:
    write(box("heading", name))
    if token is None:
        act("Make a link", f"invite-{fingerprint(name)}", lambda _: seat.invite(campaign, name), type="primary")
        return
    link = HOST.link(token, for_a_phone=True)
    code = segno.make(link).svg_data_uri(scale=5, light="white")
    write(Markup('<img alt="QR code" src="{}">').format(code))
    st.code(link, language=None, wrap_lines=True)
    act("Revoke", f"revoke-{fingerprint(token)}", lambda _: seat.revoke(campaign, name))
