"""What can be done at an Elshore table, beside the steps that both games share."""

from typing import Annotated

from pydantic import Field

from assistant.games.actions import Action, Step
from assistant.games.elshore.rules.dice import MAX_POOL
from assistant.games.elshore.rules.play import Command
from assistant.games.elshore.rules.sheet import Character, TypedDomain, TypedToken
from assistant.games.elshore.rules.terms import Terms
from assistant.games.elshore.rules.world import DAY, Place, Settings
from assistant.games.fields import Name, Text, Words

Count = Annotated[int, Field(ge=0, le=MAX_POOL)]


class Requote(Step):
    """Offers a ruling afresh, as things now stand. Only the GM may change who issues it."""

    command: Command | None = None


class Roll(Step):
    """The campaign's own dice, unless real ones are given as faces or as counts."""

    faces: Annotated[tuple[int, ...], Field(max_length=10 * MAX_POOL)] | None = None
    successes: Count | None = None
    ones: Count = 0
    secret: bool = False


class SettleBacklash(Step):
    consequence: Text = ""
    lockout: bool = False


class Correct(Step):
    """Changes what an older ruling charged. Its dice and its result stand."""

    terms: Terms
    reason: Words
    precedent_too: bool = True


class AddCharacter(Action):
    character: Character


class Awaken(Action):
    name: Name
    domain: TypedDomain


class PassToken(Action):
    """From one holder to another, or out of play."""

    token: TypedToken
    giver: Name
    taker: Name | None = None


class Claim(Action):
    """A character whose Ïsuulë track is full passes to the GM (E71)."""

    name: Name


class Advance(Action):
    minutes: Annotated[int, Field(ge=1, le=10_000 * DAY)]


class Midnight(Action):
    """Moves the clock to the next midnight, or declares it for one distant character alone."""

    name: Name | None = None


class Move(Action):
    """Moves the party, or one character apart from it. With no place, that character rejoins."""

    place: Place | None
    name: Name | None = None


class Configure(Action):
    settings: Settings
