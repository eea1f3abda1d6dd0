"""A column of dates, read without guessing which of two numbers is the month."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from assistant.language.text import printable

_TIME = re.compile(r"[T ,]+\d{1,2}:\d{2}.*$")
_YEAR_LAST = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d{2})")
_WEEKDAY = r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_PADDING = re.compile(rf"{_WEEKDAY}|(?<=\d)(st|nd|rd|th)\b|\bof\b|(?<=\bsep)t\b", re.IGNORECASE)
_PLAIN = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y")


def _without_time(cell: Any) -> str:
    return _TIME.sub("", printable(str(cell)[:60]))


def day_comes_first(column: Iterable[Any]) -> bool | None:
    """What the column's own unmistakable dates show, if they agree."""
    dates = [found for cell in column if (found := _YEAR_LAST.fullmatch(_without_time(cell)))]
    shown = {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}
    return shown.pop() if len(shown) == 1 else None


def read_date(cell: Any, day_first: bool | None) -> datetime.date:
    if isinstance(cell, datetime.date):
        return datetime.date(cell.year, cell.month, cell.day)
    text = _without_time(cell)
    with suppress(ValueError):
        return datetime.date.fromisoformat(text)
    patterns: tuple[str, ...] = _PLAIN
    if found := _YEAR_LAST.fullmatch(text):
        if day_first is None and max(int(found[1]), int(found[3])) > 12:
            raise ValueError(f"“{text}” and another date put day and month in opposite orders; write year-month-day")
        if day_first is None and int(found[1]) != int(found[3]):
            raise ValueError(f"in “{text}” either number could be the month; write it as year-month-day")
        patterns = (("%d %m " if day_first else "%m %d ") + ("%Y" if len(found[4]) == 4 else "%y"),)
    words = " ".join(re.findall(r"\w+", _PADDING.sub("", text)))
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.datetime.strptime(words, pattern).date()
    raise ValueError(f"“{text}” is not a date; write it as year-month-day")
