import pytest

from assistant import Campaign, Seat
from assistant.campaign.seat import invite
from assistant.errors import InputError, RuleError
from assistant.games import dyspedi as other_game
from assistant.games.elshore import (
    Advance,
    Command,
    Commit,
    Configure,
    Correct,
    Decline,
    Midnight,
    Move,
    Place,
    Requote,
    Roll,
    Settings,
    Void,
)
from tests.campaign.elshore_steps import active, committed, edit, formcraft, quoted, rolled


def test_confirming_committing_and_rolling_each_survive_reopening(elshore):
    def stored():
        reopened = Campaign(elshore.path)
        ilue = reopened.state.character("Ilue")
        return reopened.ruling(number).play.stage, ilue.credits, ilue.reserved

    number = quoted(elshore)
    assert stored() == ("quoted", 300, 0)
    Campaign(elshore.path).act(Commit(ruling=number))
    assert stored() == ("committed", 300, 20)
    Campaign(elshore.path).act(Roll(ruling=number, faces=(6, 2, 3, 4, 5, 2, 3)))
    assert stored() == ("resolved", 280, 0)
    assert [entry.ruling for entry in elshore.log(3)] == [number] * 3


def test_an_open_campaign_sees_what_another_wrote(elshore):
    assert active(elshore) == 300
    rolled(other := Campaign(elshore.path))
    other.remove_character("Korr")
    assert elshore.state == Campaign(elshore.path).state
    assert (active(elshore), elshore.snapshot().names) == (280, ("Ilue", "Tam", "Senna"))


def test_declining_is_free(elshore):
    number = quoted(elshore)
    elshore.act(Decline(ruling=number))
    with pytest.raises(RuleError, match="declined"):
        elshore.act(Commit(ruling=number))
    assert active(elshore) == 300
    assert elshore.ruling(number).counts


def test_a_stale_quote_is_offered_afresh(elshore):
    number = quoted(elshore)
    elshore.act(Move(place=Place(density="thin")))
    with pytest.raises(RuleError, match="Was 20, now 30"):
        elshore.act(Commit(ruling=number))
    assert active(elshore) == 300
    elshore.act(Requote(ruling=number))
    elshore.act(Commit(ruling=number))
    assert active(elshore) == 270


def test_a_mistake_is_refunded(elshore):
    edit(elshore, "Ilue", credits=100)
    number = committed(elshore)
    elshore.undo()
    assert active(elshore) == 100
    elshore.act(Commit(ruling=number))
    assert active(elshore) == 80
    assert [precedent.ruling for precedent in elshore.suggest("seal this door").precedents] == [number]
    elshore.act(Void(ruling=number, reason="Wrong door"))
    assert active(elshore) == 100
    assert [ruling.status for ruling in elshore.rulings()] == ["void"]
    assert elshore.suggest("seal this door").precedents == ()


def test_both_ways_to_midnight_give_the_same_books(elshore, tmp_path):
    rolled(elshore, helpers=("Tam",))
    pending = committed(elshore)
    elshore.back_up(tmp_path / "twin.db")
    twin = Campaign(tmp_path / "twin.db")
    elshore.act(Midnight())
    twin.act(Advance(minutes=twin.state.world.to_midnight - 1))
    twin.act(Advance(minutes=1))
    for campaign in (elshore, twin):
        campaign.act(Roll(ruling=pending))
    assert Campaign(elshore.path).state == Campaign(twin.path).state
    assert (active(twin), active(twin, "Tam")) == (300, 200)


def test_the_gms_difficulty_is_rolled_and_remembered(elshore):
    ruling = elshore.confirm("seal this door", formcraft(difficulty=9), Command(caster="Ilue"), suggested=formcraft())
    elshore.act(Commit(ruling=ruling.id))
    elshore.act(Roll(ruling=ruling.id, faces=(9, 8, 8, 7, 6, 6, 2)))
    reopened = Campaign(elshore.path)
    assert reopened.ruling(ruling.id).play.outcome.successes == 1
    assert reopened.ruling(ruling.id).suggested.difficulty == 6
    assert reopened.suggest("seal this door").precedents[0].terms.difficulty == 9


