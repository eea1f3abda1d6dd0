"""Whole situations, worked by hand. Forces are Entropy, Genesis, Stasis, and the attacker's margin comes first."""

import pytest

from assistant.errors import RuleError
from assistant.games.dyspedi import Build, CreateCharacter, DealInjury, Dismiss, Part, Purchase, Spend
from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.creation import skill_budgets
from assistant.games.dyspedi.rules.terms import FORMS
from assistant.games.dyspedi.rules.upkeep import created_balance
from tests.games.dyspedi.builders import (
    ASH,
    MOR,
    PIP,
    RAIDER,
    VEY,
    act,
    commit,
    creation,
    deal,
    declare,
    divide,
    foe,
    forces,
    latest,
    now,
    sheet,
    sheets,
    skills,
    step,
    table,
    wait,
    waiting,
)


def margins(state):
    return totals.margins(latest(state).outcome)


def defence(state, name):
    return totals.defence(state, [Part(name=name)])


def test_a_servant_is_paid_for_out_of_the_hundred_points():
    servant = Purchase(points=10, creation=creation("Page", 10, 10, 10, kind="creature"))
    build = Build(name="Ann", forces=forces(40, 30, 20), purchases=(servant,))
    state = act(table(), CreateCharacter(build=build))
    assert [one.balance for one in state.characters.values()] == [90, 30]
    assert [budget.allowed for budget in skill_budgets(build)] == [40, 30, 20]
    with pytest.raises(RuleError, match="110 of 100"):
        act(table(), CreateCharacter(build=build.but(forces=forces(40, 30, 30))))


def test_forms_and_skills_come_out_of_their_own_force():
    def build(forms=FORMS[:2], **changes):
        ratings = {"Weapon": 5, "Expression": 10, "Dodge": 30} | changes
        return Build(name="Ann", forces=forces(40, 30, 30), forms=forms, skills=skills({"Entropy": 15}, **ratings))

    assert [budget.spent for budget in skill_budgets(build())] == [40, 30, 30]
    assert "Ann" in act(table(), CreateCharacter(build=build())).characters
    with pytest.raises(RuleError, match="at most 2 forms"):
        act(table(), CreateCharacter(build=build(FORMS, Dodge=0)))
    with pytest.raises(RuleError, match="41 of 40 on Entropy"):
        act(table(), CreateCharacter(build=build(Weapon=6)))


@pytest.mark.parametrize(("guard", "victor"), [(49, 0), (50, None), (51, 1)])
def test_the_higher_total_wins_and_a_tie_changes_nothing(guard, victor):
    start = table(sheet("Ann", 30, 0, 0, Stealth=20))
    state = commit(start, "Stealth", "Ann", obstacle=guard)
    assert (latest(state).outcome.totals, latest(state).outcome.victor) == ((50, guard), victor)
    assert sheets(state) == sheets(start)


@pytest.mark.parametrize(("guard", "margin", "choices"), [(60, 30, [("fate", 0, 0)]), (90, 0, []), (95, -5, [])])
def test_an_attack_with_no_counter_wins_unhurt_or_does_nothing(guard, margin, choices):
    state = commit(table(ASH, foe("Foe", 500, guard)), "Weapon", "Ash", "Foe")
    assert (margins(state)[0], waiting(state), now(state, "Ash")) == (margin, choices, (50, 10, 40))


def test_the_victor_is_injured_by_at_most_the_losers_own_margin():
    state = commit(table(ASH, RAIDER), "Weapon", "Ash", "Raider", counter=True)
    assert margins(state) == (30, 10)
    hurt = divide(deal(state, 10), Ash=(0, 0, 10))
    assert (now(hurt, "Ash"), defence(hurt, "Ash"), now(hurt, "Raider")) == ((50, 10, 30), 60, (45, 15, 40))
    assert now(divide(deal(state, 4), Ash=(0, 0, 4)), "Ash") == (50, 10, 36)
    with pytest.raises(RuleError, match="at most the margin, which is 10"):
        deal(state, 11)


