"""Widgets for editing something that others may change meanwhile."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import streamlit as st

from assistant.errors import InputError
from assistant.ui.acting import fingerprint

Option = TypeVar("Option")


class Fields:
    """Each widget's key holds its starting value, so it resets when that field changes and otherwise keeps typing."""

    def __init__(self, key: str) -> None:
        self._key = key

    def _for(self, text: str, start: object) -> str:
        return f"{self._key}-{fingerprint(text, start)}"

    def number(self, text: str, start: int, least: int, most: int, width: int = 120, **look: Any) -> int:
        return int(
            st.number_input(
                text, least, max(most, start), max(start, least), key=self._for(text, start), width=width, **look
            )
        )

    def text(self, text: str, start: str = "", **look: Any) -> str:
        return str(st.text_input(text, start, key=self._for(text, start), **look))

    def flag(self, text: str, start: bool = False, **look: Any) -> bool:
        return st.checkbox(text, start, key=self._for(text, start), **look)

    def choice(self, text: str, options: Sequence[Option], start: Option, width: int = 160, **look: Any) -> Option:
        at = options.index(start) if start in options else 0
        chosen: Option = st.selectbox(text, options, at, key=self._for(text, start), width=width, **look)
        return chosen

    def choices(
        self, text: str, options: Sequence[Option], start: Sequence[Option] = (), **look: Any
    ) -> tuple[Option, ...]:
        known = [option for option in start if option in options]
        return tuple(st.multiselect(text, options, known, key=self._for(text, tuple(start)), select_all=False, **look))


def changed(edited: dict[str, Any], original: Any) -> dict[str, Any]:
    return {field: value for field, value in edited.items() if value != getattr(original, field)}


def pairs(text: str) -> dict[str, str]:
    """Reads "Wits 3, Vigour 2"."""
    found = {}
    for part in filter(str.strip, re.split(r"[,;]", text)):
        if not (pair := re.fullmatch(r"\s*(.*?[^\s:=])[\s:=]+(\d[\d/.]{0,8})\s*", part[:200])):
            raise InputError(f"“{part.strip()[:40]}” needs a name and then a number, as in “Wits 3”.")
        found[pair[1]] = pair[2]
    return found


def ratings(text: str) -> dict[str, int]:
    if fractions := [number for number in pairs(text).values() if not number.isdecimal()]:
        raise InputError(f"“{fractions[0]}” is not a whole number.")
    return {name: int(number) for name, number in pairs(text).items()}
