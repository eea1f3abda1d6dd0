"""Correcting and voiding older rulings."""

import pytest

from assistant.errors import RuleError
from assistant.games.dyspedi import (
    AskAgain,
    Configure,
    ConfirmDeath,
    Correct,
    DealInjury,
    Dismiss,
    EditCharacter,
    NameFate,
    Part,
    Settings,
    Spend,
    Terms,
    Void,
)
from assistant.games.dyspedi.rules.play import Ruling
from tests.games.dyspedi.builders import (
    ASH,
    HOUND,
    MOR,
    PIP,
    RAIDER,
    SHAMAN,
    VEY,
    act,
    commit,
    creation,
    declare,
    divide,
    latest,
    now,
    plan,
    step,
    table,
    wait,
    waiting,
)

ALL = table(ASH, VEY, MOR, PIP, HOUND, RAIDER, SHAMAN)
NO_SHIELD = plan([Part(name="Ash", guard="neither")], "Raider", counter=True)


def bolt(state, points):
    return commit(state, "Sorcery", "Vey", points=points, obstacle=1)


def bolt_of(points):
    return Terms(approach="Sorcery", points=points, obstacle=1)


def duel(**fate):
    """Ash beats the raider, and takes 10 on Stasis."""
    state = step(commit(ALL, "Weapon", "Ash", "Raider", counter=True), NameFate, **fate)
    state = step(state, DealInjury, points=10)
    return divide(step(state, ConfirmDeath) if fate.get("death") else state, Ash=(0, 0, 10))


def wolf(state):
    return commit(state, "Conjuration", "Pip", points=10, effect="creature", creation=creation("Wolf", 10, 10, 10))


def void(state, *numbers):
    return act(state, *(Void(ruling=number, reason="a slip") for number in numbers))


def correct(state, **fields):
    return act(state, Correct(ruling=1, reason="a slip", **fields))


def test_voiding_returns_points_lifts_a_death_and_unmakes_a_creation():
    assert void(wolf(duel(death=True)), 1, 2).characters == ALL.characters


def test_a_ruling_is_voided_once():
    with pytest.raises(RuleError, match="is void"):
        void(bolt(ALL, 5), 1, 1)


@pytest.mark.parametrize("hours", [0, 4, 10])
def test_healed_points_are_not_refunded_twice(hours):
    assert now(void(bolt(wait(bolt(ALL, 10), 60 * hours + 1), 7), 1), "Vey")[0] == 33


def test_one_refund_does_not_hide_the_healing_of_another_wound():
    state = wait(void(bolt(bolt(ALL, 10), 10), 1), 600)
    assert now(void(bolt(state, 7), 2), "Vey")[0] == 33


def test_points_that_the_gm_gave_back_are_not_refunded_twice():
    state = act(bolt(ALL, 10), EditCharacter(name="Vey", changes={"now": {"Entropy": 40}}))
    assert now(void(bolt(state, 7), 1), "Vey")[0] == 33


def test_voiding_leaves_a_later_fate_of_the_same_wording():
    state = step(commit(duel(), "Weapon", "Ash", "Raider"), NameFate)
    assert void(state, 1).characters["Raider"].condition == "beaten"


def test_voiding_leaves_a_later_namesake_of_its_creation():
    assert "Wolf" in void(wolf(act(wolf(ALL), Dismiss(name="Wolf"))), 1).characters


def test_later_fights_keep_their_winners():
    state = commit(duel(), "Weapon", [Part(name="Shaman", sorcery=7)], "Ash")
    assert latest(state).outcome.victor == 0
    assert void(state, 1).rulings[2] == correct(state, plan=plan("Ash", "Raider")).rulings[2] == state.rulings[2]


@pytest.mark.parametrize("minutes", [1, 270, 6000])
@pytest.mark.parametrize("death", [False, True])
def test_a_correction_that_keeps_the_margins_asks_nothing_and_moves_nothing(minutes, death):
    state = wait(duel(death=death), minutes)
    after = correct(state, plan=plan([Part(name="Ash", guard="Parry")], "Raider", counter=True))
    assert (after.characters, after.rulings[1].status) == (state.characters, "done")


def test_only_the_choices_that_a_correction_changes_are_asked_again():
    state = correct(duel(death=True), plan=plan("Ash", [Part(name="Raider", guard="neither")], counter=True))
    assert waiting(state) == []
    state = correct(state, plan=NO_SHIELD.but(against=(Part(name="Raider", guard="neither"),)))
    assert (waiting(state), state.characters["Raider"].dead) == ([("deal", 1, 40)], True)


