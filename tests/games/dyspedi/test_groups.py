"""Groups that pool a spell or a channelling, and counters that only some make."""

import pytest

from assistant.errors import RuleError
from assistant.games.dyspedi import Agree, AskAgain, Commit, Correct, Part, Spend, Terms, Void, Withdraw
from assistant.games.dyspedi.rules import wording
from assistant.games.dyspedi.rules.choices import spender
from assistant.games.dyspedi.rules.exchange import awaited
from assistant.games.dyspedi.rules.players import permits, view
from tests.games.dyspedi.builders import (
    ASH,
    HOUND,
    MOR,
    PIP,
    RAIDER,
    SHAMAN,
    VEY,
    commit,
    creation,
    declare,
    forces,
    latest,
    now,
    sheet,
    step,
    table,
    waiting,
)

ALL = table(ASH, VEY, MOR, PIP, HOUND, RAIDER, SHAMAN)
SHIP = creation("Ship", 60, 60, 60)


def adds(name, points):
    return Part(name=name, points=points)


def test_a_pooled_spell_takes_each_allys_share_and_the_rest_from_the_lead():
    state = commit(ALL, "Conjuration", ["Pip", adds("vey", 25)], points=60, creation=SHIP)
    assert (now(state, "Pip")[1], now(state, "Vey")[1], state.characters["Ship"].maker) == (15, 5, "Pip")
    assert latest(state).story == ("Pip and Vey conjure Ship, of 180 Balance",)
    assert step(state, Void, reason="a slip").characters == ALL.characters


def test_an_ally_who_adds_nothing_needs_no_magic():
    state = commit(ALL, "Necromancy", "Mor Ash", points=3, effect="questions")
    assert (now(state, "Mor")[2], now(state, "Ash")[2]) == (57, 40)


@pytest.mark.parametrize(
    ("ally", "reason"),
    [
        (adds("Ash", 10), "Ash does not know Conjuration"),
        (adds("Vey", 31), "Vey has 30 Genesis"),
        (adds("Vey", 9), "Pip has 50 Genesis; this takes 51"),
        (adds("Vey", 60), "leave none for Pip"),
    ],
)
def test_every_caster_needs_the_form_and_their_share(ally, reason):
    with pytest.raises(RuleError, match=reason):
        declare(ALL, "Conjuration", ["Pip", ally], points=60, creation=SHIP)


def test_pooled_sorcery_is_one_attack_worth_all_its_points():
    state = commit(ALL, "Sorcery", ["Vey", adds("Shaman", 35)], "Raider", points=50)
    assert (latest(state).outcome.totals, now(state, "Vey")[0], now(state, "Shaman")[0]) == ((500, 60), 25, 5)
    state = step(state, Correct, reason="a slip", terms=Terms(approach="Weapon"))
    assert (latest(state).outcome.totals, now(state, "Vey")[0], now(state, "Shaman")[0]) == ((85, 60), 40, 40)


def test_a_share_needs_its_players_consent_and_falls_to_the_lead_if_they_back_out():
    state = declare(ALL, "Sorcery", ["Shaman", adds("Vey", 10)], "Raider", points=30)
    with pytest.raises(RuleError, match="Vey must agree"):
        step(state, Commit)
    state = step(step(state, Withdraw, character="Vey"), Commit)
    assert (now(state, "Shaman")[0], now(state, "Vey")[0]) == (10, 40)


def test_the_lead_alone_pays_for_one_more_question():
    state = ALL.with_characters(sheet("Bo", 0, 0, 20, forms=("Necromancy",)))
    state = step(commit(state, "Necromancy", ["Mor", adds("Bo", 20)], points=22, effect="questions"), AskAgain)
    assert (now(state, "Mor")[2], now(state, "Bo")[2]) == (57, 0)


def test_allies_named_for_a_conjuration_share_it_equally(dyspedi):
    dyspedi.rule("I conjure a boat", "Pip", {"points": 21}, allies=["Vey"])
    dyspedi.act(Commit(ruling=1, for_all=True))
    assert (now(dyspedi.state, "Pip")[1], now(dyspedi.state, "Vey")[1]) == (39, 20)


def test_a_pooled_channelling_is_spent_by_the_first_victor_who_knows_the_form():
    state = commit(ALL, "Channel", "Ash Vey", "Raider Shaman", force="Entropy")
    assert (latest(state).outcome.totals, waiting(state)) == ((105, 85), [("spend", 0, 20)])
    assert spender(state, latest(state)).name == "Vey"
    assert [name for name in ("Ash", "Vey") if permits(state, name, Spend(ruling=1, siphoned=1))] == ["Vey"]

    state = step(state, Spend, siphoned=20, own=2)
    assert [now(state, name)[0] for name in ("Ash", "Vey", "Raider", "Shaman")] == [50, 38, 35, 30]
    assert latest(state).outcome.totals == (220 + 90, 110)
    with pytest.raises(RuleError, match="no siphon waiting"):
        spender(state, latest(state))


