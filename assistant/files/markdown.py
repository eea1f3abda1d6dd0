"""Puts people's words into Markdown without letting them become markup."""

import re

# Everything that CommonMark, GitHub or Obsidian could take for markup. Each match ends with the character to escape.
_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>|\#$~=%^&@{}]
    | :(?=\S)      # a bare link such as https://, or an emoji's name
    | (?<=www)\.   # a bare link with no scheme
    | ^[-+]        # a list or a rule
    | ^\d+[.)]     # a numbered list
    """,
    re.IGNORECASE | re.VERBOSE,
)


def escape(text: str) -> str:
    """Returns Markdown that reads as the text was typed, on one line."""
    one_line = " ".join(text.split())
    return _MARKUP.sub(_escape_last_character, one_line)


def _escape_last_character(match: re.Match[str]) -> str:
    markup = match[0]
    return f"{markup[:-1]}\\{markup[-1]}"
