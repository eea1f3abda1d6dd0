"""The GM's data folder: the campaigns in it and elsewhere, which one is open, and the GM's key."""

import json
import re
import secrets
import shutil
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
from assistant.storage.store import Store

_LAST_OPENED_NOTE = "last-opened"
_ELSEWHERE_NOTE = "kept-elsewhere.json"
_DELETED_FOLDER = "Deleted campaigns"
_GM_KEY_NOTE = "gm-key"
_GM_KEY_BYTES = 24

_LONGEST_FILE_NAME = 60
_WORD_FIT_FOR_A_FILE_NAME = re.compile(r"[\w'()-]+")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def campaigns() -> list[Path]:
    """Returns the campaign files in the data folder, and any others that the app has opened, in order of name."""
    inside = list(made_data_folder().glob("*.db"))
    listed = {path.resolve() for path in inside}
    # One on a drive that is not connected comes back with its drive.
    return _by_name(inside + [path for path in _elsewhere() if path not in listed and _is_there(path)])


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
    """Notes a campaign for `last_opened` and `campaigns`. That is only a convenience, so a full disk is no error."""
    path = campaign.path.resolve()
    with suppress(StorageError):
        write_note(_LAST_OPENED_NOTE, str(path))
        _note_elsewhere(path)


def rename(path: Path, name: str) -> Path:
    """Gives a campaign another name in the same folder, and returns its file. Its players' links stay as they are.

    A `Campaign` that was open on it must be opened again.
    """
    target = path.with_name(path_for(name).name)
    with file_errors(path, "renamed"):
        # Where file names have no case, a change of case alone finds the file itself.
        if target.exists() and not target.samefile(path):
            raise InputError(f"There is already a campaign called {target.stem}. Choose another name.")
    was = path.resolve()
    _move(path, target)
    with suppress(StorageError):
        _note_elsewhere(target.resolve(), in_place_of=was)
        if read_note(_LAST_OPENED_NOTE) == str(was):
            write_note(_LAST_OPENED_NOTE, str(target.resolve()))
    return target


def deleted_folder() -> Path:
    """Returns the folder to which deleted campaigns go. Nothing ever empties it."""
    return made_data_folder() / _DELETED_FOLDER


def delete(path: Path) -> Path:
    """Moves a campaign to the folder of deleted ones, and returns its file there."""
    folder = deleted_folder()
    with file_errors(folder):
        folder.mkdir(exist_ok=True)
    target = unused_name(folder / f"{path.stem}.db")
    _move(path, target)
    return target


def deleted() -> list[Path]:
    """Returns the files of the deleted campaigns, in order of name."""
    return _by_name(list(deleted_folder().glob("*.db")))


def bring_back(path: Path) -> Path:
    """Moves a deleted campaign into the data folder, and returns its file there. Nothing is overwritten."""
    target = unused_name(made_data_folder() / path.name)
    _move(path, target)
    return target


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


def _by_name(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: path.stem.casefold())


def _is_there(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _move(path: Path, target: Path) -> None:
    with file_errors(path, "moved"):
        if not path.is_file():
            raise StorageError(f"There is no campaign file at {path}.")
        if path.with_name(f"{path.name}-journal").exists():
            # A write is under way or was cut short, and only under this name can SQLite finish or reverse it.
            with Store(path).writing():
                pass
        shutil.move(path, target)


def _elsewhere() -> list[Path]:
    """Returns the files that have been opened from outside the list. A missing or garbled note has none."""
    try:
        return [Path(text) for text in json.loads(read_note(_ELSEWHERE_NOTE))]
    except (StorageError, ValueError, TypeError):
        return []


def _note_elsewhere(path: Path, in_place_of: Path | None = None) -> None:
    noted = [other for other in _elsewhere() if other not in (path, in_place_of)]
    is_in_the_folder = path.parent == made_data_folder().resolve() and path.suffix == ".db"
    if not is_in_the_folder:
        noted.append(path)
    write_note(_ELSEWHERE_NOTE, json.dumps([str(other) for other in noted]))


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with file_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "campaign.db"
