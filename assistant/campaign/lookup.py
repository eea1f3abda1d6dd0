"""Finds rulings for a GM who is browsing them."""

from itertools import islice

from assistant.campaign.campaign import Campaign
from assistant.games.game import AnyRuling
from assistant.language.text import fold

_TEXTS = """SELECT key, json_extract(body, '$.intent', '$.character', '$.terms', '$.limits', '$.note') FROM records
    WHERE kind = 'ruling' AND body NOT NULL ORDER BY key DESC"""


def find_rulings(campaign: Campaign, words: str, limit: int) -> list[AnyRuling]:
    """The latest that hold the words as typed, retired ones too, then the precedents nearest in meaning."""
    wanted = fold(words)
    by_meaning = [precedent.ruling for precedent in campaign.suggest(words).precedents]
    with campaign.store.reading() as db:
        as_typed = islice((number for number, text in db.execute(_TEXTS) if wanted in fold(text)), limit)
        return [campaign.records.ruling(db, number) for number in dict.fromkeys([*as_typed, *by_meaning])][:limit]
