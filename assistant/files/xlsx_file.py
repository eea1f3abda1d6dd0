"""Reads the one table of an xlsx workbook, whichever sheet it is on."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import openpyxl
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet.worksheet import Worksheet

from assistant.errors import InputError
from assistant.files.header import HEADER_WITHIN, MAX_COLUMNS, Layout, find_header
from assistant.files.rows import MEGABYTE, Row, rows_under_header
from assistant.games.phrases import listed

MAX_UNPACKED_BYTES = 100 * MEGABYTE

_MERGED_RANGE = re.compile(rb'mergeCell ref="(?P<column>[A-Z]+)(?P<first_row>\d+):[A-Z]+(?P<last_row>\d+)"')


class _Position(NamedTuple):
    column: int
    """Counted from 0."""
    row: int
    """Counted from 1, as the spreadsheet does."""


class _MergedCell(NamedTuple):
    value: object
    last_row: int


def read_xlsx(data: bytes, layout: Layout) -> list[Row]:
    """Returns the rows of the sheet with the best header. Refuses a workbook in which two sheets would do."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked_size(archive)
            sheet = _sheet_with_the_table(data, layout)
            # openpyxl tells of merged cells only when it loads a whole workbook into memory.
            last_rows = _last_rows_of_merges(archive.read(sheet._worksheet_path))  # type: ignore[attr-defined]
        grid = _fill_merged_cells(sheet.iter_rows(values_only=True), last_rows)
        return rows_under_header(grid, layout, "xlsx")
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in the zip, XML or cell readers, each in its own way.
        message = f"The file is not a readable xlsx workbook ({error}). Save it again as xlsx or CSV."
        raise InputError(message) from error


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB.")


def _sheet_with_the_table(data: bytes, layout: Layout) -> Worksheet:
    sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    scores = {}
    for sheet in sheets:
        # Some programs record a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        first_rows = list(islice(sheet.iter_rows(values_only=True), HEADER_WITHIN))
        scores[sheet] = find_header(first_rows, layout).score
    titles_with_a_table = [sheet.title for sheet in sheets if scores[sheet].has_required_fields]
    if len(titles_with_a_table) > 1:
        raise InputError(f"The sheets {listed(titles_with_a_table)} each hold a table. Save just one.")
    return max(sheets, key=lambda sheet: scores[sheet])


def _last_rows_of_merges(sheet_xml: bytes) -> dict[_Position, int]:
    """Returns where each cell that is merged down a column starts, and the row in which it ends."""
    last_rows = {}
    for merge in _MERGED_RANGE.finditer(sheet_xml):
        start = _Position(column_index_from_string(merge["column"].decode()) - 1, int(merge["first_row"]))
        last_row = int(merge["last_row"])
        if last_row > start.row and start.column < MAX_COLUMNS:
            last_rows[start] = last_row
    return last_rows


def _fill_merged_cells(grid: Iterable[Sequence[object]], last_rows: dict[_Position, int]) -> Iterator[Sequence[object]]:
    """Yields each row with its merged cells filled in. A workbook stores such a cell only in its first row."""
    columns = {start.column for start in last_rows}
    width = max(columns, default=-1) + 1
    latest: dict[int, _MergedCell] = {}
    for number, row in enumerate(grid, start=1):
        if not any(row):
            yield row
            continue
        padding = [None] * (width - len(row))
        cells = [*row, *padding]
        for column in columns:
            position = _Position(column, number)
            if position in last_rows:
                latest[column] = _MergedCell(cells[column], last_rows[position])
            elif column in latest and number <= latest[column].last_row:
                cells[column] = latest[column].value
        yield cells
