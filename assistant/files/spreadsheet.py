"""The way in for a table in any kind of file: tells CSV, xlsx and JSON apart by their bytes, and reads the rows."""

from math import inf

from charset_normalizer import from_bytes

from assistant.errors import InputError
from assistant.files.csv_file import read_csv, write_csv
from assistant.files.header import Layout
from assistant.files.json_file import looks_like_json, read_json
from assistant.files.rows import MEGABYTE, Row

__all__ = ["MAX_BYTES", "Layout", "Row", "read_rows", "write_csv"]

MAX_BYTES = 20 * MEGABYTE

_START_OF_A_ZIP = b"PK\x03\x04"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BYTE_ORDER_MARK = "\ufeff"


def read_rows(data: bytes, layout: Layout) -> list[Row]:
    """Returns a file's rows by field, or raises `InputError` with the place and the cause."""
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB.")
    if data.startswith(_START_OF_A_ZIP):
        # openpyxl is slow to import, and only a workbook needs it.
        from assistant.files.xlsx_file import read_xlsx

        return read_xlsx(data, layout)
    text = _decode(data)
    if looks_like_json(text):
        return read_json(text, layout)
    return read_csv(text, layout)


def _decode(data: bytes) -> str:
    # The tiny sample and the open threshold stop the library judging text by its look, so valid UTF-8 always wins.
    # By its look, a short file with a name in Cyrillic passes for Windows-1252.
    matches = from_bytes(data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS, enable_fallback=False)
    decoded = matches.best()
    is_binary = decoded is None or "\0" in str(decoded)
    if is_binary:
        raise InputError("The file is not CSV, xlsx or JSON. Save it as CSV (UTF-8) or as xlsx.")
    return str(decoded).lstrip(_BYTE_ORDER_MARK)
