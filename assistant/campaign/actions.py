"""The actions that are the campaign's own, and the same in every game."""

from typing import Generic, Literal

from pydantic import SerializeAsAny

from assistant.games.actions import Action
from assistant.games.fields import Name, Text, TrickName
from assistant.games.state import PlanT, TermsT
from assistant.language.intent import Intent


class Rule(Action, Generic[TermsT, PlanT]):
    """Makes a ruling, which is a precedent at once. Nobody pays until it is committed."""

    action: Literal["rule"] = "rule"
    intent: Intent
    terms: SerializeAsAny[TermsT]
    plan: SerializeAsAny[PlanT] | None = None
    """Without one, the ruling is only written down."""
    limits: Text | None = None
    """By default, those of the precedent that the words follow."""
    secret: bool | None = None
    """By default, secret if one of the GM's own characters leads or the GM made that precedent secret."""
    note: Text = ""
    one_off: bool = False
    impossible: bool = False
    suggested: SerializeAsAny[TermsT] | None = None
    """What the GM was offered, for the audit."""
    follows: int | None = None
    """The precedent whose trick this is a use of. By default, one on the same effect whose terms it keeps to."""
    replaces: tuple[int, ...] = ()
    """Precedents to retire. It takes their place, with their history and their names."""
    differs_from: tuple[int, ...] = ()
    """Precedents to keep beside it."""
    may_depart: bool = False
    """Lets it contradict a precedent for the same effect without either of those. The audit will then ask."""


class Amend(Action):
    """Changes what a ruling says as a precedent. Nobody's books change."""

    action: Literal["amend"] = "amend"
    ruling: int
    changes: dict[str, object]


class Keep(Action):
    """Makes a ruling the one that stands on its trick, and on those of any others. Nobody's books change."""

    action: Literal["keep"] = "keep"
    ruling: int
    over: tuple[int, ...] = ()
    """Rulings to retire in its favour."""


class NameTrick(Action):
    """Names the trick of any ruling. A blank takes its name away."""

    action: Literal["name-trick"] = "name-trick"
    ruling: int
    name: TrickName


class Undo(Action):
    """Reverses an entry of the log, by default the latest."""

    action: Literal["undo"] = "undo"
    entry: int | None = None


class RenameCharacter(Action):
    """Changes a character's name. Their rulings, creations and link stay theirs."""

    action: Literal["rename-character"] = "rename-character"
    name: Name
    new_name: Name


class RemoveCharacter(Action):
    """Takes a character out of the campaign. Their rulings stay."""

    action: Literal["remove-character"] = "remove-character"
    name: Name


class SaveOperation(Action):
    """Adds a catalogue entry, or changes some fields of one. A changed built-in entry becomes the table's own."""

    action: Literal["save-operation"] = "save-operation"
    fields: dict[str, object]
    existing: str | None = None
    """The id or name of the entry to change."""


class HideOperation(Action):
    """Stops a catalogue entry being suggested, or brings it back."""

    action: Literal["hide-operation"] = "hide-operation"
    name: str
    hidden: bool = True


class SetAside(Action):
    """Takes a player's intent out of the queue without ruling on it."""

    action: Literal["set-aside"] = "set-aside"
    request: int
    reply: Text = ""
    """For that player alone."""


class EndEffect(Action):
    """Takes a ruling's lasting effect off the table, as when it is dispelled or its trigger has fired."""

    action: Literal["end-effect"] = "end-effect"
    ruling: int


class Ask(Action):
    """A player puts an intent in the GM's queue. A rules question is answered instead."""

    action: Literal["ask"] = "ask"
    words: str
    for_the_gm: bool = False
    """Whether it goes in the queue whatever it is."""


class TakeBack(Action):
    """A player takes their intent out of the queue."""

    action: Literal["take-back"] = "take-back"
    request: int


GM_ACTIONS: tuple[type[Action], ...] = (
    Amend,
    Keep,
    NameTrick,
    Undo,
    RenameCharacter,
    RemoveCharacter,
    SaveOperation,
    HideOperation,
    SetAside,
    EndEffect,
)
"""With `Rule`, whose terms and plan are each game's own."""
PLAYER_ACTIONS: tuple[type[Action], ...] = (Ask, TakeBack)
