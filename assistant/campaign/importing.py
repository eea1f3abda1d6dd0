"""Imports operations and past rulings from a GM's files. A file is read whole before anything is written."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from assistant.advice import catalogue
from assistant.campaign.campaign import Campaign
from assistant.campaign.gm_only import newly_gives_away
from assistant.campaign.import_rows import Cells, read_each, rows_of_file
from assistant.campaign.operation_edits import NO_ID_YET
from assistant.errors import InputError
from assistant.evenings import tonight
from assistant.files import dates
from assistant.files.spreadsheet import MAX_BYTES
from assistant.games.game import AnyGame
from assistant.games.operation import OWN_SOURCE, BaseOperation
from assistant.games.phrases import counted
from assistant.games.state import AnyRuling
from assistant.language.text import fold
from assistant.storage.journal import UNSTAMPED, Edit, Stamp
from assistant.storage.records import Transaction
from assistant.storage.ruling_queries import RulingSummary, rulings_changed_since
from assistant.storage.snapshot import ONLY, CatalogueChoice, Change, Snapshot

if TYPE_CHECKING:
    from assistant.advice.cache import Progress

Item = TypeVar("Item")

FIELDS_BEFORE_TERMS = ("date", "character", "intent")
FIELDS_AFTER_TERMS = ("limits", "note", "standing", "secret", "impossible", "npc", "trick_name")
RULING_FIELDS = (*FIELDS_BEFORE_TERMS, *FIELDS_AFTER_TERMS)
"""What a file may say of a ruling besides its terms, in the order of an export's columns."""

_OPERATION_FIELDS_NOT_IMPORTED = ("id", "source", "hidden")
_NPC_MARK = " (NPC)"
"""Sets a file's NPC apart from a player's character of the same name, whose player would see its secret rulings."""


@dataclass(frozen=True)
class Preview(Generic[Item]):
    """What an import would add or change, and how many rows the campaign already has."""

    new: list[Item]
    known: int

    def summary(self, noun: str) -> str:
        """Returns the line for the log, as "Imported 3 rulings; 2 already there."."""
        imported = f"Imported {counted(len(self.new), noun)}"
        if self.known:
            return f"{imported}; {self.known:,} already there."
        return f"{imported}."


def file_bytes(path: str | Path) -> bytes:
    """Returns a file's bytes, or just enough of them for an importer to see that it is too large."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


# Operations


def operation_fields(game: AnyGame) -> list[str]:
    """Returns what a file may say of an operation: its name, its terms and then the rest."""
    first = ["name", *game.terms.model_fields]
    left_out = {*first, *_OPERATION_FIELDS_NOT_IMPORTED}
    return first + [field for field in game.operation.model_fields if field not in left_out]


def preview_operations(campaign: Campaign, data: bytes, replace: bool = False) -> Preview[BaseOperation]:
    """Returns what `import_operations` would do, without doing it."""
    return _new_operations(campaign.snapshot(), data, replace)


def import_operations(
    campaign: Campaign, data: bytes, replace: bool = False, progress: "Progress | None" = None, stamp: Stamp = UNSTAMPED
) -> str:
    """Adds a file's operations to the catalogue, and returns a summary. A row with an entry's name takes its place.

    `replace` hides the built-in entries, including any that a later release adds.
    """
    previewed = campaign.snapshot()
    preview = _new_operations(previewed, data, replace)
    hides_built_in = replace and previewed.keeps_built_in
    if not preview.new and not hides_built_in:
        return preview.summary("operation")

    def decide(transaction: Transaction) -> Edit:
        is_unchanged = transaction.snapshot is previewed
        final = preview if is_unchanged else _new_operations(transaction.snapshot, data, replace)
        changes = [Change("operation", entry.id, entry) for entry in final.new]
        summary = final.summary("operation")
        if hides_built_in:
            changes.append(Change("catalogue", ONLY, CatalogueChoice(built_in=False)))
            summary += " The built-in entries are hidden."
        return Edit(changes, summary)

    lines = {line for entry in preview.new if entry.own for line in entry.lines}
    return campaign.write(decide, lines, stamp, progress).summary


def _new_operations(snapshot: Snapshot, data: bytes, replace: bool) -> Preview[BaseOperation]:
    entries = _read_operations(snapshot, data)
    if not entries:
        raise InputError("The file has a header and no operations.")
    staying = snapshot.own_operations if replace else catalogue.everything(snapshot)
    new = [entry for entry in entries if staying.get(entry.id) != entry]
    return Preview(new, len(entries) - len(new))


def _read_operations(snapshot: Snapshot, data: bytes) -> list[BaseOperation]:
    """Returns one entry for each name in the file. Rows that share a name must agree."""
    game = snapshot.game
    current = catalogue.everything(snapshot)
    current_by_name = {fold(entry.name): entry for entry in current.values()}
    taken_ids = set(current)
    read_by_name: dict[str, BaseOperation] = {}

    def read(cells: Cells) -> None:
        fields = {**cells, "id": NO_ID_YET}
        # Many a GM's list has prose under this heading, which names no effect.
        if game.prices_by_effect and str(fields.get("effect")) not in catalogue.effects():
            fields.pop("effect", None)
        entry = game.operation.model_validate(fields)
        entry = game.completed_entry(snapshot.state.world, entry)
        name = fold(entry.name)
        old = read_by_name.get(name) or current_by_name.get(name)
        # A file that says nothing of secrecy must reveal nothing.
        if "secret" not in cells:
            was_secret = old is not None and old.secret
            entry = entry.but(secret=was_secret or newly_gives_away(game, entry, old))
        entry = _in_place_of(old, entry) if old else entry.but(id=catalogue.fresh_id(entry.name, taken_ids))
        if name in read_by_name and entry != read_by_name[name]:
            raise InputError(f"Name: an earlier row is also called {entry.name}")
        read_by_name[name] = entry
        taken_ids.add(entry.id)

    read_each(rows_of_file(game, data, operation_fields(game), "name"), read)
    return list(read_by_name.values())


def _in_place_of(old: BaseOperation, entry: BaseOperation) -> BaseOperation:
    """Returns an entry with its namesake's id. A built-in one becomes the table's own only if the row changes it."""
    entry = entry.in_place_of(old)
    if entry.but(id=old.id, source=old.source) == old:
        return old
    return entry.but(id=old.id, source=OWN_SOURCE)


# Rulings


def preview_rulings(campaign: Campaign, data: bytes) -> Preview[AnyRuling]:
    """Returns what `import_rulings` would do, without doing it."""
    rulings = _read_rulings(campaign.snapshot(), data)
    with campaign.records.reading() as transaction:
        return _new_rulings(transaction, rulings)


def import_rulings(
    campaign: Campaign, data: bytes, progress: "Progress | None" = None, stamp: Stamp = UNSTAMPED
) -> str:
    """Adds a file's past rulings as precedents, and returns a summary. Nobody is charged."""
    previewed = campaign.snapshot()
    rulings = _read_rulings(previewed, data)
    with campaign.records.reading() as transaction:
        preview = _new_rulings(transaction, rulings)
    if not preview.new:
        return preview.summary("ruling")

    def decide(transaction: Transaction) -> Edit:
        is_unchanged = transaction.snapshot is previewed
        final = preview if is_unchanged else _new_rulings(transaction, rulings)
        numbered = enumerate(final.new, start=transaction.next_id("ruling"))
        changes = [Change("ruling", number, ruling.but(id=number)) for number, ruling in numbered]
        return Edit(changes, final.summary("ruling"))

    return campaign.write(decide, {ruling.intent for ruling in preview.new}, stamp, progress).summary


