"""Quotes, consent, blocks and backlash, where the worked examples leave off."""

import datetime
import math

import pytest

from assistant.errors import NOT_POSSIBLE, InputError, RuleError
from assistant.games.actions import Action
from assistant.games.elshore import Agree, Command, Commit, Decline, Feed, Requote, Roll, SettleBacklash, Withdraw
from tests.games.elshore.builders import (
    act,
    actives,
    assess,
    books,
    botched,
    committed,
    edited,
    moved,
    play,
    quoted,
    rolled,
    sheet,
    summary,
    table,
)

BOX = Feed(source="Ïsuulë", credits=1000, isuule=True)


def pair(**helper):
    return table(sheet(), sheet("Tam", **helper))


def test_a_quote_reserves_nothing_and_a_declined_one_is_still_a_precedent():
    state = quoted(table())
    assert books(state) == (300, 0)
    assert act(state, Decline(ruling=1)).rulings[1].counts


@pytest.mark.parametrize(
    ("before", "step", "reason"),
    [
        ([], Roll, "not been committed"),
        ([], SettleBacklash, "no backlash waiting"),
        ([Commit], Commit, "already committed"),
        ([Commit], Decline, "already committed"),
        ([Commit], Requote, "already committed"),
        ([Commit, Roll], Roll, "already resolved"),
        ([Decline], Commit, "was declined"),
    ],
)
def test_each_step_is_taken_once_and_in_order(before, step, reason):
    state = act(quoted(table()), *(earlier(ruling=1) for earlier in before))
    with pytest.raises(RuleError, match=reason):
        act(state, step(ruling=1))


def test_an_action_from_no_game_is_refused():
    with pytest.raises(RuleError, match="not an Elshore action"):
        act(table(), Action(action="fly"))


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("Ilue", {"isuule": 1}, "7 dice become 8"),
        ("Tam", {"dots": {"Aegis": 1}}, "7 dice become 6"),
        ("Ilue", {"species": "Bar"}, "no token"),
        ("Tam", {"species": "Bar"}, "Tam cannot help"),
        ("Ilue", {"place": {"density": "thin"}}, "Was 60, now 90"),
    ],
)
def test_a_change_spoils_a_quote_but_not_a_commitment(name, changes, reason):
    with pytest.raises(RuleError, match=reason):
        act(edited(quoted(pair(), helpers=["Tam"]), name, **changes), Commit(ruling=1, for_all=True))
    quote = play(rolled(edited(committed(pair(), helpers=["Tam"]), name, **changes))).quote
    assert (quote.bills, quote.dice) == ({"Ilue": 60, "Tam": 15}, 7)


@pytest.mark.parametrize(("name", "credits"), [("Ilue", 59), ("Tam", 14)])
def test_funds_are_checked_again_at_commitment(name, credits):
    with pytest.raises(RuleError, match="1 short"):
        act(edited(quoted(pair(), helpers=["Tam"]), name, credits=credits), Commit(ruling=1, for_all=True))


@pytest.mark.parametrize("name", ["Wits", "Formcraft", "helpers"])
def test_another_attribute_may_be_rolled_whatever_its_name(name):
    assert assess(table(sheet(attributes={name: 5})), attribute=name.upper()).quote.dice == 8


def test_losing_the_quoted_attribute_blocks_the_command_but_lets_a_helper_leave():
    state = quoted(edited(pair(), attributes={"Wits": 4}), attribute="Wits", helpers=["Tam"])
    state = act(edited(state, attributes={}), Withdraw(ruling=1, character="Tam"))
    with pytest.raises(RuleError, match=r"no Attribute called “Wits”. Roll Focus"):
        act(state, Commit(ruling=1))


def test_an_attribute_above_five_draws_a_warning():
    assert assess(table(sheet(focus=5))).warnings == ()
    assert assess(table(sheet(focus=6))).warnings == ("Focus 6 is above the usual 5.",)


def test_the_gm_sets_any_difficulty_that_the_die_can_show():
    assert [play(quoted(table(), 5, difficulty=hard)).quote.difficulty for hard in (2, 10)] == [2, 10]
    with pytest.raises(InputError, match="from 2 to 10"):
        quoted(table(), difficulty=11)


def test_a_domain_listed_twice_counts_once():
    assert assess(table(), 60, "Formcraft + formcraft").quote == assess(table()).quote


