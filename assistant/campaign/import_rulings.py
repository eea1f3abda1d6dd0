"""Works out which of a file's rows are new rulings, and links those of an export into their tricks again."""

import datetime
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import count
from typing import NamedTuple

from pydantic import ValidationError

from assistant.advice import catalogue
from assistant.campaign.import_columns import Subject
from assistant.campaign.import_preview import Difference, Disagreement, Preview
from assistant.campaign.import_rows import Cells, RowReader, only
from assistant.errors import InputError
from assistant.evenings import tonight
from assistant.files import dates
from assistant.games.game import AnyGame
from assistant.games.phrases import shortened
from assistant.games.state import AnyRuling, BaseTerms
from assistant.language.scale import STEPS
from assistant.language.text import fold
from assistant.storage.records import Transaction
from assistant.storage.ruling_queries import RulingSummary, rulings_changed_since
from assistant.storage.snapshot import Snapshot

FIELDS_BEFORE_TERMS = ("date", "character", "intent")
FIELDS_AFTER_TERMS = ("limits", "note", "standing", "secret", "impossible", "npc", "trick_name", "narration")
RULING_FIELDS = (*FIELDS_BEFORE_TERMS, *FIELDS_AFTER_TERMS)
"""What a file may say of a ruling besides its terms, in the order of an export's columns."""
READING_FIELDS = ("effects", "scale", "trigger")
"""What the GM confirmed on the card, in a game that prices by effects."""
TRICK_FIELDS = ("trick", "part", "apart_from", "decided", "begun_by_npc")
"""A ruling's place among the others. `trick` and `apart_from` number the tricks of that one file."""

_NPC_MARK = " (NPC)"
"""Sets a file's NPC apart from a player's character of the same name, whose player would see its secret rulings."""
_MAY_BE_EDITED = ("limits", "note", "secret")


class RulingRow(NamedTuple):
    """A row as a ruling that has no number yet."""

    ruling: AnyRuling
    given: frozenset[str]
    """The fields that the row gave."""
    trick: str
    apart_from: list[str]


def rulings_subject(game: AnyGame) -> Subject:
    """Returns what a file of past rulings is a list of."""
    return Subject(
        game,
        list(dict.fromkeys(["intent", *game.terms.model_fields, *RULING_FIELDS])),
        only_in_exports=(*READING_FIELDS, *TRICK_FIELDS),
        sign_of_an_export=("intent", "limits", "standing", "impossible", "result"),
        bookkeeping=("result",),
    )


def read_rulings(snapshot: Snapshot, rows: RowReader) -> list[RulingRow]:
    """Returns some rows as rulings, or raises `InputError` for their faults."""
    game = snapshot.game
    state = snapshot.state
    written_dates = [value for heading in rows.columns.under("date") for value in rows.columns.values(heading)]
    day_first = dates.day_comes_first(written_dates)
    spellings = {fold(name): name for name in state.characters}
    players = set(state.players)

    def date_in(cells: Cells, field: str) -> datetime.date | None:
        try:
            return dates.read_date(cells[field], day_first) if field in cells else None
        except ValueError as error:
            raise InputError(f"{field}: {error}") from None

    def read(number: int, cells: Cells) -> RulingRow:
        as_written = _terms(game, cells)
        terms = game.rules.complete(state.world, as_written)
        fields = only((*RULING_FIELDS, "trigger", "part", "begun_by_npc"), cells) | _reading(cells)
        ruling = game.ruling.model_validate({**fields, "id": 0, "date": date_in(cells, "date"), "terms": terms})
        ruling = ruling.but(as_imported=zlib.crc32(repr(_identity(ruling, ruling.character, str(as_written))).encode()))
        decided = date_in(cells, "decided")
        if decided:
            # It outranks the file's other rulings of that evening, and none that is made here.
            first = {"terms": terms, "impossible": ruling.impossible}
            revised = {"date": min(decided, tonight()), "after_ruling": 0, "after_entry": 1, "first": first}
            ruling = ruling.edited(revised=revised)

        character = spellings.get(fold(ruling.character), ruling.character)
        if ruling.npc and character in players:
            character += _NPC_MARK
        ruling = ruling.but(character=character)
        npc = state.led_by_npc(ruling)
        # A file that says nothing of secrecy must reveal nothing.
        secret = ruling.secret if "secret" in cells else (npc or game.secrecy.gives_away(ruling.intent, terms))
        ruling = ruling.but(npc=npc, secret=secret, imported=True, imported_on=tonight())
        apart_from = re.findall(r"\d+", str(cells.get("apart_from", "")))
        return RulingRow(ruling, frozenset(cells), str(cells.get("trick", "")), apart_from)

    return rows.each(read)