def test_a_defender_who_succeeds_by_more_wins():
    state = commit(table(foe("Ann", 70, 50), foe("Bo", 75, 65)), "Weapon", "Ann", "Bo", counter=True)
    assert (margins(state), waiting(state)) == ((5, 25), [("fate", 1, 0), ("deal", 0, 5)])
    assert waiting(deal(state, 5)) == [("divide", 1, 5)]


def test_failing_by_less_is_not_winning():
    state = commit(table(foe("Ann", 50, 80), foe("Bo", 60, 55)), "Weapon", "Ann", "Bo", counter=True)
    assert (margins(state), latest(state).outcome.victor, waiting(state)) == ((-5, -20), None, [])


def test_equal_margins_injure_both_and_nobody_wins():
    state = commit(table(foe("Ann", 80, 60), foe("Bo", 70, 70)), "Weapon", "Ann", "Bo", counter=True)
    assert (margins(state), latest(state).outcome.victor) == ((10, 10), None)
    state = step(step(state, DealInjury, points=10), DealInjury, points=10)
    state = divide(divide(state, Bo=(10, 0, 0)), Ann=(10, 0, 0))
    assert (now(state, "Ann"), now(state, "Bo"), state.rulings[1].status) == ((70, 0, 60), (60, 0, 70), "done")


def test_sorcery_attacks_at_ten_a_point_and_lowers_entropy():
    state = commit(table(VEY, foe("Foe", 65, 70)), "Sorcery", "Vey", "Foe", points=9, counter=True)
    assert (latest(state).outcome.totals, margins(state)) == ((90, 70), (20, 5))
    assert (now(state, "Vey"), totals.attack(state, [Part(name="Vey")])) == ((31, 30, 30), 36)
    assert waiting(deal(state, 5)) == [("divide", 0, 5)]


def test_injury_beyond_all_points_leaves_the_victor_helpless_and_alive():
    start = table(sheet("Ann", 30, 5, 5, forms=("Sorcery",)), foe("Foe", 60, 50))
    state = commit(start, "Sorcery", "Ann", "Foe", points=30, counter=True)
    assert margins(state) == (250, 55)
    state = divide(deal(state, 55), Ann=(0, 5, 5))
    assert (now(state, "Ann"), state.characters["Ann"].dead, latest(state).outcome.victor) == ((0, 0, 0), False, 0)


@pytest.mark.parametrize(
    ("counter", "margin", "choices"),
    [(240, 20, [("fate", 0, 0), ("deal", 1, 20)]), (260, 40, [("fate", 1, 0), ("deal", 0, 30)])],
)
def test_a_group_adds_up_and_wins_or_loses_as_one(counter, margin, choices):
    party = ["Ash", "Mor", Part(name="Vey", sorcery=5)]
    state = commit(table(ASH, MOR, VEY, foe("Beast", counter, 150)), "Weapon", party, "Beast", counter=True)
    assert (latest(state).outcome.totals, latest(state).outcome.counter) == ((180, 150), (counter, 220))
    assert (margins(state), waiting(state), now(state, "Vey")) == ((30, margin), choices, (35, 30, 30))


def test_conjuring_buys_three_balance_a_point_and_dismissal_refunds_nothing():
    wolf = creation("Wolf", 30, 0, 30, skills=skills(Weapon=30))
    state = commit(table(PIP), "Conjuration", "Pip", points=20, effect="creature", creation=wolf)
    assert (created_balance(state, "Pip"), totals.attack(state, [Part(name="Wolf")])) == (60, 60)
    assert latest(commit(state, "Performance", "Pip", obstacle=1)).outcome.totals == (60, 1)
    state = act(state, Dismiss(name="Wolf"))
    assert (list(state.characters), now(state, "Pip")) == (["Pip"], (20, 30, 20))
    with pytest.raises(RuleError, match=r"60 Balance.*add up to 61"):
        declare(table(PIP), "Conjuration", "Pip", points=20, creation=creation("Boat", 30, 1, 30))


