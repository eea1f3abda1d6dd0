"""The house-rules book, the recap of an evening, the catalogue as a file, and one ruling for a chat."""

import datetime
import json
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal

from assistant.advice import catalogue
from assistant.campaign.campaign import Campaign
from assistant.campaign.importing import RULING_FIELDS, operation_fields
from assistant.files.spreadsheet import write_csv
from assistant.games.game import AnyGame
from assistant.games.phrases import sentences, shortened
from assistant.games.state import AnyRuling
from assistant.language.text import fold
from assistant.storage import ruling_queries
from assistant.storage.snapshot import Snapshot

Format = Literal["csv", "json", "markdown"]

# Everything that CommonMark, GitHub or Obsidian could take for markup, including the start of a bare link.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#$~=%^&@{}]|:(?=\S)|(?<=www)\.|^[-+]|^\d+[.)]", re.IGNORECASE)


def literal(text: str) -> str:
    """Markdown that reads as typed, on one line."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", " ".join(text.split()))


def _standing_rulings(campaign: Campaign, evening: datetime.date | None = None) -> list[AnyRuling]:
    """Returns the rulings that are not void, oldest first."""
    with campaign.records.reading() as transaction:
        return [ruling for ruling in transaction.rulings(evening=evening) if ruling.status != "void"][::-1]


def _for_players(campaign: Campaign, rulings: list[AnyRuling]) -> list[AnyRuling]:
    """Returns what every player may know of some rulings."""
    state = campaign.state
    visible = (campaign.game.secrecy.visible_ruling(state, ruling, None) for ruling in rulings)
    return [ruling for ruling in visible if ruling]


def _table(fields: Sequence[str], records: list[dict[str, Any]], form: Format) -> str:
    if form == "csv":
        return write_csv(fields, records)
    return (
        json.dumps(
            [{field: record[field] for field in fields} for record in records],
            ensure_ascii=False,
            indent=1,
            default=str,
        )
        + "\n"
    )


def export_rulings(campaign: Campaign, form: Format, players: bool = False) -> str:
    """CSV and JSON import again. The players' edition leaves out secret rulings and the GM's notes and numbers."""
    game, rulings = campaign.game, _standing_rulings(campaign)
    if players:
        rulings = _for_players(campaign, rulings)
        # What the GM's own characters did has no numbers left to list, so it is told only in the recap.
        known = campaign.snapshot().players
        rulings = [
            ruling
            for ruling in rulings
            if ruling.terms.amount or not (ruling.npc or (ruling.play and ruling.character not in known))
        ]
    if form == "markdown":
        return _book(campaign, [ruling for ruling in rulings if ruling.counts], players)
    fields = [*RULING_FIELDS[:3], *game.terms.model_fields, *RULING_FIELDS[3:], "result"]
    records = [{**vars(ruling), **vars(ruling.terms), "result": game.rules.recount(ruling)} for ruling in rulings]
    return _table([field for field in fields if not (players and field in ("note", "secret"))], records, form)


def _book(campaign: Campaign, rulings: list[AnyRuling], players: bool) -> str:
    """An effect that was ruled the same way many times is listed once."""
    lines = [
        f"# House rules: {literal(campaign.path.stem)}",
        "",
        f"{campaign.game.title}, {'players’' if players else 'GM’s'} edition. These are one table's rulings, at "
        "base values.",
    ]
    distinct = {(fold(ruling.intent), ruling.verdict, ruling.limits, ruling.note): ruling for ruling in rulings}
    ordered = sorted(distinct.values(), key=lambda ruling: (ruling.terms.group, ruling.terms.amount or 0))
    for group, members in groupby(ordered, key=lambda ruling: ruling.terms.group):
        lines += ["", f"## {literal(group)}", ""]
        for ruling in members:
            origin = ", ".join(
                filter(None, (ruling.character, str(ruling.date or ""), "secret" if ruling.secret else ""))
            )
            lines.append(
                f"- “{literal(ruling.intent)}” **{literal(ruling.verdict)}**"
                + (f" ({literal(origin)})" if origin else "")
            )
            lines += [
                f"  - {label}: {literal(text)}"
                for label, text in (("Limits", ruling.limits), ("GM’s note", ruling.note))
                if text
            ]
    return "\n".join(lines + (["", "Nothing has been ruled yet."] if not rulings else [])) + "\n"


def evenings(campaign: Campaign) -> list[datetime.date]:
    """The dates of the rulings, latest first."""
    with campaign.records.reading() as transaction:
        return ruling_queries.evenings(transaction)


def evening_of(campaign: Campaign, evening: datetime.date | None, players: bool) -> list[tuple[str, str, str]]:
    """Who asked, in what words, and what came of it, for each ruling of one evening."""
    rulings = [ruling.as_played() for ruling in _standing_rulings(campaign, evening)] if evening else []
    if players:
        rulings = _for_players(campaign, rulings)
    return [(ruling.character or "The GM", ruling.intent, _account(campaign.game, ruling)) for ruling in rulings]


def recap(campaign: Campaign, evening: datetime.date | None = None, players: bool = False) -> str:
    """One evening in Markdown, by default the latest."""
    evening = evening or next(iter(evenings(campaign)), None)
    told = [
        f"{number}. **{literal(who)}:** “{literal(words)}” {literal(account)}"
        for number, (who, words, account) in enumerate(evening_of(campaign, evening, players), start=1)
    ]
    title = f"# {literal(campaign.path.stem)}" + (f": {evening}" if evening else "")
    return "\n".join([title, "", *(told or ["Nothing was ruled."])]) + "\n"


def _account(game: AnyGame, ruling: AnyRuling) -> str:
    return sentences(ruling.verdict, game.rules.recount(ruling), ruling.narration, "(Secret.)" if ruling.secret else "")


def chat_summary(campaign: Campaign, number: int) -> str:
    """Under 2,000 characters, and only what players may know: a secret ruling gives no words, terms or result."""
    ruling = campaign.game.secrecy.visible_ruling(campaign.state, campaign.ruling(number).as_played(), None)
    if ruling is None or ruling.status == "void":
        return f"Ruling {number} is {'void' if ruling else 'secret'}."
    who = f"{ruling.character}: " if ruling.character else ""
    parts = (
        f"{who}“{shortened(ruling.intent, 400)}”",
        _account(campaign.game, ruling),
        f"Limits: {ruling.limits}" if ruling.limits else "",
    )
    # Chats read Markdown too. Escapes at most double the length.
    return literal(shortened(sentences(*parts), 990))


def export_operations(snapshot: Snapshot, form: Format, players: bool = False, own_only: bool = False) -> str:
    """CSV and JSON import again."""
    entries = [entry for entry in catalogue.visible(snapshot, players) if entry.own or not own_only]
    if form != "markdown":
        return _table([*operation_fields(snapshot.game), "id", "source"], [vars(entry) for entry in entries], form)
    lines = [f"# {snapshot.game.title} catalogue", "", "House values, not official ones."]
    for group, members in groupby(
        sorted(entries, key=lambda entry: (entry.group, entry.amount or 0)), lambda entry: entry.group
    ):
        lines += ["", f"## {literal(group)}", ""]
        lines += [
            f"- **{literal(entry.name)}** ({literal(str(entry))}). "
            f"{literal(sentences(entry.description, entry.limits))}"
            for entry in members
        ]
    return "\n".join(lines) + "\n"
