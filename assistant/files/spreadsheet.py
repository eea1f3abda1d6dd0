"""Rows from a CSV, xlsx or JSON file as people save them, and CSV that is safe to open."""

import csv
import datetime
import io
import json
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, count, islice
from math import inf
from typing import Any, Literal, NamedTuple

from charset_normalizer import from_bytes

from assistant.errors import InputError
from assistant.games.phrases import listed, shown
from assistant.language.text import fold, printable

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 200
HEADER_WITHIN = 30

_A_FAILED_FORMULA = re.compile(r"#(N/A|NAME\?|(DIV/0|ERROR|NULL|NUM|REF|VALUE)!)$")
_A_FORMULA = re.compile(rf"'*([=+\-@\t\r]|{_A_FAILED_FORMULA.pattern})")
_A_JSON_ARRAY = re.compile(r"\s*\[\s*[{\]]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_TOO_MANY_ROWS = f"The file has more than the limit of {MAX_ROWS:,} rows."

Form = Literal["csv", "xlsx", "json"]


class Layout(NamedTuple):
    """The columns that an importer reads."""

    fields: Mapping[str, str]
    """Each accepted heading, folded, and the field that it fills."""
    required: Collection[str]

    def field(self, heading: object) -> str | None:
        return self.fields.get(_words(heading))


def _words(heading: object) -> str:
    return " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*", "", fold(str(heading or "")[:100]))))


class Row(NamedTuple):
    number: int
    """As the spreadsheet numbers it."""
    cells: dict[str, Any]
    """By field. Blank cells are left out."""


def read_rows(data: bytes, layout: Layout) -> list[Row]:
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data, layout)
    # The tiny sample and the open threshold stop the library judging text by its look, so valid UTF-8 always wins.
    # By its look, a short file with a name in Cyrillic passes for Windows-1252.
    decoded = from_bytes(
        data, steps=1, chunk_size=1, threshold=inf, cp_isolation=["utf_8", "utf_16", "cp1252"], enable_fallback=False
    ).best()
    if decoded is None or "\0" in (text := str(decoded).lstrip("\ufeff")):
        raise InputError("The file is not CSV, xlsx or JSON. Save it as CSV (UTF-8) or as xlsx.")
    return _json_rows(text, layout) if _A_JSON_ARRAY.match(text) else _csv_rows(text, layout)


def _find_header(top: Sequence[Sequence[Any]], layout: Layout) -> tuple[tuple[bool, int], int]:
    """Whether the likeliest header names every required field and how many it names in all, then its position."""
    named = [{layout.field(cell) for cell in row[:MAX_COLUMNS]} - {None} for row in top or [()]]
    scores = [(fields.issuperset(layout.required), len(fields)) for fields in named]
    return max(scores), scores.index(max(scores))


def _csv_rows(text: str, layout: Layout) -> list[Row]:
    def top(separator: str) -> list[list[str]]:
        return list(islice(csv.reader(io.StringIO(text[:50_000], newline=""), delimiter=separator), HEADER_WITHIN))

    separator = max(",;\t|", key=lambda separator: _find_header(top(separator), layout)[0])
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _tabulate(reader, layout, "csv")
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} is not valid CSV ({error}). Check its quotation marks.") from error


def _workbook_rows(data: bytes, layout: Layout) -> list[Row]:
    import openpyxl
    from openpyxl.utils import column_index_from_string

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
        sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
        scores = {}
        for sheet in sheets:
            # Some programs record a wrong size, which would cut the sheet short.
            sheet.reset_dimensions()
            scores[sheet] = _find_header(list(islice(sheet.iter_rows(values_only=True), HEADER_WITHIN)), layout)[0]
        if len(tables := [sheet for sheet in sheets if scores[sheet][0]]) > 1:
            raise InputError(f"The sheets {listed(sheet.title for sheet in tables)} each hold a table. Save just one.")
        chosen = max(sheets, key=scores.__getitem__)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # openpyxl tells of merged cells only when it loads a whole workbook into memory.
            merges = _MERGED.findall(archive.read(chosen._worksheet_path))  # type: ignore[attr-defined]
        spans = [
            (column_index_from_string(column.decode()) - 1, int(first), int(last)) for column, first, last in merges
        ]
        return _tabulate(_filled_down(chosen.iter_rows(values_only=True), spans), layout, "xlsx")
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in the zip, XML or cell readers, each in its own way.
        raise InputError(
            f"The file is not a readable xlsx workbook ({error}). Save it again as xlsx or CSV."
        ) from error


def _filled_down(rows: Iterable[Sequence[Any]], spans: list[tuple[int, int, int]]) -> Iterator[Sequence[Any]]:
    """A merged cell is stored only in its first row, and is meant for each. A span is a column and two row numbers."""
    last_rows = {(column, first): last for column, first, last in spans if last > first and column < MAX_COLUMNS}
    columns = {column for column, _ in last_rows}
    running: dict[int, tuple[Any, int]] = {}
    for number, row in enumerate(rows, start=1):
        cells = [*row, *[None] * (max(columns, default=-1) + 1 - len(row))]
        for column in columns if any(row) else ():
            if (column, number) in last_rows:
                running[column] = cells[column], last_rows[column, number]
            elif column in running and number <= running[column][1]:
                cells[column] = running[column][0]
        yield cells


