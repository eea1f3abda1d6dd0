"""Reads the value that was given for a field. Each reader raises `InputError` with what is wrong with it."""

import re
from collections.abc import Collection

from assistant.errors import InputError
from assistant.games.fields import read_whole_number, spelled
from assistant.games.prompt import Value
from assistant.language.text import MAX_INTENT_LENGTH

_YES = ("true", "yes", "1")
_NO = ("false", "no", "0")
_NAME_AND_NUMBER = re.compile(r"\s*(.{0,79}?[^\s:=])[\s:=]+(\d[\d/.]{0,4})\s*")


def read_number(value: Value, least: int, most: int) -> int:
    """Returns a whole number within its bounds."""
    if not str(value).strip():
        raise InputError("it cannot be blank")
    try:
        number = read_whole_number(str(value))
    except ValueError as error:
        raise InputError(str(error)) from None
    if not least <= number <= most:
        raise InputError(f"it is from {least:,} to {most:,}, not {number:,}")
    return number


def read_line(value: Value) -> str:
    """Returns a line of text. A list is read as its items with commas between."""
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    if len(text) > MAX_INTENT_LENGTH:
        raise InputError(f"it is {len(text):,} characters long, and the limit is {MAX_INTENT_LENGTH:,}")
    return text


def read_flag(value: Value) -> bool:
    """Returns a yes or a no."""
    word = str(value).lower()
    if word not in (*_YES, *_NO):
        raise InputError("it must be yes or no")
    return word in _YES


def read_choice(value: Value, choices: Collection[str]) -> str:
    """Returns one of the choices, typed in any case."""
    return str(value) if value in choices else spelled(str(value), choices, "choice")


def read_pairs(text: str) -> dict[str, str]:
    """Returns the names and numbers in text such as "Wits 3, Vigour 2"."""
    pairs = {}
    for part in re.split(r"[,;]", text):
        if not part.strip():
            continue
        pair = _NAME_AND_NUMBER.fullmatch(part[:200])
        if pair is None:
            raise InputError(f"“{part.strip()[:40]}” needs a name and then a number, as in “Wits 3”")
        pairs[pair[1]] = pair[2]
    return pairs


def read_ratings(text: str) -> dict[str, int]:
    """Returns the names and whole numbers in text such as "Wits 3, Vigour 2"."""
    pairs = read_pairs(text)
    for number in pairs.values():
        if not number.isdecimal():
            raise InputError(f"“{number}” is not a whole number")
    return {name: int(number) for name, number in pairs.items()}
