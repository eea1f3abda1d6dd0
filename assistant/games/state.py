"""What every game's table is made of. Each game extends these with its own mechanics."""

import datetime
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Generic, Literal, NamedTuple, Self, TypeVar, get_args

from assistant.errors import InputError, RuleError
from assistant.frozen import Frozen
from assistant.games.fields import CharacterName, Reference, Text, TrickName, Words, one_of, spelled
from assistant.language.scale import Axis
from assistant.language.text import fold

Standing = Literal["precedent", "one-off", "retired"]
Status = Literal["open", "done", "declined", "void"]
Part = Literal["decision", "use"]
"""A use only follows the ruling that stands on its trick. A decision becomes that ruling."""

Dice = Callable[[int, int, int], tuple[int, ...]]
"""Given a ruling's id, a count and the number of sides, returns the faces that the ruling rolls."""


class BaseWorld(Frozen):
    minutes: int = 0
    """Game time since the first midnight."""
    evening: datetime.date | None = None
    """The real date of the game session in progress."""
    settings: Frozen
    """The table's house values."""


class BaseSheet(Frozen):
    name: CharacterName
    npc: bool = False

    @property
    def can_act(self) -> bool:
        """Whether it can lead a ruling, as a mere thing cannot."""
        return True

    @property
    def has_a_seat(self) -> bool:
        """Whether a player sits at the table as this character, and so may have a link."""
        return not self.npc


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

    @property
    def is_a_price(self) -> bool:
        """Whether the amount is paid, so that more effort raises it."""
        return True

    def agrees_with(self, other: Self) -> bool:
        """Returns whether two rulings on these terms are consistent."""
        return self == other

    @abstractmethod
    def resized(self, amount: int) -> Self:
        """Returns the same terms at another amount."""

    @abstractmethod
    def revised(self, changes: Mapping[str, object]) -> Self:
        """Returns the terms with some fields as a GM typed them, and whatever follows from those brought into line."""

    @abstractmethod
    def corrected(self, changes: Mapping[str, object]) -> Self:
        """Returns the terms with some fields as a GM typed them, and nothing else changed that need not be."""

    def following(self, old: Self, new: Self) -> Self:
        """Returns these terms with just the changes that turned `old` into `new`.

        A precedent may have been amended since it was played, and a correction of its play must not erase that.
        """
        if self == old:
            return new
        return self.corrected({field: value for field, value in new if value != getattr(old, field)})


class BasePlan(Frozen):
    """Who carries a ruling out, and how."""

    @property
    @abstractmethod
    def lead(self) -> str:
        """The character who acts."""


class BasePlay(Frozen):
    """A ruling's progress at the table."""

    terms: BaseTerms
    """As they were played. The ruling's own terms are the precedent, which may since have changed."""

    @property
    @abstractmethod
    def participants(self) -> tuple[str, ...]:
        """Every character involved, the one who leads first."""


WorldT = TypeVar("WorldT", bound=BaseWorld)
SheetT = TypeVar("SheetT", bound=BaseSheet)
TermsT = TypeVar("TermsT", bound=BaseTerms)
PlanT = TypeVar("PlanT", bound=BasePlan)
PlayT = TypeVar("PlayT", bound=BasePlay)


class Verdict(Frozen, Generic[TermsT]):
    """What the GM said."""

    terms: TermsT
    impossible: bool


class Revised(Frozen, Generic[TermsT]):
    """When the GM last changed, kept or retired a ruling as a precedent."""

    date: datetime.date
    after_ruling: int
    """The latest ruling that there was then."""
    after_entry: int
    """And the latest entry of the log."""
    first: Verdict[TermsT]
    """What it said before any such change, by which a ruling with no `part` is still matched to its trick."""


class Lasts(Frozen):
    """How long an effect stays on the table, once it has worked."""

    minutes: int | None = None
    """None for one that stays until it is ended by hand."""
    prolongs: int | None = None
    """The ruling that began the effect which it keeps going."""


