"""Contests, combat and magic, from declaration to the last choice."""

import pytest

from assistant.errors import RuleError
from assistant.games.dyspedi import (
    Agree,
    AskAgain,
    Commit,
    ConfirmDeath,
    DealInjury,
    Decline,
    NameFate,
    Part,
    Spend,
    Withdraw,
)
from assistant.games.dyspedi.rules import totals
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
    deal,
    declare,
    divide,
    foe,
    forces,
    latest,
    now,
    sheet,
    step,
    table,
    wait,
    waiting,
)

SWORD = sheet("Sword", 7, 0, 3, kind="item", maker="Ash")
ALL = table(ASH, VEY, MOR, PIP, HOUND, SWORD, RAIDER, SHAMAN)


def test_a_tie_may_go_to_the_defender_in_a_simple_contest_only():
    state = table(ASH, VEY, foe("Foe", 55, 90), ties_go_to_defender=True)
    assert latest(commit(state, "Survival", "Ash", obstacle=40)).outcome.victor == 1
    assert latest(commit(state, "Weapon", "Ash", "Foe")).outcome.victor is None
    assert latest(commit(state, "Channel", "Vey", "Foe", force="Entropy")).outcome.victor is None


def test_a_missing_skill_counts_nothing_and_allies_add_up():
    assert latest(commit(ALL, "Survival", "Ash Mor", obstacle=40)).outcome.totals == (100, 40)


def test_the_gm_names_the_opposing_force_and_skill():
    state = commit(ALL, "Performance", "Pip", [Part(name="Raider", skill="Weapon")])
    assert latest(state).outcome.totals == (80, 80)


def test_weapon_may_be_a_simple_contest_with_no_fate_and_no_counter():
    state = commit(ALL, "Weapon", "Ash", "Raider", as_contest=True, counter=True)
    assert (latest(state).outcome.victor, waiting(state), latest(state).plan.counter) == (0, [], False)


@pytest.mark.parametrize(("guard", "total"), [("best", 70), ("Parry", 70), ("Dodge", 45), ("neither", 40)])
def test_the_better_guard_is_used_unless_ruled_out(guard, total):
    state = table(sheet("Ann", 0, 0, 40, Dodge=5, Parry=30))
    assert totals.defence(state, [Part(name="Ann", guard=guard)]) == total


def test_an_item_adds_its_matching_force_to_any_attack_or_defence():
    assert totals.attack(ALL, [Part(name="Ash", item="Sword")]) == 97
    assert totals.attack(ALL, [Part(name="Vey", item="Sword", sorcery=2)]) == 27
    assert totals.defence(ALL, [Part(name="Ash", armour="Sword")]) == 73


def test_a_servant_fights_as_a_member_of_the_group():
    assert latest(commit(ALL, "Weapon", "Pip Hound", "Raider")).outcome.totals == (50, 60)


def test_a_sorcerous_counter_is_paid_win_or_lose_but_only_if_made():
    shaman = [Part(name="Shaman", sorcery=3)]
    state = commit(ALL, "Weapon", "Ash", shaman, counter=True)
    assert (latest(state).outcome.counter, now(state, "Shaman")[0]) == ((30, 70), 37)
    assert now(commit(ALL, "Weapon", "Ash", shaman), "Shaman")[0] == 40


@pytest.mark.parametrize(
    ("approach", "side", "against", "fields", "reason"),
    [
        ("Sorcery", "Ash", "Raider", {"points": 1}, "does not know Sorcery"),
        ("Sorcery", "Vey", "Raider", {"points": 41}, "1 short"),
        ("Sorcery", "Vey", "Raider", {"points": 41, "override": "please"}, "1 short"),
        ("Weapon", "Ash ash", "Raider", {}, "nobody counts twice"),
        ("Weapon", "Ash", "Ash", {}, "nobody counts twice"),
        ("Weapon", [Part(name="Sword", item="Sword")], "Raider", {}, "nobody counts twice"),
        ("Weapon", [Part(name="Ash", item="Hound")], "Raider", {}, "not an item"),
        ("Weapon", "Ash", "", {}, "Name who opposes"),
        ("Steal", "Ash", [Part(name="Raider", force="Genesis", skill="Dodge")], {}, "not a skill of Genesis"),
        ("Conjuration", "Pip", "", {"points": 2}, "divide its 6 Balance"),
        ("Conjuration", "Pip", "Raider", {"points": 2}, "needs no contest"),
    ],
)
def test_an_illegal_plan_is_refused_with_the_reason(approach, side, against, fields, reason):
    with pytest.raises(RuleError, match=reason):
        declare(ALL, approach, side, against, **fields)


