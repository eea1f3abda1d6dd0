"""Widgets for editing something that others may change meanwhile."""

import re
from collections.abc import Sequence
from typing import Any, Self, TypeVar

import streamlit as st

from assistant.errors import InputError
from assistant.games.phrases import shown
from assistant.ui.acting import Write, act, fingerprint
from assistant.ui.text import box, write

Option = TypeVar("Option")

KEPT = "kept-"
"""Fields whose key starts with this keep their values while the GM is on another page."""


class Fields:
    """Each widget's key holds its starting value, so it resets when that field changes and otherwise keeps typing."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.valid = True

    @classmethod
    def blank(cls, name: str) -> Self:
        """A form for adding things, which nobody else's change can empty."""
        return cls(f"{name}-{st.session_state.get(f'cleared-{name}', 0)}")

    def add(self, write_: Write, text: str = "Add") -> None:
        """The button of a blank form, which empties it once the write is made."""
        if act(text, self.key, write_, receipt=True, type="primary", disabled=not self.valid):
            name, _, times = self.key.rpartition("-")
            st.session_state[f"cleared-{name}"] = int(times) + 1

    def _for(self, text: str, start: object) -> dict[str, Any]:
        kept = self.key.startswith(KEPT)
        return {"key": f"{self.key}-{fingerprint(text, start)}", "persist_state": "session" if kept else None}

    def number(self, text: str, start: int, least: int, most: int, width: int = 120, **look: Any) -> int:
        look |= self._for(text, start)
        return int(st.number_input(text, least, max(most, start), max(start, least), width=width, **look))

    def text(self, text: str, start: str = "", **look: Any) -> str:
        return str(st.text_input(text, start, **self._for(text, start), **look))

    def flag(self, text: str, start: bool = False, **look: Any) -> bool:
        return st.checkbox(text, start, **self._for(text, start), **look)

    def choice(self, text: str, options: Sequence[Option], start: Option, width: int = 160, **look: Any) -> Option:
        at = options.index(start) if start in options else 0
        chosen: Option = st.selectbox(text, options, at, width=width, **self._for(text, start), **look)
        return chosen

    def choices(
        self, text: str, options: Sequence[Option], start: Sequence[Option] = (), **look: Any
    ) -> tuple[Option, ...]:
        known = [option for option in start if option in options]
        return tuple(st.multiselect(text, options, known, select_all=False, **self._for(text, tuple(start)), **look))

    def ratings(self, text: str, start: dict[str, int], **look: Any) -> dict[str, int]:
        """A slip is shown in place and makes the form invalid. Raising it would empty every field after it."""
        try:
            typed = pairs(self.text(text, shown(start) if start else "", **look))
            if fractions := [number for number in typed.values() if not number.isdecimal()]:
                raise InputError(f"“{fractions[0]}” is not a whole number.")
        except InputError as error:
            write(box("block", str(error)))
            self.valid = False
            return start
        return {name: int(number) for name, number in typed.items()}


def changed(edited: dict[str, Any], original: Any) -> dict[str, Any]:
    return {field: value for field, value in edited.items() if value != getattr(original, field)}


def pairs(text: str) -> dict[str, str]:
    """Reads "Wits 3, Vigour 2"."""
    found = {}
    for part in filter(str.strip, re.split(r"[,;]", text)):
        if not (pair := re.fullmatch(r"\s*(.{0,79}?[^\s:=])[\s:=]+(\d[\d/.]{0,4})\s*", part[:200])):
            raise InputError(f"“{part.strip()[:40]}” needs a name and then a number, as in “Wits 3”.")
        found[pair[1]] = pair[2]
    return found
