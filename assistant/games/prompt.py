"""A prompt: what is waiting for one viewer, in words, with the fields and options that answer it.

It is plain data, so a page, a terminal and a chat bot each need one renderer, and no rule of any game.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal, Self

import pydantic
from pydantic import BeforeValidator, SerializeAsAny, computed_field

from assistant.errors import InputError
from assistant.frozen import Frozen, plain_errors
from assistant.games.actions import Action
from assistant.language.intent import Intent

Value = bool | int | str | tuple[str, ...]


def _as_value(given: object) -> Value:
    if isinstance(given, int | str):
        return given
    if isinstance(given, list | tuple) and all(isinstance(one, int | str) for one in given):
        return tuple(map(str, given))
    raise ValueError("it must be text, a whole number, yes or no, or a list")


Tone = Literal[
    "subject",
    "title",
    "aloud",
    "heading",
    "strong",
    "plain",
    "quiet",
    "small",
    "good",
    "bad",
    "warning",
    "block",
    "words",
    "narration",
    "precedent",
]
Weight = Literal["main", "normal", "minor"]
Layout = Literal["stack", "row", "bar", "columns", "folded", "drawer"]


class Topic(Frozen):
    """Says which prompt is wanted, and what has been filled in so far. It is all that a front end has to remember."""

    name: str
    ruling: int | None = None
    request: int | None = None
    character: str | None = None
    operation: str | None = None
    intent: Intent | None = None
    """For a card, what it is about."""
    proposal: str | None = None
    """For a card, the reading or precedent that its terms start from, if not the suggested one."""
    folk: bool = False
    """For a player, whether to use the game's folk words."""
    values: dict[str, Annotated[Value, BeforeValidator(_as_value)]] = {}  # noqa: RUF012
    """By field name. A field that is left out keeps its start."""

    def filled(self, values: Mapping[str, object]) -> Self:
        """Returns the topic with more values filled in."""
        return self.edited(values={**self.values, **values})

    def without(self, *prefixes: str) -> Self:
        """Returns the topic without the values of some groups of fields, such as "terms"."""
        kept = {name: value for name, value in self.values.items() if name.partition(".")[0] not in prefixes}
        return self.but(values=kept)

    def has_values_for(self, prefix: str) -> bool:
        """Returns whether anything has been filled in among a group of fields."""
        return any(name.partition(".")[0] == prefix for name in self.values)

    def needs_ruling(self) -> int:
        """Returns `ruling`, and refuses a topic without one."""
        if self.ruling is None:
            raise InputError(f"The topic {self.name} needs a ruling's number.")
        return self.ruling

    def needs_request(self) -> int:
        """Returns `request`, and refuses a topic without one."""
        if self.request is None:
            raise InputError(f"The topic {self.name} needs a request's number.")
        return self.request

    def needs_character(self) -> str:
        """Returns `character`, and refuses a topic without one."""
        if not self.character:
            raise InputError(f"The topic {self.name} needs a character's name.")
        return self.character


def read_topic(topic: Topic | Mapping[str, object]) -> Topic:
    """Returns a topic that was given as a model or as its JSON data."""
    with plain_errors():
        return Topic.model_validate(topic)


class Tag(Frozen):
    text: str
    bad: bool = False
    colour: str = ""
    """The Attunement or force whose colour it has."""


class Meter(Frozen):
    value: int
    most: int
    name: str = ""
    label: str = ""
    """Words to set above it."""


class Die(Frozen):
    face: int
    success: bool


class Line(Frozen):
    """Some words, which are never markup. Every part but the tone may be blank."""

    tone: Tone = "plain"
    text: str = ""
    quote: str = ""
    """Someone's own words, to follow the text."""
    tags: tuple[Tag, ...] = ()
    aside: str = ""
    """Lesser words, to follow those."""
    figure: str = ""
    """A number or a verdict, to set at the end of the line."""
    meters: tuple[Meter, ...] = ()
    dice: tuple[Die, ...] = ()
    character: str = ""
    """Whose line it is, so that it can have their colour."""


class Field(Frozen):
    """Something to fill in."""

    name: str
    label: str
    kind: Literal["number", "text", "long text", "flag", "choice", "choices"]
    start: Value
    value: Value
    hint: str = ""
    """What to show while it is blank. For a number, it is the value that a blank stands for."""
    choices: tuple[str, ...] = ()
    spread: bool = False
    """Whether to show a choice's every answer at once, so that another is one tap away."""
    submits: bool = False
    """Whether Enter in this field takes the main option."""
    problem: str = ""
    """What is wrong with its value."""


class Option(Frozen):
    """Something to choose. It holds an action to take, a topic to show, or the problem that leaves it neither."""

    name: str
    label: str
    weight: Weight = "normal"
    action: SerializeAsAny[Action] | None = None
    opens: Topic | None = None
    is_menu: bool = False
    """Whether the topic opens beside this prompt, and not in its place."""
    chosen: bool = False
    problem: str = ""
    blocked: bool = False
    """Whether the problem is one that the prompt's lines already explain."""
    effect: str = ""
    """What the action would do."""
    acts_next: str | None = None
    """The character who is likely to act once it is taken."""


class Group(Frozen):
    """How a page might lay some items out. A row wraps, and a bar does not.

    A folded group opens from its title. So does a drawer, which opens in place and stays as it was left.
    """

    layout: Layout
    title: str = ""
    items: tuple["Line | Field | Option | Group", ...]

    def flattened(self) -> Iterator[Line | Field | Option]:
        """Yields every item in this group and those within it, in order."""
        for item in self.items:
            if isinstance(item, Group):
                yield from item.flattened()
            else:
                yield item


class Prompt(Frozen):
    """Its JSON has the topic and three flat lists, and leaves the layout out."""

    topic: Topic
    layout: Group = pydantic.Field(exclude=True)
    unused: tuple[str, ...] = ()
    """The names of any values that match no field."""

    def filled(self, values: Mapping[str, object]) -> Topic:
        """Returns this prompt's topic with more values filled in, and refuses one that is for none of its fields."""
        self.check_has_fields(values)
        return self.topic.filled(values)

    def check_has_fields(self, names: Iterable[str]) -> None:
        """Refuses any name that is not a field's."""
        known = [field.name for field in self.fields]
        for name in names:
            if name not in known:
                raise InputError(f"This prompt has no field called {name}. Its fields: {', '.join(known) or 'none'}.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def lines(self) -> list[Line]:
        """What it says."""
        return [item for item in self.layout.flattened() if isinstance(item, Line)]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fields(self) -> list[Field]:
        """What can be filled in. Ask for the prompt again with the values, since the rest follows from them."""
        return [item for item in self.layout.flattened() if isinstance(item, Field)]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def options(self) -> list[Option]:
        """What can be chosen. Each action already holds the values of the fields."""
        return [item for item in self.layout.flattened() if isinstance(item, Option)]