def plan_rulings(transaction: Transaction, rows: RowReader, read: list[RulingRow]) -> Preview[AnyRuling]:
    """Returns the rulings that the campaign lacks, numbered and linked."""
    stored = _stored_counterparts(transaction, [row.ruling for row in read])
    fresh_numbers = count(transaction.next_id("ruling"))
    numbers = [stored[at].id if at in stored else next(fresh_numbers) for at in range(len(read))]
    first_of_trick = {row.trick: number for row, number in reversed(list(zip(read, numbers, strict=True))) if row.trick}

    new = []
    kept = []
    for at, (row, number) in enumerate(zip(read, numbers, strict=True)):
        if at in stored:
            kept += _disagreements(transaction.game, row, stored[at])
            continue
        same_as = {first_of_trick.get(row.trick, number)} - {number}
        apart = [first_of_trick[trick] for trick in row.apart_from if trick in first_of_trick]
        new.append(row.ruling.but(id=number, same_as=tuple(same_as), differs_from=tuple(apart)))
    return replace(rows.preview(new, len(stored)), kept=kept)


def _terms(game: AnyGame, cells: Cells) -> BaseTerms:
    """Returns a row's terms. What was ruled impossible had no price, so a stand-in fills whatever that lacks."""
    given = only(game.terms.model_fields, cells)
    try:
        return game.terms.model_validate(given)
    except ValidationError:
        if cells.get("impossible") != "yes":
            raise
    return game.prompts.blank_terms.revised(given)


def _reading(cells: Cells) -> Cells:
    """Returns the effects and the scale that an export gives."""
    effects = re.findall(r"[\w.-]+", str(cells.get("effects", "")))
    words = re.findall(r"[a-z]+", str(cells.get("scale", "")))
    scale = dict(zip(words[::2], words[1::2], strict=False))
    for effect in effects:
        if effect not in catalogue.effects():
            raise InputError(f"Effects: there is no effect called “{shortened(effect)}”")
    is_whole = scale.keys() == STEPS.keys() and all(scale[axis] in steps for axis, steps in STEPS.items())
    if words and not is_whole:
        raise InputError(f"Scale: give a step for each of {', '.join(STEPS)}, or leave it blank")
    return {"effects": effects, "scale": scale}


def _stored_counterparts(transaction: Transaction, rulings: list[AnyRuling]) -> Mapping[int, RulingSummary]:
    """Returns the stored ruling that each row already is, by the row's position.

    Each stored ruling accounts for one row. So the same row twice is two rulings, and that file twice is not four.
    """
    # Summaries come first, since reading thousands of rulings whole takes a second.
    in_words = cache(lambda terms_json: str(transaction.game.terms.model_validate_json(terms_json)))
    unmatched: dict[object, list[RulingSummary]] = {}
    for one in filter(None, rulings_changed_since(transaction, 0).values()):
        character = transaction.snapshot.roster.name_of(one.character)
        unmatched.setdefault(_identity(one, character, in_words(one.terms_json)), []).append(one)
    found = {}
    for at, ruling in enumerate(rulings):
        alike = unmatched.get(_identity(ruling, ruling.character, str(ruling.terms)))
        if alike:
            found[at] = alike.pop(0)

    # The rest may have been amended since, or their characters renamed.
    wanted = {fold(ruling.intent) for at, ruling in enumerate(rulings) if at not in found}
    as_they_were: dict[object, list[RulingSummary]] = {}
    for one in (one for alike in unmatched.values() for one in alike if fold(one.asked_for) in wanted):
        first = transaction.ruling(one.id).as_played()
        as_they_were.setdefault(first.as_imported, []).append(one)
        as_they_were.setdefault(_identity(first, first.character, str(first.terms)), []).append(one)
    taken = set()
    for at, ruling in enumerate(rulings):
        keys = () if at in found else (ruling.as_imported, _identity(ruling, ruling.character, str(ruling.terms)))
        match = next((one for key in keys for one in as_they_were.get(key, ()) if one.id not in taken), None)
        if match:
            found[at] = match
            taken.add(match.id)
    return found


def _disagreements(game: AnyGame, row: RulingRow, ours: RulingSummary) -> list[Disagreement]:
    theirs = row.ruling
    differences = [
        Difference("terms", game.terms.model_validate_json(ours.terms_json), theirs.terms),
        Difference("impossible", ours.impossible, theirs.impossible),
        *(
            Difference(field, getattr(ours, field), getattr(theirs, field))
            for field in _MAY_BE_EDITED
            if field in row.given
        ),
    ]
    differences = [one for one in differences if one.ours != one.theirs]
    return [Disagreement(f"ruling {ours.id}, “{shortened(ours.asked_for)}”", differences)] if differences else []


def _identity(ruling: AnyRuling | RulingSummary, character: str, terms: str) -> tuple[object, ...]:
    """Returns what two rulings must share to be the same one."""
    return str(ruling.date), fold(character.removesuffix(_NPC_MARK)), fold(ruling.asked_for), terms, ruling.impossible
