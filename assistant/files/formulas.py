"""Keeps people's words from being run as a spreadsheet's formulas, and recognises a formula that failed."""

import re

_FAILED_FORMULA = re.compile(r"#(N/A|NAME\?|(DIV/0|ERROR|NULL|NUM|REF|VALUE)!)$")
# Text that already has apostrophes before such a start needs one more, or reading it back would take one of its own.
_NEEDS_GUARD = re.compile(rf"'*([=+\-@\t\r]|{_FAILED_FORMULA.pattern})")


def is_failed_formula(text: str) -> bool:
    """Returns whether a cell holds a spreadsheet's error code, such as #N/A."""
    return _FAILED_FORMULA.match(text) is not None


def guard(text: str) -> str:
    """Returns the text, with an apostrophe before it if a spreadsheet would take it for a formula or an error."""
    if _NEEDS_GUARD.match(text):
        return f"'{text}"
    return text


def unguard(text: str) -> str:
    """Returns the text without the apostrophe that `guard` gave it."""
    if text.startswith("'") and _NEEDS_GUARD.match(text):
        return text[1:]
    return text