def test_a_new_victor_names_a_new_fate():
    state = correct(duel(death=True), plan=NO_SHIELD)
    assert (waiting(state), state.characters) == ([("fate", 1, 0), ("deal", 0, 30)], ALL.characters)


def test_an_injury_asked_again_is_not_taken_again_once_healed():
    unguarded = NO_SHIELD.but(against=(Part(name="Raider", guard="neither"),))
    state = step(correct(wait(duel(), 600), plan=unguarded), DealInjury, points=12)
    assert now(divide(state, Ash=(0, 0, 12)), "Ash") == (50, 10, 38)


@pytest.mark.parametrize(("points", "entropy"), [(2, 33), (6, 31), (10, 27), (12, 25)])
def test_a_corrected_spend_counts_what_has_healed(points, entropy):
    state = bolt(wait(bolt(ALL, 10), 240), 7)
    assert now(correct(state, terms=bolt_of(points)), "Vey")[0] == entropy


def test_correcting_down_and_back_up_wounds_nobody():
    state = correct(correct(wait(bolt(ALL, 10), 600), terms=bolt_of(2)), terms=bolt_of(10))
    assert now(state, "Vey")[0] == 40


def test_a_correction_that_would_overdraw_is_refused():
    with pytest.raises(RuleError, match="overdraw Vey, who has 10 Entropy and would owe 11"):
        correct(bolt(bolt(ALL, 10), 30), terms=bolt_of(11))


def test_the_plan_follows_corrected_terms():
    state = correct(commit(ALL, "Steal", "Pip", obstacle=45), terms=Terms(approach="Performance", obstacle=45))
    assert latest(state).outcome.totals == (80, 45)
    state = correct(bolt(ALL, 10), terms=Terms(approach="Weapon", obstacle=1))
    assert (latest(state).outcome.totals, now(state, "Vey")[0]) == ((45, 1), 40)


@pytest.mark.parametrize("stage", [declare, commit])
def test_a_correction_may_leave_the_precedent_alone(stage):
    state = correct(stage(ALL, "Sorcery", "Vey", points=10, obstacle=1), terms=bolt_of(3), precedent_too=False)
    assert (state.rulings[1].terms.points, latest(state).terms.points) == (10, 3)


def test_a_correction_uses_the_settings_of_the_time():
    state = act(commit(ALL, "Survival", "Ash", obstacle=40), Configure(settings=Settings(ties_go_to_defender=True)))
    assert latest(correct(state)).outcome.victor is None


def test_a_correction_neither_heals_a_creation_nor_brings_it_back():
    state = act(wolf(ALL), EditCharacter(name="Wolf", changes={"now": {"Entropy": 4}}))
    assert correct(state).characters == state.characters
    assert "Wolf" not in correct(act(state, Dismiss(name="Wolf"))).characters


def test_a_correction_keeps_the_extra_questions():
    state = step(commit(ALL, "Necromancy", "Mor", points=3, effect="questions"), AskAgain)
    assert now(correct(state, terms=Terms(approach="Necromancy", points=2, effect="questions")), "Mor")[2] == 57


def test_a_correction_keeps_a_siphon_spent_on_a_bystander():
    state = step(commit(ALL, "Channel", "Vey", "Shaman", force="Entropy"), Spend, siphoned=15, own=2, target="Raider")
    state = step(state, NameFate)
    assert (correct(state).characters, waiting(correct(state))) == (state.characters, [])
    assert void(correct(state), 1).characters == ALL.characters


def test_a_ruling_can_be_corrected_after_a_servant_in_it_is_dismissed():
    state = act(commit(ALL, "Survival", "Pip Hound", obstacle=40), Dismiss(name="Hound"))
    state = correct(state, terms=Terms(approach="Survival", obstacle=30))
    assert (latest(state).outcome.victor, "Hound" in state.characters) == (0, False)


def test_a_stored_ruling_is_corrected_as_a_fresh_one_is():
    state = duel(death=True)
    stored = state.with_ruling(Ruling.model_validate_json(state.rulings[1].model_dump_json()))
    stored = stored.with_characters(
        *(one.model_validate_json(one.model_dump_json()) for one in state.characters.values())
    )
    assert correct(stored) == correct(state)
