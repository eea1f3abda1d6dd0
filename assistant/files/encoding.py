"""Turns a file's bytes into text, and an export's text into bytes."""

import re
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from assistant.errors import InputError
from assistant.games.phrases import listed, shortened
from assistant.language.text import printable

OLDER_ENCODINGS = {"Windows-1252": "Windows", "mac-roman": "Mac", "cp850": "DOS"}
"""The commonest that a user may have to name, and where each is from."""

_READ_UNASKED = ["utf_8", "utf_16", "cp1252"]
_BYTE_ORDER_MARK = "\ufeff"
_WORDS_QUOTED = 3


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Returns a file's text, and a warning if its encoding had to be assumed.

    Nothing tells Windows-1252 from Mac Roman or DOS in a file with few accents, so the warning quotes some of them.
    """
    warning = ""
    if encoding:
        try:
            text = data.decode(encoding)
        except LookupError:
            raise InputError(f"There is no encoding called “{encoding}”. Try {listed(OLDER_ENCODINGS)}.") from None
        except ValueError:
            raise InputError(f"The file is not in the encoding {encoding}. Save it as CSV (UTF-8).") from None
    else:
        # The tiny sample and the open threshold stop the library judging text by its look, so valid UTF-8 always wins.
        # By its look, a short file with a name in Cyrillic passes for Windows-1252.
        match = from_bytes(
            data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_READ_UNASKED, enable_fallback=False
        ).best()
        text = "\0" if match is None else str(match)
        if match and match.encoding == "cp1252":
            warning = _assumption(text)
    if "\0" in text:
        raise InputError(
            "The file is not CSV, xlsx, ods, Markdown or JSON, or its text is not UTF-8, UTF-16 or Windows-1252. "
            "Save it as CSV (UTF-8) or as xlsx, or give its encoding."
        )
    return text.lstrip(_BYTE_ORDER_MARK), warning


def bytes_for(name: str | Path, text: str) -> bytes:
    """Returns an export as a file of this name holds it. For a workbook, the text is CSV."""
    suffix = Path(name).suffix.lower()
    if suffix == ".xlsx":
        from assistant.files.xlsx_file import csv_as_xlsx

        return csv_as_xlsx(text)
    # Excel reads CSV as UTF-8 only after a byte-order mark.
    return text.encode("utf-8-sig" if suffix == ".csv" else "utf-8")


def _assumption(text: str) -> str:
    accented = (word for word in re.findall(r'[^\s,;|"]+', text) if not word.isascii())
    quoted = [f"“{shortened(printable(word), 30)}”" for word in list(dict.fromkeys(accented))[:_WORDS_QUOTED]]
    return (
        f"The file is not UTF-8, and was read as Windows-1252, which gives {listed(quoted)}. "
        "If that is wrong, give its encoding, such as mac-roman or cp850 for DOS, or save it as UTF-8."
    )
