"""The one entry to Dyspedi's rules: the same table and action always give the same result."""

from assistant.errors import RuleError
from assistant.games import actions as shared
from assistant.games.dyspedi.rules import actions, allies, choices, corrections, exchange, upkeep
from assistant.games.dyspedi.rules.answers import ConfirmDeath, DealInjury, DivideInjury, NameFate, Spend
from assistant.games.dyspedi.rules.play import Table
from assistant.games.state import Result


def apply(table: Table, action: shared.Action) -> Result[Table]:
    """Returns what an action comes to, or refuses it."""
    match action:
        case shared.Agree():
            return allies.agree(table, action)
        case shared.Withdraw():
            return allies.withdraw(table, action)
        case shared.Join():
            return allies.join(table, action)
        case shared.Invite():
            return allies.invite(table, action)
        case shared.LeaveOut():
            return allies.leave_out(table, action)
        case shared.Decline():
            return exchange.decline(table, action)
        case shared.Commit():
            return exchange.commit(table, action)
        case Spend() | NameFate() | DealInjury() | DivideInjury() | ConfirmDeath():
            return choices.answer(table, action)
        case actions.AskAgain():
            return choices.ask_again(table, action)
        case actions.Correct():
            return corrections.correct(table, action)
        case shared.Void():
            return corrections.void(table, action)
        case actions.CreateCharacter():
            return upkeep.create_character(table, action)
        case actions.AddCharacter():
            return upkeep.add_character(table, action.character)
        case shared.EditCharacter():
            return upkeep.edit_character(table, action)
        case actions.Dismiss():
            return upkeep.dismiss(table, action)
        case actions.PassTime():
            return upkeep.pass_time(table, action)
        case actions.SaveGroup():
            return upkeep.save_group(table, action)
        case actions.Configure():
            return upkeep.configure(table, action)
    raise RuleError(f"{type(action).__name__} is not a Dyspedi action.")
