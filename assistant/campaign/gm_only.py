"""Says what must stay the GM's alone when a ruling or a catalogue entry is copied, imported or exported."""

from assistant.games.game import AnyGame
from assistant.games.operation import BaseOperation
from assistant.games.state import AnyRuling, AnyState


def makes_a_secret_entry(game: AnyGame, state: AnyState, ruling: AnyRuling) -> bool:
    """Returns whether a catalogue entry made of this ruling must start secret.

    An NPC's must even if the GM has opened the ruling, since an entry would show the spend that the ruling hides.
    """
    hidden_from_players = game.secrecy.visible_ruling(state, ruling, None) is None
    return hidden_from_players or state.led_by_npc(ruling)


def newly_gives_away(game: AnyGame, entry: BaseOperation, old: BaseOperation | None) -> bool:
    """Returns whether an entry reveals a secret of the world, as the one that it replaces did not.

    Such an entry starts secret. Once it is there, the GM may open it.
    """
    if old is not None and _gives_away(game, old):
        return False
    return _gives_away(game, entry)


def _gives_away(game: AnyGame, entry: BaseOperation) -> bool:
    return any(
        game.secrecy.gives_away(words, entry)
        for words in (f"{entry.name}. {entry.description}", *entry.examples, entry.limits)
    )
