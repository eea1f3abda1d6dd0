"""Analyses an intent for a game: the whole of a short one, each half of a pair, and the request within a long one."""

from dataclasses import replace
from functools import lru_cache

from assistant.games.game import AnyGame
from assistant.language.analysis import Analysis
from assistant.language.clauses import FEWEST_WORDS, ways_to_halve
from assistant.language.intent import Intent
from assistant.language.model import served_model
from assistant.language.passages import fits_in_a_passage, manner_score

LONGEST_READ_WHOLE = 500
"""In characters. The model learnt from lines of half this length, and in more story than this it loses the request."""
HALF_A_REQUEST = 0.25
"""The probability that half a sentence must reach. It has lost its subject, so it seldom reads as surely as a whole."""
SURELY_A_REQUEST = 0.85
"""The one that it must reach, with its kind, where only a "then" or a faint reading suggests two."""
SHARE_WORTH_TRYING = 1 / 3
"""How faint that reading may be, beside the model's threshold."""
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
    reads_as_two = whole.chances["parts"]["two"] >= whole.thresholds.pair
    middle = whole.wording.words[FEWEST_WORDS:-FEWEST_WORDS]
    is_torn = whole.chances["parts"]["two"] >= whole.thresholds.pair * SHARE_WORTH_TRYING
    if not (reads_as_two or is_torn or "then" in middle):
        return whole

    def sureness(half: Analysis) -> float:
        return half.chances[game.request_head]["yes"] * max(half.chances[game.kind_head].values())

    def stands_alone(half: Analysis) -> bool:
        if reads_as_two:
            return half.chances[game.request_head]["yes"] >= HALF_A_REQUEST
        return sureness(half) >= SURELY_A_REQUEST

    pairs = []
    for texts in ways_to_halve(whole.wording.request):
        halves = [Intent(words=text, answers=dict(whole.wording.answers)) for text in texts]
        first, second = [served_model().analyse(half, names) for half in halves]
        are_unalike = first.likeliest(game.kind_head) != second.likeliest(game.kind_head)
        if stands_alone(first) and stands_alone(second) and are_unalike:
            pairs.append((first, second))
    return replace(whole, parts=max(pairs, key=lambda pair: sureness(pair[0]) * sureness(pair[1]), default=()))


@lru_cache(maxsize=SEARCHES_REMEMBERED)
def _likeliest_request(text: str, request_head: str) -> str:
    """Returns the passage of a text that reads most like a request."""

    def score(passage: str) -> float:
        analysis = served_model().analyse(Intent.model_construct(words=passage))
        return analysis.english_chance * analysis.chances[request_head]["yes"] + manner_score(passage)

    return max(served_model().passages(text), key=score)
