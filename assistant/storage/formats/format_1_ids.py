"""The ids of the characters who come from a format 1 file, and what an undo must know about them.

Format 1 kept a character under their name, so a newcomer took over the record of a namesake who had left. Their ids
therefore share a stem. An id depends only on the file's history, so a backup upgrades to the same ones.
"""

import hashlib
from collections.abc import Iterable

_STEM_LENGTH = 12
_SEPARATOR = "-"
"""No id made since has one."""


def stem_for(name: str) -> str:
    """Returns the start of the id of everyone who had a name."""
    return hashlib.sha256(name.encode()).hexdigest()[:_STEM_LENGTH] + _SEPARATOR


def id_for(name: str, joined_at: int) -> str:
    """Returns the id of the character who joined under a name at a journal entry."""
    return f"{stem_for(name)}{joined_at}"


def had_name(character: str, name: str) -> bool:
    """Returns whether this was a character's name in format 1."""
    return character.startswith(stem_for(name))


def namesake_among(character: str, others: Iterable[str]) -> str | None:
    """Returns the one of some ids whose character shared a format 1 record with this one."""
    stem, separator, _ = character.partition(_SEPARATOR)
    if not separator:
        return None
    return next((other for other in others if other.startswith(stem + separator)), None)
