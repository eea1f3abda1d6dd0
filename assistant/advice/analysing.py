"""Analyses an intent for a game: the whole of a short one, each half of a pair, and the request within a long one."""

from dataclasses import replace
from functools import lru_cache

from assistant.games.game import AnyGame
from assistant.language.analysis import Analysis
from assistant.language.clauses import ways_to_halve
from assistant.language.intent import Intent
from assistant.language.model import served_model
from assistant.language.passages import fits_in_a_passage, manner_score

LONGEST_READ_WHOLE = 500
"""In characters. The model learnt from lines of half this length, and in more story than this it loses the request."""
HALF_A_REQUEST = 0.25
"""The probability that half a sentence must reach. It has lost its subject, so it seldom reads as surely as a whole."""
SEARCHES_REMEMBERED = 128
"""A page asks again about every waiting intent whenever it is drawn."""


def analyse(game: AnyGame, intent: Intent, names: tuple[str, ...] = ()) -> Analysis:
    """Returns an intent's analysis. `names` are the characters that it may mention."""
    model = served_model()
    if fits_in_a_passage(intent.words):
        return _with_parts(game, model.analyse(intent, names), names)
    # Answers hold for the request wherever it is, and must not tip it over the limit.
    request = model.split_answers(intent)
    if len(request.words) <= LONGEST_READ_WHOLE and model.fits(request.words):
        return _with_parts(game, model.analyse(intent, names), names)
    passage = _likeliest_request(request.words, game.request_head)
    return replace(model.analyse(request.but(words=passage), names), passage=passage)


def _with_parts(game: AnyGame, whole: Analysis, names: tuple[str, ...]) -> Analysis:
    """Returns an analysis with its two halves, if each is a request by itself, and for another thing."""
    if whole.chances["parts"]["two"] < whole.thresholds.pair:
        return whole

    def sureness(half: Analysis) -> float:
        return half.chances[game.request_head]["yes"] * max(half.chances[game.kind_head].values())

    pairs = []
    for texts in ways_to_halve(whole.wording.request):
        first, second = [
            served_model().analyse(Intent(words=text, answers=dict(whole.wording.answers)), names) for text in texts
        ]
        are_requests = all(half.chances[game.request_head]["yes"] >= HALF_A_REQUEST for half in (first, second))
        if are_requests and first.likeliest(game.kind_head) != second.likeliest(game.kind_head):
            pairs.append((first, second))
    return replace(whole, parts=max(pairs, key=lambda pair: sureness(pair[0]) * sureness(pair[1]), default=()))


@lru_cache(maxsize=SEARCHES_REMEMBERED)
def _likeliest_request(text: str, request_head: str) -> str:
    """Returns the passage of a text that reads most like a request."""

    def score(passage: str) -> float:
        analysis = served_model().analyse(Intent.model_construct(words=passage))
        return analysis.english_chance * analysis.chances[request_head]["yes"] + manner_score(passage)

    return max(served_model().passages(text), key=score)
