"""The worked examples, by number, with their exact figures."""

import pytest

from assistant.errors import InputError, RuleError
from assistant.games.elshore import Advance, Awaken, Commit, Decline, Feed, Requote, Settings, SettleBacklash, Withdraw
from assistant.games.elshore.rules.pricing import step_up
from assistant.games.elshore.rules.sheet import access
from assistant.games.elshore.rules.terms import tier
from tests.games.elshore.builders import (
    act,
    actives,
    assess,
    books,
    committed,
    edited,
    moved,
    play,
    quoted,
    rolled,
    sheet,
    table,
)

HELPERS = ("Ana", "Bo", "Cy", "Di")


def outcome(state):
    return play(state).outcome.successes, play(state).outcome.degree


def test_01_a_boundary_belongs_to_the_higher_tier():
    tiers = [tier(cost) for cost in (19, 20, 99, 100, 499, 500, 2999, 3000)]
    assert tiers == ["Low", "Moderate", "Moderate", "High", "High", "Extreme", "Extreme", "Mythic"]


@pytest.mark.parametrize(
    ("base", "density", "price"), [(60, "high", 30), (60, "normal", 60), (60, "thin", 90), (75, "thin", 113)]
)
def test_02_density_changes_price_but_not_tier_or_difficulty(base, density, price):
    quote = play(quoted(table(density=density), base)).quote
    assert (quote.price, tier(quote.stepped), quote.difficulty) == (price, "Moderate", 6)


def test_03_ones_cancel_nothing_and_tens_count_once():
    state = rolled(committed(table(), 60), 2, 6, 7, 1, 10, 4)
    assert (outcome(state), books(state)) == ((3, "clean"), (240, 0))


def test_04_declining_is_free_but_a_failed_roll_still_spends_credit():
    state = act(quoted(table(sheet(level=1, focus=1)), 40), Decline(ruling=1))
    assert books(state) == (100, 0)
    state = rolled(committed(state, 40), 1, 2, 5, 4)
    assert (outcome(state), books(state)) == ((0, "failure"), (60, 0))


@pytest.mark.parametrize(
    ("boxes", "faces", "expected"),
    [
        (0, (1, 1, 2, 3, 4, 5), (0, "critical failure")),
        (1, (1, 1, 2, 3, 4, 5, 5), (0, "failure")),
        (0, (1, 1, 1, 1, 1, 6), (1, "rough")),
    ],
)
def test_05_a_critical_needs_no_success_and_a_third_of_ones(boxes, faces, expected):
    state = rolled(committed(table(sheet(isuule=boxes))), *faces)
    assert outcome(state) == expected
    assert bool(play(state).backlash) == (expected[1] == "critical failure")


def test_06_isuule_dice_cannot_be_declined():
    state = committed(table(sheet(dots={"Energetics": 2}, isuule=2)), 60, "Energetics", 7)
    with pytest.raises(InputError, match=r"pool is 7 dice.*roll 2 more"):
        rolled(state, 7, 7, 8, 9, 10)
    assert outcome(rolled(state, 7, 7, 8, 9, 10, 2, 3)) == (5, "flawless")


def test_07_only_active_credit_can_pay():
    state = committed(table(sheet(level=2)), 120)
    assert (books(state), actives(state)) == ((200, 120), [80])
    with pytest.raises(RuleError, match="10 short"):
        committed(state, 90)
    state = rolled(state)
    assert books(state) == (80, 0)
    assert actives(committed(state, 80)) == [0]


def test_08_a_move_spoils_a_quote_but_not_a_commitment():
    state = moved(quoted(table(sheet(level=1))), density="thin")
    with pytest.raises(RuleError, match="Was 60, now 90"):
        act(state, Commit(ruling=1))
    state = act(state, Requote(ruling=1), Commit(ruling=1))
    assert actives(state) == [10]
    assert books(rolled(moved(state, density="high"))) == (10, 0)