def test_necromancy_costs_a_point_for_each_balance_or_question():
    state = commit(table(MOR), "Necromancy", "Mor", points=25, creation=creation("Bones", 10, 0, 15))
    assert (now(state, "Mor"), state.characters["Bones"].kind) == ((20, 20, 35), "undead")
    state = commit(state, "Necromancy", "Mor", points=3, effect="questions")
    assert (now(state, "Mor"), defence(state, "Mor")) == ((20, 20, 32), 62)
    with pytest.raises(RuleError, match="1 short"):
        declare(state, "Necromancy", "Mor", points=33, creation=creation("Ghoul", 11, 11, 11))


@pytest.mark.parametrize(("entropy", "most", "own", "attack", "left"), [(40, 15, 2, 170, 25), (10, 10, 0, 100, 0)])
def test_a_siphon_is_capped_by_the_margin_and_by_the_losers_force(entropy, most, own, attack, left):
    state = commit(table(VEY, foe("Foe", entropy, 50)), "Channel", "Vey", "Foe", force="Entropy")
    assert waiting(state) == [("spend", 0, most)]
    state = step(state, Spend, siphoned=most, own=own)
    assert (latest(state).outcome.totals[0], now(state, "Foe")[0], now(state, "Vey")[0]) == (attack, left, 40 - own)


def test_whoever_wins_a_channelling_may_spend_it_on_a_form_they_know():
    ann = sheet("Ann", 0, 30, 0, channel={"Genesis": 10}, forms=("Conjuration",))
    target = sheet("Bo", 0, 45, 0, channel={"Genesis": 5})
    state = commit(table(ann, target.but(forms=("Conjuration",))), "Channel", "Ann", "Bo", force="Genesis")
    state = step(state, Spend, siphoned=10, creation=creation("Urn", 10, 10, 10))
    assert (now(state, "Ann"), now(state, "Bo"), created_balance(state, "Bo")) == ((0, 20, 0), (0, 45, 0), 30)

    state = commit(table(ann, target), "Channel", "Ann", "Bo", force="Genesis")
    assert (latest(state).outcome.victor, waiting(state), now(state, "Ann")) == (1, [], (0, 30, 0))

    with pytest.raises(RuleError, match="only Sorcery"):
        declare(table(ann, sheet("Idol", 0, 9, 0, maker="Ann")), "Channel", "Ann", "Idol", force="Genesis")


@pytest.mark.parametrize(
    ("activity", "after"), [("active", (32, 27, 30)), ("resting", (34, 29, 30)), ("asleep", (36, 30, 30))]
)
def test_each_force_heals_at_the_pace_of_the_activity(activity, after):
    assert now(wait(table(sheet("Ann", 40, 30, 30, now=(30, 25, 29))), 120, activity), "Ann") == after


@pytest.mark.parametrize(("activity", "after"), [("asleep", (16, 42, 16)), ("active", (12, 34, 12))])
def test_a_fount_adds_a_point_an_interval_to_its_own_force(activity, after):
    assert now(wait(table(sheet("Ann", 20, 50, 20, now=(10, 30, 10))), 130, activity, "Genesis"), "Ann") == after


@pytest.mark.parametrize(
    "stretches",
    [
        [(45, "resting", None, 11), (15, "resting", None, 12)],
        [(30, "active", None, 10), (10, "asleep", None, 11)],
        [(19, "asleep", None, 10), (1, "asleep", "Entropy", 11), (19, "asleep", "Entropy", 12)],
    ],
)
def test_part_intervals_carry_over(stretches):
    state = table(sheet("Ann", 40, 0, 0, now=(10, 0, 0)))
    for minutes, activity, fount, entropy in stretches:
        state = wait(state, minutes, activity, fount)
        assert now(state, "Ann")[0] == entropy
