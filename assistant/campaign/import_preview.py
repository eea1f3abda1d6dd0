"""What an import would do, as data and in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from assistant.advice import catalogue
from assistant.files.table import Skipped
from assistant.games.phrases import counted, listed, shortened, shown

Item = TypeVar("Item")

_LONGEST_VALUE_SHOWN = 30
_SUGGESTIONS_SHOWN = 3


class Difference(NamedTuple):
    """A field in which the file and the campaign disagree."""

    field: str
    ours: object
    theirs: object


class Disagreement(NamedTuple):
    """An entry or a ruling of which the file says something else."""

    name: str
    differences: Sequence[Difference]


@dataclass(frozen=True)
class Preview(Generic[Item]):
    new: list[Item]
    """What would be added or changed."""
    known: int
    """How many rows the campaign already has."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The field that each heading fills."""
    ignored: Sequence[str] = ()
    """The other headings."""
    skipped: Sequence[Skipped] = ()
    replaced: Sequence[Disagreement] = ()
    """Where the file wins."""
    kept: Sequence[Disagreement] = ()
    """Where the campaign does, since the GM has edited it there."""
    suggested: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """The values that the assistant has filled in, by an entry's name and then by field."""
    notes: Sequence[str] = ()
    opposites: Sequence[str] = ()
    """The headings whose columns say the opposite of their field, as "Public" does."""
    secrets: int = 0
    """How many of the new ones are secret."""

    def summary(self, noun: str, verb: str = "Imported") -> str:
        """Returns the line for the log, as "Imported 3 rulings; 2 already there."."""
        imported = f"{verb} {counted(len(self.new), noun)}"
        if self.known:
            return f"{imported}; {self.known:,} already there."
        return f"{imported}."

    @property
    def remarks(self) -> list[str]:
        """A line for each way in which the result is not simply the file. Only suggestions are summarised."""
        lines = list(self.notes)
        if self.secrets:
            lines.insert(0, f"{self.secrets:,} of them {'is' if self.secrets == 1 else 'are'} secret.")
        renamed = [
            f"“{heading}” as {'the opposite of ' if heading in self.opposites else ''}{name}"
            for heading, name in self.columns.items()
            if not _is_called(heading, name)
        ]
        if renamed:
            lines.append(f"Read {listed(renamed)}.")
        if self.ignored:
            lines.append(f"Ignored columns: {', '.join(f'“{heading}”' for heading in self.ignored)}.")
        for reason in dict.fromkeys(row.reason for row in self.skipped):
            rows = [f"{row.number} (“{row.words}”)" for row in self.skipped if row.reason == reason]
            lines.append(f"Skipped, {reason}: {'row' if len(rows) == 1 else 'rows'} {listed(rows)}.")
        if self.replaced:
            entries = [f"{one.name} ({', '.join(map(_change, one.differences))})" for one in self.replaced]
            lines.append(f"Replaced: {'; '.join(entries)}.")
        if self.kept:
            entries = [f"{one.name} ({listed(each.field for each in one.differences)})" for one in self.kept]
            lines.append(f"Kept as the campaign has them, and not as the file does: {'; '.join(entries)}.")
        if self.suggested:
            lines.append(f"Suggested, and marked so until you edit or accept them: {_suggestions(self.suggested)}.")
        return lines


def _suggestions(suggested: Mapping[str, Mapping[str, object]]) -> str:
    entries = [
        f"{name} ({', '.join(f'{field} {_in_words(field, value)}' for field, value in values.items())})"
        for name, values in list(suggested.items())[:_SUGGESTIONS_SHOWN]
    ]
    if len(suggested) <= _SUGGESTIONS_SHOWN:
        return "; ".join(entries)
    counts = Counter(field for values in suggested.values() for field in values)
    totals = listed(f"the {field} of {counted(count, 'entry', 'entries')}" for field, count in counts.items())
    return f"{totals}, such as {'; '.join(entries)}"


def _in_words(field: str, value: object) -> str:
    effect = catalogue.effects().get(str(value)) if field == "effect" else None
    return f"“{effect.name}”" if effect else shown(value)


def _is_called(heading: str, name: str) -> bool:
    return heading.lower().replace(" ", "_").startswith(name.removesuffix("s"))


def _change(difference: Difference) -> str:
    was, now = _in_words(difference.field, difference.ours), _in_words(difference.field, difference.theirs)
    if max(len(was), len(now)) > _LONGEST_VALUE_SHOWN:
        return difference.field
    return f"{difference.field} {shortened(was)} to {shortened(now)}"
