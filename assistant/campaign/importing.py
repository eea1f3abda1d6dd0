"""Operations and past rulings from a GM's files. An import is read whole before anything is written."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import ValidationError

from assistant.advice import catalogue
from assistant.campaign.campaign import Campaign
from assistant.errors import InputError
from assistant.files import dates
from assistant.files.spreadsheet import MAX_BYTES, Layout, Row, read_rows
from assistant.frozen import faults
from assistant.games.game import AnyGame
from assistant.games.operation import OWN_SOURCE, BaseOperation
from assistant.games.phrases import counted
from assistant.games.state import AnyRuling
from assistant.language.text import fold
from assistant.storage.journal import UNSTAMPED, Edit, Stamp
from assistant.storage.records import Transaction
from assistant.storage.snapshot import ONLY, CatalogueChoice, Change, Snapshot

if TYPE_CHECKING:
    from assistant.advice.cache import Progress

Item = TypeVar("Item")

RULING_FIELDS = ("date", "character", "intent", "limits", "note", "standing", "secret", "impossible", "npc")
_FAULTS_SHOWN = 5
_NOTHING = ("-", "--", "–", "—", "n/a", "none")
_OTHER_HEADINGS = {
    "name": ("operation", "operation name"),
    "examples": ("example", "phrasings"),
    "intent": ("intents", "request"),
    "character": ("character name", "caster", "who"),
    "difficulty": ("diff", "base difficulty"),
    "description": ("desc",),
    "note": ("notes", "gm note", "gm notes", "gm s note", "gm s notes"),
    "limits": ("limit",),
}


@dataclass(frozen=True)
class Preview(Generic[Item]):
    """What an import would add or change, and how many rows the campaign already has."""

    new: list[Item]
    known: int

    def summary(self, noun: str) -> str:
        return (
            f"Imported {counted(len(self.new), noun)}" + (f"; {self.known:,} already there" if self.known else "") + "."
        )


def file_bytes(path: str | Path) -> bytes:
    """Reads no more than it takes to see that a file is too large."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def operation_fields(game: AnyGame) -> list[str]:
    rest = [name for name in game.operation.model_fields if name not in ("id", "source", "hidden")]
    return list(dict.fromkeys(["name", *game.terms.model_fields, *rest]))


def _rows(game: AnyGame, data: bytes, fields: Iterable[str], key: str) -> list[Row]:
    """A dash or "n/a" in place of a term or a date is a blank. Anywhere else it is what somebody wrote."""
    others = {**_OTHER_HEADINGS, **game.other_headings}
    headings = {heading: field for field in fields for heading in (field.replace("_", " "), *others.get(field, ()))}
    rows = read_rows(data, Layout(headings, (key, *game.required_columns)))
    for row, field in product(rows, (*game.terms.model_fields, "date")):
        if str(row.cells.get(field, "")).lower() in _NOTHING:
            del row.cells[field]
    return rows


def _read_all(rows: list[Row], read: Callable[[dict[str, Any]], Item]) -> list[Item]:
    """Any `InputError` from `read` starts with the name of its column."""
    items, problems = [], []
    for row in rows:
        try:
            items.append(read(row.cells))
        except ValidationError as error:
            problems += [
                f"Row {row.number}{f', column {field}' if field else ''}: {cause}" for field, cause in faults(error)
            ]
        except InputError as error:
            problems.append(f"Row {row.number}, column {str(error)[0].lower()}{str(error)[1:].rstrip('.')}")
    if problems:
        more = [f"… and {len(problems) - _FAULTS_SHOWN:,} more"] if len(problems) > _FAULTS_SHOWN else []
        raise InputError("\n".join(["Nothing was imported.", *problems[:_FAULTS_SHOWN], *more]))
    return items


def _read_operations(snapshot: Snapshot, data: bytes, replace: bool) -> Preview[BaseOperation]:
    """A row with the name of an entry takes its place."""
    game, current = snapshot.game, catalogue.everything(snapshot)
    kept = {key: entry for key, entry in current.items() if not replace or key in snapshot.own_operations}
    by_name = {fold(entry.name): entry for entry in current.values()}
    seen: dict[str, BaseOperation] = {}
    taken = set(current)

    def read(cells: dict[str, Any]) -> None:
        entry = game.completed_entry(snapshot.state.world, game.operation.model_validate({**cells, "id": "new"}))
        old = seen.get(name := fold(entry.name)) or by_name.get(name)
        entry = entry.but(id=old.id if old else catalogue.fresh_id(entry.name, taken))
        # A file that says nothing of secrecy must not reveal a secret entry.
        entry = entry.but(secret=old.secret) if old and "secret" not in cells else entry
        entry = old if old and entry.but(source=old.source) == old else entry.but(source=OWN_SOURCE)
        if seen.setdefault(name, entry) != entry:
            raise InputError(f"Name: an earlier row is also called {entry.name}")
        taken.add(entry.id)

    _read_all(_rows(game, data, operation_fields(game), "name"), read)
    if not seen:
        raise InputError("The file has a header and no operations.")
    new = [entry for entry in seen.values() if kept.get(entry.id) != entry]
    return Preview(new, len(seen) - len(new))


