"""Reads a column of dates, without guessing which of two numbers is the month."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from assistant.language.text import printable

_MONTHS_IN_A_YEAR = 12
_LONGEST_DATE = 60

_TIME_OF_DAY = re.compile(r"[T ,]+\d{1,2}:\d{2}.*$")
_NUMBERS_WITH_YEAR_LAST = re.compile(
    r"(?P<first>\d{1,2})(?P<mark>[/.-])(?P<second>\d{1,2})(?P=mark)((?P<full_year>\d{4})|\d{2})"
)
_EXTRA_WORDS = re.compile(
    r"""
    ^(mon|tue|wed|thu|fri|sat|sun)[a-z]*
    | (?<=\d)(st|nd|rd|th)\b
    | \bof\b
    | (?<=\bsep)t\b   # strptime knows "Sep" but not "Sept"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_UNMISTAKABLE_FORMATS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y")


def day_comes_first(column: Iterable[object]) -> bool | None:
    """Returns whether a column's dates put the day before the month, or None if they disagree or none shows it."""
    orders = set()
    for cell in column:
        numbers = _NUMBERS_WITH_YEAR_LAST.fullmatch(_without_time(cell))
        if numbers and _shows_its_order(numbers):
            orders.add(int(numbers["first"]) > _MONTHS_IN_A_YEAR)
    return orders.pop() if len(orders) == 1 else None


def read_date(cell: object, day_first: bool | None) -> datetime.date:
    """Returns a cell's date, given what `day_comes_first` says of its column. Raises `ValueError` if in doubt."""
    if isinstance(cell, datetime.date):
        # A workbook's date comes with a time of day.
        return datetime.date(cell.year, cell.month, cell.day)
    text = _without_time(cell)
    with suppress(ValueError):
        return datetime.date.fromisoformat(text)
    words = " ".join(re.findall(r"\w+", _EXTRA_WORDS.sub("", text)))
    for date_format in _possible_formats(text, day_first):
        with suppress(ValueError):
            return datetime.datetime.strptime(words, date_format).date()
    raise ValueError(f"“{text}” is not a date; write it as year-month-day")


def _without_time(cell: object) -> str:
    return _TIME_OF_DAY.sub("", printable(str(cell)[:_LONGEST_DATE]))


def _shows_its_order(numbers: re.Match[str]) -> bool:
    """Returns whether one of a date's first two numbers is too large for a month."""
    return max(int(numbers["first"]), int(numbers["second"])) > _MONTHS_IN_A_YEAR


def _could_start_with_its_year(numbers: re.Match[str]) -> bool:
    """Returns whether a date of three short numbers may as well be year-month-day.

    Few put the year first between slashes or dots, so there it must also be the more recent reading, and in the past.
    """
    try:
        year_first = datetime.datetime.strptime(numbers[0].replace(numbers["mark"], " "), "%y %m %d").date()
    except ValueError:
        return False
    is_more_recent = int(numbers["first"]) > int(numbers[0][-2:]) and year_first <= datetime.date.today()
    return numbers["mark"] == "-" or is_more_recent


def _possible_formats(text: str, day_first: bool | None) -> tuple[str, ...]:
    numbers = _NUMBERS_WITH_YEAR_LAST.fullmatch(text)
    if numbers is None:
        return _UNMISTAKABLE_FORMATS
    if _could_start_with_its_year(numbers):
        raise ValueError(f"in “{text}” the first number or the last could be the year; write it as 2026-10-03")
    if day_first is None:
        # This date would have settled its column's order, had no other contradicted it.
        if _shows_its_order(numbers):
            raise ValueError(f"“{text}” and another date put day and month in opposite orders; write year-month-day")
        if int(numbers["first"]) != int(numbers["second"]):
            raise ValueError(f"in “{text}” either number could be the month; write it as year-month-day")
    day_and_month = "%d %m" if day_first else "%m %d"
    year = "%Y" if numbers["full_year"] else "%y"
    return (f"{day_and_month} {year}",)