def test_09_a_new_level_fills_at_midnight():
    state = edited(table(sheet(level=2, credits=50), minutes=8 * 60), level=3)
    assert (books(state), state.characters["Ilue"].maximum) == ((50, 0), 300)
    state = act(state, Advance(minutes=7 * 60))
    assert (state.world.clock, books(state)) == ("Day 1, 15:00", (50, 0))
    state = act(state, Advance(minutes=60))
    assert (state.world.clock, books(state)) == ("Day 2, 0:00", (300, 0))


@pytest.mark.parametrize(("hours", "clock"), [(3, "Day 2, 1:00"), (40, "Day 4, 6:00")])
def test_10_nothing_carries_over_midnight(hours, clock):
    state = act(table(sheet(level=2, credits=30), minutes=14 * 60), Advance(minutes=60 * hours))
    assert (state.world.clock, books(state)) == (clock, (200, 0))


def test_11_a_roll_after_midnight_is_paid_from_the_old_day():
    state = act(committed(table(minutes=15 * 60 + 50), 100), Advance(minutes=20))
    assert books(state) == books(rolled(state)) == (300, 0)


def test_12_a_step_multiplies_by_five_and_reaches_the_next_tier():
    assert [step_up(cost, Settings()) for cost in (2, 19, 60, 99, 500, 3000)] == [20, 95, 300, 495, 3000, 15_000]


def test_13_a_combination_rolls_the_primary_and_needs_every_domain():
    state = table(sheet(dots={"Formcraft": 4, "Energetics": 1}), density="thin")
    state = rolled(committed(state, 25, "Formcraft + Energetics", 6), 7, 6, 6, 2, 9, 1, 3)
    quote = play(state).quote
    assert (quote.stepped, tier(quote.stepped), quote.price, quote.difficulty, quote.dice) == (125, "High", 188, 7, 7)
    assert outcome(state) == (2, "solid")
    with pytest.raises(RuleError, match="no dot in Energetics"):
        quoted(table(), 25, "Formcraft + Energetics")


@pytest.mark.parametrize(("base", "difficulty", "warnings"), [(5, 7, 0), (8, 10, 0), (9, 10, 1)])
def test_14_difficulty_steps_stop_at_the_cap(base, difficulty, warnings):
    state = table(sheet(dots={"Formcraft": 3, "Energetics": 1, "Aegis": 1}), density="high")
    now = assess(state, 10, "Formcraft + Energetics + Aegis", base)
    assert (now.quote.stepped, now.quote.price, now.quote.difficulty) == (250, 125, difficulty)
    assert now.warnings == ("The difficulty is capped at 10.",) * warnings


def test_15_a_precedent_is_priced_afresh():
    state = rolled(committed(table(density="thin")))
    assert play(state).quote.price == 90
    assert assess(moved(state, density="high"), state.rulings[1].terms.cost).quote.price == 30


def test_16_helpers_pay_on_top_and_only_the_rated_add_a_die():
    state = table(sheet(focus=2), sheet("Ana"), sheet("Bo", isuule=3), sheet("Cy", dots={"Aegis": 1}), density="thin")
    now = assess(state, helpers=HELPERS[:3])
    assert (now.quote.bills, now.quote.dice) == ({"Ilue": 90, "Ana": 23, "Bo": 23, "Cy": 23}, 7)
    assert [warning.split()[0] for warning in now.warnings] == ["Cy"]
    assert 1200 - sum(actives(committed(state, helpers=HELPERS[:3]))) == 159


def test_17_all_pay_or_none_do():
    party = table(sheet(focus=2), sheet("Ana", credits=24), *map(sheet, ("Bo", "Cy", "Di", "Ed")))
    state = quoted(party, 100, helpers=("Bo", "Ana"))
    with pytest.raises(RuleError, match="Ana has 24 active credits; their share is 25"):
        act(state, Commit(ruling=1, for_all=True))
    quote = play(act(state, Withdraw(ruling=1, character="Ana"))).quote
    assert (quote.bills, quote.dice) == ({"Ilue": 100, "Bo": 25}, 6)
    with pytest.raises(RuleError, match="At most 4"):
        quoted(party, 100, helpers=(*HELPERS, "Ed"))


