"""The command of a suggestion, with what a GM has typed about it."""

from assistant.errors import InputError
from assistant.games.elshore.advice.suggestion import Suggestion
from assistant.games.elshore.rules.play import Command
from assistant.games.elshore.rules.terms import Terms
from assistant.games.suggestion import PlanEdits


def edited_command(suggestion: Suggestion, terms: Terms, edits: PlanEdits) -> Command:
    """Returns the command to rule on. Helpers named in the words join in, unless the GM names others."""
    if edits.against:
        raise InputError("Elshore has no opposed rolls. Raise the difficulty instead.")
    helpers = edits.allies
    if not helpers and suggestion.prospect and not terms.universal:
        helpers = suggestion.prospect.command.helpers
    return Command.model_validate({"caster": suggestion.character, "helpers": helpers, **edits.fields})