@pytest.mark.parametrize(("siphoned", "left"), [(3, [19, 0, 9]), (8, [16, 0, 7]), (31, [0, 0, 0])])
def test_losers_give_up_equal_shares_as_far_as_each_can(siphoned, left):
    losers = [sheet("A", 0, 20, 1), sheet("B", 0, 1, 1), sheet("C", 0, 10, 1)]
    state = commit(table(PIP, VEY, *losers), "Channel", "Pip Vey", "A B C", force="Genesis")
    assert waiting(state) == [("spend", 0, 31)]
    state = step(state, Spend, siphoned=siphoned, creation=creation("Urn", siphoned, siphoned, siphoned))
    assert [now(state, name)[1] for name in "ABC"] == left


def test_a_creation_among_the_losers_resists_but_yields_only_entropy():
    state = commit(ALL, "Channel", "Mor Ash", "Pip Hound", force="Stasis")
    assert (latest(state).outcome.totals, waiting(state)) == ((100, 35), [("spend", 0, 20)])
    state = step(state, Spend, siphoned=20)
    assert (now(state, "Pip")[2], now(state, "Hound")[2]) == (0, 15)


def test_a_siphon_cannot_be_aimed_at_the_casters_own_side():
    with pytest.raises(RuleError, match="on the caster's side"):
        step(commit(ALL, "Channel", "Vey Ash", "Raider", force="Entropy"), Spend, siphoned=1, target="Ash")


@pytest.mark.parametrize(("counter", "attack"), [(True, 10 + 90), (False, 10)])
def test_defenders_who_win_a_channelling_join_the_attack_only_if_they_meant_to_counter(counter, attack):
    state = commit(ALL, "Channel", "Shaman", "Ash Vey", force="Entropy", counter=counter)
    assert latest(step(state, Spend, siphoned=1)).outcome.totals == (attack, 50)


def test_a_defender_who_backs_out_stops_only_their_own_sheets_countering():
    state = declare(ALL, "Weapon", "Raider", ["Ash", "Pip", "Hound", Part(name="Vey", sorcery=9)], counter=True)
    state = step(step(state, Withdraw, character="Pip"), Agree, character="Ash")
    assert wording.matchup(state.rulings[1]).endswith("Hound and Vey; only Ash and Vey counter")
    assert awaited(state, latest(state)) == ["Vey"]
    with pytest.raises(RuleError, match="nothing to back out of"):
        step(state, Withdraw, character="Pip")

    state = step(step(state, Withdraw, character="Vey"), Commit, for_all=True)
    outcome = latest(state).outcome
    assert (outcome.totals, outcome.counter, now(state, "Vey")[0]) == ((80, 200), (90, 60), 40)


def test_there_is_no_counter_once_every_defender_has_backed_out():
    state = declare(ALL, "Weapon", "Raider", "Ash Mor", counter=True)
    state = step(step(state, Withdraw, character="Ash"), Withdraw, character="Mor")
    assert view(state, "Ash").offers[0].totals == {"defence": 160}
    assert latest(step(state, Commit)).outcome.counter is None


def test_a_helpless_defender_who_does_not_counter_blocks_nobody():
    state = ALL.with_characters(MOR.at(forces(0, 0, 0)))
    state = commit(state, "Weapon", "Raider", ["Ash", Part(name="Mor", counters=False)], counter=True)
    assert latest(state).outcome.counter == (90, 60)


def against_a_sorcerous_counter(points):
    return commit(ALL, "Channel", "Vey", [Part(name="Shaman", sorcery=points)], force="Entropy", counter=True)


@pytest.mark.parametrize(("declared", "counter", "left"), [(20, 200, 10), (30, 300, 0), (35, 300, 0)])
def test_a_declared_sorcery_counter_meets_the_siphon_with_what_entropy_is_left(declared, counter, left):
    state = against_a_sorcerous_counter(declared)
    assert now(state, "Shaman")[0] == 40
    state = step(state, Spend, siphoned=10)
    outcome = latest(state).outcome
    assert (outcome.totals, outcome.counter, outcome.victor) == ((100, 50), (counter, 60), 1)
    assert now(state, "Shaman")[0] == left
    assert step(state, Void, reason="a slip").characters == ALL.characters


@pytest.mark.parametrize(("fields", "left"), [({"siphoned": 0}, 40), ({"siphoned": 10, "target": "Raider"}, 30)])
def test_a_declared_counter_costs_nothing_if_no_blow_comes(fields, left):
    assert now(step(against_a_sorcerous_counter(20), Spend, **fields), "Shaman")[0] == left


def test_a_channeller_who_loses_counters_with_the_sorcery_that_they_declared():
    state = commit(ALL, "Channel", [Part(name="Shaman", sorcery=20)], "Vey", force="Entropy", counter=True)
    state = step(state, Spend, siphoned=10)
    assert (latest(state).outcome.counter, now(state, "Shaman")[0]) == ((200, 60), 10)


def test_an_allys_declared_sorcery_joins_the_siphons_attack():
    state = commit(ALL, "Channel", ["Vey", Part(name="Shaman", sorcery=20)], "Raider", force="Entropy")
    state = step(state, Spend, siphoned=10)
    assert (latest(state).outcome.totals, now(state, "Shaman")[0]) == ((300, 60), 20)


def test_sorcery_declared_for_a_channelling_is_checked_then():
    with pytest.raises(RuleError, match="1 short"):
        against_a_sorcerous_counter(41)
