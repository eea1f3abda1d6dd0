"""Builds a prompt. Declaring a field returns its present value, so what follows can depend on it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from assistant.errors import InputError, RuleError
from assistant.frozen import plain_errors
from assistant.games import typed_values
from assistant.games.actions import Action
from assistant.games.phrases import sentences, shown
from assistant.games.prompt import Field, Group, Layout, Line, Option, Prompt, Tone, Topic, Value, Weight

_Read = TypeVar("_Read")
_Choice = TypeVar("_Choice")
_Word = TypeVar("_Word", bound=str)

_TYPED_TONES = ("words", "narration")
"""These lines are what a person wrote, so they are never put into folk words."""


class _Submission(NamedTuple):
    """An option whose action is built last, once every field has been read."""

    option: Option
    build: Callable[[], Action]
    previewed: bool


@dataclass(frozen=True)
class Form:
    """One group of a prompt under construction. Groups show in the order of their making, and fill in any order."""

    topic: Topic
    preview: Callable[[Action], str]
    """Says what an action would do, or raises its refusal."""
    reword: Callable[[str], str] = str
    """Puts the app's own words into the viewer's vocabulary."""
    _layout: Layout = "stack"
    _title: str = ""
    _prefix: str = ""
    _items: list["Line | Field | Option | _Submission | Form"] = field(default_factory=list)
    _problems: list[str] = field(default_factory=list)
    """Shared by every group of the prompt."""

    # Groups

    def group(self, layout: Layout = "stack", title: str = "") -> "Form":
        """Returns a new group within this one."""
        inner = replace(self, _layout=layout, _title=self.reword(title), _items=[])
        self._items.append(inner)
        return inner

    def row(self) -> "Form":
        """Returns a new group whose items stand side by side."""
        return self.group("row")

    def under(self, prefix: str) -> "Form":
        """Returns this same group, with the names of its fields starting "prefix."."""
        return replace(self, _prefix=f"{self._prefix}{prefix}.")

    # Words

    def say(self, text: str, tone: Tone = "plain", figure: str = "") -> None:
        """Adds a line, unless it is blank."""
        if text or figure:
            self.add(Line(tone=tone, text=text if tone in _TYPED_TONES else self.reword(text), figure=figure))

    def add(self, *lines: Line) -> None:
        """Adds some lines just as they are."""
        self._items.extend(lines)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Shows a refusal as a line in this group, after which nothing that rests on the fields can be submitted."""
        try:
            with plain_errors():
                yield
        except (InputError, RuleError) as error:
            self.say(str(error), "block")
            self._problems.append(str(error))

    # Fields. One whose value is wrong returns its start, and nothing can then be submitted.

    def number(self, name: str, label: str, start: int, least: int, most: int) -> int:
        """Adds a field for a whole number."""
        if start == 0:
            return self.number_or(name, label, 0, least, most)
        blank = Field(name=name, label=label, kind="number", start=start, value=start)
        return self._field(blank, start, lambda value: typed_values.read_number(value, least, max(most, start)))

    def number_or(self, name: str, label: str, otherwise: int, least: int, most: int) -> int:
        """Adds a field that starts blank, and stands for `otherwise` while it is.

        Use it for a number that follows other fields. A start that changed would wipe out what was being typed.
        """
        typed = self.optional_number(name, label, None, least, most, hint=f"{otherwise:,}")
        return otherwise if typed is None else typed

    def optional_number(
        self, name: str, label: str, start: int | None, least: int, most: int, hint: str = ""
    ) -> int | None:
        """Adds a field for a whole number that may be left blank."""

        def read(value: Value) -> int | None:
            return typed_values.read_number(value, least, most) if str(value).strip() else None

        shown_start = "" if start is None else start
        blank = Field(name=name, label=label, kind="number", start=shown_start, value=shown_start, hint=hint)
        return self._field(blank, start, read)

    def text(self, name: str, label: str, start: str = "", hint: str = "", submits: bool = False) -> str:
        """Adds a field for a line of text."""
        blank = Field(name=name, label=label, kind="text", start=start, value=start, hint=hint, submits=submits)
        return self._field(blank, start, typed_values.read_line)

    def long_text(self, name: str, label: str, start: str = "") -> str:
        """Adds a field for several lines of text."""
        return self._field(Field(name=name, label=label, kind="long text", start=start, value=start), start, str)

    def pairs(self, name: str, label: str, start: Mapping[str, object], hint: str = "") -> dict[str, str]:
        """Adds a field for names with numbers, as in "Wits 3, Vigour 2". The numbers are returned as typed."""
        as_typed = {key: str(number) for key, number in start.items()}
        return self._named_numbers(name, label, as_typed, hint, typed_values.read_pairs)

    def ratings(self, name: str, label: str, start: Mapping[str, int], hint: str = "") -> dict[str, int]:
        """Adds a field for names with whole numbers."""
        return self._named_numbers(name, label, dict(start), hint, typed_values.read_ratings)

    def flag(self, name: str, label: str, start: bool = False) -> bool:
        """Adds a field for a yes or a no."""
        blank = Field(name=name, label=label, kind="flag", start=start, value=start)
        return self._field(blank, start, typed_values.read_flag)

    def choice(self, name: str, label: str, words: Sequence[_Word], start: _Word, spread: bool = False) -> _Word:
        """Adds a field for one of some words."""
        return self.labelled_choice(name, label, {word: word for word in (*words, start)}, start, spread)

    def labelled_choice(
        self, name: str, label: str, choices: Mapping[str, _Choice], start: _Choice, spread: bool = False
    ) -> _Choice:
        """Adds a field for one of some things, each known by its words. `start` must be among them."""
        words = next(words for words, choice in choices.items() if choice == start)
        blank = Field(
            name=name, label=label, kind="choice", start=words, value=words, choices=tuple(choices), spread=spread
        )
        return self._field(blank, start, lambda value: choices[typed_values.read_choice(value, choices)])

    def choices(
        self,
        name: str,
        label: str,
        words: Sequence[_Word],
        start: Sequence[_Word] = (),
        hint: str = "",
        required: bool = False,
    ) -> tuple[_Word, ...]:
        """Adds a field for any number of some words."""
        known: dict[str, _Word] = {word: word for word in (*words, *start)}

        def read(value: Value) -> tuple[_Word, ...]:
            if required and not value:
                raise InputError("choose at least one")
            given = value if isinstance(value, tuple) else (value,)
            return tuple(known[typed_values.read_choice(one, known)] for one in given if one)

        chosen = tuple(start)
        blank = Field(
            name=name, label=label, kind="choices", start=chosen, value=chosen, choices=tuple(known), hint=hint
        )
        return self._field(blank, chosen, read)

    def _named_numbers(
        self, name: str, label: str, start: dict[str, _Read], hint: str, read: Callable[[str], dict[str, _Read]]
    ) -> dict[str, _Read]:
        text = shown(start) if start else ""
        blank = Field(name=name, label=label, kind="text", start=text, value=text, hint=hint)
        return self._field(blank, start, lambda value: start if value == text else read(typed_values.read_line(value)))

    def _field(self, blank: Field, fallback: _Read, read: Callable[[Value], _Read]) -> _Read:
        name = self._prefix + blank.name
        filled = blank.but(name=name, value=self.topic.values.get(name, blank.start))
        try:
            value = read(filled.value)
        except InputError as error:
            filled = filled.but(problem=sentences(f"{blank.label}: {error}"))
            self._problems.append(filled.problem)
            value = fallback
        self._items.append(filled)
        return value

    # Options

    def offer(self, name: str, label: str, action: Action, weight: Weight = "normal", block: str = "") -> None:
        """Adds an option for an action that no field bears on. `block` is why it cannot be taken now."""
        option = Option(name=name, label=label, weight=weight, problem=block, blocked=bool(block))
        self._items.append(option if block else option.but(action=action))

    def submit(
        self,
        name: str,
        label: str,
        build: Callable[[], Action],
        weight: Weight = "main",
        *,
        block: str = "",
        previewed: bool = False,
        acts_next: str | None = None,
    ) -> None:
        """Adds an option for an action that is built from the fields, if they are all in order."""
        option = Option(name=name, label=label, weight=weight, problem=block, blocked=bool(block), acts_next=acts_next)
        self._items.append(option if block else _Submission(option, build, previewed))

    def link(self, name: str, label: str, topic: Topic, weight: Weight = "normal", chosen: bool = False) -> None:
        """Adds an option that shows another topic in place of this one."""
        self._items.append(Option(name=name, label=label, weight=weight, opens=topic, chosen=chosen))

    def menu(self, name: str, label: str, topic: Topic, weight: Weight = "normal") -> None:
        """Adds an option that shows another topic beside this one."""
        opens = topic.but(folk=self.topic.folk)
        self._items.append(Option(name=name, label=self.reword(label), weight=weight, opens=opens, is_menu=True))

    # The result

    def prompt(self) -> Prompt:
        """Returns the finished prompt."""
        layout = self._finished()
        names = {item.name for item in layout.flattened() if isinstance(item, Field)}
        return Prompt(topic=self.topic, layout=layout, unused=tuple(sorted(self.topic.values.keys() - names)))

    def _finished(self) -> Group:
        items: list[Line | Field | Option | Group] = []
        for item in self._items:
            if isinstance(item, Form):
                items.append(item._finished())
            elif isinstance(item, _Submission):
                items.append(self._submitted(item))
            else:
                items.append(item)
        return Group.model_construct(layout=self._layout, title=self._title, items=tuple(items))

    def _submitted(self, submission: _Submission) -> Option:
        option = submission.option
        if self._problems:
            return option.but(problem=self._problems[0])
        try:
            with plain_errors():
                action = submission.build()
                effect = self.preview(action) if submission.previewed else ""
        except (InputError, RuleError) as error:
            return option.but(problem=str(error), effect=str(error) if submission.previewed else "")
        return option.but(action=action, effect=effect)


def changed_fields(edited: Mapping[str, object], original: object) -> dict[str, object]:
    """Returns those of some edited fields that differ from a model's, so that a save changes nothing else."""
    return {name: value for name, value in edited.items() if value != getattr(original, name)}