def _json_rows(text: str, layout: Layout) -> list[Row]:
    objects = count(1)

    def counting(record: dict[str, Any]) -> dict[str, Any]:
        """Stops a huge file before it fills the memory. A row may hold one object of its own."""
        if next(objects) > 2 * MAX_ROWS:
            raise InputError(_TOO_MANY_ROWS)
        return record

    try:
        records = json.loads(text, object_hook=counting)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid JSON: {error}.") from error
    if not all(isinstance(record, dict) for record in records):
        raise InputError("A JSON file must be an array of objects.")
    headings = [heading for heading in dict.fromkeys(chain(*records)) if layout.field(heading)]
    table = chain([headings], ([record.get(heading) for heading in headings] for record in records))
    return [Row(row.number - 1, row.cells) for row in _tabulate(table, layout, "json")] if records else []


def _cell(value: Any, form: Form) -> Any:
    """Text, with the CSV export's guard against formulas taken off again. Dates and lists keep their type."""
    if value is None or isinstance(value, datetime.date | list | dict):
        return value
    # Excel stores a carriage return as this code, and openpyxl leaves it there.
    text = (str(value).replace("_x000D_", "\r") if form == "xlsx" else str(value)).strip()
    return text[1:] if form != "json" and text.startswith("'") and _A_FORMULA.match(text) else text or None


def _columns(header: Sequence[Any], number: int, layout: Layout) -> list[str | None]:
    """The field that each column fills, if any."""
    if any(islice(header, MAX_COLUMNS, None)):
        raise InputError(f"The file has more than the limit of {MAX_COLUMNS} columns.")
    columns = [(printable(str(heading)[:100]), layout.field(heading)) for heading in header[:MAX_COLUMNS]]
    fields = [field for _, field in columns]
    # Ignored as an extra column, a misspelt "Secret" or "Difficulty" would lose its values without a word.
    absent = [heading for heading, field in layout.fields.items() if field not in fields]
    for heading, field in columns:
        if any(fields) and not field and (meant := get_close_matches(_words(heading), absent, n=1, cutoff=0.85)):
            raise InputError(
                f"Row {number}, column “{heading}”: if this is the {meant[0]}, call it so; if not, rename it."
            )
    if lacking := [field for field in layout.required if field not in fields]:
        raise InputError(f"No header row has a column for {listed(lacking)}. It needs {listed(layout.required)}.")
    if twice := next((field for field in fields if field and fields.count(field) > 1), None):
        clashing = listed(f"“{heading}”" for heading, field in columns if field == twice)
        raise InputError(f"Row {number}: the columns {clashing} both give the {twice}. Remove or rename one.")
    return fields


def _tabulate(table: Iterator[Sequence[Any]], layout: Layout, form: Form) -> list[Row]:
    top = list(islice(table, HEADER_WITHIN)) or [()]
    at = _find_header(top, layout)[1]
    fields = _columns(top[at], at + 1, layout)
    rows: list[Row] = []
    for number, values in enumerate(chain(top[at + 1 :], table), start=at + 2):
        if (len(rows) >= MAX_ROWS and any(values)) or number > 60 * MAX_ROWS:
            raise InputError(_TOO_MANY_ROWS)
        if not any(values):
            continue
        if form == "csv" and any(value.strip() for value in values[len(fields) :]):
            raise InputError(
                f"Row {number} has more cells than the header. Put quotes round any text that holds a separator."
            )
        cells = {}
        for field, value in zip(fields, values, strict=False):
            if field and form != "json" and _A_FAILED_FORMULA.match(str(value)):
                raise InputError(f"Row {number}, column {field}: “{value}” is a formula that failed. Type the value.")
            if field and (cell := _cell(value, form)) is not None:
                cells[field] = cell
        repeats_the_header = all(layout.field(cell) == field for field, cell in cells.items())
        if not repeats_the_header:
            rows.append(Row(number, cells))
    return rows


def write_csv(fields: Sequence[str], records: Iterable[Mapping[str, Any]]) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which `read_rows` takes off."""

    def cell(value: Any) -> str:
        if isinstance(value, list | tuple):
            value = " | ".join(item.replace("|", "\\|") for item in value)
        text = shown(value) if value or isinstance(value, int) else ""
        return f"'{text}" if _A_FORMULA.match(text) else text

    out = io.StringIO()
    # Quoting every cell keeps a semicolon or tab in a player's words from starting a new one in any locale.
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(fields)
    writer.writerows([cell(record[field]) for field in fields] for record in records)
    return out.getvalue()