def preview_operations(campaign: Campaign, data: bytes, replace: bool = False) -> Preview[BaseOperation]:
    return _read_operations(campaign.snapshot(), data, replace)


def import_operations(
    campaign: Campaign, data: bytes, replace: bool = False, progress: "Progress | None" = None, stamp: Stamp = UNSTAMPED
) -> str:
    """`replace` hides the built-in entries, including any that a later release adds."""
    seen = campaign.snapshot()
    preview = _read_operations(seen, data, replace)
    hides = replace and seen.keeps_built_in
    if not preview.new and not hides:
        return preview.summary("operation")
    senses = campaign.analyses.missing({line for entry in preview.new if entry.own for line in entry.lines}, progress)

    def decide(transaction: Transaction) -> Edit:
        snapshot = transaction.snapshot
        final = preview if snapshot is seen else _read_operations(snapshot, data, replace)
        changes = [Change("operation", entry.id, entry) for entry in final.new]
        changes += [Change("catalogue", ONLY, CatalogueChoice(built_in=False))] if hides else []
        campaign.analyses.keep(transaction, senses)
        return Edit(changes, final.summary("operation") + (" The built-in entries are hidden." if hides else ""))

    return campaign.journal.write(decide, stamp).summary


def _read_rulings(snapshot: Snapshot, data: bytes) -> list[AnyRuling]:
    game = snapshot.game
    rows = _rows(game, data, (*RULING_FIELDS, *game.terms.model_fields), "intent")
    day_first = dates.day_comes_first(row.cells["date"] for row in rows if "date" in row.cells)
    sheets = {fold(name): sheet for name, sheet in snapshot.state.characters.items()}

    def read(cells: dict[str, Any]) -> AnyRuling:
        terms = game.terms.model_validate({name: cells[name] for name in game.terms.model_fields if name in cells})
        fields = {name: cells[name] for name in RULING_FIELDS if name in cells}
        try:
            fields["date"] = dates.read_date(cells["date"], day_first) if "date" in cells else None
        except ValueError as error:
            raise InputError(f"Date: {error}") from None
        ruling = game.ruling.model_validate(
            {**fields, "id": 0, "terms": game.rules.complete(snapshot.state.world, terms)}
        )
        sheet = sheets.get(fold(ruling.character))
        npc = ruling.npc or bool(sheet and sheet.npc)
        hidden = "secret" not in cells and (npc or game.secrecy.gives_away(ruling.intent, terms))
        return ruling.but(character=sheet.name if sheet else ruling.character, npc=npc, secret=ruling.secret or hidden)

    return _read_all(rows, read)


def _unknown(transaction: Transaction, rulings: list[AnyRuling]) -> Preview[AnyRuling]:
    """The same ruling twice in one file is two rulings, and the same file twice is not four."""

    def identity(ruling: AnyRuling) -> tuple[object, ...]:
        return ruling.date, fold(ruling.character), fold(ruling.intent), str(ruling.terms), ruling.impossible

    have, new = Counter(map(identity, transaction.rulings())), []
    for ruling in rulings:
        have[key := identity(ruling)] -= 1
        if have[key] < 0:
            new.append(ruling)
    return Preview(new, len(rulings) - len(new))


def preview_rulings(campaign: Campaign, data: bytes) -> Preview[AnyRuling]:
    rulings = _read_rulings(campaign.snapshot(), data)
    with campaign.records.reading() as transaction:
        return _unknown(transaction, rulings)


def import_rulings(
    campaign: Campaign, data: bytes, progress: "Progress | None" = None, stamp: Stamp = UNSTAMPED
) -> str:
    """They become precedents. Nobody is charged."""
    seen = campaign.snapshot()
    rulings = _read_rulings(seen, data)
    with campaign.records.reading() as transaction:
        preview = _unknown(transaction, rulings)
    if not preview.new:
        return preview.summary("ruling")
    senses = campaign.analyses.missing({ruling.intent for ruling in preview.new}, progress)

    def decide(transaction: Transaction) -> Edit:
        snapshot = transaction.snapshot
        final = preview if snapshot is seen else _unknown(transaction, rulings)
        numbered = enumerate(final.new, start=transaction.next_id("ruling"))
        campaign.analyses.keep(transaction, senses)
        return Edit(
            [Change("ruling", number, ruling.but(id=number)) for number, ruling in numbered], final.summary("ruling")
        )

    return campaign.journal.write(decide, stamp).summary
