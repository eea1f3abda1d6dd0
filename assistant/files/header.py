"""Finds a table's header among its first rows, and says which field each column fills."""

import re
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from assistant.errors import InputError
from assistant.games.phrases import listed
from assistant.language.text import fold, printable

MAX_COLUMNS = 200
HEADER_WITHIN = 30
"""The header is one of this many first rows. Those above it are a title, or notes."""

_LONGEST_HEADING = 100
_MISSPELLING_SIMILARITY = 0.85
"""From this similarity, a heading is taken for a slip such as "Dificulty", and not for an extra column."""
_REMARK_IN_BRACKETS = re.compile(r"\(.*")


class Layout(NamedTuple):
    """The columns that an importer reads."""

    fields: Mapping[str, str]
    """Each accepted heading, as plain lower-case words, and the field that it fills."""
    required: Collection[str]

    def field(self, heading: object) -> str | None:
        """Returns the field that a heading names, whatever its case, punctuation or remark in brackets."""
        return self.fields.get(_plain_words(heading))


class HeaderScore(NamedTuple):
    """How much a row looks like the header. The greater score is the likelier."""

    has_required_fields: bool
    fields_named: int


class Header(NamedTuple):
    position: int
    """Counted from 0."""
    score: HeaderScore


def find_header(first_rows: Sequence[Sequence[object]], layout: Layout) -> Header:
    """Returns the row that looks most like the header, and the earliest of any that tie."""
    scores = [_score(row, layout) for row in first_rows]
    if not scores:
        return Header(0, _score((), layout))
    best = max(scores)
    return Header(scores.index(best), best)


def column_fields(header: Sequence[object], row_number: int, layout: Layout) -> list[str | None]:
    """Returns the field that each column fills, or None for an extra column. Refuses a header that is in doubt."""
    if any(header[MAX_COLUMNS:]):
        raise InputError(f"The file has more than the limit of {MAX_COLUMNS} columns.")
    header = header[:MAX_COLUMNS]
    fields = [layout.field(cell) for cell in header]
    headings = [printable(str(cell)[:_LONGEST_HEADING]) for cell in header]
    if any(fields):
        _refuse_misspelt_headings(headings, fields, row_number, layout)
    missing = [field for field in layout.required if field not in fields]
    if missing:
        raise InputError(f"No header row has a column for {listed(missing)}. It needs {listed(layout.required)}.")
    _refuse_repeated_fields(headings, fields, row_number)
    return fields


def _plain_words(heading: object) -> str:
    text = fold(str(heading or "")[:_LONGEST_HEADING])
    text = _REMARK_IN_BRACKETS.sub("", text)
    return " ".join(re.findall(r"[a-z]+", text))


def _score(row: Sequence[object], layout: Layout) -> HeaderScore:
    named = {layout.field(cell) for cell in row[:MAX_COLUMNS]} - {None}
    return HeaderScore(named.issuperset(layout.required), len(named))


def _refuse_misspelt_headings(headings: list[str], fields: list[str | None], row_number: int, layout: Layout) -> None:
    """Refuses a heading such as "Secrets". Ignored as an extra column, it would lose its values without a word."""
    unused = [accepted for accepted, field in layout.fields.items() if field not in fields]
    for heading, field in zip(headings, fields, strict=True):
        if field:
            continue
        near = get_close_matches(_plain_words(heading), unused, n=1, cutoff=_MISSPELLING_SIMILARITY)
        if near:
            raise InputError(
                f"Row {row_number}, column “{heading}”: if this is the {near[0]}, call it so; if not, rename it."
            )


def _refuse_repeated_fields(headings: list[str], fields: list[str | None], row_number: int) -> None:
    for field in fields:
        if field and fields.count(field) > 1:
            clashing = [f"“{heading}”" for heading, other in zip(headings, fields, strict=True) if other == field]
            raise InputError(
                f"Row {row_number}: the columns {listed(clashing)} both give the {field}. Remove or rename one."
            )
