import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant import Campaign, Seat, Stamp
from assistant.campaign.dice import keyed_dice
from assistant.campaign.seat import invite
from assistant.errors import InputError, RuleError
from assistant.games.elshore import Advance, Commit, Decline, Roll
from tests.campaign.elshore_steps import active, committed, edit, join, quoted, rolled


def test_a_repeated_action_id_acts_once_even_after_reopening(elshore):
    start = elshore.state.world.minutes
    first = elshore.act(Advance(minutes=5), Stamp("click", elshore.snapshot().revision))
    assert Campaign(elshore.path).act(Advance(minutes=5), Stamp("click", first.id - 1)) == first
    assert elshore.state.world.minutes == start + 5


def test_a_repeated_confirmation_makes_one_ruling(elshore):
    assert quoted(elshore, stamp=Stamp("click")) == quoted(elshore, stamp=Stamp("click"))
    assert len(elshore.rulings()) == 1


def test_a_repeated_undo_undoes_one_step(elshore):
    number = rolled(elshore)
    assert elshore.undo(stamp=Stamp("click")) == elshore.undo(stamp=Stamp("click"))
    assert elshore.ruling(number).play.stage == "committed"


def test_a_late_repeat_does_not_redo_what_was_undone(elshore):
    commit = Commit(ruling=quoted(elshore))
    elshore.act(commit, Stamp("click"))
    elshore.undo()
    assert elshore.act(commit, Stamp("click")).undone
    assert active(elshore) == 300


def test_a_refusal_does_not_use_up_its_action_id(elshore):
    number = quoted(elshore)
    with pytest.raises(RuleError):
        elshore.act(Roll(ruling=number), Stamp("click"))
    elshore.act(Commit(ruling=number), Stamp("click"))
    assert active(elshore) == 280


def test_a_blank_action_id_is_no_id(elshore):
    assert elshore.act(Advance(minutes=1), Stamp("")).id < elshore.act(Advance(minutes=1), Stamp("")).id


@pytest.mark.parametrize("second", [Commit, Decline])
def test_nothing_follows_a_commit_but_its_roll(elshore, second):
    number = committed(elshore)
    log = elshore.log()
    with pytest.raises(RuleError, match="already committed"):
        elshore.act(second(ruling=number))
    assert (active(elshore), elshore.log()) == (280, log)


def test_simultaneous_commits_charge_once(elshore):
    commit = Commit(ruling=quoted(elshore))
    with ThreadPoolExecutor(4) as pool:
        failures = [click.exception() for click in [pool.submit(elshore.act, commit) for _ in range(4)]]
    assert failures.count(None) == 1
    assert all(isinstance(failure, RuleError) for failure in failures if failure)
    assert active(elshore) == 280


def test_a_stale_revision_is_refused_and_changes_nothing(elshore):
    number = quoted(elshore, helpers=("Tam",))
    seen = elshore.snapshot().revision
    edit(elshore, "Tam", credits=100)
    before = elshore.path.read_bytes()
    with pytest.raises(RuleError, match="Something changed"):
        elshore.act(Commit(ruling=number, for_all=True), Stamp("click", seen))
    assert (elshore.path.read_bytes(), active(elshore)) == (before, 300)


def test_a_change_elsewhere_does_not_make_a_write_stale(elshore):
    number = quoted(elshore)
    seen = elshore.snapshot().revision
    edit(elshore, "Korr", credits=100)
    elshore.act(Commit(ruling=number), Stamp("click", seen))
    assert active(elshore) == 280


@pytest.mark.parametrize("meanwhile", [Campaign.undo, lambda campaign: edit(campaign, "Korr", credits=3)])
def test_a_stale_screen_cannot_undo_a_step_that_it_did_not_show_as_the_latest(elshore, meanwhile):
    edit(elshore, "Ilue", credits=1)
    seen = edit(elshore, "Tam", credits=2).id
    meanwhile(elshore)
    log = elshore.log()
    with pytest.raises(RuleError, match="Something changed"):
        elshore.undo(stamp=Stamp("click", seen))
    assert elshore.log() == log


def test_a_players_intent_does_not_get_in_the_way_of_undo(elshore):
    seen = edit(elshore, "Ilue", credits=1).id
    Seat(elshore, invite(elshore, "Tam")).ask("heal her")
    assert elshore.undo(stamp=Stamp("click", seen)).undoes == seen
    assert len(elshore.snapshot().requests) == 1


def test_each_undo_reverses_one_step(elshore):
    number = quoted(elshore)
    states = []
    for action in (Commit(ruling=number), Roll(ruling=number)):
        states.append(elshore.state)
        elshore.act(action)
    for state in reversed(states):
        elshore.undo()
        assert elshore.state == Campaign(elshore.path).state == state
    elshore.undo()
    assert elshore.rulings() == []
    with pytest.raises(InputError, match="nothing to undo"):
        elshore.undo()


def test_undo_leaves_a_trace(elshore):
    commit = elshore.act(Commit(ruling=quoted(elshore)))
    elshore.undo()
    trace, undone = Campaign(elshore.path).log(2)
    assert undone == commit.but(undone=True)
    assert trace.undoes == commit.id
    assert commit.summary in trace.summary


def test_undo_repays_everyone_who_paid(elshore):
    rolled(elshore, helpers=("Tam",))
    assert (active(elshore), active(elshore, "Tam")) == (280, 195)
    elshore.undo()
    elshore.undo()
    assert (active(elshore), active(elshore, "Tam")) == (300, 200)


