"""Analyses an intent for a game: the whole of a short one, and the request within a long one."""

from dataclasses import replace
from functools import lru_cache

from assistant.games.game import AnyGame
from assistant.language.analysis import Analysis
from assistant.language.intent import Intent
from assistant.language.model import served_model
from assistant.language.passages import fits_in_a_passage, manner_score

LONGEST_READ_WHOLE = 500
"""In characters. The model learnt from lines of half this length, and in more story than this it loses the request."""
SEARCHES_REMEMBERED = 128
"""A page asks again about every waiting intent whenever it is drawn."""


def analyse(game: AnyGame, intent: Intent, names: tuple[str, ...] = ()) -> Analysis:
    """Returns an intent's analysis. `names` are the characters that it may mention."""
    model = served_model()
    if fits_in_a_passage(intent.words):
        return model.analyse(intent, names)
    # Answers hold for the request wherever it is, and must not tip it over the limit.
    request = model.split_answers(intent)
    if len(request.words) <= LONGEST_READ_WHOLE and model.fits(request.words):
        return model.analyse(intent, names)
    passage = _likeliest_request(request.words, game.request_head)
    return replace(model.analyse(request.but(words=passage), names), passage=passage)


@lru_cache(maxsize=SEARCHES_REMEMBERED)
def _likeliest_request(text: str, request_head: str) -> str:
    """Returns the passage of a text that reads most like a request."""

    def score(passage: str) -> float:
        analysis = served_model().analyse(Intent.model_construct(words=passage))
        return analysis.english_chance * analysis.chances[request_head]["yes"] + manner_score(passage)

    return max(served_model().passages(text), key=score)
