"""What an action is, and the actions that both games have. Each game adds its own."""

from collections.abc import Iterable, Mapping
from typing import Literal

from assistant.errors import InputError
from assistant.frozen import Frozen, plain_errors
from assistant.games.fields import Name, Words, spelled


class Action(Frozen):
    """Something done at the table."""

    action: str
    """The tag that says which action this is in JSON and on the command line. It never changes."""

    @classmethod
    def tag(cls) -> str:
        """Returns the `action` of every action of this class."""
        return str(cls.model_fields["action"].default)


class Step(Action):
    """An action on one ruling."""

    ruling: int


class Agree(Step):
    """Someone other than the lead consents to their part."""

    action: Literal["agree"] = "agree"
    character: Name


class Withdraw(Step):
    """Someone other than the lead backs out, or turns an invitation down, before the commitment."""

    action: Literal["withdraw"] = "withdraw"
    character: Name


class Join(Step):
    """Someone steps in to help with a public ruling, invited or not, and so consents to their part."""

    action: Literal["join"] = "join"
    character: Name


class Invite(Step):
    """The lead asks another player to join. It changes no figure, and the commitment does not wait for the answer."""

    action: Literal["invite"] = "invite"
    character: Name


class LeaveOut(Step):
    """The lead goes on without a helper whom the GM named, and who has yet to agree."""

    action: Literal["leave-out"] = "leave-out"
    character: Name


class Commit(Step):
    """The lead goes ahead, and everyone pays."""

    action: Literal["commit"] = "commit"
    for_all: bool = False
    """The GM's word that everyone else involved has agreed aloud."""


class Decline(Step):
    """The lead turns the terms down. It costs nothing, and the ruling still counts as a precedent."""

    action: Literal["decline"] = "decline"


class Void(Step):
    """Reverses every step of a ruling at once. It stays in the log, and is no precedent."""

    action: Literal["void"] = "void"
    reason: Words


class Correction(Step):
    """Puts an older ruling's terms right. Each game says how."""

    reason: Words
    precedent_too: bool = True


class EditCharacter(Action):
    """Changes some fields of a sheet."""

    action: Literal["edit-character"] = "edit-character"
    name: Name
    changes: dict[str, object]


SHARED_ACTIONS: tuple[type[Action], ...] = (
    Agree,
    Withdraw,
    Join,
    Invite,
    LeaveOut,
    Commit,
    Decline,
    Void,
    EditCharacter,
)


def read_action(data: Action | Mapping[str, object], kinds: Iterable[type[Action]], title: str) -> Action:
    """Returns an action that was given as a model, or as the JSON data of one of `kinds`. `title` is the game's."""
    if isinstance(data, Action):
        return data
    if not isinstance(data, Mapping) or "action" not in data:
        raise InputError('An action is a model, or a mapping with its tag, as in {"action": "commit", "ruling": 1}.')
    by_tag = {kind.tag(): kind for kind in kinds}
    tag = spelled(str(data["action"]), by_tag, f"{title} action")
    with plain_errors():
        return by_tag[tag].model_validate({**data, "action": tag})
