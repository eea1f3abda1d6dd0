"""Says which of our fields each of a file's columns fills: as the GM has mapped it, or else by its heading."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from assistant.advice import catalogue
from assistant.errors import InputError
from assistant.files.header import Layout, plain_words
from assistant.files.spreadsheet import read_table
from assistant.files.table import SECTION, Table
from assistant.frozen import Frozen
from assistant.games.fields import spelled
from assistant.games.game import AnyGame
from assistant.games.phrases import listed
from assistant.games.registry import game_named
from assistant.language.text import fold

TAKE_SEVERAL = ("examples", "note", "secret", "description", "limits")
"""The fields that more than one column may be mapped to."""

_TAKE_SEVERAL_UNASKED = ("examples", "note", "secret")
_MISSPELLING_SIMILARITY = 0.85
"""From this similarity, a heading is taken for a slip such as "Dificulty", and not for an extra column."""
_MARK_SECRETS = ("secret", "npc", "hidden", "begun_by_npc")
"""The fields that keep something from players, and so are read even from a hidden column."""
_PUBLIC_HEADINGS = (
    "public, is public, visible, is visible, visibility, player visible, players visible, visible to players, "
    "show players, show to players, shown to players, players can see, known to players, for players, player facing, "
    "revealed"
)
_OTHER_HEADINGS = {
    "name": "operation, operation name, spell, spell name, command, title, power, ability, trick",
    "intent": "intents, request, wish, action, command, description, effect",
    "description": "desc, descr, descriptions, text, summary, details, what it does, entries, effect, effects",
    "examples": "example, phrasings, phrasing, ex",
    "character": "character name, caster, who, char, pc, player, player name",
    "difficulty": "diff, base difficulty, dif, dc",
    "note": "notes, gm note, gm notes, gm s note, gm s notes, dm note, dm notes, comment, comments, effect",
    "limits": "limit, limitation, limitations",
    "secret": "is secret, gm only, dm only, for gm only, gm secret, private, is private, hidden, is hidden, "
    f"spoiler, spoilers, is spoiler, hidden from players, hide from players, {_PUBLIC_HEADINGS}",
}
"""The likeliest first."""


class FileMapping(Frozen):
    """What the GM says of a file. Whatever it leaves unsaid is read from the file itself."""

    columns: dict[str, str | None] = {}  # noqa: RUF012
    """The field that each heading fills. None ignores the column."""
    values: dict[str, dict[str, str]] = {}  # noqa: RUF012
    """For a field or a heading, our value for each of the file's, as in {"cost": {"3": "120"}}."""
    sheet: str | None = None
    encoding: str | None = None


UNMAPPED = FileMapping()


class Subject(NamedTuple):
    """What a file is a list of."""

    game: AnyGame
    fields: Sequence[str]
    """What any file may say of one. No row can do without the first."""
    only_in_exports: Sequence[str]
    """What is read only from our own exports, since a GM's column of that name would mean something else."""
    sign_of_an_export: Sequence[str]
    """The headings that every export has had, letter for letter."""
    bookkeeping: Sequence[str]
    """An export's columns that only repeat what the others say."""

    @property
    def required(self) -> tuple[str, ...]:
        """The fields that a complete file has."""
        return self.fields[0], *self.game.required_columns

    def headings_of(self, field: str) -> list[str]:
        """Returns the headings that name a field, the likeliest first."""
        others = _OTHER_HEADINGS[field].split(", ") if field in _OTHER_HEADINGS else []
        return [field.replace("_", " "), *self.game.other_headings.get(field, ()), *others]


class Columns(NamedTuple):
    """A file's table, and what becomes of each of its columns."""

    subject: Subject
    table: Table
    fields: dict[str, str | None]
    """By heading. None for a column that is not read."""
    is_an_export: bool

    @property
    def ignored(self) -> list[str]:
        """The headings of the columns whose values are left behind."""
        needless = self.subject.bookkeeping if self.is_an_export else ()
        return [heading for heading in self.table.headings if not self.fields[heading] and heading not in needless]

    def under(self, field: str) -> list[str]:
        """Returns the headings of the columns that fill a field."""
        return [heading for heading, filled in self.fields.items() if filled == field]

    @property
    def public_marks(self) -> list[str]:
        """The headings of the columns that fill `secret` with the opposite sense, as "Player visible" does."""
        return [heading for heading in self.under("secret") if plain_words(heading) in _PUBLIC_HEADINGS.split(", ")]

    def misspelt(self, heading: str) -> str | None:
        """Returns the field that an ignored column nearly names. Ignoring "Secrets" would publish them."""
        unfilled = [field for field in self.subject.fields if not self.under(field) and field != "effect"]
        names = {field.replace("_", " "): field for field in unfilled}
        if "secret" in unfilled:
            names |= dict.fromkeys(self.subject.headings_of("secret"), "secret")
        near = get_close_matches(plain_words(heading), names, n=1, cutoff=_MISSPELLING_SIMILARITY)
        return names[near[0]] if near and near[0] != plain_words(heading) else None

    def values(self, heading: str) -> list[str]:
        """Returns a column's different values."""
        cells = (cell_text(row.cells[heading]) for row in self.table.rows if heading in row.cells)
        return list({fold(text): text for text in cells if text}.values())


