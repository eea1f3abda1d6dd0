"""Opening, making, backing up and restoring campaigns."""

import datetime
from functools import partial
from pathlib import Path

import streamlit as st

from assistant.campaign import library
from assistant.campaign.campaign import Campaign
from assistant.games.registry import GAMES
from assistant.ui.acting import act, fingerprint
from assistant.ui.host import HOST
from assistant.ui.layout import row
from assistant.ui.text import box, write


def campaigns(current: Campaign | None) -> None:
    """Draws the campaigns' section. With no current one, it is all that the GM sees."""
    paths = library.campaigns()
    left, right = st.columns(2, gap="large")
    with left:
        write(box("heading", "Open"))
        for path in paths:
            _listed(path, in_play=current is not None and path.resolve() == current.path.resolve())
        for game in GAMES:
            if library.path_for(f"{game.capitalize()} sample") not in paths:
                _sample(game)
        _new(len(paths))
    with right:
        if current:
            _backup(current)
        _restore(len(paths))


def _listed(path: Path, in_play: bool) -> None:
    with row(wrap=False):
        write(box("entry", path.stem))
        text = "In play" if in_play else "Open"
        act(text, f"open-{fingerprint(path)}", lambda _: HOST.open(Campaign(path)), disabled=in_play)


def _sample(game: str) -> None:
    act(f"Try the {game.capitalize()} sample", f"sample-{game}", lambda _: HOST.open(library.sample(game)))


def _new(count: int) -> None:
    """Draws the form for a new campaign. The count of campaigns is in its keys, so it empties once one is made."""
    write(box("heading", "New"))
    with row(vertical_alignment="bottom"):
        name = st.text_input("Campaign name", max_chars=60, key=f"campaign-name-{count}")
        game = st.selectbox("Game", GAMES, format_func=str.capitalize, width=130)
        act("Create", f"create-{count}", lambda _: HOST.open(Campaign.create(library.path_for(name), game)))


def _backup(campaign: Campaign) -> None:
    write(
        box("heading", "Back up"),
        box(
            "quiet",
            "One complete file, even in the middle of play. It holds every secret, so keep it from the players.",
        ),
    )
    name = f"{campaign.path.stem} {datetime.date.today()}.db"
    content = partial(library.backup_bytes, campaign)
    st.download_button("Download a backup", content, name, on_click="ignore", icon=":material/download:")


def _restore(count: int) -> None:
    write(
        box("heading", "Restore"), box("quiet", "A backup comes back as a campaign of its own. Nothing is overwritten.")
    )
    upload = st.file_uploader("A backup file", key=f"backup-{count}")
    if upload:
        key = f"restore-{upload.file_id}"
        act(
            "Restore and open",
            key,
            lambda _: HOST.open(library.restore(upload.name, upload.getvalue())),
            type="primary",
        )
