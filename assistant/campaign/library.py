"""The GM's data folder: the campaigns in it, which one is open, and the GM's key."""

import os
import re
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from assistant.campaign.campaign import Campaign
from assistant.campaign.games import game_named
from assistant.campaign.store import unused_name
from assistant.errors import InputError, StorageError

HOME_VARIABLE = "ADJUDICATOR_HOME"
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def home() -> Path:
    folder = Path(os.environ.get(HOME_VARIABLE) or user_data_path("command-adjudicator", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def campaigns() -> list[Path]:
    return sorted(home().glob("*.db"), key=lambda path: path.stem.casefold())


def path_for(name: str) -> Path:
    """A file in the data folder, whatever was typed."""
    stem = " ".join(re.findall(r"[\w'()-]+", name))[:60].strip()
    if not stem or _RESERVED_ON_WINDOWS.fullmatch(stem):
        raise InputError("Give the campaign a name with some letters in it, that a file may have.")
    return home() / f"{stem}.db"


def sample(game: str) -> Campaign:
    path = path_for(f"{game_named(game).title} sample")
    return Campaign(path) if path.exists() else Campaign.create(path, game, sample=True)


def last_opened() -> Campaign:
    """The campaign that the app had open, or on a first start the Elshore sample."""
    marker = home() / "last-opened"
    path = Path(marker.read_text("utf-8")) if marker.is_file() else None
    return Campaign(path) if path and path.is_file() else sample("elshore")


def remember(campaign: Campaign) -> None:
    (home() / "last-opened").write_text(str(campaign.path.resolve()), "utf-8")


def backup_bytes(campaign: Campaign) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        campaign.back_up(copy := Path(folder) / "backup.db")
        return copy.read_bytes()


def restore(name: str, data: bytes) -> Campaign:
    """Makes a new campaign of a backup. Nothing is overwritten."""
    target = unused_name(path_for(Path(name).stem))
    with tempfile.TemporaryDirectory() as folder:
        (upload := Path(folder) / "upload.db").write_bytes(data)
        try:
            Campaign(upload).back_up(target)
        except StorageError as error:
            raise StorageError(str(error).replace(str(upload), name)) from error
    return Campaign(target)


def gm_key() -> str:
    """The secret in the GM's link. It outlasts a restart; delete its file to change it."""
    path = home() / "gm-key"
    if not path.is_file() or not path.read_text("utf-8").strip():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(24), "utf-8")
    return path.read_text("utf-8").strip()
