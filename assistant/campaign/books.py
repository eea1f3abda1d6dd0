"""Lays out the house-rules book and the catalogue as Markdown. `exporting` decides what goes into each edition."""

from collections.abc import Mapping
from itertools import groupby

from assistant.advice.tricks import Trick
from assistant.campaign.tricks import Section, scale_in_words, sections
from assistant.files.markdown import escape
from assistant.games.operation import BaseOperation
from assistant.games.phrases import sentences, shortened
from assistant.games.state import AnyRuling, BaseTerms

OTHER_WORDINGS_SHOWN = 3


def house_rules_book(
    campaign_name: str, game_title: str, tricks: list[Trick], rulings: Mapping[int, AnyRuling], players: bool
) -> str:
    """Returns some standing tricks by group and effect. `rulings` has theirs, as the readers may know them."""
    edition = "players’" if players else "GM’s"
    lines = [
        f"# House rules: {escape(campaign_name)}",
        "",
        f"{game_title}, {edition} edition. These are one table's rulings, at base values.",
    ]
    # Players never hear the terms of what was impossible, so even its heading could give something away.
    impossible = [trick for trick in tricks if players and trick.head.ruling.impossible]
    possible = [trick for trick in tricks if not (players and trick.head.ruling.impossible)]
    all_sections = sections(possible)
    if impossible:
        all_sections.append(Section("Impossible", "", sorted(impossible, key=lambda trick: trick.head.number)))

    for group, of_the_group in groupby(all_sections, key=lambda section: section.group):
        lines += ["", f"## {escape(group)}"]
        for section in of_the_group:
            lines += ["", f"### {escape(section.effect)}", ""] if section.effect else [""]
            for trick in section.tricks:
                lines += _trick_lines(trick, rulings)
    if not tricks:
        lines += ["", "Nothing has been ruled yet."]
    return "\n".join(lines) + "\n"


def catalogue_book(game_title: str, entries: list[BaseOperation]) -> str:
    """Returns some catalogue entries, under a heading for each kind of effect."""
    lines = [f"# {game_title} catalogue", "", "House values, not official ones."]
    for group, members in groupby(sorted(entries, key=_place_in_book), key=lambda entry: entry.group):
        lines += ["", f"## {escape(group)}", ""]
        for entry in members:
            about = sentences(entry.description, entry.limits)
            lines.append(f"- **{escape(entry.name)}** ({escape(str(entry))}). {escape(about)}")
    return "\n".join(lines) + "\n"


def _place_in_book(terms: BaseTerms) -> tuple[str, int]:
    return terms.group, terms.amount or 0


def _trick_lines(trick: Trick, rulings: Mapping[int, AnyRuling]) -> list[str]:
    ruling = rulings[trick.head.number]
    origin = [
        scale_in_words(trick),
        ruling.character,
        str(trick.head.date_decided or ""),
        "secret" if ruling.secret else "",
    ]
    name = f"**{escape(trick.name)}:** " if trick.name else ""
    first_line = f"- {name}“{escape(ruling.asked_for)}” **{escape(ruling.verdict)}**"
    if any(origin):
        first_line += f" ({escape(', '.join(filter(None, origin)))})"
    lines = [first_line]
    if ruling.limits:
        lines.append(f"  - Limits: {escape(ruling.limits)}")
    if ruling.note:
        lines.append(f"  - GM’s note: {escape(ruling.note)}")
    if trick.uses > 1:
        wordings = [one for gist, one in trick.wordings.items() if gist != trick.head.summary.gist]
        others = ", ".join(f"“{escape(shortened(one.ruling.asked_for))}”" for one in wordings[-OTHER_WORDINGS_SHOWN:])
        lines.append(f"  - Used {trick.uses:,} times" + (f", also as {others}" if others else ""))
    return lines
