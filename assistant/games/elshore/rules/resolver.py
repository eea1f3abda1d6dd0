"""The one entry to Elshore's rules: the same table, action and dice always give the same result."""

from assistant.errors import RuleError
from assistant.games import actions as shared
from assistant.games.elshore.rules import actions, backlash, characters, commands, corrections, helpers, rolling, upkeep
from assistant.games.elshore.rules.play import Table
from assistant.games.state import Dice, Result


def apply(table: Table, action: shared.Action, dice: Dice) -> Result[Table]:
    """Returns what an action comes to, or raises the reason why it is refused."""
    match action:
        case actions.Requote():
            return commands.requote(table, action)
        case shared.Agree():
            return helpers.agree(table, action)
        case shared.Withdraw():
            return helpers.withdraw(table, action)
        case shared.Join():
            return helpers.join(table, action)
        case shared.Invite():
            return helpers.invite(table, action)
        case shared.LeaveOut():
            return helpers.leave_out(table, action)
        case shared.Decline():
            return commands.decline(table, action)
        case shared.Commit():
            return commands.commit(table, action)
        case actions.Roll():
            return rolling.roll(table, action, dice)
        case actions.SettleBacklash():
            return backlash.settle(table, action)
        case actions.Correct():
            return corrections.correct(table, action)
        case shared.Void():
            return corrections.void(table, action)
        case actions.AddCharacter():
            return characters.add(table, action)
        case shared.EditCharacter():
            return characters.edit(table, action)
        case actions.Awaken():
            return characters.awaken(table, action)
        case actions.PassToken():
            return characters.pass_token(table, action)
        case actions.Claim():
            return characters.claim(table, action)
        case actions.Advance():
            return upkeep.advance(table, action)
        case actions.Midnight():
            return upkeep.midnight(table, action)
        case actions.Move():
            return upkeep.move(table, action)
        case actions.Configure():
            return upkeep.configure(table, action)
    raise RuleError(f"{type(action).__name__} is not an Elshore action.")