def test_18_shares_count_toward_what_lies_beyond_the_leads_maximum():
    masters = table(*(sheet(name, level=10) for name in ("Ilue", *HELPERS)))
    state = committed(masters, 4000, helpers=HELPERS)
    assert (actives(state), play(state).quote.pool["helpers"]) == ([0] * 5, 4)
    assert actives(committed(masters, 2000, helpers=HELPERS)) == [0, 500, 500, 500, 500]
    with pytest.raises(RuleError, match="this costs 2,000"):
        committed(masters, 2000)


def test_19_one_user_may_spend_three_thousand_and_no_more():
    state = table(sheet(level=40, npc=True))
    assert actives(committed(state, 3000)) == [1000]
    with pytest.raises(RuleError, match="3,001 credits is more than one user"):
        committed(state, 3001)
    thin = quoted(moved(state, density="thin"), 2400)
    assert tier(play(thin).quote.stepped) == "Extreme"
    with pytest.raises(RuleError, match="3,600 credits is more than one user"):
        act(thin, Commit(ruling=1))


def test_20_a_spent_box_counts_from_the_next_roll():
    state = table(
        sheet(level=10, focus=4, dots={"Formcraft": 5}, isuule=9), sheet("Ana", level=10), sheet("Bo", level=10)
    )
    state = committed(state, 3200, helpers=HELPERS[:2], feeds=[Feed(source="Ïsuulë", credits=1000, isuule=True)])
    lead, quote = state.characters["Ilue"], play(state).quote
    assert (quote.bills, quote.dice) == ({"Ilue": 600, "Ana": 800, "Bo": 800}, 20)
    assert (lead.isuule, lead.claimable(state.world), lead.npc) == (10, True, False)
    assert assess(state).quote.pool["Ïsuulë"] == 10


def test_21_only_awakening_helps_a_non_user():
    state = table(sheet(level=2, dots={}, tokens=["relic"]), recognises=True, density="thin")
    with pytest.raises(RuleError, match=r"Non-user.*first Attunement dot"):
        quoted(state, 5, "Universal")
    state = committed(act(state, Awaken(name="Ilue", domain="Cognition")), 5, "Universal")
    assert (books(state), state.rulings[1].status, play(state).outcome) == ((192, 0), "done", None)


def maan(**fields):
    return sheet(species="Maan", level=2, credits=150, dots={"Vitalurgy": 2}, **fields)


@pytest.mark.parametrize(("tokens", "reason"), [((), "no token"), (["Annil tag"], "only to its own species")])
def test_22_a_maan_without_a_working_token_is_blocked(tokens, reason):
    with pytest.raises(RuleError, match=f"{reason}. A relic, a tag made for the Maan"):
        quoted(table(maan(tokens=tokens)), 40, "Vitalurgy")


@pytest.mark.parametrize(
    ("fields", "recognises"),
    [
        ({"tokens": ["Maan tag"]}, False),
        ({"tokens": ["Annil tag", "relic"]}, False),
        ({}, True),
        ({"grel": "known"}, False),
        ({"grel": "hidden"}, False),
    ],
)
def test_22_any_one_working_path_is_enough(fields, recognises):
    state = committed(table(maan(**fields), recognises=recognises), 40, "Vitalurgy")
    assert (actives(state), play(state).quote.dice) == ([110], 5)


