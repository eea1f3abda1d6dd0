"""What both importers share: the headings that a GM's file may use, and reporting its faults by row and column."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from pydantic import ValidationError

from assistant.errors import InputError
from assistant.files.spreadsheet import Layout, Row, read_rows
from assistant.frozen import faults
from assistant.games.game import AnyGame

_Item = TypeVar("_Item")

Cells = Mapping[str, object]
"""One row's values, by field."""

_FAULTS_SHOWN = 5
_WAYS_TO_WRITE_NOTHING = ("-", "--", "–", "—", "n/a", "none")
_OTHER_HEADINGS = {
    "name": ("operation", "operation name"),
    "examples": ("example", "phrasings"),
    "intent": ("intents", "request"),
    "character": ("character name", "caster", "who"),
    "difficulty": ("diff", "base difficulty"),
    "description": ("desc",),
    "note": ("notes", "gm note", "gm notes", "gm s note", "gm s notes"),
    "limits": ("limit",),
}


def rows_of_file(game: AnyGame, data: bytes, fields: Iterable[str], required_field: str) -> list[Row]:
    """Returns a file's rows. It must have a column for the required field, and for the terms that the game needs."""
    other_headings = {**_OTHER_HEADINGS, **game.other_headings}
    field_by_heading = {}
    for field in fields:
        for heading in (field.replace("_", " "), *other_headings.get(field, ())):
            field_by_heading[heading] = field
    rows = read_rows(data, Layout(field_by_heading, (required_field, *game.required_columns)))

    # A dash or "n/a" in place of a term or a date is a blank. Anywhere else it is what somebody wrote.
    terms_and_date = (*game.terms.model_fields, "date")
    for row in rows:
        for field in terms_and_date:
            if str(row.cells.get(field, "")).lower() in _WAYS_TO_WRITE_NOTHING:
                del row.cells[field]
    return rows


def read_each(rows: list[Row], read: Callable[[Cells], _Item]) -> list[_Item]:
    """Returns what `read` makes of each row, or raises one `InputError` that lists the faults of them all.

    Any `InputError` from `read` must start with the name of its column, as in "Date: it is missing".
    """
    items = []
    problems = []
    for row in rows:
        try:
            items.append(read(row.cells))
        except ValidationError as error:
            for field, cause in faults(error):
                place = f"Row {row.number}, column {field}" if field else f"Row {row.number}"
                problems.append(f"{place}: {cause}")
        except InputError as error:
            column_and_cause = str(error).rstrip(".")
            problems.append(f"Row {row.number}, column {column_and_cause[0].lower()}{column_and_cause[1:]}")
    if problems:
        raise InputError(_refusal(problems))
    return items


def _refusal(problems: list[str]) -> str:
    lines = ["Nothing was imported.", *problems[:_FAULTS_SHOWN]]
    if len(problems) > _FAULTS_SHOWN:
        lines.append(f"… and {len(problems) - _FAULTS_SHOWN:,} more")
    return "\n".join(lines)
