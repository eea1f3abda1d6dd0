"""Turns a grid of cells, from any kind of file, into rows of named fields."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from assistant.errors import InputError
from assistant.files.formulas import is_failed_formula, unguard
from assistant.files.header import HEADER_WITHIN, Layout, column_fields, find_header

MEGABYTE = 2**20
MAX_ROWS = 20_000
TOO_MANY_ROWS = f"The file has more than the limit of {MAX_ROWS:,} rows."

_MAX_ROWS_WITH_BLANKS = 1_200_000
"""More than Excel's grid holds, since formatting a whole column can save every one of its blank rows."""
_EXCELS_CARRIAGE_RETURN = "_x000D_"
"""The code that Excel stores, which openpyxl leaves as it is."""

FileKind = Literal["csv", "xlsx", "json"]


class Row(NamedTuple):
    number: int
    """As the spreadsheet numbers it."""
    cells: dict[str, object]
    """By field. Each is text, unless the file gave a date, a list or a mapping. Blank cells are left out."""


def rows_under_header(grid: Iterator[Sequence[object]], layout: Layout, kind: FileKind) -> list[Row]:
    """Returns the rows below the header, less those that are blank or only repeat it."""
    first_rows = list(islice(grid, HEADER_WITHIN)) or [()]
    position = find_header(first_rows, layout).position
    header_number = position + 1
    fields = column_fields(first_rows[position], header_number, layout)

    rows: list[Row] = []
    below_header = chain(first_rows[position + 1 :], grid)
    for number, values in enumerate(below_header, start=header_number + 1):
        if number > _MAX_ROWS_WITH_BLANKS:
            raise InputError(TOO_MANY_ROWS)
        if not any(values):
            continue
        if len(rows) >= MAX_ROWS:
            raise InputError(TOO_MANY_ROWS)
        cells = _cells_by_field(values, fields, number, kind)
        repeats_the_header = all(layout.field(cell) == field for field, cell in cells.items())
        if cells and not repeats_the_header:
            rows.append(Row(number, cells))
    return rows


def _cells_by_field(
    values: Sequence[object], fields: list[str | None], number: int, kind: FileKind
) -> dict[str, object]:
    # In CSV, a cell past the last heading means that an unquoted separator has shifted the cells before it.
    if kind == "csv" and any(str(value).strip() for value in values[len(fields) :]):
        raise InputError(
            f"Row {number} has more cells than the header. Put quotes round any text that holds a separator."
        )
    cells: dict[str, object] = {}
    for field, value in zip(fields, values, strict=False):
        if field is None or value is None:
            continue
        if isinstance(value, datetime.date | list | dict):
            cells[field] = value
            continue
        if kind != "json" and is_failed_formula(str(value)):
            raise InputError(f"Row {number}, column {field}: “{value}” is a formula that failed. Type the value.")
        text = _as_typed(str(value), kind)
        if text:
            cells[field] = text
    return cells


def _as_typed(text: str, kind: FileKind) -> str:
    """Returns a cell's text without the padding and the codes that saving it added."""
    if kind == "json":
        return text.strip()
    if kind == "xlsx":
        text = text.replace(_EXCELS_CARRIAGE_RETURN, "\r")
    return unguard(text.strip())
