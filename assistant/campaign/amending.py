"""The use case that changes what a ruling says, and nobody's books."""

from assistant.campaign.actions import Amend
from assistant.campaign.playing import about
from assistant.errors import InputError, RuleError
from assistant.games.phrases import changes, sentences
from assistant.games.state import AnyRuling
from assistant.storage.journal import Edit
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Change

AMENDABLE = {"terms", "limits", "note", "secret", "impossible", "standing", "narration", "differs_from"}


def amend(transaction: Transaction, action: Amend) -> Edit:
    """Decides an `Amend`."""
    unknown = action.changes.keys() - AMENDABLE
    if unknown:
        raise InputError(f"A ruling's {min(unknown)} cannot be amended.")
    game = transaction.game
    old = transaction.ruling(action.ruling)
    new = old.edited(**action.changes)
    if "terms" in action.changes:
        terms = game.rules.complete(transaction.snapshot.state.world, game.terms_of(new.terms))
        new = new.but(terms=terms, secret=new.secret or game.secrecy.gives_away(new.intent, terms))
    summary = sentences(about(old), _describe(old, new))

    if new.standing != old.standing:
        new = new.but(replaced_by=None)
    verdict_changed = (new.terms, new.impossible) != (old.terms, old.impossible)
    if verdict_changed and old.status == "open":
        raise RuleError(f"Ruling {old.id} is still in play. Correct or void it instead.")
    if verdict_changed and old.original is None:
        new = new.edited(original={"terms": old.terms, "impossible": old.impossible})
    return Edit([Change("ruling", old.id, new)], summary, old.id)


def _describe(old: AnyRuling, new: AnyRuling) -> str:
    changed = [field for field, was in old if getattr(new, field) != was]
    if changed == ["narration"] and new.narration:
        return f"Narrated: {new.narration}"
    if changed == ["standing"] and new.standing == "retired":
        return f"Ruling {old.id} ({old.verdict}) is retired"
    return f"Amended: {changes(old, new)}"
