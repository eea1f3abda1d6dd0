"""What every reader gives: a grid of cells, with no opinion yet on which row is the header."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from assistant.errors import InputError

MEGABYTE = 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 200
HEADER_WITHIN = 30
"""The header is one of this many first rows. Those above it are a title, or notes."""
TOO_MANY_ROWS = f"The file has more than the limit of {MAX_ROWS:,} rows."
TOO_MANY_COLUMNS = f"The file has more than the limit of {MAX_COLUMNS} columns."

_MAX_ROWS_WITH_BLANKS = 1_200_000
"""More than Excel's grid holds, since formatting a whole column can save every one of its blank rows."""

Source = Literal["csv", "json", "markdown", "workbook"]


class Line(NamedTuple):
    number: int
    """As the spreadsheet numbers it. In Markdown it is the line's, and in JSON the object's."""
    cells: Sequence[object]
    hidden: bool = False


class Grid(NamedTuple):
    """A CSV file, a sheet of a workbook, a table in Markdown or a list in JSON."""

    source: Source
    lines: list[Line]
    """Those that are not blank."""
    title: str = ""
    hidden: bool = False
    hidden_columns: Collection[int] = ()
    """Counted from 0."""
    secret_under: str = ""
    """The heading above it, at any level, that makes all of it secret."""
    comments: int = 0
    """How many of its cells have a comment. Those are not read."""


class Position(NamedTuple):
    column: int
    """Counted from 0."""
    row: int
    """Counted from 1, as the spreadsheet does."""


def is_blank(cell: object) -> bool:
    """Returns whether a cell holds nothing. A zero is something."""
    return cell is None or cell in ([], {}) or (isinstance(cell, str) and not cell.strip())


def within_limits(lines: Iterable[Line]) -> list[Line]:
    """Returns the lines that are not blank, and stops at a limit before the rest are read."""
    kept: list[Line] = []
    for line in lines:
        if line.number > _MAX_ROWS_WITH_BLANKS or len(kept) > MAX_ROWS + HEADER_WITHIN:
            raise InputError(TOO_MANY_ROWS)
        if any(line.cells[MAX_COLUMNS:]):
            raise InputError(TOO_MANY_COLUMNS)
        cells = line.cells[:MAX_COLUMNS]
        if not all(map(is_blank, cells)):
            kept.append(line._replace(cells=cells))
    return kept


def with_merged_cells(lines: Iterable[Line], last_rows: Mapping[Position, int]) -> Iterator[Line]:
    """Yields each line with its merged cells filled in. A workbook stores such a cell only in its first row.

    `last_rows` says where each cell that is merged down a column starts, and the row in which it ends.
    """
    columns = {start.column for start in last_rows if start.column < MAX_COLUMNS}
    width = max(columns, default=-1) + 1
    latest: dict[int, tuple[object, int]] = {}
    for line in lines:
        cells = [*line.cells, *[None] * (width - len(line.cells))]
        for column in columns:
            value, last_row = latest.get(column, (None, 0))
            if Position(column, line.number) in last_rows:
                latest[column] = cells[column], last_rows[Position(column, line.number)]
            elif line.number <= last_row:
                cells[column] = value
        yield line._replace(cells=cells)
