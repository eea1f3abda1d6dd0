"""What counts as an intent, and when two spellings are the same."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from assistant.errors import InputError

MAX_INTENT_LENGTH = 4000

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_CURLY_QUOTES = "‘’"
_ZERO_WIDTH = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"


def printable(text: str) -> str:
    """Returns the text as typed, less the control characters that could drive a terminal or break a file."""
    return _composed(_UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))).strip()


def clean_intent(text: str) -> str:
    """Returns the printable form of an intent, and refuses one that is empty or too long."""
    _refuse_if_too_long(text)
    cleaned = printable(text)
    # The standard form of a few characters is two or three.
    _refuse_if_too_long(cleaned)
    if not cleaned:
        raise InputError("The intent is empty. Say what the character wants to happen.")
    return cleaned


def fold(text: str) -> str:
    """Returns the form for comparing and searching: no case, accents, curly quotes or extra spaces."""
    if not text.isascii():
        text = "".join(map(_unaccented, text))
    return " ".join(text.casefold().split())


def _refuse_if_too_long(text: str) -> None:
    if len(text) > MAX_INTENT_LENGTH:
        raise InputError(f"That intent is too long. The limit is {MAX_INTENT_LENGTH:,} characters.")


# `unicodedata.normalize` takes quadratic time to put a pile of accents in order, so it is never given one to sort.


def _composed(text: str) -> str:
    """Returns the text in Unicode's NFC form."""
    if unicodedata.is_normalized("NFC", text):
        return text
    decomposed = "".join(unicodedata.normalize("NFD", character) for character in text)
    in_order: list[str] = []
    for _, run in groupby(decomposed, key=_is_accent):
        in_order += sorted(run, key=unicodedata.combining)
    return unicodedata.normalize("NFC", "".join(in_order))


@lru_cache(maxsize=1024)
def _unaccented(character: str) -> str:
    if character in _CURLY_QUOTES:
        return "'"
    if character in _ZERO_WIDTH:
        return ""
    return "".join(part for part in unicodedata.normalize("NFKD", character) if not _is_accent(part))


def _is_accent(character: str) -> bool:
    return unicodedata.combining(character) > 0
