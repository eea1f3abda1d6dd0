"""Rulings on one trick are one precedent, whether they were made here or came from a file."""

import datetime

import pytest

from assistant import Campaign
from assistant.campaign import tricks
from assistant.campaign.actions import Keep
from assistant.campaign.audit import audit, settle
from assistant.campaign.exporting import export_rulings
from assistant.campaign.importing import import_rulings
from assistant.errors import InputError, RuleError
from assistant.games import dyspedi as diceless
from assistant.games.elshore import Command, Correct, Terms, Void

GUARD = "I shut off that guard's RF tag for a minute"
INQUISITOR = "I shut off the inquisitor's RF tag for a minute"


def at(cost):
    return Terms(attunement="Sovereignty", cost=cost, difficulty=7)


def price(campaign, words=GUARD):
    """Returns the base cost, having checked that a process which reads the file afresh agrees."""
    cost = campaign.suggest(words).base_cost
    assert Campaign(campaign.path).suggest(words).base_cost == cost
    return cost


def notebook(campaign, *rows):
    lines = [f"{date},{words},Sovereignty,{cost},7" for date, words, cost in rows]
    import_rulings(campaign, "\n".join(["date,intent,attunement,cost,difficulty", *lines]).encode())


@pytest.fixture(params=["made here", "imported"])
def rule(request, elshore):
    """Rules some costs for the guard's tag, without settling any departure."""

    def made_here(*costs):
        for cost in costs:
            elshore.confirm(GUARD, at(cost))

    def imported(*costs):
        notebook(elshore, *(("", GUARD, cost) for cost in costs))

    return made_here if request.param == "made here" else imported


def test_the_card_says_when_it_was_ruled_and_for_what(elshore):
    notebook(elshore, ("2025-10-03", GUARD, 120))
    found = elshore.suggest(INQUISITOR)
    assert (found.follows_precedent, found.terms) == (True, at(120))
    assert found.price_lines[0].reason == f"As you ruled on 3 October 2025, for “{GUARD}”"
    assert found.catalogue_terms == Campaign.create(elshore.path.with_name("new.db")).suggest(INQUISITOR).terms


def test_a_date_of_this_year_has_no_year(elshore):
    notebook(elshore, (datetime.date.today().replace(month=1, day=1), GUARD, 120))
    assert elshore.suggest(GUARD).precedents[0].as_ruled == "As you ruled on 1 January, for"


def test_following_a_ruling_adds_a_use_and_no_rival(elshore):
    elshore.confirm(GUARD, at(120))
    elshore.rule(INQUISITOR)
    elshore.rule(GUARD)
    [past] = elshore.suggest(INQUISITOR).precedents
    assert (past.ruling, past.uses, audit(elshore).quiet) == (1, 3, True)


def test_keeping_one_ruling_outweighs_any_number_of_another(elshore, rule):
    rule(30, 120, 120, 120)
    [conflict] = audit(elshore).conflicts
    settle(elshore, conflict, keep=1)
    assert (price(elshore), price(elshore, INQUISITOR), audit(elshore).quiet) == (30, 30, True)
    elshore.undo()
    assert (price(elshore), len(audit(elshore).conflicts)) == (120, 1)


def test_replacing_acts_on_every_use(elshore, rule):
    rule(30, 30, 30)
    elshore.rule(INQUISITOR, changes={"cost": 120}, precedent="replace")
    assert (price(elshore), audit(elshore).quiet) == (120, True)


def test_voiding_a_replacement_brings_back_what_it_replaced_however_often_it_was_used(elshore, rule):
    rule(30)
    elshore.rule(GUARD, changes={"cost": 120}, precedent="replace")
    elshore.rule(INQUISITOR)
    elshore.act(Void(ruling=2, reason="a slip"))
    assert (price(elshore), price(elshore, INQUISITOR), audit(elshore).quiet) == (30, 30, True)


@pytest.mark.parametrize("corrected", [1, 2, 3])
@pytest.mark.parametrize(("precedent_too", "cost"), [(True, 45), (False, 30)])
def test_correcting_any_use_can_change_the_trick(elshore, corrected, precedent_too, cost):
    mending = Terms(attunement="Formcraft", cost=30, difficulty=6)
    for _ in range(3):
        elshore.confirm("mend the cart", mending, Command(caster="Ilue"))
    elshore.act(Correct(ruling=corrected, terms=mending.but(cost=45), reason="too cheap", precedent_too=precedent_too))
    assert (price(elshore, "mend the cart"), audit(elshore).quiet) == (cost, True)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_amending_or_retiring_any_use_acts_on_the_trick(elshore, rule, number):
    rule(30, 30, 30)
    elshore.amend(number, {"terms": at(45)})
    assert (price(elshore), audit(elshore).quiet) == (45, True)
    elshore.amend(2, {"standing": "retired"})
    assert not elshore.suggest(GUARD).precedents
    elshore.amend(2, {"standing": "precedent"})
    assert elshore.suggest(GUARD).follows_precedent


