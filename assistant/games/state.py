"""What every game's table is made of. Each game extends these with its own mechanics."""

import datetime
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Generic, Literal, NamedTuple, Self, TypeVar, get_args

from assistant.errors import InputError, RuleError, UnknownNameError
from assistant.games.fields import Frozen, Name, Text, Words, one_of, spelled

Standing = Literal["precedent", "one-off", "retired"]
Status = Literal["open", "done", "declined", "void"]

Dice = Callable[[int, int, int], tuple[int, ...]]
"""Given a ruling's id, a count and the number of sides, the faces that the ruling rolls."""


class BaseWorld(Frozen):
    minutes: int = 0
    """Game time since the first midnight."""
    evening: datetime.date | None = None
    """The real date of the game session in progress."""


class BaseSheet(Frozen):
    name: Name
    npc: bool = False


class BaseTerms(Frozen):
    """What a GM decides about an effect, whoever asks and wherever they stand."""

    @property
    @abstractmethod
    def group(self) -> str:
        """The kind of effect, under which like rulings are compared and listed."""

    @property
    @abstractmethod
    def amount(self) -> int | None:
        """The one number that says how big it is."""

    @property
    def scales(self) -> bool:
        """Whether the amount follows the scale asked for, or is fixed."""
        return True

    def agrees_with(self, other: Self) -> bool:
        return self == other

    @abstractmethod
    def resized(self, amount: int) -> Self: ...

    @abstractmethod
    def revised(self, changes: Mapping[str, Any]) -> Self:
        """With some fields as a GM typed them, and whatever follows from those brought into line."""


class BasePlay(Frozen):
    """A ruling's progress at the table."""

    @property
    @abstractmethod
    def participants(self) -> tuple[str, ...]:
        """Every character involved, the one who leads first."""


World = TypeVar("World", bound=BaseWorld)
Sheet = TypeVar("Sheet", bound=BaseSheet)
Terms = TypeVar("Terms", bound=BaseTerms)
Play = TypeVar("Play", bound=BasePlay)


class BaseRuling(Frozen, Generic[Terms, Play]):
    id: int
    date: datetime.date | None = None
    character: Text = ""
    intent: Words
    terms: Terms
    limits: Text = ""
    note: Text = ""
    """For the GM alone."""
    secret: bool = False
    impossible: bool = False
    standing: Annotated[Standing, one_of(get_args(Standing), "standing")] = "precedent"
    status: Status = "done"
    differs_from: tuple[int, ...] = ()
    """Like rulings that the GM has chosen to keep beside this one."""
    suggested: Terms | None = None
    play: Play | None = None
    """None for a ruling that was only written down."""
    narration: Text = ""

    @property
    def verdict(self) -> str:
        return "Ruled impossible" if self.impossible else str(self.terms)

    @property
    def counts(self) -> bool:
        """Whether it is offered as a precedent."""
        return self.standing == "precedent" and self.status != "void"

    @property
    def participants(self) -> tuple[str, ...]:
        return self.play.participants if self.play else ()


class Request(Frozen):
    """A player's intent, waiting for the GM."""

    id: int
    character: Name
    intent: Words


@dataclass(frozen=True)
class State(Generic[World, Sheet, Terms, Play]):
    world: World
    characters: Mapping[str, Sheet]
    rulings: Mapping[int, BaseRuling[Terms, Play]]
    """The open rulings, and any finished one that the action in hand names."""

    def character(self, name: str) -> Sheet:
        return self.characters.get(name) or self.characters[spelled(name, self.characters, "character")]

    def voidable(self, number: int) -> BaseRuling[Terms, Play]:
        if (ruling := self.rulings.get(number)) is None:
            raise InputError(f"There is no ruling {number}.")
        if ruling.status == "void":
            raise RuleError(f"Ruling {number} is void.")
        return ruling

    def playing(self, number: int) -> tuple[BaseRuling[Terms, Play], Play]:
        """A ruling that was played at the table and still stands, with its progress."""
        if (ruling := self.voidable(number)).status == "declined":
            raise RuleError(f"Ruling {number} was declined. Rule it again to go ahead.")
        if ruling.play is None:
            raise RuleError(f"Ruling {number} was only written down; nobody is acting on it.")
        return ruling, ruling.play

    def with_world(self, **changes: object) -> Self:
        return replace(self, world=self.world.but(**changes))

    def with_characters(self, *sheets: Sheet) -> Self:
        return replace(self, characters={**self.characters, **{sheet.name: sheet for sheet in sheets}})

    def with_newcomer(self, sheet: Sheet) -> Self:
        try:
            namesake = self.character(sheet.name)
        except UnknownNameError:
            return self.with_characters(sheet)
        raise RuleError(
            f"There is already a character called {namesake.name}. Choose another name.", "Choose another name."
        )

    def without_character(self, name: str) -> Self:
        return replace(self, characters={key: sheet for key, sheet in self.characters.items() if key != name})

    def with_ruling(self, ruling: BaseRuling[Terms, Play]) -> Self:
        return replace(self, rulings={**self.rulings, ruling.id: ruling})


Table = TypeVar("Table")


class Result(NamedTuple, Generic[Table]):
    state: Table
    summary: str
    """One line for the GM's log."""
