"""Finds rulings for a GM who is browsing them."""

from itertools import islice

from assistant.campaign.campaign import Campaign
from assistant.games.state import AnyRuling
from assistant.language.text import fold
from assistant.storage import ruling_queries


def find_rulings(campaign: Campaign, words: str, limit: int) -> list[AnyRuling]:
    """The latest that hold the words as typed, retired ones too, then the precedents nearest in meaning."""
    wanted = fold(words)
    by_meaning = [precedent.ruling for precedent in campaign.suggest(words).precedents]
    with campaign.records.reading() as transaction:
        as_typed = islice(
            (number for number, text in ruling_queries.ruling_texts(transaction) if wanted in fold(text)), limit
        )
        return [transaction.ruling(number) for number in dict.fromkeys([*as_typed, *by_meaning])][:limit]
