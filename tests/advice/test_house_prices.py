import math

import pytest

from assistant.advice.house_prices import agreed_factor
from assistant.games.elshore import Terms


@pytest.mark.parametrize(
    ("factors", "agreed"),
    [
        ([2, 2, 2], 2),
        ([0.5, 0.5, 0.5], 0.5),
        ([1.5, 4, 9], 1.5),
        ([6, 6, 6], 3),
        ([2, 2, 1], 1),
        ([2, 0.5], 1),
        ([1.1] * 10, 1),
        ([2] * 7 + [1] * 3, 2),
        ([2] * 6 + [1] * 4, 1),
    ],
)
def test_a_price_moves_only_as_far_as_most_of_the_evidence_goes(factors, agreed):
    assert agreed_factor([math.log(factor) for factor in factors]) == agreed


def rule_at(campaign, factor, *intents):
    for terms, intent in [(campaign.suggest(intent).terms, intent) for intent in intents]:
        earlier = [ruling.id for ruling in campaign.rulings()]
        campaign.confirm(intent, terms.resized(factor * terms.cost), differs_from=earlier)


def test_two_tricks_move_their_effect_and_nothing_else(elshore):
    mending, breaking = "put the shattered statue back together", "split the boulder in two"
    before = elshore.suggest(breaking).base_cost
    rule_at(elshore, 2, "mend the torn letter", "repair the bridge's collapsed arch")
    intent = elshore.read_intent(mending).but(not_the_same_as=(1, 2))
    assert elshore.suggest(intent).price_lines[-1].reason == "This table rules “Mend” at × 2"
    assert elshore.suggest(breaking).base_cost == before


def test_three_rulings_of_which_one_is_a_repeat_move_no_attunement(elshore):
    fresh = "dispel the curse on the well"
    before = elshore.suggest(fresh).base_cost
    for words in ("shut off the guard's RF tag", "shut off the guard's RF tag", "wake the sleeping relic"):
        elshore.confirm(words, Terms(attunement="Sovereignty", cost=400))
    assert elshore.suggest(fresh).base_cost == before
