"""Fits what says whether two wordings ask for the same thing, on the corpus's held-out contrasts."""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from assistant.advice.summary import traits_of
from assistant.games.game import AnyGame
from assistant.language.intent import Intent
from assistant.language.model import Model
from assistant.language.sameness import Judge, Likeness, Traits, likeness
from assistant.training.corpus import Bundle
from assistant.training.lines import Line

# What a table will put up with, as shares of the held-out pairs.
WRONGLY_FOLLOWED = 0.05
SIBLINGS_TAKEN_AS_SURE = {True: 0.15, False: 0.03}
"""By whether the game has effects. Without them, a kind is so broad that a table soon has several tricks of each."""
WRONGLY_CALLED_CLOSE = 0.12
REWORDINGS_NOT_LISTED = 0.02
REWORDINGS_RESCALED = 0.06

FEWEST_CONTRASTS = 30
TRICKS_AT_A_TABLE = 40
LOGISTIC_C = 100
PLACES = 3

_SAME = {"reworded": 1, "larger": 1, "another target": 1.5, "in a setting": 0.2}
_DIFFERENT = {"near miss": 1, "stranger": 1, "reverse": 4, "sibling": 0.5}
"""The weight of each sort of pair. Reverses are rare in the corpus. A sibling is another trick of the same kind, and
following one is seldom wrong."""
_SETTINGS = (
    "over the gorge, by the gate, in the cellar, on the far side, down at the docks, for the old woman, "
    "before they get here, out in the yard, up on the roof"
).split(", ")


def fit_judge(model: Model, game: AnyGame, held_out: Sequence[Bundle]) -> Judge:
    """Returns the judge for a game's texts."""
    bundles = [bundle for bundle in held_out if game.kind_head in bundle.lines[0].labels]
    if sum(bundle.kind == "contrast" for bundle in bundles) < FEWEST_CONTRASTS:
        return Judge()
    pairs = _pairs(model, game, bundles)
    sorts = [sort for sort, found in pairs.items() for _ in found]
    regression = LogisticRegression(C=LOGISTIC_C, max_iter=1000).fit(
        [pair.evidence for found in pairs.values() for pair in found],
        [sort in _SAME for sort in sorts],
        [{**_SAME, **_DIFFERENT}[sort] for sort in sorts],
    )
    judge = Judge(regression.coef_[0].round(PLACES).tolist(), round(float(regression.intercept_[0]), PLACES))

    wrong = [judge.chance(pair) for sort in ("near miss", "stranger", "reverse") for pair in pairs[sort]]
    siblings = [judge.chance(pair) for pair in pairs["sibling"]]
    same_from = quantile(wrong, 1 - WRONGLY_FOLLOWED)
    return judge._replace(
        same_from=same_from,
        sure_from=max(quantile(siblings, 1 - SIBLINGS_TAKEN_AS_SURE[game.prices_by_effect]), same_from),
        close_from=quantile(wrong, 1 - WRONGLY_CALLED_CLOSE),
        related_from=quantile([pair.similarity for pair in pairs["reworded"]], REWORDINGS_NOT_LISTED),
        rescale_from=quantile([pair.size_gap for pair in pairs["reworded"]], 1 - REWORDINGS_RESCALED),
    )


def quantile(values: Sequence[float], share: float) -> float:
    """Returns the value that some share of them are below, rounded as a threshold is."""
    return round(float(np.quantile(values, share)), PLACES)


def _pairs(model: Model, game: AnyGame, bundles: Sequence[Bundle]) -> dict[str, list[Likeness]]:
    """Returns the likeness of each trick's first wording to other texts, by the sort of pair that they make."""

    @cache
    def traits(text: str) -> Traits:
        return traits_of(game, model.analyse(Intent(words=text)))

    def compared(one: Line, other: Line) -> Likeness:
        return likeness(traits(one.text), traits(other.text))

    def are_of_one_kind(one: Line, other: Line) -> bool:
        return not one.answers(game.kind_head).keys().isdisjoint(other.answers(game.kind_head))

    rng = random.Random(0)
    pairs = defaultdict(list)
    for line in [bundle.lines[0] for bundle in bundles]:
        swapped = line.varied(rng)
        if swapped.text != line.text:
            pairs["another target"].append(compared(line, swapped))

    contrasts = [bundle for bundle in bundles if bundle.kind == "contrast"]
    firsts = [bundle.lines[0] for bundle in contrasts]
    for bundle in contrasts:
        first, reworded, *_ = bundle.lines
        for line in bundle.lines[1:]:
            if line.trick == first.trick:
                sort = "reworded" if line.sizes == first.sizes else "larger"
            else:
                sort = "reverse" if are_of_one_kind(first, line) else "near miss"
            pairs[sort].append(compared(first, line))
        in_a_setting = Line(f"{first.text.rstrip('.?!')} {rng.choice(_SETTINGS)}")
        pairs["in a setting"].append(compared(first, in_a_setting))

        table = rng.sample(firsts, min(TRICKS_AT_A_TABLE, len(firsts)))
        strangers = [compared(other, reworded) for other in table if not are_of_one_kind(first, other)]
        pairs["stranger"] += sorted(strangers, key=lambda pair: pair.similarity)[-1:]
        siblings = [other for other in firsts if other is not first and are_of_one_kind(first, other)]
        if siblings:
            pairs["sibling"].append(compared(rng.choice(siblings), reworded))
    return pairs
