"""Finds rulings for a GM who is browsing them."""

from itertools import islice

from assistant.campaign.campaign import Campaign
from assistant.games.state import AnyRuling
from assistant.language.text import fold
from assistant.storage import ruling_queries


def find_rulings(campaign: Campaign, words: str, limit: int) -> list[AnyRuling]:
    """Returns the latest rulings that hold the words as typed, retired ones too, then the nearest in meaning."""
    wanted = fold(words)
    by_meaning = [precedent.ruling for precedent in campaign.suggest(words).precedents]
    with campaign.records.reading() as transaction:
        holding_the_words = (
            number for number, text in ruling_queries.ruling_texts(transaction) if wanted in fold(text)
        )
        as_typed = list(islice(holding_the_words, limit))
        only_by_meaning = [number for number in by_meaning if number not in as_typed]
        numbers = as_typed + only_by_meaning
        return [transaction.ruling(number) for number in numbers[:limit]]
