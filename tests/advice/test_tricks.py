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


def play(campaign, words, terms, **details):
    number = campaign.confirm(words, terms, Command(caster="Ilue", override="a test"), **details).id
    campaign.act({"action": "commit", "ruling": number})
    return number


def test_words_with_a_setting_added_are_the_same_trick(elshore, dyspedi):
    elshore.confirm(GUARD, at(120))
    dyspedi.rule("I conjure a rope bridge", changes={"points": 7})
    assert price(elshore, f"{GUARD} out on the quay") == 120
    assert dyspedi.suggest("I conjure a rope bridge over the river").points == 7


def test_a_far_smaller_wound_costs_less(elshore):
    elshore.confirm("heal Oru's broken arm", Terms(attunement="Vitalurgy", cost=85))
    assert price(elshore, "heal Oru's paper cut") < 20


def test_a_ruled_creation_is_priced_by_the_head_and_prices_nothing_else(dyspedi):
    dyspedi.rule("I conjure a wolf", changes={"points": 8})
    assert dyspedi.suggest("I conjure three wolves").points == 24
    assert not dyspedi.suggest("I conjure a horse").follows_precedent


def test_the_very_words_keep_their_ruling_whatever_they_state(dyspedi):
    dyspedi.rule("I ask the skull who killed him", changes={"points": 3})
    assert dyspedi.suggest("I ask the skull who killed him").points == 3


def test_correcting_a_replaced_ruling_changes_the_trick(elshore):
    first = play(elshore, GUARD, at(30))
    elshore.confirm(GUARD, at(60), replaces=(first,))
    elshore.act(Correct(ruling=first, terms=at(45), reason="a slip"))
    assert price(elshore) == 45
    elshore.undo()
    assert price(elshore) == 60


def test_correcting_a_use_keeps_the_tricks_limits_and_secrecy(elshore):
    elshore.confirm(GUARD, at(30))
    use = play(elshore, GUARD, at(30))
    elshore.amend(1, {"limits": "Tags only", "secret": True})
    elshore.act(Correct(ruling=use, terms=at(45), reason="a slip"))
    [past] = elshore.suggest(GUARD).precedents
    assert (past.terms.cost, past.limits, past.secret) == (45, "Tags only", True)


def test_correcting_a_use_at_another_scale_leaves_the_first_price_alone(elshore):
    squad = "I put twenty guards to sleep"
    elshore.confirm("I put the guard to sleep", Terms(attunement="Vitalurgy", cost=25))
    terms = elshore.suggest(squad).terms
    elshore.act(Correct(ruling=play(elshore, squad, terms), terms=terms.but(cost=100), reason="too dear"))
    assert [price(elshore, words) for words in ("I put the jailer to sleep", squad)] == [25, 100]


def test_making_a_trick_secret_hides_its_uses_too(elshore):
    elshore.confirm(GUARD, at(70))
    elshore.rule(INQUISITOR)
    elshore.amend(1, {"secret": True})
    assert "RF tag" not in export_rulings(elshore, "markdown", players=True)


@pytest.mark.parametrize("form", ["markdown", "csv"])
def test_a_secret_tricks_name_stays_secret(elshore, form):
    elshore.confirm(GUARD, at(70))
    tricks.name(elshore, 1, "Lights out")
    elshore.rule(GUARD, secret=True)
    tricks.name(elshore, 2, "The duke's ear")
    copy = Campaign.create(elshore.path.with_name("copy.db"))
    import_rulings(copy, export_rulings(elshore, "csv").encode())
    assert all("duke" not in export_rulings(campaign, form, players=True) for campaign in (elshore, copy))


def test_two_tricks_cannot_have_one_name(elshore):
    elshore.confirm(GUARD, at(70))
    elshore.rule("I raise a fog")
    tricks.name(elshore, 1, "Lights Out")
    with pytest.raises(RuleError, match="already called Lights Out"):
        tricks.name(elshore, 2, "lights out")


def test_a_name_outlasts_the_voiding_of_its_ruling_in_the_export(elshore):
    elshore.confirm(GUARD, at(70))
    tricks.name(elshore, 1, "Lights Out")
    elshore.confirm(GUARD, at(90), replaces=(1,))
    elshore.act(Void(ruling=1, reason="a slip"))
    assert "Lights Out" in export_rulings(elshore, "markdown")


def test_a_replacement_that_becomes_a_one_off_gives_way(elshore):
    elshore.confirm(GUARD, at(30))
    elshore.confirm(GUARD, at(300), replaces=(1,))
    elshore.amend(2, {"standing": "one-off"})
    assert price(elshore) == 30
    with pytest.raises(InputError, match="cannot replace"):
        elshore.confirm(GUARD, at(300), replaces=(1,), one_off=True)


def test_a_row_dated_in_the_future_never_comes_to_outrank_the_gm(elshore, monkeypatch):
    notebook(elshore, ("2999-01-01", GUARD, 70), ("2999-01-01", GUARD, 70))
    elshore.rule(GUARD, changes={"cost": 200}, precedent="replace")
    monkeypatch.setattr("assistant.advice.precedents.tonight", lambda: datetime.date(2998, 1, 1))
    assert price(elshore) == 200


def test_undoing_an_older_import_leaves_the_tricks_that_a_restart_would_find(elshore):
    notebook(elshore, ("2020-01-01", GUARD, 70))
    first = elshore.next_undo().id
    notebook(elshore, ("2020-01-02", GUARD, 70))
    price(elshore)
    elshore.undo(first)
    price(elshore)
    notebook(elshore, ("2020-01-03", GUARD, 70))
    assert len(tricks.all_tricks(elshore)) == len(tricks.all_tricks(Campaign(elshore.path))) == 1
