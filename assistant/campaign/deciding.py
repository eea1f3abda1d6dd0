"""Marks a ruling as the GM's latest word on its trick, or as replaced."""

from assistant.evenings import tonight
from assistant.games.state import AnyRuling
from assistant.storage.records import Transaction


def decided_again(transaction: Transaction, old: AnyRuling, new: AnyRuling) -> AnyRuling:
    """Returns a changed ruling, marked so that it outranks every ruling on its trick that has been made so far."""
    first = old.revised.first if old.revised else {"terms": old.terms, "impossible": old.impossible}
    revised = {
        "date": tonight(),
        "after_ruling": transaction.next_id("ruling") - 1,
        "after_entry": transaction.snapshot.revision,
        "first": first,
    }
    return new.edited(revised=revised)


def replaced(past: AnyRuling, replacement: int) -> AnyRuling:
    """Returns a ruling retired in favour of another. Only what was a precedent comes back, should that be voided."""
    return past.but(standing="retired", replaced_by=replacement if past.standing == "precedent" else past.replaced_by)