def test_the_gm_may_let_an_unknown_form_through():
    assert now(commit(ALL, "Sorcery", "Ash", "Raider", points=2, override="a scroll"), "Ash")[0] == 48


def test_the_helpless_cannot_act_until_a_point_returns():
    state = table(ASH.at(forces(0, 0, 0)))
    with pytest.raises(RuleError, match="helpless"):
        declare(state, "Weapon", "Ash", obstacle=1)
    assert latest(commit(wait(state, 60), "Weapon", "Ash", obstacle=1)).outcome.victor == 0


def test_declining_costs_nothing_and_closes_the_ruling():
    state = step(declare(ALL, "Sorcery", "Vey", "Raider", points=9), Decline)
    assert state.characters == ALL.characters
    with pytest.raises(RuleError, match="declined"):
        step(state, Commit)


def test_a_ruling_is_paid_once_and_only_if_still_affordable():
    state = commit(declare(ALL, "Sorcery", "Vey", "Raider", points=30), "Sorcery", "Vey", "Raider", points=30)
    with pytest.raises(RuleError, match="already committed"):
        step(state, Commit)
    with pytest.raises(RuleError, match="20 short"):
        act(state, Commit(ruling=1))


def test_other_players_agree_first_and_afresh_when_one_backs_out():
    state = step(declare(ALL, "Weapon", "Ash Mor Pip Hound", "Raider"), Agree, character="Mor")
    state = step(state, Withdraw, character="Pip")
    assert latest(state).names(0) == ["Ash", "Mor"]
    with pytest.raises(RuleError, match="Mor must agree"):
        step(state, Commit)
    assert latest(step(step(state, Agree, character="Mor"), Commit)).outcome.totals == (130, 60)


@pytest.mark.parametrize("defender", ["Vey", "Shaman"])
def test_a_defender_who_backs_out_gives_up_only_the_counter(defender):
    state = declare(ALL, "Weapon", "Ash", [Part(name=defender, sorcery=9)], counter=True)
    state = step(step(state, Withdraw, character=defender), Commit)
    assert (latest(state).outcome.counter, now(state, defender)[0]) == (None, 40)


def test_the_fate_comes_before_the_injury():
    with pytest.raises(RuleError, match="name the loser's fate"):
        step(commit(ALL, "Weapon", "Ash", "Raider", counter=True), DealInjury, points=1)


def test_the_loser_loses_points_only_if_the_victor_says_so():
    state = commit(ALL, "Weapon", "Ash", "Raider")
    bound = step(state, NameFate, fate="bound")
    assert (bound.characters["Raider"].condition, now(bound, "Raider"), waiting(bound)) == ("bound", (45, 15, 40), [])
    assert waiting(step(state, NameFate, injury=999)) == [("divide", 1, 100)]


@pytest.mark.parametrize(("confirmed", "condition"), [(True, "dead"), (False, "left for dead")])
def test_a_group_dies_as_one_and_only_when_the_gm_confirms(confirmed, condition):
    state = step(commit(ALL, "Weapon", "Raider", "Pip Hound"), NameFate, death=True)
    assert state.characters == ALL.characters
    state = step(state, ConfirmDeath, confirmed=confirmed)
    fallen = [state.characters[name] for name in ("Pip", "Hound")]
    assert [(one.dead, one.condition) for one in fallen] == [(confirmed, condition)] * 2


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"Ash": (0, 0, 19)}, "add up to 19"),
        ({"Ash": (0, 0, 21)}, "add up to 21"),
        ({"Ash": (0, 20, 0)}, "only 10 Genesis"),
        ({"Ash": (0, 10, 0), "ash": (0, 10, 0)}, "only 0 Genesis"),
        ({"Foe": (20, 0, 0)}, "not among those injured"),
    ],
)
def test_an_illegal_division_is_refused_with_the_reason(parts, reason):
    state = deal(commit(table(ASH, foe("Foe", 90, 1)), "Weapon", "Ash", "Foe", counter=True), 20)
    with pytest.raises(RuleError, match=reason):
        divide(state, **parts)