def test_changing_the_die_leaves_old_rolls_as_they_were(elshore):
    number = committed(elshore)
    elshore.act(Roll(ruling=number, faces=(10, 9, 8, 2, 3, 4, 5)))
    before = elshore.ruling(number)
    elshore.act(Configure(settings=Settings(sides=6, ladder=(3, 4, 4, 5, 6))))
    assert Campaign(elshore.path).ruling(number) == before
    assert elshore.ruling(quoted(elshore)).play.quote.sides == 6


def test_a_correction_moves_credits_and_rerolls_nothing(elshore):
    older, later = elshore.ruling(rolled(elshore)), elshore.ruling(rolled(elshore))
    elshore.act(Correct(ruling=older.id, terms=formcraft(50), reason="A larger door"))
    assert active(elshore) == 230
    assert (elshore.ruling(older.id).play.outcome, elshore.ruling(later.id)) == (older.play.outcome, later)
    assert "A larger door" in elshore.log(1)[0].summary


@pytest.mark.parametrize(
    "attempt",
    [
        lambda campaign: quoted(campaign, intent=" "),
        lambda campaign: quoted(campaign, intent="x" * 4001),
        lambda campaign: quoted(campaign, "Nobody"),
        lambda campaign: quoted(campaign, note="x" * 4001),
        lambda campaign: quoted(campaign, replaces=[99]),
        lambda campaign: campaign.confirm("hit it", other_game.Terms(force="Entropy", approach="Weapon")),
        lambda campaign: campaign.act(Roll(ruling=1, faces=(6, 1, 3))),
        lambda campaign: campaign.amend(1, {"status": "done"}),
        lambda campaign: campaign.amend(1, {"standing": "legendary"}),
    ],
)
def test_bad_input_changes_nothing(elshore, attempt):
    committed(elshore)
    before = elshore.path.read_bytes()
    with pytest.raises(InputError):
        attempt(elshore)
    assert elshore.path.read_bytes() == before


def test_a_preview_changes_nothing(elshore):
    commit = Commit(ruling=quoted(elshore))
    assert elshore.preview(commit) == elshore.act(commit).summary
    assert active(elshore) == 280


def test_an_amendment_changes_the_precedent_and_not_the_books(elshore):
    number = committed(elshore)
    with pytest.raises(RuleError, match="still in play"):
        elshore.amend(number, {"terms": formcraft(50)})
    elshore.act(Roll(ruling=number, successes=1))
    elshore.amend(number, {"terms": formcraft(50)})
    assert (elshore.ruling(number).terms.cost, active(elshore)) == (50, 280)


def test_undoing_a_ruling_brings_back_the_one_it_replaced_and_the_intent_it_answered(elshore):
    old = rolled(elshore)
    Seat(elshore, invite(elshore, "Ilue")).ask("seal this door")
    quoted(elshore, replaces=[old], request=1)
    assert (elshore.ruling(old).counts, list(elshore.snapshot().requests)) == (False, [])
    with pytest.raises(RuleError, match="no longer waiting"):
        quoted(elshore, request=1)
    elshore.undo()
    assert (elshore.ruling(old).counts, list(elshore.snapshot().requests)) == (True, [1])


def test_a_character_in_an_open_ruling_cannot_be_removed(elshore):
    quoted(elshore, helpers=("Tam",))
    with pytest.raises(RuleError, match="left open without Tam"):
        elshore.remove_character("Tam")


def test_a_characters_intents_go_and_come_back_with_them(elshore):
    Seat(elshore, invite(elshore, "Tam")).ask("heal her")
    elshore.remove_character("tam")
    assert elshore.snapshot().requests == {}
    elshore.undo()
    assert elshore.snapshot().requests[1].character == "Tam"


@pytest.mark.parametrize(("limit", "numbers"), [(None, [2, 1]), (0, []), (1, [2]), (10**30, [2, 1])])
def test_rulings_are_listed_newest_first(elshore, limit, numbers):
    quoted(elshore)
    quoted(elshore)
    assert [ruling.id for ruling in elshore.rulings(limit)] == numbers
