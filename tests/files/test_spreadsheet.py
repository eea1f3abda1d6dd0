import datetime
import io
import json
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.files.header import MAX_COLUMNS
from assistant.files.rows import MAX_ROWS
from assistant.files.spreadsheet import MAX_BYTES, Layout, Row, read_rows, write_csv
from assistant.files.xlsx_file import MAX_UNPACKED_BYTES

LAYOUT = Layout({field: field for field in ("name", "cost", "secret", "note")}, ("name", "cost"))
CLEAN = 'name,cost\n"Hush, now",5\nKindle,12\n'
CELLS = [{"name": "Hush, now", "cost": "5"}, {"name": "Kindle", "cost": "12"}]
TABLE = [["name", "cost"], ["Hush, now", 5], ["Kindle", 12]]


def cells(data):
    return [row.cells for row in read_rows(data.encode() if isinstance(data, str) else data, LAYOUT)]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def memory_to_refuse(data, cause):
    """In megabytes."""
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            cells(data)
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


SAVED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows lines": CLEAN.replace("\n", "\r\n"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "semicolons": "name;cost\nHush, now;5\nKindle;12",
    "tabs": "name\tcost\nHush, now\t5\nKindle\t12\n",
    "separator hint": "sep=;\nname;cost\nHush, now;5\nKindle;12\n",
    "padding": ' name , cost \n "Hush, now", 5 \nKindle , 12\n',
    "header case and order": 'COST (base),Name:\n5,"Hush, now"\n12,Kindle\n',
    "extra columns": 'page,name,,cost\n3,"Hush, now",,5,\n4,Kindle,ask Jo,12,\n',
    "blank rows": '\nname,cost\n\n"Hush, now",5\n,\n \nKindle,12\n,\n',
    "title": "Our workings, by name\n\n" + CLEAN,
    "repeated header": CLEAN.replace("Kindle", "Name,Cost\nKindle"),
    "blank columns past the limit": CLEAN.replace("\n", "," * 1000 + "\n"),
    "json": json.dumps([{"Name": "Hush, now", "cost": 5, "page": 3}, {"Name": "Kindle", "cost": 12, "note": None}]),
    "xlsx": workbook(Cover=[["Our workings"]], List=[["Spring"], [], *TABLE]),
    "xlsx beside another kind of table": workbook(Log=[["intent", "cost", "secret", "note"], ["x", 1]], List=TABLE),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(form):
    assert cells(SAVED[form]) == CELLS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["grël", "Ïsuulë", "Tir-Kul’ei", "“é”", "½ — 5€"])
def test_accents_and_curly_quotes_survive_each_encoding(encoding, name):
    for title in ("", f"{name}\n"):
        assert cells(f"{title}name,cost\n{name},5".encode(encoding)) == [{"name": name, "cost": "5"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["🔥", "👩‍🔧 grël", "日本語", "Леге", "Леге Ærø", "\x1b[1mbold"])
def test_emoji_and_other_scripts_survive_in_unicode_files(encoding, name):
    for title in ("", f"{name}\n"):
        assert cells(f"{title}name,cost\n{name},5".encode(encoding)) == [{"name": name, "cost": "5"}]


def test_rows_are_numbered_as_the_spreadsheet_numbers_them():
    rows = read_rows(b'Title\n\nname,cost\n"two\nlines",1\n\nb,2\n', LAYOUT)
    assert [row.number for row in rows] == [4, 6]


def test_a_line_break_from_excel_is_not_read_as_its_code():
    assert cells(workbook(List=[TABLE[0], ["a_x000D_\nb", 1]]))[0]["name"] == "a\r\nb"


def test_a_date_in_a_workbook_stays_a_date():
    when = datetime.datetime(2026, 3, 4)
    assert cells(workbook(List=[["name", "cost", "note"], ["a", 1, when]]))[0]["note"] == when


REFUSED = {
    "No header row has a column for name and cost": b"",
    "No header row has a column for cost": "name,note\na,b\n",
    "Row 1: the columns “Cost” and “cost .final.” both": "name,Cost,cost (final)\na,1,2\n",
    "Row 2, column “Secrets”: if this is the secret": "Title\nname,cost,Secrets\na,1,yes\n",
    "Row 2 has more cells than the header": "name,cost\nKindle,1,200\n",
    "Line 3 is not valid CSV": 'name,cost\n"Kindle,1\nHush,2\n',
    "Row 2, column name: “#NAME.” is a formula that failed": workbook(List=[TABLE[0], ["#NAME?", 1]]),
    "Spring and Autumn each hold a table": workbook(Spring=TABLE, Autumn=TABLE),
    "not a readable xlsx": workbook(List=TABLE)[:900],
    "not CSV, xlsx or JSON": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "not valid JSON": '[{"name": "a",',
    "array of objects": '[{"name": "a"}, 3]',
    "limit of 200 columns": "name,cost" + ",x" * (MAX_COLUMNS - 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_wrong_or_ambiguous_file_is_refused_with_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        cells(REFUSED[cause])


def test_the_row_limit_is_exact():
    full = "name,cost\n" + "a,1\n" * MAX_ROWS
    assert len(cells(full + ",\n")) == MAX_ROWS
    with pytest.raises(InputError, match="limit of 20,000 rows"):
        cells(full + "a,1\n")


def test_too_large_a_file_is_refused_unread():
    assert memory_to_refuse(b"a" * (MAX_BYTES + 1), "limit of 20 MB") < 1


def test_too_many_rows_are_refused_before_the_rest_are_read():
    assert memory_to_refuse(b"name,cost\n" + b"a,1\n" * 500_000, "20,000 rows") < 40
    assert memory_to_refuse(b"[" + b'{"name":"a","cost":1},' * 400_000 + b"{}]", "20,000 rows") < 40


def test_a_workbook_that_unpacks_too_large_is_refused_still_packed():
    file = io.BytesIO(workbook(List=TABLE))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as book, book.open("xl/big", "w") as part:
        for _ in range(MAX_UNPACKED_BYTES // 2**20):
            part.write(bytes(2**20))
    assert memory_to_refuse(file.getvalue(), "unpacks to more than") < 2


@given(st.text("=+-@'\",;\t\n|\\ aë🔥", min_size=1).map(str.strip).filter(bool) | st.sampled_from(["#N/A", "'#REF!"]))
def test_any_text_written_as_csv_reads_back_as_typed(text):
    assert cells(write_csv(["name", "cost"], [{"name": text, "cost": 0}])) == [{"name": text, "cost": "0"}]


def rows_or_a_refusal(data):
    try:
        return all(isinstance(row, Row) for row in read_rows(data, LAYOUT))
    except InputError as error:
        return bool(str(error).encode())


@given(st.sampled_from([b"", b"name,cost\n", b"PK\x03\x04", b"\xff\xfe", b'[{"name":']), st.binary())
def test_any_bytes_give_rows_or_a_refusal(start, rest):
    assert rows_or_a_refusal(start + rest)


@given(st.integers(0, len(SAVED["xlsx"])), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_gives_rows_or_a_refusal(at, damage):
    assert rows_or_a_refusal(SAVED["xlsx"][:at] + damage + SAVED["xlsx"][at + len(damage) :])


def test_a_cell_merged_down_a_column_holds_for_each_of_its_rows():
    table = [["name", "cost", "secret"], ["Hush", 5, "yes"], ["Kindle", 12], ["Mend", 20]]
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(Operations=table))), io.BytesIO()
    book["Operations"].merge_cells("C2:C3")
    book.save(file)
    assert [row.cells.get("secret") for row in read_rows(file.getvalue(), LAYOUT)] == ["yes", "yes", None]
