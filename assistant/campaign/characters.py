"""The use cases that change who is in a campaign, or what they are called, whatever the game."""

from assistant.campaign.actions import RemoveCharacter, RenameCharacter
from assistant.campaign.dice import keyed_dice
from assistant.storage.journal import Edit
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Change


def rename(transaction: Transaction, action: RenameCharacter) -> Edit:
    """Decides a `RenameCharacter`. Only the sheet changes, since every other record refers to its id."""
    snapshot = transaction.snapshot
    sheet = snapshot.state.character(action.name)
    snapshot.state.without_character(sheet.name).check_name_is_free(action.new_name)
    change = Change("character", snapshot.character_id(sheet.name), sheet.but(name=action.new_name))
    return Edit([change], f"{sheet.name} is now called {action.new_name}.")


def remove(transaction: Transaction, action: RemoveCharacter) -> Edit:
    """Decides a `RemoveCharacter`."""
    snapshot = transaction.snapshot
    name = snapshot.state.character(action.name).name
    return Edit([Change("character", snapshot.character_id(name), None)], f"{name} leaves the campaign.")


def seat_the_sample(transaction: Transaction) -> Edit:
    """Decides the arrival of the game's sample party."""
    snapshot, rules = transaction.snapshot, transaction.game.rules
    state = snapshot.state
    for action in rules.sample():
        state = rules.apply(state, action, keyed_dice(transaction.dice_secret)).state
    return Edit(snapshot.changes_between(snapshot.state, state), "The sample party sits down.", undoable=False)
