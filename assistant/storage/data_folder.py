"""The folder where this machine keeps the app's campaigns, and its few small notes."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from assistant.storage.new_file import file_errors, whole_file

HOME_VARIABLE = "ADJUDICATOR_HOME"


def data_folder() -> Path:
    """Returns the folder, which may not exist yet."""
    return Path(os.environ.get(HOME_VARIABLE) or user_data_path("command-adjudicator", appauthor=False))


def made_data_folder() -> Path:
    """Returns the folder, having made it if need be."""
    folder = data_folder()
    with file_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def read_note(name: str) -> str:
    """Returns the text of a small file in the folder, or a blank if it is missing or garbled."""
    path = data_folder() / name
    with file_errors(path), suppress(FileNotFoundError, UnicodeDecodeError):
        return path.read_text("utf-8").strip("\0 \t\r\n")
    return ""


def write_note(name: str, text: str) -> None:
    """Writes a small file in the folder, which only its owner can read."""
    with whole_file(made_data_folder() / name, overwrite=True) as scratch:
        scratch.write_text(text, "utf-8", errors="replace")