def test_a_helper_earns_one_die_for_any_involved_domain():
    both = {"Formcraft": 1, "Aegis": 1}
    state = table(sheet(dots=both), sheet("Tam", dots=both), sheet("Bo", dots={"Aegis": 5}))
    assert assess(state, 10, "Formcraft + Aegis", helpers=["Tam", "Bo"]).quote.pool["helpers"] == 2


def test_a_players_helper_must_agree_but_the_gms_need_not():
    state = quoted(pair(credits=15), helpers=["tam"])
    with pytest.raises(RuleError, match="Tam must agree to help first, or drop out"):
        act(state, Commit(ruling=1))
    assert actives(act(state, Agree(ruling=1, character="Tam"), Commit(ruling=1))) == [240, 0]
    assert actives(act(edited(state, "Tam", npc=True), Commit(ruling=1))) == [240, 0]


def test_consent_is_to_one_share_of_one_leads_command():
    state = act(quoted(table(*map(sheet, ("Ilue", "Tam", "Bo"))), helpers=["Tam"]), Agree(ruling=1, character="Tam"))
    assert play(act(state, Requote(ruling=1))).agreed == ("Tam",)
    assert play(act(moved(state, density="thin"), Requote(ruling=1))).agreed == ()
    assert play(act(state, Requote(ruling=1, command=Command(caster="Bo", helpers=["Tam"])))).agreed == ()


def test_only_a_helper_can_withdraw_and_only_before_commitment():
    with pytest.raises(RuleError, match="not asked to help"):
        act(quoted(pair()), Withdraw(ruling=1, character="Tam"))
    with pytest.raises(RuleError, match="already committed"):
        act(committed(pair(), helpers=["Tam"]), Withdraw(ruling=1, character="Tam"))


@pytest.mark.parametrize(
    ("cost", "helpers", "fed", "bill"),
    [(1000, 1, 1, 999), (3001, 1, 1, 2249), (3001, 4, 1, 999), (3001, 0, 2001, 1000), (60, 1, 1000, 0)],
)
def test_feed_comes_off_the_leads_bill_last_and_leaves_shares_alone(cost, helpers, fed, bill):
    state = table(*(sheet(name, level=10) for name in ("Ilue", *"ABCD")))
    now = assess(state, cost, helpers=list("ABCD")[:helpers], feeds=[Feed(source="A relic", credits=fed)])
    assert list(now.quote.bills.values()) == [bill, *[math.ceil(cost / 4)] * helpers]


@pytest.mark.parametrize(
    ("level", "cost", "helpers", "bill"),
    [
        (3, 299, 1, 299),
        (3, 300, 1, 300),
        (3, 301, 1, 300),
        (3, 400, 1, 300),
        (3, 404, 1, 303),
        (1, 2000, 4, 100),
        (40, 3001, 4, 3001),
        (40, 5000, 4, 4000),
    ],
)
def test_the_lead_pays_in_full_up_to_their_maximum_and_shares_count_beyond_it(level, cost, helpers, bill):
    state = table(sheet(level=level, credits=50), *(sheet(name) for name in "ABCD"))
    assert assess(state, cost, helpers=list("ABCD")[:helpers]).quote.bills["Ilue"] == bill


@pytest.mark.parametrize("cost", [1000, 1001, 2999, 3000, 3001, 4000])
def test_five_masters_can_afford_every_price_up_to_their_limit(cost):
    state = table(*(sheet(name, level=10) for name in ("Ilue", *"ABCD")))
    assert books(committed(state, cost, helpers=list("ABCD"))) == (1000, 1000)


@pytest.mark.parametrize(("cost", "remedy"), [(300, "wait for midnight"), (301, "find helpers or feed")])
def test_a_lead_is_told_to_wait_only_if_a_full_pool_would_do(cost, remedy):
    with pytest.raises(RuleError, match=remedy):
        committed(table(sheet(credits=10)), cost)


def test_a_relic_in_high_aether_is_no_feed():
    now = assess(table(sheet(level=40, tokens=["relic"]), density="high"), 6002)
    assert [block.kind for block in now.blocks] == ["support"]


def test_a_box_is_spent_win_or_lose():
    assert botched(committed(table(), feeds=[BOX])).characters["Ilue"].isuule == 1


