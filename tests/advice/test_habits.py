import math

import pytest

from assistant.advice.habits import house_price, house_reading


@pytest.mark.parametrize(
    ("factors", "price"),
    [
        ([2, 2], None),
        ([2, 2, 2], 1.8),
        ([0.5, 0.5, 0.5], 0.6),
        ([1.3] * 10, None),
        ([2] * 7 + [1] * 3, 1.9),
        ([2] * 6 + [1] * 4, None),
    ],
)
def test_a_house_price_takes_three_effects_and_most_of_them_leaning_one_way(factors, price):
    assert house_price([math.log(factor) for factor in factors]) == price


@pytest.mark.parametrize(
    ("ruled", "reading"),
    [
        ([], None),
        (["Aegis"], None),
        (["Aegis", "Aegis"], "Aegis"),
        (["Formcraft", "Aegis", "Aegis"], "Aegis"),
        (["Aegis", "Aegis", "Formcraft", "Formcraft"], None),
        (["Formcraft", "Formcraft"], None),
    ],
)
def test_a_house_reading_takes_two_rulings_and_a_majority_against_the_baseline(ruled, reading):
    assert house_reading("Formcraft", ruled) == reading
