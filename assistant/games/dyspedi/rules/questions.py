"""A waiting choice, with all that whoever makes it needs to know."""

from assistant.frozen import Frozen
from assistant.games.dyspedi.rules.choices import due, spender
from assistant.games.dyspedi.rules.play import Play, Table, other_side
from assistant.games.dyspedi.rules.terms import Force


class Question(Frozen):
    ruling: int
    kind: str
    """As a `Choice` has it."""
    points: int
    us: tuple[str, ...]
    """The side that chooses or, for a death, would die."""
    them: tuple[str, ...]
    """Empty against a total to beat, and for a player who does not know whom they face."""
    spender: str | None = None
    force: Force | None = None
    """What is siphoned."""


def question(table: Table, play: Play) -> Question:
    """Returns the choice that a committed ruling waits for."""
    choice = play.choices[0]
    asked = Question(
        ruling=play.number,
        kind=choice.kind,
        points=due(table, play, choice),
        us=tuple(play.names(choice.side)),
        them=tuple(play.names(other_side(choice.side))),
    )
    if choice.kind == "spend":
        return asked.but(spender=spender(table, play).name, force=play.terms.force)
    return asked
