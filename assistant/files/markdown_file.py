"""Reads the tables and the fenced blocks in a Markdown file."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from assistant.files.concealed import concealed_spans, marks_secrets
from assistant.files.grid import Grid, Line, within_limits

_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_LONGEST_LABEL = 60
"""A paragraph as short as "**GM only:**", or Obsidian's "> [!secret]", serves as a heading."""
_LEVEL_OF_A_LABEL = 7


class Fence(NamedTuple):
    text: str
    secret_under: str


class Page(NamedTuple):
    tables: list[Grid]
    """Each is titled by the heading above it. Its cells keep their markup."""
    fences: list[Fence]
    """Those that are not commented out."""
    prose: list[int]
    """The line at which each paragraph, item of a list or indented block starts."""
    fenced: list[int]
    """The line at which each fence starts."""


def read_markdown(text: str) -> Page:
    """Returns what a page holds. A row that is commented out is a hidden one."""
    text = re.sub(r"\r\n?", "\n", text)
    source = text.split("\n")
    concealed = _concealed_by_line(text)
    page = Page([], [], [], [])
    titles: dict[int, str] = {}
    title = ""
    rows: list[tuple[int, list[str]]] = []
    tokens = MarkdownIt().enable("table").disable(["inline", "html_block"]).parse(text)
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        at = token.map[0] if token.map else 0
        if token.type == "heading_open":
            level, title = int(token.tag[1]), following.content
            titles = {above: words for above, words in titles.items() if above < level} | {level: title}
        elif token.type in ("paragraph_open", "code_block"):
            page.prose.append(at + 1)
            stands_alone = token.level == 0 or following.content.startswith("[!")
            if stands_alone and len(following.content) <= _LONGEST_LABEL and marks_secrets(following.content):
                titles[_LEVEL_OF_A_LABEL] = following.content
        elif token.type == "fence":
            page.fenced.append(at + 1)
            if token.markup not in concealed.get(at, ""):
                page.fences.append(Fence(token.content, _secret_title(titles)))
        elif token.type == "tr_open":
            rows.append((at, []))
        elif token.type in ("th_open", "td_open"):
            rows[-1][1].append(following.content)
        elif token.type == "table_close":
            lines = within_limits(_line(at, cells, source[at], concealed.get(at, "")) for at, cells in rows)
            page.tables.append(Grid("markdown", lines, title, secret_under=_secret_title(titles)))
            rows = []
    return page


def _concealed_by_line(text: str) -> dict[int, str]:
    """Returns what is concealed of each line, counted from 0. A comment may run over many."""
    concealed: dict[int, str] = {}
    at = position = 0
    for span in concealed_spans(text):
        at += text.count("\n", position, span.start)
        position = span.start
        for number, part in enumerate(text[span.start : span.stop].split("\n"), start=at):
            concealed[number] = concealed.get(number, "") + part
    return concealed


def _secret_title(titles: dict[int, str]) -> str:
    return next(filter(marks_secrets, titles.values()), "")


def _line(at: int, cells: list[str], written: str, concealed: str) -> Line:
    if _BETWEEN_CELLS.search(concealed):
        return Line(at + 1, cells, hidden=True)
    return Line(at + 1, cells + _surplus(written, cells))


def _surplus(line: str, cells: list[str]) -> list[str]:
    """Returns the cells past the last heading, which Markdown drops without a word."""
    written = _BETWEEN_CELLS.split(line.lstrip("> \t").removeprefix("|"))
    return [cell for cell in written[len(cells) :] if cell.strip()]
