"""The players' links, the campaigns, and the table's settings."""

import datetime
from collections.abc import Callable
from functools import partial
from pathlib import Path

import segno
import streamlit as st
from markupsafe import Markup

from assistant.campaign import library, seat
from assistant.campaign.campaign import Campaign
from assistant.games.prompt import Topic
from assistant.games.registry import GAMES
from assistant.ui.acting import act, explained, fingerprint, row
from assistant.ui.host import HOST
from assistant.ui.prompts import show_topic
from assistant.ui.text import box, empty_state, write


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
    if not (names := campaign.snapshot().players):
        empty_state("Add a character, and their link will be here.")
    write(box("quiet", "A browser is whoever its latest link says, so try a player's link in a private window."))
    tokens = seat.links(campaign)
    with row(vertical_alignment="top", gap="small"):
        for name in names[:40]:
            with st.container(border=True, width=285, gap="xsmall"):
                write(box("heading", name))
                if token := tokens.get(name):
                    link = HOST.link(token, for_a_phone=True)
                    write(
                        Markup('<img alt="QR code" src="{}">').format(
                            segno.make(link).svg_data_uri(scale=5, light="white")
                        )
                    )
                    st.code(link, language=None, wrap_lines=True)
                    act("Revoke", f"revoke-{fingerprint(token)}", partial(_unstamped, seat.revoke, campaign, name))
                else:
                    act(
                        "Make a link",
                        f"invite-{fingerprint(name)}",
                        partial(_unstamped, seat.invite, campaign, name),
                        type="primary",
                    )


def _unstamped(change: Callable[[Campaign, str], object], campaign: Campaign, name: str, _: object) -> None:
    change(campaign, name)


def campaigns(current: Campaign | None) -> None:
    """Also shown alone, when the last campaign will not open."""
    left, right = st.columns(2, gap="large")
    with left:
        write(box("heading", "Open"))
        paths = library.campaigns()
        for path in paths:
            with row(wrap=False):
                write(box("entry", path.stem))
                here = current is not None and path.resolve() == current.path.resolve()
                act("In play" if here else "Open", f"open-{fingerprint(path)}", partial(_open, path), disabled=here)
        for game in (game for game in GAMES if library.path_for(f"{game.capitalize()} sample") not in paths):
            act(f"Try the {game.capitalize()} sample", f"sample-{game}", partial(_open_sample, game))
        write(box("heading", "New"))
        with row(vertical_alignment="bottom"):
            name = st.text_input("Campaign name", max_chars=60, key=f"campaign-name-{len(paths)}")
            game = st.selectbox("Game", GAMES, format_func=str.capitalize, width=130)
            act("Create", f"create-{len(paths)}", lambda _: HOST.open(Campaign.create(library.path_for(name), game)))
    with right:
        if current:
            write(
                box("heading", "Back up"),
                box(
                    "quiet",
                    "One complete file, even in the middle of play. It holds every secret, so keep it from the "
                    "players.",
                ),
            )
            backup = f"{current.path.stem} {datetime.date.today()}.db"
            st.download_button(
                "Download a backup",
                partial(library.backup_bytes, current),
                backup,
                on_click="ignore",
                icon=":material/download:",
            )
        write(
            box("heading", "Restore"),
            box("quiet", "A backup comes back as a campaign of its own. Nothing is overwritten."),
        )
        if upload := st.file_uploader("A backup file", key=f"backup-{len(paths)}"):
            act(
                "Restore and open",
                f"restore-{upload.file_id}",
                lambda _: HOST.open(library.restore(upload.name, upload.getvalue())),
                type="primary",
            )


def _open(path: Path, _: object) -> None:
    HOST.open(Campaign(path))


def _open_sample(game: str, _: object) -> None:
    HOST.open(library.sample(game))
