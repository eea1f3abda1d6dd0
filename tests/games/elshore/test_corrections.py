"""Correcting and voiding an older ruling."""

import datetime

import pytest

from assistant.errors import InputError, RuleError
from assistant.games.elshore import (
    Agree,
    Claim,
    Command,
    Commit,
    Correct,
    EditCharacter,
    Feed,
    Midnight,
    Requote,
    Roll,
    SettleBacklash,
    Void,
)
from tests.campaign import elshore_steps
from tests.games.elshore.builders import (
    act,
    actives,
    books,
    botched,
    committed,
    configured,
    edited,
    moved,
    play,
    quoted,
    rolled,
    sheet,
    summary,
    table,
    terms,
)

VOID = Void(ruling=1, reason="A mistake")
PAIR = table(sheet(), sheet("Tam"))
BOX = Feed(source="Ïsuulë", credits=10, isuule=True)
SOVEREIGN = sheet(dots={"Sovereignty": 3, "Aegis": 1})


def correction(*ruled, precedent_too=True):
    return Correct(ruling=1, terms=terms(*ruled), reason="Misjudged", precedent_too=precedent_too)


@pytest.mark.parametrize(("cost", "left"), [(40, [260, 290]), (100, [200, 275])])
def test_a_correction_moves_the_difference_for_every_payer(cost, left):
    state = act(committed(PAIR, helpers=["Tam"]), correction(cost))
    assert actives(state) == left
    assert rolled(state).characters == act(rolled(committed(PAIR, helpers=["Tam"])), correction(cost)).characters


def test_a_correction_keeps_the_region_of_the_time():
    state = moved(rolled(committed(table(density="thin"))), density="high")
    assert books(act(state, correction(40))) == (240, 0)


def test_a_correction_may_empty_a_pool_but_not_overdraw_it():
    state = committed(rolled(committed(table())), 200)
    assert books(act(state, correction(100))) == (200, 200)
    with pytest.raises(RuleError, match=r"overdraw Ilue, who has 40 active credits and would owe 41. Charge less"):
        act(state, correction(101))


@pytest.mark.parametrize("fix", [VOID, correction(40), correction(3000)])
@pytest.mark.parametrize("steps", [[Roll(ruling=1), Midnight()], [Midnight()]])
def test_a_previous_days_payment_leaves_todays_pool_alone(fix, steps):
    state = rolled(committed(act(committed(table()), *steps), 100))
    assert books(act(state, fix)) == (200, 0)
    assert "earlier day" in summary(state, fix)


@pytest.mark.parametrize("fix", [VOID, correction(40, "Formcraft", 10)])
def test_dice_once_rolled_and_later_rulings_stand(fix):
    before = rolled(committed(rolled(committed(table()), 6, 6, 6, 2, 2, 2)))
    after = act(before, fix)
    assert after.rulings[2] == before.rulings[2]
    assert (after.rulings[1].play.outcome.degree, after.rulings[1].play.quote.difficulty) == ("clean", 6)


def test_a_difficulty_corrected_before_the_roll_is_capped_by_the_die_committed_to():
    state = committed(table(sheet(dots={"Formcraft": 1, "Aegis": 1})), 10, "Formcraft + Aegis")
    state = configured(state, sides=6, ladder=(3, 4, 4, 5, 6))
    assert play(act(state, correction(10, "Formcraft + Aegis", 6))).quote.difficulty == 7


@pytest.mark.parametrize(("precedent_too", "precedent"), [(True, 40), (False, 60)])
@pytest.mark.parametrize("stage", [quoted, committed])
def test_the_gm_chooses_whether_the_precedent_changes(stage, precedent_too, precedent):
    state = act(stage(table()), correction(40, precedent_too=precedent_too))
    assert (play(state).quote.price, state.rulings[1].terms.cost) == (40, precedent)


def test_a_fresh_quote_keeps_a_correction():
    state = act(quoted(table()), correction(40, precedent_too=False), Requote(ruling=1), Commit(ruling=1))
    assert (books(state), state.rulings[1].terms.cost) == ((300, 40), 60)


def test_a_corrected_share_needs_consent_again():
    state = act(quoted(PAIR, helpers=["Tam"]), Agree(ruling=1, character="Tam"))
    assert [play(act(state, correction(cost))).agreed for cost in (59, 61)] == [("Tam",), ()]