def test_a_fight_can_be_finished_after_someone_in_it_leaves_the_campaign():
    state = commit(ALL, "Weapon", "Raider", "Pip Hound").without_character("Hound")
    assert now(divide(step(state, NameFate, injury=5), Pip=(5, 0, 0)), "Pip") == (15, 50, 20)


def test_one_more_question_costs_one_more_stasis_while_there_is_any():
    state = step(commit(ALL, "Necromancy", "Mor", points=59, effect="questions"), AskAgain)
    assert now(state, "Mor")[2] == 0
    with pytest.raises(RuleError, match="1 short"):
        step(state, AskAgain)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"siphoned": 16}, "At most 15"),
        ({"siphoned": 1, "own": 41}, "1 short"),
        ({"siphoned": 1, "target": "Vey"}, "their own target"),
    ],
)
def test_an_illegal_spend_is_refused_with_the_reason(fields, reason):
    with pytest.raises(RuleError, match=reason):
        step(commit(ALL, "Channel", "Vey", "Shaman", force="Entropy"), Spend, **fields)


@pytest.mark.parametrize("siphoned", [0, 4])
def test_only_the_points_spent_are_siphoned_and_none_are_kept(siphoned):
    state = commit(ALL.with_characters(VEY.shifted("Entropy", -5)), "Channel", "Vey", "Shaman", force="Entropy")
    state = step(state, Spend, siphoned=siphoned)
    assert (now(state, "Vey")[0], now(state, "Shaman")[0], waiting(state)) == (35, 40 - siphoned, [])


def test_a_counter_is_worked_after_the_siphon_and_a_bystander_makes_none():
    state = commit(ALL, "Channel", "Vey", [Part(name="Shaman", guard="neither")], force="Entropy", counter=True)
    named = latest(step(state, Spend, siphoned=15, target="Shaman")).outcome
    aside = latest(step(state, Spend, siphoned=15, target="Raider")).outcome
    assert (named.totals, named.counter, aside.totals, aside.counter) == ((150, 30), (25, 60), (150, 60), None)


def test_scenery_an_ally_and_a_creations_entropy_can_be_channelled():
    assert waiting(commit(ALL, "Channel", "Vey", force="Entropy", obstacle=12)) == [("spend", 0, 12)]
    assert waiting(commit(ALL, "Channel", "Vey", "Mor", force="Entropy")) == [("spend", 0, 20)]
    assert waiting(commit(ALL, "Channel", "Vey", "Hound", force="Entropy")) == [("spend", 0, 15)]


def test_a_creation_that_starts_a_channelling_and_loses_fuels_no_conjuring():
    state = ALL.with_characters(sheet("Idol", 0, 9, 0, maker="Pip"))
    assert waiting(commit(state, "Channel", "Idol", "Pip", force="Genesis")) == []


def test_siphoned_stasis_raises_the_dead_or_questions_them():
    state = commit(ALL, "Channel", "Mor", "Raider", force="Stasis")
    assert step(state, Spend, siphoned=3, creation=creation("Bones", 1, 1, 1)).characters["Bones"].kind == "undead"
    assert latest(step(state, Spend, siphoned=3)).story[-1] == "Mor asks the dead 3 questions"


def test_the_dead_siphon_nothing():
    corpse = VEY.but(dead=True)
    assert waiting(commit(ALL.with_characters(corpse), "Channel", "Mor", "Vey", force="Entropy")) == []
    with pytest.raises(RuleError, match="dead, and cannot act"):
        step(commit(ALL, "Channel", "Mor", "Vey", force="Entropy").with_characters(corpse), Spend, siphoned=1)
