"""Reads and writes a table as a JSON array of objects."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count

from assistant.errors import InputError
from assistant.files.header import Layout
from assistant.files.rows import MAX_ROWS, TOO_MANY_ROWS, Row, rows_under_header

_START_OF_AN_ARRAY_OF_OBJECTS = re.compile(r"\s*\[\s*[{\]]")
_MAX_OBJECTS = 2 * MAX_ROWS
"""A row may hold one object of its own, such as an operation's scale."""


def looks_like_json(text: str) -> bool:
    """Returns whether the text starts as an array of objects does, or an empty one."""
    return _START_OF_AN_ARRAY_OF_OBJECTS.match(text) is not None


def read_json(text: str, layout: Layout) -> list[Row]:
    """Returns a row for each object, numbered from 1."""
    records = _parse(text)
    if not records:
        return []
    keys = dict.fromkeys(chain.from_iterable(records))
    headings = [key for key in keys if layout.field(key)]
    values = ([record.get(heading) for heading in headings] for record in records)
    rows = rows_under_header(chain([headings], values), layout, "json")
    # The file has no header row, so the one made here must not be counted.
    return [Row(row.number - 1, row.cells) for row in rows]


def write_json(fields: Sequence[str], records: Iterable[Mapping[str, object]]) -> str:
    """Returns some fields of each record. Dates are written as year-month-day."""
    objects = [{field: record[field] for field in fields} for record in records]
    return json.dumps(objects, ensure_ascii=False, indent=1, default=str) + "\n"


def _parse(text: str) -> list[dict[str, object]]:
    objects_read = count(1)

    def stop_before_memory_fills(record: dict[str, object]) -> dict[str, object]:
        if next(objects_read) > _MAX_OBJECTS:
            raise InputError(TOO_MANY_ROWS)
        return record

    try:
        records = json.loads(text, object_hook=stop_before_memory_fills)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid JSON: {error}.") from error
    if not all(isinstance(record, dict) for record in records):
        raise InputError("A JSON file must be an array of objects.")
    return list(records)
