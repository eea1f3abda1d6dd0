"""Who is asked to help with a ruling, and what they have answered, in either game."""

from collections.abc import Collection, Iterable
from typing import Any, Self

from assistant.errors import RuleError
from assistant.frozen import Frozen
from assistant.games.fields import Reference
from assistant.games.state import BasePlay, BaseRuling


class Helpers(Frozen):
    """Where everyone stands on helping the lead of an uncommitted ruling."""

    joined: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    """Named by the GM, and yet to agree. The commitment waits for them."""
    invited: tuple[str, ...] = ()
    """Asked by the lead, and yet to answer. It does not wait for them."""
    refused: tuple[str, ...] = ()
    to_ask: tuple[str, ...] = ()
    """Whom the lead might ask, judged only by what the whole table knows."""


class HelpedPlay(BasePlay):
    """The progress of a ruling that others may join."""

    invited: tuple[Reference[str], ...] = ()
    refused: tuple[Reference[str], ...] = ()
    """Those who have said no, or backed out. They may still join."""

    def inviting(self, name: str) -> Self:
        """Returns the play with someone asked to help."""
        play = self.cleared_of(name)
        return play.but(invited=(*play.invited, name))

    def refused_by(self, name: str) -> Self:
        """Returns the play once someone has said no."""
        play = self.cleared_of(name)
        return play.but(refused=(*play.refused, name))

    def cleared_of(self, name: str) -> Self:
        """Returns the play with no invitation to someone, and no refusal from them."""
        return self.but(invited=_without(self.invited, [name]), refused=_without(self.refused, [name]))

    def helpers(self, named: Iterable[str], awaited: Collection[str], outsiders: Collection[str]) -> Helpers:
        """Returns where everyone stands. The plan has `named` beside the lead, and no part for the `outsiders`."""
        return Helpers(
            joined=_without(named, awaited),
            awaited=tuple(awaited),
            invited=tuple(name for name in self.invited if name in outsiders),
            refused=tuple(name for name in self.refused if name in outsiders),
        )


def with_some_to_ask(helpers: Helpers, names: Iterable[str]) -> Helpers:
    """Returns `helpers` with those of some names to ask who have not been asked, and have not said no."""
    return helpers.but(to_ask=_without(names, (*helpers.invited, *helpers.refused)))


def check_is_public(ruling: BaseRuling[Any, Any]) -> None:
    """Refuses a secret ruling, since joining it or being asked to would tell of it."""
    if ruling.secret:
        raise RuleError(f"Ruling {ruling.id} is secret, so only the GM can name who helps, by changing its plan.")


def _without(names: Iterable[str], unwanted: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in unwanted)
