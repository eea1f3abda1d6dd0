"""The steps that a ruling takes in either game. Each game adds its own."""

from typing import Any

from assistant.games.fields import Frozen, Name, Words


class Action(Frozen):
    """Something done at the table."""


class Step(Action):
    """An action on one ruling."""

    ruling: int


class Agree(Step):
    """Someone other than the lead consents to their part."""

    character: Name


class Withdraw(Step):
    """Someone other than the lead backs out, before the commitment."""

    character: Name


class Commit(Step):
    for_all: bool = False
    """The GM's word that everyone else involved has agreed aloud."""


class Decline(Step):
    """Costs nothing, and the ruling still counts as a precedent."""


class Void(Step):
    """Reverses every step of a ruling at once. It stays in the log, and is no precedent."""

    reason: Words


class EditCharacter(Action):
    name: Name
    changes: dict[str, Any]
