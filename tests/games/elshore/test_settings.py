"""Each table setting, beside its default."""

import pytest

from assistant.errors import InputError, RuleError
from assistant.games.elshore import Claim, Commit, Feed, Settings
from tests.games.elshore.builders import (
    act,
    assess,
    committed,
    configured,
    moved,
    play,
    quoted,
    rolled,
    sheet,
    table,
)

D6 = {"sides": 6, "ladder": (3, 4, 4, 5, 6)}
TWO_DOMAINS = sheet(dots={"Formcraft": 4, "Aegis": 1})


@pytest.mark.parametrize(("settings", "ladder"), [({}, [5, 6, 7, 8, 9]), ({"ladder": range(6, 11)}, [6, 7, 8, 9, 10])])
def test_the_ladder_gives_each_tier_its_difficulty(settings, ladder):
    state = table(settings=settings)
    assert [play(quoted(state, cost)).quote.difficulty for cost in (1, 20, 100, 500, 3000)] == ladder


@pytest.mark.parametrize("changes", [{"sides": 8}, {"ladder": (1, 6, 7, 8, 9)}])
def test_the_ladder_must_fit_the_die(changes):
    with pytest.raises(InputError, match="ladder must be from 2 to"):
        Settings().edited(**changes)


def test_a_smaller_die_caps_difficulty_and_faces():
    state = committed(table(TWO_DOMAINS, settings=D6), 10, "Aegis + Formcraft", 6)
    assert play(state).quote.difficulty == 6
    with pytest.raises(InputError, match="d6 has no face 7"):
        rolled(state, 7, 1, 1, 1)


def test_a_new_die_spoils_a_quote_but_not_a_commitment():
    with pytest.raises(RuleError, match="no longer holds"):
        act(configured(quoted(table()), **D6), Commit(ruling=1))
    assert play(rolled(configured(committed(table()), **D6), 10, 9, 5, 5, 5, 5)).outcome.successes == 2


@pytest.mark.parametrize(("multiplier", "price"), [("1/3", 34), ("1.1", 110), (1.1, 110), (2, 200)])
def test_a_custom_density_is_an_exact_fraction(multiplier, price):
    state = moved(configured(table(), densities={"normal": 1, "odd": multiplier}), density="odd")
    assert assess(state, 100).quote.price == price


@pytest.mark.parametrize("multiplier", [0, -1, 101, "1/0", "lots", float("inf"), float("nan")])
def test_a_multiplier_is_a_modest_positive_number(multiplier):
    with pytest.raises(InputError):
        Settings().edited(densities={"normal": multiplier})


def test_a_density_in_use_cannot_be_removed():
    with pytest.raises(RuleError, match="Move everyone on"):
        configured(table(sheet(place={"density": "thin"})), densities={"normal": 1})


@pytest.mark.parametrize(("depth", "objections"), [("off", (0, 0)), ("warn", (1, 0)), ("block", (0, 1))])
def test_depth_matters_only_when_the_base_tier_outranks_the_dots(depth, objections):
    state = table(sheet(level=10), settings={"depth": depth}, density="thin")
    counts = [(len(now.warnings), len(now.blocks)) for now in (assess(state, 499), assess(state, 500))]
    assert counts == [(0, 0), objections]


def test_universal_commands_may_be_rolled_but_never_by_the_ark():
    state = table(sheet(dots={"Formcraft": 1, "Aegis": 4}, biotech=1), settings={"roll_universal": True})
    rolling = play(committed(state, 5, "Universal", avoid_ark=True))
    assert (rolling.stage, rolling.quote.difficulty, rolling.quote.pool) == ("committed", 5, {"Focus": 3, "Aegis": 4})
    assert play(committed(state, 5, "Universal")).stage == "resolved"


@pytest.mark.parametrize(
    ("step", "prices"),
    [("times five", [495, 500, 15_000]), ("next floor", [100, 500, 15_000]), ("double", [198, 200, 6000])],
)
def test_the_table_chooses_its_cost_step(step, prices):
    state = table(TWO_DOMAINS, settings={"cost_step": step})
    assert [assess(state, cost, "Formcraft + Aegis").quote.price for cost in (99, 100, 3000)] == prices


@pytest.mark.parametrize(("dots", "dice"), [("primary", 7), ("lowest", 4)])
def test_a_combination_rolls_the_primary_or_the_lowest(dots, dice):
    assert assess(table(TWO_DOMAINS, settings={"combined_dots": dots}), 10, "Formcraft + Aegis").quote.dice == dice


@pytest.mark.parametrize(
    ("above", "cost", "helpers", "bill"),
    [
        (1000, 1000, 1, 1000),
        (1000, 1001, 1, 1000),
        (1000, 2000, 1, 1500),
        (0, 60, 1, 45),
        (0, 60, 4, 15),
        (0, 1, 1, 1),
        (1_000_000, 4000, 4, 4000),
        (3000, 2000, 4, 300),
    ],
)
def test_a_table_may_fix_the_amount_that_the_lead_pays_in_full(above, cost, helpers, bill):
    state = table(sheet(), *(sheet(name) for name in "ABCD"), settings={"shares_count_above": above})
    assert assess(state, cost, helpers=list("ABCD")[:helpers]).quote.bills["Ilue"] == bill


def test_a_shorter_track_fills_sooner_at_the_tables_rate():
    state = configured(table(sheet(isuule=4)), isuule_boxes=5, credits_per_box=50)
    box = Feed(source="Ïsuulë", credits=state.world.settings.credits_per_box, isuule=True)
    state = committed(state, feeds=[box])
    assert play(state).quote.bills == {"Ilue": 10}
    assert act(state, Claim(name="Ilue")).characters["Ilue"].claimed


def test_the_track_cannot_be_shorter_than_what_is_filled():
    assert configured(table(sheet(isuule=5)), isuule_boxes=5).world.settings.isuule_boxes == 5
    with pytest.raises(RuleError, match="Ilue has filled 5"):
        configured(table(sheet(isuule=5)), isuule_boxes=4)