def test_23_a_meir_has_the_ark_and_nothing_else():
    state = table(sheet(), sheet("Korr", species="Meir", biotech=1, tokens=["relic"]), density="thin", recognises=True)
    assert books(committed(state, 10, "Universal", caster="Korr"), "Korr") == (300, 0)
    with pytest.raises(RuleError, match="recognises no Meir"):
        quoted(state, caster="Korr")
    with pytest.raises(RuleError, match="Korr cannot help"):
        quoted(state, helpers=["Korr"])
    with pytest.raises(RuleError, match="a dot of Biotech Usage"):
        quoted(edited(state, "Korr", biotech=0), 10, "Universal", caster="Korr")


def test_24_any_dot_opens_universal_commands_but_only_its_own_domain():
    with pytest.raises(RuleError, match="needs a dot in any Attunement"):
        quoted(table(sheet(species="Erg", tokens=["Erg tag"], dots={})), 5, "Universal")
    state = table(sheet(dots={"Aegis": 1}), density="high")
    assert books(committed(state, 10, "Universal")) == (295, 0)
    with pytest.raises(RuleError, match="no dot in Vitalurgy"):
        quoted(state, 10, "Vitalurgy")
    deep = assess(state, 100, "Aegis")
    assert (deep.blocks, deep.quote.difficulty) == ((), 7)
    assert deep.warnings == ("This High command is deep for Aegis 1; it suits 3 dots.",)


def cure(domain, dots, isemh, helpers=()):
    party = [sheet(name, level=40, dots={domain: dots}) for name in ("Ilue", *HELPERS)]
    return quoted(table(*party, isemh=isemh), 3000, domain, intent="Cure her heart-fever", helpers=helpers)


@pytest.mark.parametrize(
    "attempt", [("Vitalurgy", 5, True), ("Sovereignty", 4, True, HELPERS), ("Sovereignty", 5, False)]
)
def test_25_lesser_cures_of_heart_fever_are_blocked(attempt):
    with pytest.raises(RuleError, match="cure") as refusal:
        cure(*attempt)
    assert "Sovereignty" not in refusal.value.public
    assert "ISEMH" not in refusal.value.public


def test_25_the_true_cure_is_secret_and_must_be_paid_for_and_rolled():
    state = act(cure("Sovereignty", 5, True), Commit(ruling=1))
    assert (books(state), play(state).stage, state.rulings[1].secret) == ((4000, 3000), "committed", True)


def test_26_a_lockout_falls_on_every_payer_until_midnight():
    party = [sheet(name, dots={"Sovereignty": 2}) for name in ("Ilue", "Ana")]
    state = committed(table(*party, sheet("Bo"), minutes=600), 200, "Sovereignty", 7, helpers=HELPERS[:2])
    state = rolled(state, 1, 1, 3, 4, 5, 6)
    assert (play(state).backlash.severity, actives(state)) == ("serious", [100, 250, 250])
    state = act(state, SettleBacklash(ruling=1, lockout=True), Advance(minutes=6 * 60 - 1))
    assert {access(one, state.world).label for one in state.characters.values()} == {"Locked out"}
    state = act(state, Advance(minutes=1))
    assert {access(one, state.world).label for one in state.characters.values()} == {"User"}


def test_27_one_catastrophe_in_an_evening_is_enough():
    state = table(sheet(dots={"Energetics": 2}), stormed=True)
    for severity, left in [("catastrophic", 200), ("serious", 100)]:
        state = rolled(committed(state, 100, "Energetics", 7), 1, 1, 2, 6, 5)
        assert (play(state).backlash.severity, books(state)) == (severity, (left, 0))


def test_28_a_retry_costs_full_price():
    state = rolled(committed(table(sheet(level=1, focus=1)), 50), 2, 3, 4, 5)
    assert (outcome(state), books(state)) == ((0, "failure"), (50, 0))
    state = rolled(committed(state, 50), 6, 2, 3, 4)
    assert (outcome(state), books(state)) == ((1, "rough"), (0, 0))
    with pytest.raises(RuleError, match="5 short"):
        committed(state, 5, "Universal")
