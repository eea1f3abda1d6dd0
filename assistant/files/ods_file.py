"""Reads the sheets of an OpenDocument spreadsheet."""

import io
from collections.abc import Iterator

from odfdo import Cell, Document, Row, Table

from assistant.files.grid import MAX_COLUMNS, Grid, Line, Position, is_blank, with_merged_cells, within_limits

_HIDDEN = ("collapse", "filter")


def read_ods(data: bytes) -> list[Grid]:
    """Returns each sheet. A hidden one is not read."""
    document = Document(io.BytesIO(data))
    grids = []
    for sheet in document.body.tables:
        is_hidden = not document.get_table_displayed(sheet)
        # A cell's text would include its comment's.
        comments = sheet.get_elements("descendant::office:annotation")
        for comment in comments:
            comment.delete()
        last_rows: dict[Position, int] = {}
        lines = [] if is_hidden else within_limits(_lines(sheet, last_rows))
        grid = Grid("workbook", list(with_merged_cells(lines, last_rows)), sheet.name or "", is_hidden)
        grids.append(grid._replace(hidden_columns=_hidden_columns(sheet), comments=len(comments)))
    return grids


def _hidden_columns(sheet: Table) -> set[int]:
    hidden: set[int] = set()
    position = 0
    for column in sheet.get_elements("descendant::table:table-column"):
        end = position + int(column.get_attribute_string("table:number-columns-repeated") or 1)
        if column.get_attribute_string("table:visibility") in _HIDDEN:
            hidden.update(range(position, min(end, MAX_COLUMNS)))
        position = end
    return hidden


def _lines(sheet: Table, last_rows: dict[Position, int]) -> Iterator[Line]:
    """Yields the rows that hold anything, and notes merged cells in `last_rows`.

    Like rows and cells are stored once with a count, which for blank ones may be a million.
    """
    number = 1
    for row in sheet.get_elements("descendant::table:table-row"):
        assert isinstance(row, Row)
        cells: list[object] = []
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            assert isinstance(cell, Cell)
            _, rows_spanned = cell.span_area()
            if rows_spanned:
                last_rows[Position(len(cells), number)] = number + rows_spanned - 1
            # An error's code is only in the text that is shown.
            value = cell.inner_text if is_blank(cell.value) else cell.value
            cells += [value] * min(cell.repeated or 1, MAX_COLUMNS + 1)
            if len(cells) > MAX_COLUMNS:
                break
        times = row.repeated or 1
        if not all(map(is_blank, cells)):
            is_hidden = row.get_attribute_string("table:visibility") in _HIDDEN
            yield from (Line(at, cells, is_hidden) for at in range(number, number + times))
        number += times
