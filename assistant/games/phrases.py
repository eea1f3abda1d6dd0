"""Small pieces of English that both games' messages use."""

from collections.abc import Iterable, Mapping

from assistant.frozen import Frozen
from assistant.games.state import BaseTerms


def listed(names: Iterable[str]) -> str:
    *first, last = list(names) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def span(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = ([counted(hours, "hour")] if hours else []) + ([counted(rest, "minute")] if rest or not hours else [])
    return " ".join(parts)


def sentences(*parts: str) -> str:
    """Joins what is not blank, closing each part with a full stop if it lacks one."""
    return " ".join(part if part[-1] in ".!?”)" else f"{part}." for part in parts if part)


def shortened(text: str, length: int = 80) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def shown(value: object) -> str:
    if isinstance(value, Frozen) and not isinstance(value, BaseTerms):
        return shown(dict(value))
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {shown(item)}" for key, item in value.items()) or "none"
    if isinstance(value, tuple):
        return ", ".join(map(shown, value)) or "none"
    return "none" if value in (None, "") else ("no", "yes")[value] if isinstance(value, bool) else str(value)


def changes(old: Frozen, new: Frozen) -> str:
    """Each field that differs, as "level 3 to 4"."""
    moved = [(field, was, getattr(new, field)) for field, was in old if was != getattr(new, field)]
    return (
        "; ".join(f"{field.replace('_', ' ')} {shown(was)} to {shown(now)}" for field, was, now in moved) or "no change"
    )
