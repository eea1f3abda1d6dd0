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

_LAST_OPENED_NOTE = "last-opened"
_GM_KEY_NOTE = "gm-key"
_GM_KEY_BYTES = 24

_LONGEST_FILE_NAME = 60
_WORD_FIT_FOR_A_FILE_NAME = re.compile(r"[\w'()-]+")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def campaigns() -> list[Path]:
    """Returns the campaign files in the data folder, in order of name."""
    return sorted(made_data_folder().glob("*.db"), key=lambda path: path.stem.casefold())


def path_for(name: str) -> Path:
    """Returns the file for a campaign of this name. Whatever was typed, it is in the data folder."""
    words = _WORD_FIT_FOR_A_FILE_NAME.findall(printable(name))
    stem = " ".join(words)[:_LONGEST_FILE_NAME].strip()
    if not stem or _RESERVED_ON_WINDOWS.fullmatch(stem):
        raise InputError("Give the campaign a name with some letters in it, that a file may have.")
    return made_data_folder() / f"{stem}.db"


def sample(game: str) -> Campaign:
    """Returns a game's sample campaign, which is made on first use and keeps its play after that."""
    path = path_for(f"{game_named(game).title} sample")
    if path.exists():
        return Campaign(path)
    return Campaign.create(path, game, sample=True)


def last_opened() -> Campaign:
    """Returns the campaign that the app had open or, on a first start, the Elshore sample."""
    path = Path(read_note(_LAST_OPENED_NOTE))
    with file_errors(path):
        if path.is_file():
            return Campaign(path)
        return sample("elshore")


def remember(campaign: Campaign) -> None:
    """Notes a campaign for `last_opened`. That is only a convenience, so a full disk is no error here."""
    with suppress(StorageError):
        write_note(_LAST_OPENED_NOTE, str(campaign.path.resolve()))


def backup_bytes(campaign: Campaign) -> bytes:
    """Returns a complete copy of a campaign's file, for a download."""
    with _scratch_file() as copy:
        campaign.back_up(copy)
        return copy.read_bytes()


def restore(name: str, data: bytes) -> Campaign:
    """Makes a new campaign of a backup, given its file's name and bytes. Nothing is overwritten."""
    target = unused_name(path_for(Path(name).stem))
    with _scratch_file() as upload:
        upload.write_bytes(data)
        try:
            backup = Campaign(upload)
            # SQLite's own check does not see damage within a record, so every record is read.
            backup.snapshot()
            backup.rulings()
            backup.back_up(target)
        except StorageError as error:
            # The GM knows the file by its own name, and not by our scratch copy's.
            raise StorageError(str(error).replace(str(upload), name)) from error
    return Campaign(target)


def gm_key() -> str:
    """Returns the secret in the GM's link. It outlasts a restart; delete its file to change it."""
    key = read_note(_GM_KEY_NOTE)
    if not key:
        key = secrets.token_urlsafe(_GM_KEY_BYTES)
        write_note(_GM_KEY_NOTE, key)
    return key


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with file_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "campaign.db"