def test_adding_then_removing_a_domain_restores_the_quote():
    state = quoted(table(sheet(dots={"Formcraft": 3, "Aegis": 1})))
    assert act(state, correction(60, "Formcraft + Aegis"), correction(60)) == state


def test_a_correction_neither_removes_the_roll_nor_charges_the_ark():
    with pytest.raises(RuleError, match="Void the ruling"):
        act(committed(table()), correction(5, "Universal"))
    assert books(act(committed(table(sheet(biotech=1)), 5, "Universal"), correction(10, "Universal"))) == (300, 0)


@pytest.mark.parametrize("steps", [0, 1, 2, 3])
def test_voiding_at_any_stage_repays_everyone_and_leaves_no_precedent(steps):
    state = quoted(PAIR, helpers=["Tam"], feeds=[BOX])
    state = act(state, *[Commit(ruling=1, for_all=True), Roll(ruling=1), correction(80)][:steps], VOID)
    assert (state.characters, state.rulings[1].counts) == (PAIR.characters, False)
    with pytest.raises(RuleError, match="is void"):
        act(state, VOID)


def test_a_refund_stops_at_maximum():
    assert books(act(edited(rolled(committed(table())), level=1), VOID)) == (100, 0)


def test_voiding_repays_those_who_remain():
    assert actives(act(rolled(committed(PAIR, helpers=["Tam"])).without_character("Tam"), VOID)) == [300]


def test_voiding_takes_back_its_lockout_and_its_catastrophe():
    before = table(sheet(dots={"Sovereignty": 3}), stormed=True)
    after = act(botched(committed(before, 100, "Sovereignty")), SettleBacklash(ruling=1, lockout=True), VOID)
    assert (after.world, after.characters) == (before.world, before.characters)


# What a correction changes.


def test_corrected_terms_change_only_what_is_named_and_revised_ones_follow_the_tier():
    old = terms(60, "Formcraft", 6)
    assert old.corrected({"cost": "1,200"}) == terms(1200, "Formcraft", 6)
    assert old.corrected({"attunement": "aegis"}) == terms(60, "Aegis", 6)
    assert old.revised({"cost": "1,200"}) == terms(1200, "Formcraft", 8)
    with pytest.raises(InputError, match="Cost"):
        old.corrected({"cost": 0})


@pytest.mark.parametrize("stage", [quoted, committed])
def test_correcting_only_the_cost_leaves_the_difficulty(stage):
    corrected = play(act(stage(table()), correction(120)))
    assert (corrected.quote.price, corrected.quote.difficulty, corrected.terms.difficulty) == (120, 6, 6)


def test_an_attunement_corrected_before_the_roll_rolls_the_pool_that_it_then_had():
    state = table(sheet(dots={"Formcraft": 3, "Aegis": 1}), sheet("Tam"))
    state = committed(state, helpers=["Tam"], feeds=[BOX])
    state = act(edited(state, focus=5, dots={"Aegis": 5}), correction(60, "Aegis"))
    assert play(state).quote.pool == {"Focus": 3, "Aegis": 1}
    assert len(play(rolled(state)).outcome.faces) == 4


@pytest.mark.parametrize(
    ("ruled", "reason"), [((60, "Aegis"), "no dot in Aegis"), ((3001,), "more than one user"), ((500,), "is deep")]
)
def test_a_correction_before_the_roll_is_refused_if_it_could_not_have_been_committed(ruled, reason):
    lead = sheet(level=40, dots={"Formcraft": 5 if ruled == (3001,) else 3})
    state = committed(table(lead, settings={"depth": "block"}))
    with pytest.raises(RuleError, match=f"could not have been committed.*{reason}"):
        act(edited(state, dots={"Formcraft": 5, "Aegis": 5}), correction(*ruled))
    assert play(act(rolled(state), correction(*ruled))).terms.cost == ruled[0]


def test_a_correction_is_priced_on_the_settings_and_the_maximum_of_the_time():
    party = table(sheet(dots={"Formcraft": 3, "Aegis": 1}), sheet("Tam"))
    state = rolled(committed(party, 20, "Formcraft + Aegis", helpers=["Tam"]))
    state = configured(edited(state, level=9), cost_step="double", shares_count_above=0, densities={"normal": 2})
    assert play(act(state, correction(64, "Formcraft + Aegis"))).quote.bills == {"Ilue": 300, "Tam": 80}


