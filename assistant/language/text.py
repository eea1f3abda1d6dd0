"""What counts as an intent, and when two spellings are the same."""

import re
import unicodedata

from assistant.errors import InputError

MAX_INTENT_LENGTH = 4000

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text as typed, less the control characters that could drive a terminal or break a file."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))).strip()


def clean_intent(text: str) -> str:
    if len(text) > MAX_INTENT_LENGTH:
        raise InputError(f"That intent is too long. The limit is {MAX_INTENT_LENGTH:,} characters.")
    if not (cleaned := printable(text)):
        raise InputError("The intent is empty. Say what the character wants to happen.")
    return cleaned


def fold(text: str) -> str:
    """The form for comparing and searching: no case, accents, curly quotes or extra spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("‘", "'"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.casefold().split())
