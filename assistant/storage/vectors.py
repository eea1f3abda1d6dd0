"""The table that caches the model's work on each of a campaign's texts."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from assistant.storage.records import Transaction


class CachedText(NamedTuple):
    checksum: int
    facts: str
    """JSON."""
    vector: bytes


def read_cached(transaction: Transaction, model: str, checksums: Iterable[int]) -> list[CachedText]:
    """Returns what this version of the model has cached for some texts."""
    query = """SELECT checksum, facts, vector FROM vectors
        WHERE model = ? AND checksum IN (SELECT value FROM json_each(?))"""
    return [CachedText(*row) for row in transaction.db.execute(query, (model, json.dumps(list(checksums))))]


def write_cached(transaction: Transaction, model: str, texts: Iterable[CachedText]) -> None:
    """Caches some texts, in place of whatever another version of the model left."""
    rows = [(text.checksum, model, text.facts, text.vector) for text in texts]
    transaction.db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)", rows)