class BaseRuling(Frozen, Generic[TermsT, PlayT]):
    id: int
    date: datetime.date | None = None
    character: Reference[Text] = ""
    """Who led or asked. An imported ruling may name someone with no sheet."""
    npc: bool = False
    """Whether that character was the GM's own."""
    begun_by_npc: bool = False
    """True once an NPC's ruling has been handed to a player. It stays secret, but not because the GM chose so."""
    imported: bool = False
    """Whether it came from a file, where a name is only a name and gives nobody a claim to see it."""
    imported_on: datetime.date | None = None
    as_imported: int | None = None
    """A checksum of its row, by which that is known again however the ruling has since been amended."""
    intent: Words
    stands_for: Text = ""
    """For a follow-up such as "do it again", the words of the ruling that it built on."""
    terms: TermsT
    effects: tuple[str, ...] = ()
    """The ids of the effects that the GM confirmed. A ruling that never had a card may have none."""
    scale: dict[Axis, str] = {}  # noqa: RUF012
    """The scale that its terms are for, likewise."""
    trigger: bool | None = None
    """Whether its terms are for an effect that waits, likewise."""
    lasts: Lasts | None = None
    limits: Text = ""
    note: Text = ""
    """For the GM alone."""
    secret: bool = False
    impossible: bool = False
    standing: Annotated[Standing, one_of(get_args(Standing), "standing")] = "precedent"
    status: Status = "done"
    part: Part | None = None
    """Its part in its trick. One that was imported, or made by 0.1.0, has none and is matched by words and terms."""
    same_as: tuple[int, ...] = ()
    """Other rulings on its trick. Either of two may name the other."""
    revised: Revised[TermsT] | None = None
    trick_name: TrickName | None = None
    """What the GM calls its trick. None leaves that to the trick's other rulings."""
    differs_from: tuple[int, ...] = ()
    """Like rulings that the GM has chosen to keep beside this one."""
    replaced_by: int | None = None
    """The ruling that retired it. Voiding that brings it back."""
    suggested: TermsT | None = None
    original: Verdict[TermsT] | None = None
    """What was said at the table, kept once the precedent has been amended."""
    play: PlayT | None = None
    """None for a ruling that was only written down."""
    narration: Text = ""

    @property
    def verdict(self) -> str:
        """The terms in words."""
        return "Ruled impossible" if self.impossible else str(self.terms)

    @property
    def asked_for(self) -> str:
        """The words that say what it is for."""
        return self.stands_for or self.intent

    @property
    def counts(self) -> bool:
        """Whether it is offered as a precedent."""
        return counts_as_precedent(self.standing, self.status)

    @property
    def participants(self) -> tuple[str, ...]:
        """Every character in its play."""
        return self.play.participants if self.play else ()

    @property
    def asker(self) -> str | None:
        """The player's character who asked for it here, and so may see it even if it is secret."""
        return None if self.npc or self.imported else self.character

    def as_played(self) -> Self:
        """Returns the ruling as it happened at the table, whatever has since become of its precedent."""
        history = dict(self.original) if self.original else {}
        if self.play:
            history["terms"] = self.play.terms
        return self.model_copy(update=history | {"original": None})


def counts_as_precedent(standing: Standing, status: Status) -> bool:
    """Returns whether a ruling is offered as a precedent. One that a player declined still is."""
    return standing == "precedent" and status != "void"


class Request(Frozen):
    """A player's intent, waiting for the GM."""

    id: int
    character: CharacterName
    intent: Words
    set_aside: bool = False
    """Once true it no longer waits, and is kept only so that its player can be told."""
    after_ruling: int | None = None
    """The latest ruling that its words can refer to. It is None if they may mean one that was still to be made."""
    reply: Text = ""
    """What the GM said on setting it aside."""
    topic: str | None = None
    """For a question that the rules answered, and that so never waited, what it was about."""


class Stretch(Frozen):
    """The time that one ruling has bought for an effect that runs, or waits for its trigger."""

    ruling: int
    character: Reference[Text]
    intent: Words
    waits: bool
    bought_at: int
    """By the world's `minutes`."""
    lasts: Lasts

    @property
    def first_ruling(self) -> int:
        """The ruling that began its effect."""
        return self.lasts.prolongs or self.ruling


