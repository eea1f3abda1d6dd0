"""Turns the Markdown or HTML in a cell into plain text."""

import re

from assistant.language.text import printable

_MAY_BE_MARKUP = re.compile(r"[*_`]|~~|\]\(|</|<br|&#?\w+;", re.IGNORECASE)
_HAS_TAGS = re.compile(r"</\w|<br", re.IGNORECASE)
"""Without these, something in angle brackets is a placeholder, as in "turn <name> to stone"."""
_TIMES_SIGN = re.compile(r"(?<=\w)\*(?=\w)")
"""Markdown would take the two in "2*3*4" for emphasis."""
_LONGEST_READ = 50_000


def plain_text(text: str) -> str:
    """Returns the words that some markup shows."""
    if len(text) > _LONGEST_READ or not _MAY_BE_MARKUP.search(text):
        return text
    # Both are slow to import, and most files need neither.
    from html_text import extract_text
    from markdown_it import MarkdownIt

    parser = MarkdownIt(options_update={"html": bool(_HAS_TAGS.search(text)), "breaks": True}).enable("strikethrough")
    html = parser.renderInline(_TIMES_SIGN.sub(r"\\*", printable(text)))
    return extract_text(f"<div>{html}</div>").strip()