def as_format_1(state):
    """The table with ruling 1 as the first format stored it."""
    ruling = state.rulings[1]
    return state.with_ruling(ruling.but(play=ruling.play.but(commitment=None, resolved_at={})))


def test_a_ruling_from_format_1_is_corrected_on_what_its_quote_records():
    party = table(sheet(dots={"Formcraft": 3, "Aegis": 1}), density="thin")
    state = as_format_1(committed(party, 20, "Formcraft + Aegis", feeds=[BOX]))
    state = configured(moved(state), cost_step="double", densities={"normal": 1})
    quote = play(act(state, correction(30, "Aegis + Formcraft"))).quote
    assert (quote.price, quote.pool) == (225, {"Focus": 3, "Aegis": 1})
    with pytest.raises(RuleError, match="no dot in Cognition"):
        act(state, correction(30, "Cognition"))


def test_a_ruling_from_format_1_is_corrected_for_the_payers_who_remain():
    state = as_format_1(rolled(committed(PAIR, helpers=["Tam"]))).without_character("Ilue")
    assert actives(act(state, correction(40))) == [290]


# Edits since the payment.


def edit(**changes):
    return EditCharacter(name="Ilue", changes=changes)


@pytest.mark.parametrize(
    ("steps", "voided", "at_100"),
    [
        ([Roll(ruling=1), edit(credits=50)], 50, 50),
        ([edit(credits=200), Roll(ruling=1)], 200, 100),
        ([Roll(ruling=1), edit(level=1), edit(level=3)], 100, 100),
        ([edit(level=1), Roll(ruling=1), edit(level=3)], 100, 0),
        ([Roll(ruling=1), edit(level=5), edit(focus=4)], 300, 200),
    ],
)
def test_an_edit_to_the_pool_stands_as_it_would_have(steps, voided, at_100):
    state = act(committed(table()), *steps)
    assert books(act(state, VOID)) == (voided, 0)
    assert books(act(state, correction(100))) == (at_100, 0)
    assert books(act(state, correction(100), correction(20), VOID)) == (voided, 0)


def test_a_refund_is_trimmed_when_the_level_was_lowered_and_not_afterwards():
    state = rolled(committed(edited(rolled(committed(table(), 250)), level=1), 30))
    assert books(act(state, VOID)) == (70, 0)


def test_a_correction_cannot_overdraw_the_pool_that_an_edit_found():
    state = edited(rolled(committed(table())), level=2)
    with pytest.raises(RuleError, match="overdraw Ilue"):
        act(state, correction(301))


def test_voiding_clears_its_box_unless_the_track_has_been_typed_in_since():
    state = committed(edited(table(), isuule=2), feeds=[BOX])
    assert act(state, VOID).characters["Ilue"].isuule == 2
    assert act(edited(state, isuule=5), VOID).characters["Ilue"].isuule == 5


def test_the_box_behind_a_claim_cannot_be_voided_from_under_it():
    state = act(committed(table(sheet(isuule=9)), feeds=[BOX]), Claim(name="Ilue"))
    with pytest.raises(RuleError, match="Undo the claim"):
        act(state, VOID)


# Lockouts and catastrophes.


def locked_out_twice():
    state = committed(committed(table(SOVEREIGN), 20, "Sovereignty"), 20, "Sovereignty")
    for number in (1, 2):
        state = act(state, Roll(ruling=number, successes=0, ones=6), SettleBacklash(ruling=number, lockout=True))
    return state


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_voiding_one_of_two_lockouts_leaves_the_other(first, second):
    state = act(locked_out_twice(), VOID.but(ruling=first))
    assert state.characters["Ilue"].locked_out_by == second
    assert act(state, VOID.but(ruling=second)).characters["Ilue"].locked_out_by is None


@pytest.mark.parametrize("ending", [Midnight(), edit(locked_out_by=None)])
def test_midnight_or_an_edit_ends_both_lockouts_for_good(ending):
    state = act(locked_out_twice(), ending)
    assert state.characters["Ilue"].lockouts == ()
    assert act(state, VOID.but(ruling=2)).characters["Ilue"].lockouts == ()


