from itertools import product

import pytest

from assistant.advice.catalogue import built_in_listing
from assistant.games.elshore import Operation
from assistant.games.ladder import FACTORS, Ladder, times
from assistant.games.rescaling import carried_over, plainly_differ, restated, spans_of
from assistant.language.scale import ORDINARY, STEPS
from assistant.resources import CATALOGUE

LADDERS = built_in_listing("elshore").ladders


def rung(name, cost, **scale):
    return Operation(id=name, name=name, attunement="Aegis", cost=cost, scale=scale)


SLEEP = Ladder([rung("doze", 10, force="slight"), rung("one", 60), rung("many", 400, targets="squad", duration="day")])


@pytest.mark.parametrize(
    ("scale", "start", "lines"),
    [
        ({}, "one", []),
        ({"size": "room", "range": "sight"}, "one", []),
        ({"targets": "squad"}, "one", [("A squad, × 5", 300)]),
        ({"targets": "squad", "size": "hall"}, "one", [("A squad, × 5", 300)]),
        (
            {"targets": "few", "duration": "day"},
            "one",
            [("For a day, × 3", 180), ("A few targets, × 1.25 (a lesser step)", 225)],
        ),
        ({"targets": "squad", "duration": "day"}, "many", []),
        ({"targets": "squad", "duration": "forever"}, "many", [("For good, × 3 (15 over the entry's 5)", 1200)]),
        ({"force": "slight", "targets": "few"}, "doze", [("A few targets, × 2", 20)]),
    ],
)
def test_a_price_is_a_rung_and_a_line_for_each_step_beyond_it(scale, start, lines):
    price = SLEEP.price(ORDINARY | scale)
    assert (price.rung.id, [(step.reason(), step.amount) for step in price.steps]) == (start, lines)


def test_a_trifle_with_no_rung_of_its_own_costs_a_quarter():
    assert Ladder([rung("one", 60)]).price(ORDINARY | {"force": "slight"}).amount == 15


def test_time_has_no_price_for_what_is_done_at_once():
    assert Ladder([rung("one", 60)], lasts=False).price(ORDINARY | {"duration": "forever"}).amount == 60


def test_of_two_entries_at_one_scale_the_first_is_the_rung():
    assert [one.id for one in Ladder([rung("usual", 60), rung("special", 40, range="touch")]).rungs] == ["usual"]


def test_every_built_in_rung_costs_its_listed_price_at_its_own_scale():
    rungs = [(ladder, one) for ladder in LADDERS.values() for one in ladder.rungs]
    assert [one.id for ladder, one in rungs if ladder.price(one.steps).amount != one.cost] == []


def test_no_step_up_on_any_axis_makes_any_effect_cheaper():
    # Steps that cost alike need only one of them tried.
    tried = {**STEPS, "size": STEPS["size"][2:], "range": STEPS["range"][1:], "duration": STEPS["duration"][1:]}
    cheaper = set()
    for key, built in LADDERS.items():
        # A ladder remembers its prices, so these go with it.
        ladder = Ladder(built.rungs, built_in_listing("elshore").effects[key].lasts)
        for steps in product(*tried.values()):
            scale = dict(zip(tried, steps, strict=True))
            for axis, step in scale.items():
                for larger in tried[axis][tried[axis].index(step) + 1 :][:1]:
                    if ladder.price(scale | {axis: larger}).amount < ladder.price(scale).amount:
                        cheaper.add((key, axis, larger))
    assert cheaper == set()


def test_the_published_factors_are_those_in_use():
    published = (CATALOGUE / "README.md").read_text("utf-8")
    for factors in FACTORS.values():
        assert [
            step for step, factor in factors.items() if factor > 1 and f"`{step}` × {factor:g}" not in published
        ] == []


def test_a_line_that_does_not_come_out_whole_is_rounded_as_a_gm_would():
    assert [times(81, 3), times(45, 1.5), times(350, 1.25), times(10, 1.25), times(1, 0.25)] == [243, 70, 440, 13, 1]


def exactly(**scale):
    return spans_of(ORDINARY | scale)


@pytest.mark.parametrize(
    ("ruled", "now", "differ"),
    [
        ({}, exactly(size="hand"), False),
        ({}, exactly(targets="squad"), True),
        ({"targets": "squad"}, exactly(), True),
        ({"force": "slight"}, exactly(), True),
        ({}, [[0, 2, 2], *exactly()[1:]], False),
        ({"duration": "day"}, exactly(), False),
    ],
)
def test_two_scales_plainly_differ_only_where_neither_wording_can_mean_the_others(ruled, now, differ):
    assert plainly_differ(ORDINARY | ruled, exactly(**ruled), now) is differ


def test_a_stated_step_moves_a_ruling_unless_its_own_words_may_have_meant_that():
    assert restated(ORDINARY | {"duration": "day"}, exactly(duration="day"), {"duration": "hours"}) == {
        "duration": "hours"
    }
    assert restated(ORDINARY, [[0, 0, 2], *exactly()[1:]], {"targets": "squad"}) == {}


def test_a_gms_price_keeps_its_proportion_to_the_catalogues_at_each_step():
    after = ORDINARY | {"targets": "squad", "duration": "day"}
    lines = carried_over(30, ORDINARY, after, lambda scale: SLEEP.price(scale).amount)
    assert [(line.reason, line.amount) for line in lines] == [
        ("A squad, as the catalogue goes from 60 to 300", 150),
        ("For a day, as the catalogue goes from 300 to 400", 200),
    ]
