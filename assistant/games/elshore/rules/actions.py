"""What can be done at an Elshore table, beside the steps that both games share."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from assistant.games.actions import SHARED_ACTIONS, Action, Correction, Step
from assistant.games.elshore.rules.dice import MAX_POOL, MAX_TYPED_LENGTH
from assistant.games.elshore.rules.play import Command
from assistant.games.elshore.rules.sheet import Character, TypedDomain, TypedToken
from assistant.games.elshore.rules.terms import Terms
from assistant.games.elshore.rules.world import DAY, Place, Settings
from assistant.games.fields import Name, Text

_LONGEST_ADVANCE = 10_000 * DAY

Count = Annotated[int, Field(ge=0, le=MAX_POOL)]


class Requote(Step):
    """Offers a ruling afresh, as things now stand. Only the GM may change who issues it."""

    action: Literal["requote"] = "requote"
    command: Command | None = None


class Roll(Step):
    """Rolls the campaign's own dice, unless real ones are given as faces or as counts."""

    action: Literal["roll"] = "roll"
    faces: Annotated[tuple[int, ...], Field(max_length=MAX_TYPED_LENGTH)] | None = None
    successes: Count | None = None
    ones: Count = 0
    secret: bool = False


class SettleBacklash(Step):
    """Records what came of a critical failure. A Sovereignty backlash may lock its users out (E69)."""

    action: Literal["settle-backlash"] = "settle-backlash"
    consequence: Text = ""
    lockout: bool = False


class Correct(Correction):
    """Changes an older ruling's terms, and what it charged. Dice that have been rolled stand."""

    action: Literal["correct"] = "correct"
    terms: Terms
    """With no difficulty, the ruling keeps the one that it has."""


class AddCharacter(Action):
    """Brings a new character into the campaign."""

    action: Literal["add-character"] = "add-character"
    character: Character


class Awaken(Action):
    """Gives an Iru Non-user their first dot (E33)."""

    action: Literal["awaken"] = "awaken"
    name: Name
    domain: TypedDomain


class PassToken(Action):
    """Passes a relic or a tag from one holder to another, or out of play."""

    action: Literal["pass-token"] = "pass-token"
    token: TypedToken
    giver: Name
    taker: Name | None = None


class Claim(Action):
    """Passes a character whose Ïsuulë track is full to the GM (E71)."""

    action: Literal["claim"] = "claim"
    name: Name


class Advance(Action):
    """Moves the clock on."""

    action: Literal["advance"] = "advance"
    minutes: Annotated[int, Field(ge=1, le=_LONGEST_ADVANCE)]


class Midnight(Action):
    """Moves the clock to the next midnight, or declares it for one distant character alone."""

    action: Literal["midnight"] = "midnight"
    name: Name | None = None


class Move(Action):
    """Moves the party, or one character apart from it. With no place, that character rejoins."""

    action: Literal["move"] = "move"
    place: Place | None
    name: Name | None = None


class Configure(Action):
    """Replaces the table's settings."""

    action: Literal["configure"] = "configure"
    settings: Settings


ACTIONS: tuple[type[Action], ...] = (
    *SHARED_ACTIONS,
    Requote,
    Roll,
    SettleBacklash,
    Correct,
    AddCharacter,
    Awaken,
    PassToken,
    Claim,
    Advance,
    Midnight,
    Move,
    Configure,
)


def joining(fields: Mapping[str, object]) -> Action:
    """Returns the action that adds a character with these fields."""
    return AddCharacter.model_validate({"character": fields})
