"""The table's own ruling, on the card."""

import pytest

from assistant.campaign.audit import audit
from assistant.games.elshore import Terms
from tests.prompts.bot import Bot

RULED = "I put the guard to sleep"
AGAIN = "I put the jailer to sleep"
CLOSE = "shake the tiles off the roof"


@pytest.fixture
def card(elshore):
    elshore.confirm(RULED, Terms(attunement="Vitalurgy", cost=25), limits="Until dawn")
    return lambda words=AGAIN: Bot(elshore).card(None, words)


def main_option(gm):
    [option] = [option for option in gm.prompt["options"] if option["weight"] == "main"]
    return option


def test_the_card_leads_with_the_ruling(card):
    words, aloud, limits, lead, *_ = card().prompt["lines"]
    assert (aloud["text"], limits["text"]) == ("25 credits, difficulty 6", "Limits: Until dawn")
    assert (words["tone"], lead["quote"], lead["figure"]) == ("words", RULED, "Vitalurgy, 25, difficulty 6")
    assert lead["text"].startswith("As you ruled on ")


def test_the_catalogues_price_is_one_tap_away_and_so_is_the_way_back(card):
    gm = card().choose("The catalogue's price: Vitalurgy, 60")
    assert main_option(gm)["action"]["terms"]["cost"] == 60
    assert main_option(gm.choose("Rule as before"))["action"]["terms"]["cost"] == 25


def test_the_quickest_answer_to_a_departure_leaves_one_ruling(elshore, card):
    gm = card().fill("Base cost", 40)
    gm.choose(main_option(gm)["label"])
    assert [past.terms.cost for past in elshore.suggest(RULED).precedents] == [40]


def test_a_price_for_another_scale_leaves_the_first_standing(elshore, card):
    gm = card("I put twenty guards to sleep").sees("A squad, as the catalogue goes from 60 to 300", "125")
    gm.choose(main_option(gm.fill("Base cost", 90))["label"])
    assert [elshore.suggest(words).base_cost for words in (AGAIN, "I put twenty bandits to sleep")] == [25, 90]
    assert audit(elshore).quiet


def test_not_the_same_is_remembered(elshore, card):
    card().choose("Not the same").choose("Write it down")
    assert (elshore.ruling(2).terms.cost, elshore.ruling(2).limits) == (60, "")
    assert [elshore.suggest(words).base_cost for words in (RULED, AGAIN, "put that jailer to sleep")] == [25, 60, 60]
    assert audit(elshore).quiet


def test_not_the_same_can_be_taken_back(elshore, card):
    card().choose("Not the same").choose("It is the same").choose("Write it down")
    assert [(past.ruling, past.uses) for past in elshore.suggest(AGAIN).precedents] == [(1, 2)]


def test_another_effect_is_taught_to_like_words_and_leaves_the_precedent_alone(elshore, card):
    card().fill("Effect", "Daze or confuse").choose("Write it down")
    assert elshore.suggest("put that jailer to sleep for me").effects == elshore.ruling(2).effects
    assert (elshore.suggest(RULED).base_cost, audit(elshore).quiet) == (25, True)


def test_an_adopted_ruling_is_followed_in_those_words_from_then_on(elshore):
    elshore.confirm("pull the roof down", Terms(attunement="Formcraft", cost=33))
    gm = Bot(elshore).card(None, CLOSE)
    assert "Replace" not in str(gm.prompt["options"])
    gm.choose("Rule it like this").choose("Write it down")
    found = elshore.suggest(CLOSE)
    assert (found.follows_precedent, found.base_cost, found.precedents[0].uses) == (True, 33, 2)


def test_a_ruling_on_something_else_is_not_shown(card):
    assert RULED not in card("I calm the frightened horse").text


def test_not_the_same_does_not_fall_back_on_a_trick_that_is_further_off(elshore, card):
    elshore.confirm("send the whole kitchen off to sleep", Terms(attunement="Vitalurgy", cost=900), differs_from=(1,))
    gm = card().choose("Not the same")
    assert main_option(gm)["action"]["terms"]["cost"] == 60
    gm.choose("Write it down")
    assert audit(elshore).quiet


def test_the_quickest_answer_never_overwrites_what_may_be_another_trick(elshore):
    elshore.confirm("stop the captain's heart", Terms(attunement="Vitalurgy", cost=900))
    gm = Bot(elshore).card(None, "break the thug's arm").sees("may be another trick").fill("Base cost", 50)
    gm.choose(main_option(gm)["label"])
    assert [elshore.suggest(words).base_cost for words in ("stop the jailer's heart", "break his arm")] == [900, 50]
    assert audit(elshore).quiet


def test_what_was_impossible_stays_so_by_the_quickest_answer(elshore):
    elshore.confirm("turn back time", Terms(attunement="Continuum", cost=500), impossible=True)
    gm = Bot(elshore).card(None, "turn back time")
    gm.choose(main_option(gm)["label"])
    assert elshore.ruling(2).impossible
