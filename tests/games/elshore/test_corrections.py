"""Correcting and voiding an older ruling."""

import pytest

from assistant.errors import RuleError
from assistant.games.elshore import Agree, Commit, Correct, Feed, Midnight, Requote, Roll, SettleBacklash, Void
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


@pytest.mark.parametrize("fix", [VOID, correction(40), correction(9000)])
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
    state = quoted(PAIR, helpers=["Tam"], feeds=[Feed(source="Ïsuulë", credits=10, isuule=True)])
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