@dataclass(frozen=True)
class State(Generic[WorldT, SheetT, TermsT, PlayT]):
    """All that a game's rules can see and change."""

    world: WorldT
    characters: Mapping[str, SheetT]
    """By name. No two have the same one, and a record that outlives a character never names a namesake."""
    rulings: Mapping[int, BaseRuling[TermsT, PlayT]]
    """The open rulings, and any finished one that the action in hand names."""

    @property
    def players(self) -> tuple[str, ...]:
        """The names of every sheet that is not the GM's own."""
        return tuple(name for name, sheet in self.characters.items() if not sheet.npc)

    def character(self, name: str) -> SheetT:
        """Returns a sheet by its name, typed in any case."""
        if name not in self.characters:
            name = spelled(name, self.characters, "character")
        return self.characters[name]

    def led_by_npc(self, ruling: BaseRuling[TermsT, PlayT]) -> bool:
        """Returns whether a ruling's character was the GM's own at the time, or is now."""
        sheet = self.characters.get(ruling.character)
        return ruling.npc or (sheet is not None and sheet.npc)

    def voidable(self, number: int) -> BaseRuling[TermsT, PlayT]:
        """Returns a ruling, and refuses one that is already void."""
        if number not in self.rulings:
            raise InputError(f"There is no ruling {number}.")
        if self.rulings[number].status == "void":
            raise RuleError(f"Ruling {number} is void.")
        return self.rulings[number]

    def playing(self, number: int) -> tuple[BaseRuling[TermsT, PlayT], PlayT]:
        """Returns a ruling that was played at the table and still stands, with its progress."""
        ruling = self.voidable(number)
        if ruling.status == "declined":
            raise RuleError(f"Ruling {number} was declined. Rule it again to go ahead, or edit it as a precedent.")
        if ruling.play is None:
            raise RuleError(f"Ruling {number} was only written down; nobody is acting on it.")
        return ruling, ruling.play

    def check_name_is_free(self, name: str) -> None:
        """Refuses a name that a character has, in any case or accents, and one with nothing to see."""
        if not fold(name):
            raise InputError("Name: it cannot be blank.")
        for taken in self.characters:
            if fold(taken) == fold(name):
                message = f"There is already a character called {taken}. Choose another name."
                raise RuleError(message, "Choose another name.")

    def with_world(self, world: WorldT) -> Self:
        """Returns the state with another world."""
        return replace(self, world=world)

    def with_characters(self, *sheets: SheetT) -> Self:
        """Returns the state with these sheets in place of those of the same names."""
        return replace(self, characters={**self.characters, **{sheet.name: sheet for sheet in sheets}})

    def with_newcomer(self, sheet: SheetT) -> Self:
        """Returns the state with one more character, whose name must be free."""
        self.check_name_is_free(sheet.name)
        return self.with_characters(sheet)

    def without_character(self, name: str) -> Self:
        """Returns the state less one sheet."""
        return replace(self, characters={key: sheet for key, sheet in self.characters.items() if key != name})

    def with_ruling(self, ruling: BaseRuling[TermsT, PlayT]) -> Self:
        """Returns the state with a ruling added, or in place of the one of its number."""
        return replace(self, rulings={**self.rulings, ruling.id: ruling})


StateT = TypeVar("StateT")


class Result(NamedTuple, Generic[StateT]):
    """What an action comes to."""

    state: StateT
    summary: str
    """One line for the GM's log."""
    relies_on: tuple[str, ...] = ()
    """Characters whose sheets, or absence, decided the result even if it left them as they were.

    An earlier change to one of them cannot be undone while this action stands.
    """


# Shared code sees every game through these, so mypy holds it to what all games have.
AnyState = State[BaseWorld, BaseSheet, BaseTerms, BasePlay]
AnyRuling = BaseRuling[BaseTerms, BasePlay]
