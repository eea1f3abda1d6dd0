import pytest

from assistant import Intent, suggest
from assistant.games.elshore import Terms
from assistant.games.rescaling import with_a_trigger
from assistant.language.helpers import helped

BELL = "When the bell rings, the dagger jumps back to my hand"
HEAL, SLEEP = "I heal Korr's leg", "put the dog to sleep"


def test_a_trigger_is_priced_on_its_own_line():
    waiting, at_once = suggest(BELL), suggest(Intent(words=BELL, trigger=False))
    assert (waiting.trigger, at_once.trigger) == (True, False)
    assert waiting.price_lines[-1].reason == "A trigger (“When the bell rings”), × 1.5"
    assert waiting.base_cost == pytest.approx(1.5 * at_once.base_cost, abs=2.5)


def test_a_mere_condition_is_no_trigger():
    assert not suggest("if it's not too dear, I mend the cart").trigger


def test_an_alarm_does_not_pay_for_waiting():
    asked = Intent(words="warn me when anyone crosses the threshold", effects=["ward.alarm"])
    assert suggest(asked.but(trigger=True)).base_cost == suggest(asked.but(trigger=False)).base_cost


def test_a_precedent_gains_and_loses_a_trigger(elshore):
    words = "the dagger jumps back to my hand"
    elshore.confirm(words, Terms(attunement="Continuum", cost=40))
    assert elshore.suggest(Intent(words=words, trigger=True)).base_cost == 60
    elshore.confirm(Intent(words="I melt the lock", trigger=True), Terms(attunement="Energetics", cost=90))
    assert elshore.suggest("I melt the lock").base_cost == 90
    assert elshore.suggest(Intent(words="I melt the lock", trigger=False)).base_cost == 60


def test_two_effects_of_one_attunement_are_each_shown_and_added():
    both = suggest(f"{HEAL} and {SLEEP}")
    assert (both.effects, [part.intent for part in both.parts]) == (("life.heal", "life.sleep"), [HEAL, SLEEP])
    assert both.base_cost == suggest(HEAL).base_cost + suggest(SLEEP).base_cost


def test_two_attunements_cost_the_dearer_and_then_a_step():
    both = suggest(f"{HEAL} and call up a thick fog")
    assert both.domains == ("Vitalurgy", "Atmospherics")
    assert (both.base_cost, both.cost) == (max(part.terms.cost for part in both.parts), 5 * both.base_cost)


def test_two_targets_are_one_effect():
    assert suggest("I put the guard and his dog to sleep").parts == ()


def test_each_half_has_the_tables_own_price_limits_and_secrecy(elshore):
    elshore.confirm(SLEEP, Terms(attunement="Vitalurgy", cost=7), limits="Beasts only", secret=True)
    made = elshore.ruling(elshore.rule(f"{HEAL} and {SLEEP}").ruling)
    assert (made.terms.cost, made.limits, made.secret) == (suggest(HEAL).base_cost + 7, "Beasts only", True)


def test_a_pair_comes_back_whole_and_prices_neither_half(elshore):
    elshore.confirm(f"{HEAL} and {SLEEP}", Terms(attunement="Vitalurgy", cost=170))
    assert elshore.suggest("I heal Tam's leg and put the guard to sleep").base_cost == 170
    assert elshore.suggest(HEAL).base_cost == suggest(HEAL).base_cost


@pytest.mark.parametrize(
    "words",
    [
        "With help from Tam and Senna, I raise a wall",
        "I raise a wall with tam and senna helping",
        "I raise a wall, with Tam's and Senna's help",
        "I raise a wall while Tam and Senna chip in",
        "Tam and Senna help me raise a wall",
        "I raise a wall, Tam and Senna help",
    ],
)
def test_naming_helpers_changes_nothing_else(elshore, words):
    found, alone = elshore.suggest(words, "Ilue"), elshore.suggest("I raise a wall", "Ilue")
    assert found.prospect.command.helpers == ("Tam", "Senna")
    assert (found.terms, found.scale, found.confidence) == (alone.terms, alone.scale, alone.confidence)


@pytest.mark.parametrize(
    "words",
    ["I help Tam up the wall", "Tam and I turn invisible", "Smoke helps me hide", "I fly with the help of the wind"],
)
def test_a_patient_or_a_means_is_no_helper(words):
    assert helped(words, ("Tam",)) == (words, ())


def test_dyspedi_offers_to_rule_two_actions_apart(dyspedi):
    found = dyspedi.suggest("I conjure a rope and then sneak past the sentry", "Vey")
    assert [part.terms.approach for part in found.parts] == ["Conjuration", "Stealth"]


def test_a_line_says_when_its_product_was_rounded():
    assert [with_a_trigger(amount).reason for amount in (40, 45)] == ["A trigger, × 1.5", "A trigger, × 1.5, rounded"]


def test_another_reading_gives_its_cost_with_the_step_for_a_second_domain():
    rivals = suggest("Give us a good stiff wind in the sail").alternatives
    assert [rival.cost > rival.terms.cost for rival in rivals] == [len(rival.domains) > 1 for rival in rivals]
    assert any(len(rival.domains) > 1 for rival in rivals)