@pytest.mark.parametrize("stored", [lambda state: state, as_format_1])
@pytest.mark.parametrize(("midnight", "locked"), [(Midnight(), [None, None]), (Midnight(name="Tam"), [1, None])])
def test_a_lockout_ends_at_the_midnight_after_the_roll_however_late_it_is_settled(stored, midnight, locked):
    state = stored(botched(committed(table(SOVEREIGN, sheet("Tam")), 20, "Sovereignty", helpers=["Tam"])))
    state = act(state, midnight, SettleBacklash(ruling=1, lockout=True))
    assert [one.locked_out_by for one in state.characters.values()] == locked


def test_a_roll_made_after_midnight_locks_out_for_the_new_day():
    state = botched(act(committed(table(SOVEREIGN), 20, "Sovereignty"), Midnight()))
    assert act(state, SettleBacklash(ruling=1, lockout=True)).characters["Ilue"].locked_out_by == 1


def test_a_lockout_cannot_be_corrected_to_a_domain_that_brings_none():
    with pytest.raises(RuleError, match="only Sovereignty"):
        act(locked_out_twice(), correction(20, "Aegis"))


@pytest.mark.parametrize(("voided", "severity"), [(1, "serious"), (2, "catastrophic")])
def test_only_voiding_this_sessions_catastrophe_allows_another(voided, severity):
    state = botched(committed(table(sheet(level=9), stormed=True), 100))
    state = botched(committed(state.with_world(state.world.but(evening=datetime.date(2030, 1, 1))), 100))
    state = botched(committed(act(state, VOID.but(ruling=voided)), 100))
    assert play(state).backlash.severity == severity


def test_a_backlash_follows_a_corrected_cost_until_it_is_narrated():
    state = botched(committed(table(stormed=True), 100))
    lesser = act(state, correction(20))
    assert (play(lesser).backlash.severity, lesser.world.last_catastrophe) == ("serious", None)
    assert play(act(state, correction(120))).backlash.severity == "catastrophic"
    assert play(act(state, SettleBacklash(ruling=1), correction(20))).backlash.severity == "catastrophic"


# Undoing, in a campaign file.


@pytest.mark.parametrize("fix", [VOID, correction(10)])
@pytest.mark.parametrize("between", [Midnight(), Midnight(name="Ilue"), {"action": "remove-character", "name": "Ilue"}])
def test_what_spared_a_sheet_cannot_be_undone_from_under_a_void_or_a_correction(elshore, between, fix):
    elshore_steps.rolled(elshore, cost=27)
    entry = elshore.act(between)
    elshore.act(fix)
    with pytest.raises(RuleError, match="builds on"):
        elshore.undo(entry.id)
    elshore.undo()
    elshore.undo(entry.id)
    elshore.act(VOID)
    assert elshore_steps.active(elshore) == 300


def test_midnight_cannot_be_undone_from_under_a_lockout_that_it_ended(elshore):
    elshore_steps.edit(elshore, "Ilue", dots={"Sovereignty": 2})
    number = elshore.confirm("Open the ward", terms(20, "Sovereignty"), Command(caster="Ilue")).id
    elshore.act(Commit(ruling=number))
    elshore.act(Roll(ruling=number, successes=0, ones=3))
    entry = elshore.act(Midnight())
    elshore.act(SettleBacklash(ruling=number, lockout=True))
    with pytest.raises(RuleError, match="builds on"):
        elshore.undo(entry.id)


def test_the_edit_that_allowed_a_free_command_cannot_be_undone_from_under_it(elshore):
    entry = elshore_steps.edit(elshore, "Ilue", biotech=1)
    elshore.act(Commit(ruling=elshore.confirm("A light", terms(5, "Universal"), Command(caster="Ilue")).id))
    with pytest.raises(RuleError, match="builds on"):
        elshore.undo(entry.id)


@pytest.mark.parametrize("fix", [VOID, correction(10)])
def test_a_namesake_is_never_repaid(elshore, fix):
    elshore_steps.rolled(elshore, cost=27)
    elshore.remove_character("Ilue")
    elshore_steps.join(elshore, "Ilue", level=3, credits=100)
    assert "Ilue (former) has left" in elshore.act(fix).summary
    assert elshore_steps.active(elshore) == 100