def test_an_older_entry_is_undone_without_touching_what_came_later(elshore):
    older = elshore.act(Commit(ruling=quoted(elshore)))
    later = elshore.ruling(rolled(elshore, "Tam"))
    elshore.undo(older.id)
    assert (active(elshore), active(elshore, "Tam"), elshore.ruling(later.id)) == (300, 180, later)


def test_an_older_entry_waits_until_what_builds_on_it_is_undone(elshore):
    first, second = quoted(elshore), quoted(elshore)
    older, later = elshore.act(Commit(ruling=first)), elshore.act(Commit(ruling=second))
    with pytest.raises(RuleError, match=f"Entry {later.id} builds on entry {older.id}"):
        elshore.undo(older.id)
    assert active(elshore) == 260
    elshore.undo(later.id)
    elshore.undo(older.id)
    assert active(elshore) == 300


@pytest.mark.parametrize("first_step", [quoted, lambda campaign: edit(campaign, "Tam", credits=1)])
def test_the_evenings_first_step_can_be_undone_after_the_clock_moves(elshore, monkeypatch, first_step):
    monkeypatch.setattr("assistant.campaign.playing.tonight", lambda: datetime.date(2031, 5, 4))
    first_step(elshore)
    first = elshore.next_undo()
    elshore.act(Advance(minutes=10))
    assert elshore.undo(first.id).undoes == first.id


def test_an_entry_is_undone_only_once_and_an_undo_never(elshore):
    trace = elshore.undo(elshore.act(Advance(minutes=1)).id)
    with pytest.raises(RuleError, match="already undone"):
        elshore.undo(trace.undoes)
    with pytest.raises(RuleError, match="cannot be undone"):
        elshore.undo(trace.id)


@pytest.mark.parametrize("number", [0, -1, 99, 10**30])
def test_an_unknown_number_names_nothing(elshore, number):
    for find in (elshore.undo, elshore.ruling):
        with pytest.raises(InputError, match="There is no"):
            find(number)


def test_undo_cannot_leave_an_open_ruling_without_its_caster(elshore):
    joined = join(elshore, "Oru", dots={"Formcraft": 1})
    quoted(elshore, "Oru")
    with pytest.raises(RuleError, match="left open without Oru"):
        elshore.undo(joined.id)


def test_undo_leaves_no_intent_waiting_for_a_character_who_is_gone(elshore):
    joined = join(elshore, "Oru")
    seat = Seat(elshore, invite(elshore, "Oru"))
    seat.ask("one thing")
    seat.ask("another")
    set_aside = elshore.act({"action": "set-aside", "request": 1})
    elshore.undo(joined.id)
    assert elshore.snapshot().requests == {}
    elshore.undo(set_aside.id)
    assert elshore.snapshot().requests == {}


def test_ids_are_never_reused(elshore):
    first = quoted(elshore)
    elshore.undo()
    assert quoted(Campaign(elshore.path)) == first + 1
    assert [entry.id for entry in elshore.log()] == [4, 3, 2, 1]


def test_an_undo_is_never_a_reroll(elshore):
    number = committed(elshore)
    elshore.act(Roll(ruling=number))
    faces = elshore.ruling(number).play.outcome.faces
    elshore.undo()
    rolled(elshore, "Tam")
    Campaign(elshore.path).act(Roll(ruling=number))
    assert elshore.ruling(number).play.outcome.faces == faces == keyed_dice(elshore.store.meta["dice"])(number, 7, 10)


@pytest.mark.parametrize(
    ("ruling", "sides", "faces"),
    [(1, 10, (4, 9, 9, 7, 7, 2)), (2, 10, (1, 9, 2, 4, 1, 10)), (1, 6, (2, 3, 3, 3, 5, 4)), (1, 10, (4, 9, 9))],
)
def test_a_known_secret_gives_known_faces(ruling, sides, faces):
    assert keyed_dice("a known secret")(ruling, len(faces), sides) == faces


def test_each_campaign_has_its_own_dice(elshore, dyspedi):
    assert elshore.store.meta["dice"] != dyspedi.store.meta["dice"]


def test_the_log_is_read_a_page_at_a_time(elshore):
    rolled(elshore)
    assert [entry.id for entry in elshore.log(2, before=4)] == [3, 2]
    assert elshore.log(10**30, before=10**30) == elshore.log()


def test_a_removal_is_not_undone_from_under_a_midnight_that_the_character_missed(elshore):
    rolled(elshore, "Tam")
    removal = elshore.remove_character("Tam")
    elshore.act(Advance(minutes=10))
    midnight = elshore.act(Advance(minutes=960))
    with pytest.raises(RuleError, match=f"Entry {midnight.id} builds on"):
        elshore.undo(removal.id)
    elshore.undo(midnight.id)
    elshore.undo(removal.id)
    assert active(elshore, "Tam") == 180


def test_a_commitment_reads_back_whole_though_stored_without_its_defaults(elshore):
    edit(elshore, "Ilue", level=4, credits=100)
    sheet = elshore.state.character("Ilue")
    number = committed(elshore)
    with elshore.records.reading() as transaction:
        (body,) = transaction.db.execute("SELECT body FROM records WHERE kind = 'ruling'").fetchone()
    assert "ladder" not in body
    assert "Ilue" not in body
    commitment = Campaign(elshore.path).ruling(number).play.commitment
    assert (commitment.sheets, commitment.world.settings) == ((sheet,), elshore.state.world.settings)
