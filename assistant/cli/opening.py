"""Opens the campaign that a command is for."""

from pathlib import Path
from typing import TYPE_CHECKING

from assistant.cli.output import progress_bar
from assistant.errors import InputError

if TYPE_CHECKING:
    from assistant.campaign.campaign import Campaign
    from assistant.storage.snapshot import Snapshot


def opened(path: Path, game: str | None = None) -> "Campaign":
    """Returns a campaign. `game` is the one that the command is for, if it is not for both."""
    from assistant.campaign.campaign import Campaign

    campaign = Campaign(path)
    if game and campaign.game.name != game.casefold():
        raise InputError(f"{path} is a campaign of {campaign.game.title}, not {game.capitalize()}.")
    return campaign


def opened_for_advice(path: Path, game: str | None = None) -> "Campaign":
    """Returns a campaign with its words analysed. That takes a while only once, after the model has changed."""
    campaign = opened(path, game)
    with progress_bar("Reading the campaign with the new model") as progress:
        campaign.adviser.catch_up(campaign.snapshot(), progress)
    return campaign


def snapshot_of(path: Path | None, game: str | None) -> "Snapshot":
    """Returns a campaign's snapshot or, with no file, that of a new campaign."""
    from assistant.games.registry import game_named
    from assistant.storage.snapshot import Snapshot

    return opened(path, game).snapshot() if path else Snapshot(game_named(game or "elshore"))
