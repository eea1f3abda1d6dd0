"""The use cases that change what a ruling says or whether it stands, and nobody's books."""

from assistant.campaign.actions import Amend, Keep
from assistant.campaign.deciding import decided_again, replaced
from assistant.campaign.playing import about
from assistant.errors import InputError, RuleError
from assistant.games.phrases import changes, listed, sentences
from assistant.games.state import AnyRuling, Standing
from assistant.storage.journal import Edit
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Change

AMENDABLE = {"terms", "limits", "note", "secret", "impossible", "standing", "narration", "differs_from", "trick_name"}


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
        new = _with_standing(new, new.standing)
    verdict_changed = (new.terms, new.impossible) != (old.terms, old.impossible)
    if verdict_changed and old.status == "open":
        raise RuleError(f"Ruling {old.id} is still in play. Correct or void it instead.")
    if verdict_changed and old.original is None:
        new = new.edited(original={"terms": old.terms, "impossible": old.impossible})
    if new.standing != old.standing or (verdict_changed and new.counts):
        new = decided_again(transaction, old, new)
    return Edit([Change("ruling", old.id, new)], summary, old.id)


def keep(transaction: Transaction, action: Keep) -> Edit:
    """Decides a `Keep`."""
    old = transaction.ruling(action.ruling)
    if old.status == "void":
        raise RuleError(f"Ruling {old.id} is void, so it cannot stand. Undo the entry that voided it first.")
    if old.id in action.over:
        raise InputError(f"Ruling {old.id} cannot be kept over itself.")
    losers = [transaction.ruling(number) for number in dict.fromkeys(action.over)]
    kept = _with_standing(old, "precedent")
    kept = kept.but(same_as=tuple(dict.fromkeys([*kept.same_as, *action.over])))

    rulings = [decided_again(transaction, old, kept), *(replaced(loser, old.id) for loser in losers)]
    in_place_of = "".join(f", in place of ruling {loser.id} ({loser.verdict})" for loser in losers)
    summary = sentences(about(old), f"Ruling {old.id} ({old.verdict}) stands{in_place_of}")
    return Edit([Change("ruling", ruling.id, ruling) for ruling in rulings], summary, old.id)


def _with_standing(ruling: AnyRuling, standing: Standing) -> AnyRuling:
    """Returns a ruling that no longer waits on its replacement, and is still of the same trick."""
    same_as = (*ruling.same_as, ruling.replaced_by) if ruling.replaced_by else ruling.same_as
    return ruling.but(standing=standing, replaced_by=None, same_as=same_as)


def _describe(old: AnyRuling, new: AnyRuling) -> str:
    changed = [field for field, was in old if getattr(new, field) != was]
    if changed == ["narration"] and new.narration:
        return f"Narrated: {new.narration}"
    if changed == ["differs_from"] and new.differs_from:
        return f"Ruling {old.id} stands beside {listed(f'ruling {number}' for number in new.differs_from)}"
    if changed == ["trick_name"]:
        return f"Named “{new.trick_name}”" if new.trick_name else "Its name is taken away"
    if changed == ["standing"] and new.standing == "retired":
        return f"Ruling {old.id} ({old.verdict}) is retired"
    return f"Amended: {changes(old, new)}"