def test_keeping_both_outlasts_the_next_use_of_either(elshore, rule):
    rule(30, 120)
    settle(elshore, audit(elshore).conflicts[0], keep=None)
    for cost in (120, 30, 120):
        elshore.rule(GUARD, changes={"cost": cost, "difficulty": 7})
        assert audit(elshore).quiet
    assert [past.terms.cost for past in elshore.suggest(GUARD).precedents] == [120, 30]


@pytest.mark.parametrize("date", ["2025-03-01", "", "2099-01-01"])
@pytest.mark.parametrize("words", [GUARD, INQUISITOR])
def test_an_imported_ruling_never_overrides_tonights(elshore, date, words):
    elshore.confirm(GUARD, at(120))
    notebook(elshore, (date, words, 30))
    assert (price(elshore, words), len(audit(elshore).conflicts)) == (120, 1)


def test_of_imported_rulings_the_latest_by_date_holds(elshore):
    notebook(elshore, ("2025-06-01", GUARD, 120), ("2025-01-01", GUARD, 30))
    assert price(elshore) == 120


def test_uses_stay_together_when_the_first_ruling_is_undone_or_void(elshore):
    first = elshore.rule(GUARD, changes={"cost": 120})
    elshore.rule(INQUISITOR)
    elshore.rule(GUARD)
    elshore.undo(first.id)
    assert [(past.terms.cost, past.uses) for past in elshore.suggest(GUARD).precedents] == [(120, 2)]


def test_an_earlier_decision_can_be_kept_again(elshore):
    elshore.confirm(GUARD, at(30))
    elshore.rule(GUARD, changes={"cost": 120}, precedent="replace")
    elshore.act(Keep(ruling=1))
    assert (price(elshore), len(tricks.all_tricks(elshore))) == (30, 1)


def test_a_void_ruling_cannot_be_kept_nor_one_over_itself(elshore):
    elshore.confirm(GUARD, at(30))
    with pytest.raises(InputError, match="over itself"):
        elshore.act(Keep(ruling=1, over=[1]))
    elshore.act(Void(ruling=1, reason="a slip"))
    with pytest.raises(RuleError, match="is void"):
        elshore.act(Keep(ruling=1))


def test_new_limits_on_a_use_stand_from_then_on(elshore):
    elshore.confirm(GUARD, at(120), limits="by night")
    elshore.rule(INQUISITOR, limits="once a scene")
    assert elshore.suggest(GUARD).precedents[0].limits == "once a scene"


def test_a_name_outlasts_a_replacement_and_calls_the_trick(elshore):
    elshore.confirm(GUARD, at(30))
    tricks.name(elshore, 1, "Dead Air")
    elshore.rule(GUARD, changes={"cost": 120}, precedent="replace")
    found = elshore.suggest("I use Dead Air on the captain")
    assert (found.follows_precedent, found.base_cost, found.precedents[0].name) == (True, 120, "Dead Air")
    tricks.name(elshore, 2, "")
    assert elshore.suggest(GUARD).precedents[0].name == ""


@pytest.mark.parametrize("form", ["csv", "json"])
def test_an_export_imports_to_the_same_price_and_name(elshore, tmp_path, form):
    for cost in (30, 120, 120):
        elshore.confirm(GUARD, at(cost))
    elshore.act(Keep(ruling=1, over=[2]))
    tricks.name(elshore, 3, "Dead Air")
    other = Campaign.create(tmp_path / "other.db")
    import_rulings(other, export_rulings(elshore, form).encode())
    assert (price(other), other.suggest(GUARD).precedents[0].name, audit(other).quiet) == (30, "Dead Air", True)


def test_the_players_book_knows_nothing_of_a_secret_decision(elshore):
    elshore.confirm(GUARD, at(30))
    before = export_rulings(elshore, "markdown", players=True)
    elshore.rule(INQUISITOR, secret=True, limits="the duke listens")
    tricks.name(elshore, 2, "The duke's ear")
    assert export_rulings(elshore, "markdown", players=True) == before


@pytest.mark.parametrize(
    ("ruled", "again"),
    [
        ("I sneak past the guard at the gate", "I sneak past the sentry at the door"),
        ("I pick the lock on the chest", "I work the strongbox open with my picks"),
        ("I sing to calm the angry crowd", "I sing a song to soothe the mob"),
    ],
)
def test_a_dyspedi_ruling_comes_back(dyspedi, ruled, again):
    dyspedi.rule(ruled, changes={"obstacle": 53})
    found = dyspedi.suggest(again)
    assert (found.follows_precedent, found.obstacle) == (True, 53)


def test_a_stated_spend_is_a_use_and_no_departure(dyspedi):
    dyspedi.rule("I hurl a fireball at him", changes={"points": 4})
    dyspedi.rule("I hurl a fireball at him with 9 Entropy")
    assert (dyspedi.suggest("I hurl a fireball at him").points, audit(dyspedi).quiet) == (4, True)


def test_a_total_to_beat_is_kept_though_the_first_ruling_was_against_a_sheet(dyspedi):
    dyspedi.confirm("I sneak past the guard", diceless.Terms(approach="Stealth"))
    dyspedi.rule("I sneak past the guard", changes={"obstacle": 53})
    assert dyspedi.suggest("I sneak past the guard").obstacle == 53
