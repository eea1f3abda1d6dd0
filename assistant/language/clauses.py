"""Finds a sentence's clauses: the one that an effect waits for, and where a second request may start."""

import re

MOST_CUTS = 3
"""Trying each means reading both halves."""
FEWEST_WORDS = 2

_WAITS_FOR = re.compile(
    r"\b(?:(?:the )?(?:moment|instant|minute|second|next time|first time)|as soon as|when(?:ever)?|if|once|in case"
    r"|should|after|at(?= (?:dawn|dusk|noon|midnight|sun|first|the (?:first|next|last|stroke|signal|sound))))"
    r" [^,.;:!?]{3,120}",
    re.IGNORECASE,
)
_JOINS = (
    re.compile(r",? (?:and )?(?:then|also|at the same time|meanwhile),? |[.;] (?:and |then )?|,? plus ", re.IGNORECASE),
    re.compile(r",? (?:and|n|&|\+|while|as) ", re.IGNORECASE),
    re.compile(", (?!and )"),
)
"""The plainest first."""


def awaited_event(text: str) -> str:
    """Returns the words that say what a trigger waits for, or a blank if they are not plain."""
    found = _WAITS_FOR.search(text)
    return found[0].strip() if found else ""


def ways_to_halve(text: str) -> list[tuple[str, str]]:
    """Returns the likeliest ways in which a text may be two requests."""
    ways: dict[int, tuple[str, str]] = {}
    for join in _JOINS:
        for found in sorted(join.finditer(text), key=lambda found: abs(2 * found.start() - len(text))):
            halves = text[: found.start()].rstrip(" ,"), text[found.end() :]
            if all(len(half.split()) >= FEWEST_WORDS for half in halves):
                ways.setdefault(len(halves[0]), halves)
    return list(ways.values())[:MOST_CUTS]
