"""Fits what says whether two wordings ask for the same thing, on the corpus's held-out contrasts."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from assistant.games.game import AnyGame
from assistant.language.encoding import Vector
from assistant.language.intent import Intent
from assistant.language.model import Model
from assistant.language.sameness import Judge, point_of, turning
from assistant.training.corpus import Bundle

NEAR_MISSES_FOLLOWED = 0.06
"""Before those that are opposites are turned away."""
REWORDINGS_TAKEN_FOR_OPPOSITES = 0.08
NEAR_MISSES_CALLED_CLOSE = 0.15
FEWEST_CONTRASTS = 10

_MEANING_WEIGHTS = (0.1, 0.2, 0.3, 0.4)
"""Meaning always has a say, since it is what chooses between two rulings on one effect."""
_EFFECT_WEIGHTS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


def fit_judge(model: Model, game: AnyGame, contrasts: Sequence[Bundle]) -> Judge:
    """Returns the judge that knows a trick again in the most wordings, while it seldom takes a near miss for one."""
    contrasts = [bundle for bundle in contrasts if game.kind_head in bundle.lines[0].labels]
    if len(contrasts) < FEWEST_CONTRASTS:
        return Judge()

    kinds = len(model.answers(game.kind_head))
    turnings = []
    # Each pair is the product of two points, which a judge only has to weigh and sum.
    same: list[Vector] = []
    different: list[Vector] = []
    for bundle in contrasts:
        first, *others = [_point(model, game, line.text) for line in bundle.lines]
        for line, point in zip(bundle.lines[1:], others, strict=True):
            if line.trick == bundle.lines[0].trick:
                same.append(first * point)
                turnings.append(turning(first, point, kinds))
            # Two tricks with one effect are ruled alike, so such a near miss is no error.
            elif line.answers("effect").keys().isdisjoint(bundle.lines[0].answers("effect")):
                different.append(first * point)

    turned_from = round(float(np.quantile(turnings, 1 - REWORDINGS_TAKEN_FOR_OPPOSITES)), 3)
    found = []
    for meaning, effect in product(_MEANING_WEIGHTS, _EFFECT_WEIGHTS):
        judge = Judge(meaning, effect, round(1 - meaning - effect, 1), turned_from=turned_from)
        of_near_misses = judge.query(np.stack(different), kinds).sum(axis=1)
        same_from, close_from = np.quantile(of_near_misses, [1 - NEAR_MISSES_FOLLOWED, 1 - NEAR_MISSES_CALLED_CLOSE])
        known_again = np.mean(judge.query(np.stack(same), kinds).sum(axis=1) >= same_from)
        found.append(
            (known_again, judge._replace(same_from=round(float(same_from), 3), close_from=round(float(close_from), 3)))
        )
    return max(found)[1]


def _point(model: Model, game: AnyGame, text: str) -> Vector:
    analysis = model.analyse(Intent(words=text))
    return point_of(analysis.encoding, analysis.chances[game.kind_head])