def read_columns(subject: Subject, data: bytes, mapping: FileMapping = UNMAPPED) -> Columns:
    """Returns a file's columns, however little sense its rows may make."""
    chosen = {heading: field and _field_named(subject, field) for heading, field in mapping.columns.items()}
    accepted = {heading: field for field in reversed(subject.fields) for heading in subject.headings_of(field)}
    layout = Layout(accepted, subject.required, {fold(heading): field for heading, field in chosen.items() if field})
    table = read_table(data, layout, mapping.encoding, mapping.sheet)

    headings = list(table.headings)
    if any(row.section for row in table.rows) and fold(SECTION) not in map(fold, headings):
        headings.append(SECTION)
        for row in table.rows:
            row.cells.update({SECTION: row.section} if row.section else {})
    is_an_export = set(headings).issuperset(subject.sign_of_an_export)
    fields = {field: field for field in subject.only_in_exports if is_an_export and field in headings}
    fields = {one: field for one, field in fields.items() if _may_fill(table, one, field)}
    decided = fields | {spelled(heading, headings, "column"): field or None for heading, field in chosen.items()}

    columns = Columns(subject, table, {heading: decided.get(heading) for heading in headings}, is_an_export)
    free = [heading for heading in table.headings if heading not in decided]
    # "Effect" is a field only if it holds effects. Otherwise it is prose, and free for another field.
    for field in sorted(subject.fields, key=lambda field: field != "effect"):
        for heading in _claimed_by(field, columns, [one for one in free if _may_fill(table, one, field)]):
            columns.fields[heading] = field
            free.remove(heading)
    return columns


def check_columns(columns: Columns, mapping: FileMapping) -> None:
    """Refuses a header that is in doubt, or that has no column for the field that makes a row."""
    subject = columns.subject
    for heading in columns.ignored:
        field = columns.misspelt(heading)
        if field and fold(heading) not in map(fold, mapping.columns):
            raise InputError(f"Column “{heading}”: if this is the {field}, call it so; if not, rename or ignore it.")
    for field in subject.fields:
        clashing = [f"“{heading}”" for heading in columns.under(field)]
        if len(clashing) > 1 and field not in TAKE_SEVERAL:
            raise InputError(f"The columns {listed(clashing)} both give the {field}. Ignore or rename one.")


def cell_text(cell: object, between: str = ", ") -> str:
    """Returns any cell as text. The parts of a list or an object are joined."""
    parts = []
    waiting = [cell]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            waiting += reversed([value for key, value in part.items() if key != "type"])
        elif isinstance(part, list):
            waiting += reversed(part)
        elif part is not None:
            parts.append(str(part).strip())
    return between.join(filter(None, parts))


@cache
def usual_words(game: str) -> Mapping[str, Sequence[str]]:
    """Returns the words that each of a game's terms takes, such as the Attunements. A number has none."""
    entries = catalogue.built_in(game).values()
    words = {}
    for field in game_named(game).terms.model_fields:
        values = [value for entry in entries if isinstance(value := getattr(entry, field), str)]
        words[field] = sorted({word for value in values for word in re.split(r" \+ ", value)})
    return words


def _field_named(subject: Subject, name: str) -> str:
    return spelled(name.replace(" ", "_"), subject.fields, "field")


def _may_fill(table: Table, heading: str, field: str) -> bool:
    """Returns whether a column may fill a field unasked. What a hidden one holds is not for players to read."""
    return heading not in table.hidden_headings or field in _MARK_SECRETS


def _claimed_by(field: str, columns: Columns, free: list[str]) -> list[str]:
    """Returns the columns whose headings name a field. Unless it takes several, only the likeliest heading counts."""
    takes_several = field in _TAKE_SEVERAL_UNASKED
    if columns.under(field) and not takes_several:
        return []
    claimed = []
    for accepted in columns.subject.headings_of(field):
        claimed += [heading for heading in free if plain_words(heading) == accepted]
        if field == "effect":
            claimed = [heading for heading in claimed if _holds_effects(columns, heading)]
        elif field in columns.subject.game.required_columns and accepted != field:
            claimed = [heading for heading in claimed if not _is_an_aside(columns, heading, field)]
        if claimed and not takes_several:
            break
    # Beside a description, a nested "system.description" is no rival to it.
    return [heading for heading in claimed if takes_several or "." not in heading.rstrip(".")] or claimed[:1]


def _is_an_aside(columns: Columns, heading: str, field: str) -> bool:
    """Returns whether a column is half empty and has none of our words, like the clerics' "domains" of a spell list."""
    rows = columns.table.rows
    starts = tuple(fold(word)[:3] for word in usual_words(columns.subject.game.name)[field])
    is_foreign = bool(starts) and not any(fold(value).startswith(starts) for value in columns.values(heading))
    return is_foreign and 0 < 2 * sum(heading in row.cells for row in rows) <= len(rows)


def _holds_effects(columns: Columns, heading: str) -> bool:
    game = columns.subject.game
    known = set(usual_words(game.name).get("effect", ()))
    if game.prices_by_effect:
        known = {fold(name) for effect in catalogue.effects().values() for name in (effect.id, effect.name)}
    values = [fold(value) for value in columns.values(heading) if any(map(str.isalnum, value))]
    return 2 * sum(value in known for value in values) >= len(values)
