"""Lays out the house-rules book and the catalogue as Markdown. `exporting` decides what goes into each edition."""

from itertools import groupby

from assistant.files.markdown import escape
from assistant.games.operation import BaseOperation
from assistant.games.phrases import sentences
from assistant.games.state import AnyRuling, BaseTerms
from assistant.language.text import fold


def house_rules_book(campaign_name: str, game_title: str, rulings: list[AnyRuling], players: bool) -> str:
    """Returns some rulings, given oldest first, under a heading for each kind of effect."""
    edition = "players’" if players else "GM’s"
    lines = [
        f"# House rules: {escape(campaign_name)}",
        "",
        f"{game_title}, {edition} edition. These are one table's rulings, at base values.",
    ]
    sections = _sections(_without_repeats(rulings), players)
    for title, members in sections:
        lines += _heading(title)
        for ruling in members:
            lines += _ruling_lines(ruling)
    if not sections:
        lines += ["", "Nothing has been ruled yet."]
    return "\n".join(lines) + "\n"


def catalogue_book(game_title: str, entries: list[BaseOperation]) -> str:
    """Returns some catalogue entries, under a heading for each kind of effect."""
    lines = [f"# {game_title} catalogue", "", "House values, not official ones."]
    for group, members in groupby(sorted(entries, key=_place_in_book), key=lambda entry: entry.group):
        lines += _heading(group)
        for entry in members:
            about = sentences(entry.description, entry.limits)
            lines.append(f"- **{escape(entry.name)}** ({escape(str(entry))}). {escape(about)}")
    return "\n".join(lines) + "\n"


def _without_repeats(rulings: list[AnyRuling]) -> list[AnyRuling]:
    """Returns only the latest of any rulings that say the same of the same words."""
    latest = {(fold(ruling.intent), ruling.verdict, ruling.limits, ruling.note): ruling for ruling in rulings}
    return list(latest.values())


def _sections(rulings: list[AnyRuling], players: bool) -> list[tuple[str, list[AnyRuling]]]:
    """Returns each heading, with the rulings under it from the smallest to the largest."""
    impossible = []
    if players:
        # Players never hear the terms of what was impossible, so even their heading could give something away.
        impossible = [ruling for ruling in rulings if ruling.impossible]
        rulings = [ruling for ruling in rulings if not ruling.impossible]
    ordered = sorted(rulings, key=lambda ruling: _place_in_book(ruling.terms))
    sections = [(group, list(members)) for group, members in groupby(ordered, key=lambda ruling: ruling.terms.group)]
    if impossible:
        sections.append(("Impossible", impossible))
    return sections


def _place_in_book(terms: BaseTerms) -> tuple[str, int]:
    return terms.group, terms.amount or 0


def _heading(title: str) -> list[str]:
    return ["", f"## {escape(title)}", ""]


def _ruling_lines(ruling: AnyRuling) -> list[str]:
    origin = []
    if ruling.character:
        origin.append(ruling.character)
    if ruling.date:
        origin.append(str(ruling.date))
    if ruling.secret:
        origin.append("secret")

    first_line = f"- “{escape(ruling.intent)}” **{escape(ruling.verdict)}**"
    if origin:
        first_line += f" ({escape(', '.join(origin))})"
    lines = [first_line]
    if ruling.limits:
        lines.append(f"  - Limits: {escape(ruling.limits)}")
    if ruling.note:
        lines.append(f"  - GM’s note: {escape(ruling.note)}")
    return lines