def test_the_ark_comes_first_and_ignores_a_lockout():
    state = table(sheet(biotech=1))
    assert books(committed(edited(state, locked_out_by=9), 5, "Universal")) == (300, 0)
    assert books(committed(state, 5, "Universal", avoid_ark=True)) == (295, 0)
    assert books(committed(state, 5)) == (300, 5)


def test_a_lockout_closes_every_path():
    state = table(sheet(tokens=["relic"], grel="known", authorized_until=900, locked_out_by=9), recognises=True)
    with pytest.raises(RuleError, match=r"locked Ilue out.*until midnight"):
        quoted(state, 5, "Universal")


def test_an_override_lifts_a_rule_and_is_recorded():
    state = committed(table(), 60, "Aegis", override="A dream taught her")
    assert (books(state), play(state).command.override) == ((300, 60), "A dream taught her")


@pytest.mark.parametrize(
    ("command", "reason_and_remedy"),
    [
        ({"cost": 301}, "1 short. Ask for less"),
        ({"helpers": ["Tam"]}, "1 short. Go on without them"),
        ({"helpers": ["ilue"]}, "cannot be the lead.*Name each character once"),
        ({"helpers": ["Tam", "tam"]}, "listed twice"),
        ({"helpers": ["Tam"], "attunement": "Universal"}, "takes no helpers. Go on without them"),
        ({"feeds": [BOX]}, "no empty Ïsuulë box to spend. Find the feed elsewhere"),
    ],
)
def test_no_override_overdraws_a_pool_or_a_track(command, reason_and_remedy):
    with pytest.raises(RuleError, match=reason_and_remedy):
        committed(edited(pair(credits=14), isuule=10), override="I insist", **command)


def test_a_refusal_keeps_an_npcs_numbers_from_players():
    with pytest.raises(RuleError, match="Tam has 7") as refusal:
        committed(pair(npc=True, credits=7), helpers=["Tam"])
    assert refusal.value.public == NOT_POSSIBLE


@pytest.mark.parametrize(
    ("cost", "calm", "stormed"),
    [
        (19, "minor", "serious"),
        (99, "minor", "serious"),
        (100, "serious", "catastrophic"),
        (2999, "serious", "catastrophic"),
        (3000, "catastrophic", "catastrophic"),
    ],
)
def test_severity_follows_tier_and_storm_but_not_density(cost, calm, stormed):
    states = [table(sheet(level=40), density="high", stormed=storm) for storm in (False, True)]
    assert [play(botched(committed(state, cost))).backlash.severity for state in states] == [calm, stormed]


def test_severity_counts_domain_steps():
    state = committed(table(sheet(dots={"Formcraft": 1, "Aegis": 1})), 20, "Formcraft + Aegis")
    assert play(botched(state)).backlash.severity == "serious"


def test_a_new_evening_allows_another_catastrophe():
    state = botched(committed(table(stormed=True), 100))
    state = state.with_world(state.world.but(evening=datetime.date(2030, 1, 1)))
    assert play(botched(committed(state, 100))).backlash.severity == "catastrophic"


def test_a_lockout_needs_sovereignty_first_and_the_gms_word():
    state = table(sheet(dots={"Sovereignty": 1, "Aegis": 1}))
    with pytest.raises(RuleError, match="Only a Sovereignty backlash"):
        act(botched(committed(state, 10, "Aegis + Sovereignty")), SettleBacklash(ruling=1, lockout=True))
    state = botched(committed(state, 10, "Sovereignty"))
    assert assess(act(state, SettleBacklash(ruling=1)), 10, "Aegis").blocks == ()
    locked = summary(state, SettleBacklash(ruling=1, lockout=True))
    assert locked == "Backlash: minor. Locked out until midnight: Ilue."


@pytest.mark.parametrize(("secret", "told"), [(False, ("Dust. It warps.", "")), (True, ("Dust.", "It warps."))])
def test_a_consequence_joins_the_narration_unless_the_roll_was_secret(secret, told):
    state = act(committed(table()), Roll(ruling=1, successes=0, ones=2, secret=secret))
    state = state.with_ruling(state.rulings[1].but(narration="Dust."))
    ruling = act(state, SettleBacklash(ruling=1, consequence="It warps.")).rulings[1]
    assert (ruling.status, ruling.narration, ruling.note) == ("done", *told)
