"""Lets several players answer one call for help at once, and binds none of them to what they did not see."""

from assistant.campaign.prompts import player as prompts
from assistant.games.actions import Action, Agree, Join, Withdraw
from assistant.games.game import AnyGame
from assistant.games.prompt import Prompt, Topic
from assistant.games.state import AnyState
from assistant.storage.past import ruling_at
from assistant.storage.records import Transaction


def still_stands(name: str, action: Action, transaction: Transaction, seen: int) -> bool:
    """Returns whether a player's answer holds, although its ruling may have changed since the revision that they saw.

    A no always does. A yes does if they would be asked in just the same words.
    """
    if isinstance(action, Withdraw):
        return True
    if not isinstance(action, Agree | Join):
        return False
    then = ruling_at(transaction, action.ruling, seen)
    game, state = transaction.game, transaction.snapshot.state
    if then is None or any(other not in state.characters for other in then.participants):
        return False
    asked = _asked(game, state.with_ruling(then), name, action.ruling)
    return asked is not None and asked == _asked(game, state, name, action.ruling)


def _asked(game: AnyGame, state: AnyState, name: str, number: int) -> Prompt | None:
    view = game.secrecy.view(state, name)
    for offer in view.offers:
        if offer.number == number:
            form = prompts.player_form(game, Topic(name="ruling", ruling=number))
            prompts.step(form, game, view, offer)
            return form.prompt()
    return None
