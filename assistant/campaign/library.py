"""The GM's data folder: the campaigns in it, which one is open, and the GM's key."""

import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assistant.campaign.campaign import Campaign
from assistant.errors import InputError, StorageError
from assistant.games.registry import game_named
from assistant.language.text import printable
from assistant.storage.data_folder import made_data_folder, read_note, write_note
from assistant.storage.new_file import file_errors, unused_name

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def campaigns() -> list[Path]:
    return sorted(made_data_folder().glob("*.db"), key=lambda path: path.stem.casefold())


def path_for(name: str) -> Path:
    """A file in the data folder, whatever was typed."""
    stem = " ".join(re.findall(r"[\w'()-]+", printable(name)))[:60].strip()
    if not stem or _RESERVED_ON_WINDOWS.fullmatch(stem):
        raise InputError("Give the campaign a name with some letters in it, that a file may have.")
    return made_data_folder() / f"{stem}.db"


def sample(game: str) -> Campaign:
    path = path_for(f"{game_named(game).title} sample")
    return Campaign(path) if path.exists() else Campaign.create(path, game, sample=True)


def last_opened() -> Campaign:
    """The campaign that the app had open, or on a first start the Elshore sample."""
    path = Path(read_note("last-opened"))
    with file_errors(path):
        return Campaign(path) if path.is_file() else sample("elshore")


def remember(campaign: Campaign) -> None:
    """Only a convenience, so a full disk does not stop a campaign from opening."""
    with suppress(StorageError):
        write_note("last-opened", str(campaign.path.resolve()))


def backup_bytes(campaign: Campaign) -> bytes:
    with _scratch_file() as copy:
        campaign.back_up(copy)
        return copy.read_bytes()


def restore(name: str, data: bytes) -> Campaign:
    """Makes a new campaign of a backup. Nothing is overwritten."""
    target = unused_name(path_for(Path(name).stem))
    with _scratch_file() as upload:
        upload.write_bytes(data)
        try:
            backup = Campaign(upload)
            # SQLite's own check does not see damage within a record.
            backup.snapshot()
            backup.rulings()
            backup.back_up(target)
        except StorageError as error:
            raise StorageError(str(error).replace(str(upload), name)) from error
    return Campaign(target)


def gm_key() -> str:
    """The secret in the GM's link. It outlasts a restart; delete its file to change it."""
    if not (key := read_note("gm-key")):
        write_note("gm-key", key := secrets.token_urlsafe(24))
    return key


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with file_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "campaign.db"
