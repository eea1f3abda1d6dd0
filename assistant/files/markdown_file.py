"""Reads the tables in a Markdown file."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt

from assistant.files.grid import Grid, Line, within_limits

_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")


def read_markdown(text: str) -> list[Grid]:
    """Returns each table, titled by the heading above it. Its cells keep their markup."""
    source = re.split(r"\r\n?|\n", text)
    tables: list[tuple[str, list[tuple[int, list[str]]]]] = []
    title = ""
    for token, following in pairwise(MarkdownIt().enable("table").disable(["inline", "html_block"]).parse(text)):
        if token.type == "heading_open":
            title = following.content
        elif token.type == "table_open":
            tables.append((title, []))
        elif token.type == "tr_open" and token.map:
            tables[-1][1].append((token.map[0], []))
        elif token.type in ("th_open", "td_open"):
            tables[-1][1][-1][1].append(following.content)
    return [
        Grid("markdown", within_limits(Line(at + 1, cells + _surplus(source[at], cells)) for at, cells in rows), title)
        for title, rows in tables
    ]


def _surplus(line: str, cells: list[str]) -> list[str]:
    """Returns the cells past the last heading, which Markdown drops without a word."""
    written = _BETWEEN_CELLS.split(line.lstrip("> \t").removeprefix("|"))
    return [cell for cell in written[len(cells) :] if cell.strip()]
