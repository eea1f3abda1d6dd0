"""The dates of game sessions."""

import datetime

EVENING_ENDS_AT = datetime.timedelta(hours=5)


def tonight() -> datetime.date:
    """Returns the date of this game session. An evening that runs past midnight keeps its date."""
    return (datetime.datetime.now() - EVENING_ENDS_AT).date()


def in_words(date: datetime.date | None) -> str:
    """Returns "3 October", with the year when it is not this one. No date is a blank."""
    if date is None:
        return ""
    day = f"{date.day} {date:%B}"
    return day if date.year == datetime.date.today().year else f"{day} {date.year}"


def moment_in_words(moment: datetime.datetime) -> str:
    """Returns "03 Oct 21:15", with the year when it is not this one."""
    year = "" if moment.year == datetime.date.today().year else f" {moment.year}"
    return f"{moment:%d %b}{year} {moment:%H:%M}"
