"""Questions about all the rulings at once, which SQLite answers far sooner than reading each as a model would.

These name stored fields, so a migration that renames one must change them too.
"""

import datetime
import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from assistant.games.state import BaseTerms, Part, Standing, Status
from assistant.language.scale import Axis
from assistant.storage.records import Transaction


class RulingSummary(NamedTuple):
    """A ruling's stored fields, less its play, which is slow to read and beside the point of a precedent."""

    id: int
    terms_json: str
    intent: str
    character: str
    """As stored: the snapshot's roster gives the name."""
    npc: bool
    begun_by_npc: bool
    date: str | None
    limits: str
    note: str
    impossible: bool
    secret: bool
    differs_from: list[int]
    standing: Standing
    status: Status
    effects: list[str] | None
    """None, like any later field, in a ruling that was stored without them."""
    scale: dict[Axis, str] | None
    imported: bool
    imported_on: str | None
    part: Part | None
    same_as: list[int] | None
    replaced_by: int | None
    revised: dict[str, Any] | None
    trick_name: str | None
    trigger: bool | None
    stands_for: str | None

    @property
    def asked_for(self) -> str:
        """The words that say what it is for."""
        return self.stands_for or self.intent


def rulings_changed_since(transaction: Transaction, revision: int) -> dict[int, RulingSummary | None]:
    """Returns each ruling that has changed, by number and in order. One that was undone is None."""
    paths = ", ".join(f"'$.{field}'" for field in RulingSummary._fields[2:])
    # The plus makes SQLite go by revision, and not walk every ruling to find the few that changed.
    query = f"""SELECT key, json_extract(body, '$.terms'), json_extract(body, {paths})
        FROM records WHERE +kind = 'ruling' AND revision > ?"""
    rows = sorted(transaction.db.execute(query, [revision]))
    # Reading one long array is much quicker than reading thousands of short ones.
    all_fields = json.loads("[" + ",".join(fields or "null" for _, _, fields in rows) + "]")
    return {
        number: RulingSummary(number, terms, *fields) if fields else None
        for (number, terms, _), fields in zip(rows, all_fields, strict=True)
    }


def replaced_by(transaction: Transaction, number: int) -> list[int]:
    """Returns the numbers of the precedents that a ruling retired."""
    query = "SELECT key FROM records WHERE kind = 'ruling' AND json_extract(body, '$.replaced_by') = ?"
    return [key for (key,) in transaction.db.execute(query, [number])]


def built_on(transaction: Transaction, words: Iterable[str]) -> list[int]:
    """Returns the numbers of the follow-ups that carry any of some intents' words."""
    query = """SELECT key FROM records WHERE kind = 'ruling'
        AND json_extract(body, '$.stands_for') IN (SELECT value FROM json_each(?))"""
    return [key for (key,) in transaction.db.execute(query, [json.dumps(list(words))])]


def evenings(transaction: Transaction) -> list[datetime.date]:
    """Returns the dates of the rulings, latest first."""
    query = """SELECT DISTINCT json_extract(body, '$.date') AS date FROM records
        WHERE kind = 'ruling' AND date NOT NULL ORDER BY 1 DESC"""
    return [datetime.date.fromisoformat(date) for (date,) in transaction.db.execute(query)]


def suggested_and_ruled(transaction: Transaction) -> Iterator[tuple[BaseTerms, BaseTerms, int]]:
    """Yields each pair of suggested and ruled terms, and how often it has come up."""
    query = """SELECT json_extract(body, '$.suggested'), json_extract(body, '$.terms'), count(*) FROM records
        WHERE kind = 'ruling' AND json_extract(body, '$.suggested') NOT NULL
        AND json_extract(body, '$.status') != 'void' GROUP BY 1, 2"""
    read_terms = transaction.game.terms.model_validate_json
    for suggested, ruled, times in transaction.db.execute(query):
        yield read_terms(suggested), read_terms(ruled), times
