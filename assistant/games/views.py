"""What a player sees, in either game. It is built from a list of what they may see, so a new field starts hidden."""

from collections.abc import Sequence
from typing import Any

from assistant.frozen import Frozen
from assistant.games.helping import Helpers
from assistant.games.operation import BaseOperation
from assistant.games.state import BaseRuling, BaseSheet, BaseWorld, PlayT, TermsT


class Companion(Frozen):
    """Another player's character. Their figures are left out, since a secret ruling would show in them."""

    name: str


class BaseOffer(Frozen):
    """An open ruling that involves one player, or that they could join."""

    number: int
    ruling: BaseRuling[Any, Any] | None
    """As they may see it. None for a secret ruling against them, of which they learn only what is theirs to decide."""
    helpers: Helpers | None = None
    """Who is with the lead, before the commitment. None unless the player is on the lead's side."""
    may_join: bool = False
    """Whether they have no part in it yet. `ruling` is then as it would be with them."""
    invited: bool = False
    """Whether the lead has asked them to join."""


class BaseView(Frozen):
    """The table from one player's seat."""

    world: BaseWorld
    me: BaseSheet
    party: Sequence[Companion]
    offers: Sequence[BaseOffer]


class BaseIdea(Frozen):
    """Something that a character could do now."""

    operation: BaseOperation
    takes: str
    """What it would take, in a few words."""
    aptitude: float = 1
    """How good the character is at its kind of thing. A kind that is twice as good is offered twice as often."""
    misfit: float = 0
    """How far it is from a fair use of their means. Within a kind, the least comes first."""

    @property
    def words(self) -> str:
        """How to ask for it."""
        return self.operation.examples[0] if self.operation.examples else self.operation.name


def public_ruling(ruling: BaseRuling[TermsT, PlayT], terms: TermsT, play: PlayT | None) -> BaseRuling[TermsT, PlayT]:
    """Returns the fields of a ruling that players may see, around the terms and the play that its game lets them."""
    return type(ruling).model_construct(
        id=ruling.id,
        date=ruling.date,
        character=ruling.character,
        npc=ruling.npc,
        intent=ruling.intent,
        stands_for="" if ruling.begun_by_npc else ruling.stands_for,
        terms=terms,
        limits=ruling.limits,
        secret=ruling.secret,
        impossible=ruling.impossible,
        standing=ruling.standing,
        status=ruling.status,
        play=play,
        narration=ruling.narration,
    )
