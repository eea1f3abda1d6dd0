"""Reads a ruling as it was at an earlier revision, from the undo images of the entries since."""

from assistant.games.state import AnyRuling, BaseRuling
from assistant.storage.records import Transaction, storable
from assistant.storage.undo_images import unpack


def ruling_at(transaction: Transaction, number: int, revision: int) -> AnyRuling | None:
    """Returns a ruling as it was then. It is None if it had yet to be made, or if an undo since leaves that unknown."""
    query = "SELECT before FROM journal WHERE id > ? AND (before NOT NULL OR undoes) ORDER BY id"
    for (packed,) in transaction.db.execute(query, [storable(revision)]):
        if packed is None:
            return None
        for image in unpack(packed):
            if (image.kind, image.key) == ("ruling", number):
                then = transaction.read_change(image.kind, image.key, image.body, transaction.snapshot.roster).value
                return then if isinstance(then, BaseRuling) else None
    return transaction.ruling(number)
