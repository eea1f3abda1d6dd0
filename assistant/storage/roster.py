"""Translates between the permanent ids by which the file refers to characters, and the names that everyone sees."""

import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from assistant.language.text import fold

_ROOM_FOR_A_NAME = 65
"""What is left of a name's greatest length, once it is marked as a former character's."""


@dataclass(frozen=True)
class Roster:
    names: Mapping[str, str] = field(default_factory=dict)
    """By id, for every character that there has ever been. No two are alike."""

    @classmethod
    def read(cls, db: sqlite3.Connection) -> Self:
        """Reads the roster. Someone who has left, and whose name another has taken, is called "Tam (former)"."""
        rows = db.execute(
            """SELECT character, name, live FROM names JOIN records ON kind = 'character' AND key = character
            ORDER BY live DESC, revision DESC, character"""
        )
        names: dict[str, str] = {}
        taken: set[str] = set()
        for character, name, present in rows:
            names[character] = name if present else _name_apart(name, taken)
            taken.add(fold(names[character]))
        return cls(names)

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {name: character for character, name in self.names.items()}

    def name_of(self, character: str) -> str:
        """Returns the name for an id. Other text, such as an imported ruling's stranger, stays as it is."""
        return self.names.get(character, character)

    def id_of(self, name: str) -> str:
        """Returns the id for a name. A name that nobody has had stays as it is."""
        return self._ids.get(name, name)

    def including(self, names: Mapping[str, str]) -> "Roster":
        """Returns the roster with some characters added or renamed. They take over any name that they share."""
        others = {character: name for character, name in self.names.items() if character not in names}
        return Roster({**others, **names})


def new_character_id() -> str:
    """Returns a random id, so that two copies of a campaign never give the same one to different characters."""
    return secrets.token_hex(6)


def remember_name(db: sqlite3.Connection, character: str, name: str) -> None:
    """Keeps a character's latest name, for their rulings to show even once they have left."""
    db.execute("INSERT OR REPLACE INTO names VALUES (?, ?)", (character, name))


def _name_apart(name: str, taken: set[str]) -> str:
    apart, number = name, 1
    while fold(apart) in taken:
        mark = "former" if number == 1 else f"former {number}"
        apart, number = f"{name[:_ROOM_FOR_A_NAME]} ({mark})", number + 1
    return apart