def _read_rulings(snapshot: Snapshot, data: bytes) -> list[AnyRuling]:
    """Returns the file's rulings, each numbered 0 until it is written."""
    game = snapshot.game
    state = snapshot.state
    rows = rows_of_file(game, data, (*RULING_FIELDS, *game.terms.model_fields), "intent")
    day_first = dates.day_comes_first(row.cells["date"] for row in rows if "date" in row.cells)
    spellings = {fold(name): name for name in state.characters}
    players = set(state.players)

    def read(cells: Cells) -> AnyRuling:
        terms = game.terms.model_validate(_only(game.terms.model_fields, cells))
        fields = _only(RULING_FIELDS, cells)
        if "date" in cells:
            try:
                fields["date"] = dates.read_date(cells["date"], day_first)
            except ValueError as error:
                raise InputError(f"Date: {error}") from None
        ruling = game.ruling.model_validate({**fields, "id": 0, "terms": game.rules.complete(state.world, terms)})

        character = spellings.get(fold(ruling.character), ruling.character)
        if ruling.npc and character in players:
            character += _NPC_MARK
        ruling = ruling.but(character=character)
        npc = state.led_by_npc(ruling)
        # A file that says nothing of secrecy must reveal nothing.
        secret = ruling.secret if "secret" in cells else (npc or game.secrecy.gives_away(ruling.intent, terms))
        return ruling.but(npc=npc, secret=secret, imported=True, imported_on=tonight())

    return read_each(rows, read)


def _only(fields: Iterable[str], cells: Cells) -> dict[str, object]:
    return {field: cells[field] for field in fields if field in cells}


def _new_rulings(transaction: Transaction, rulings: list[AnyRuling]) -> Preview[AnyRuling]:
    """Returns the rulings that the campaign lacks.

    Each stored ruling accounts for one row. So the same row twice is two rulings, and that file twice is not four.
    """
    unmatched = Counter(_stored_identities(transaction))
    new = []
    for ruling in rulings:
        identity = _identity(ruling, ruling.character, str(ruling.terms))
        if unmatched[identity] > 0:
            unmatched[identity] -= 1
        else:
            new.append(ruling)
    return Preview(new, len(rulings) - len(new))


def _stored_identities(transaction: Transaction) -> Iterator[tuple[object, ...]]:
    """Yields each stored ruling's identity, from its summary, since reading thousands whole takes a second."""
    in_words = cache(lambda terms_json: str(transaction.game.terms.model_validate_json(terms_json)))
    for ruling in rulings_changed_since(transaction, 0).values():
        if ruling:
            yield _identity(ruling, transaction.snapshot.roster.name_of(ruling.character), in_words(ruling.terms_json))


def _identity(ruling: AnyRuling | RulingSummary, character: str, terms: str) -> tuple[object, ...]:
    """Returns what two rulings must share to be the same one."""
    return str(ruling.date), fold(character.removesuffix(_NPC_MARK)), fold(ruling.asked_for), terms, ruling.impossible
