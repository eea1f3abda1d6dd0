"""A backup is made whole or not at all, and going back to one never mixes two histories or revives a link."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from assistant import Campaign, Seat, Stamp
from assistant.campaign import library, operations, seat
from assistant.errors import RuleError, StorageError
from assistant.games.elshore import Advance, Commit
from assistant.storage.data_folder import HOME_VARIABLE
from tests.campaign.elshore_steps import active, edit, quoted
from tests.storage.contents import FORMATS_FOLDER, contents, opened

DOOR = "seal this door"


def backed_up(campaign, name="backup.db"):
    target = campaign.path.with_name(name)
    campaign.back_up(target)
    return target


def copy_over(backup, campaign):
    shutil.copyfile(backup, campaign.path)
    return campaign


def play(campaign, cost):
    """Makes three entries, which change the catalogue, the precedents and the books."""
    operations.save(campaign, {"name": f"Trick {cost}", "attunement": "Aegis", "cost": cost})
    campaign.act(Commit(ruling=quoted(campaign, cost=cost)))


def all_it_says(campaign):
    """Returns what a campaign makes of its books, precedents and catalogue, which also fills its caches."""
    advisers = (campaign.adviser, campaign.players_adviser)
    intent = campaign.read_intent(DOOR)
    return {
        **contents(campaign),
        "suggestions": [adviser.suggest(campaign.snapshot(), intent) for adviser in advisers],
        "catalogue": operations.search(campaign, "Trick"),
    }


# The costs that the open campaign has played, and those that the backup has.
HISTORIES = {
    "older": ([20], []),
    "newer": ([], [30]),
    "diverged at the same revision": ([20], [30]),
    "diverged and older": ([20, 25], [30]),
    "diverged and newer": ([20], [30, 35]),
}


def two_histories(campaign, history):
    """Plays a campaign and a backup of it apart, and returns the backup's path."""
    backup = Campaign(backed_up(campaign))
    for copy, costs in zip((campaign, backup), HISTORIES[history], strict=True):
        for cost in costs:
            play(copy, cost)
    return backup.path


@pytest.mark.parametrize("history", HISTORIES)
def test_a_backup_copied_over_an_open_campaign_is_read_afresh(elshore, history):
    backup = two_histories(elshore, history)
    before = all_it_says(elshore)
    copy_over(backup, elshore)
    assert all_it_says(elshore) == all_it_says(Campaign(backup)) != before


@pytest.mark.parametrize("history", HISTORIES)
def test_the_first_write_after_it_builds_on_the_backup(elshore, history):
    backup = two_histories(elshore, history)
    all_it_says(elshore)
    edit(copy_over(backup, elshore), "Ilue", focus=4)
    assert active(Campaign(elshore.path)) == 300 - sum(HISTORIES[history][1])


@pytest.mark.parametrize("write", [lambda campaign, stamp: campaign.act(Advance(minutes=5), stamp), Campaign.undo])
@pytest.mark.parametrize("history", [history for history in HISTORIES if history != "newer"])
def test_a_stamp_from_the_history_that_it_replaced_is_refused(elshore, history, write):
    backup = two_histories(elshore, history)
    seen = elshore.snapshot().revision
    copy_over(backup, elshore)
    # Another page, in the same program, has already noticed.
    elshore.snapshot()
    with pytest.raises(RuleError, match="Something changed"):
        write(elshore, stamp=Stamp("click", seen))
    assert elshore.path.read_bytes() == backup.read_bytes()
    assert elshore.act(Advance(minutes=5), Stamp("click", elshore.snapshot().revision)).undoable


def test_a_player_cannot_commit_to_a_price_that_a_backup_has_changed(elshore):
    phone = Seat(elshore, seat.invite(elshore, "Ilue"))
    backup = Campaign(backed_up(elshore))
    number = quoted(elshore, cost=20)
    assert quoted(backup, cost=90) == number
    seen = phone.revision()
    copy_over(backup.path, elshore)
    with pytest.raises(RuleError, match="Something changed"):
        phone.act(Commit(ruling=number), Stamp("tap", seen))
    assert active(elshore) == 300


def test_a_newer_copy_of_the_same_history_refuses_only_what_it_has_changed(elshore):
    backup = two_histories(elshore, "newer")
    seen = elshore.snapshot().revision
    copy_over(backup, elshore)
    with pytest.raises(RuleError, match="Something changed"):
        elshore.act({"action": "edit-character", "name": "Ilue", "changes": {"focus": 4}}, Stamp("click", seen))
    assert elshore.act(Advance(minutes=5), Stamp("click", seen)).undoable


def test_a_bare_revision_that_is_ahead_of_the_file_is_refused(elshore):
    with pytest.raises(RuleError, match="Something changed"):
        elshore.act(Advance(minutes=5), Stamp("click", 2))


@pytest.mark.parametrize("other", ["another campaign", "another game", "its own backup of format 1"])
def test_any_other_file_copied_over_it_is_refused_until_it_is_opened_again(tmp_path, elshore, dyspedi, other):
    campaign = opened("elshore-1", tmp_path)
    all_it_says(campaign)
    files = {"another campaign": elshore.path, "another game": dyspedi.path}
    replacement = files.get(other, FORMATS_FOLDER / "elshore-1.db")
    copy_over(replacement, campaign)
    uses = [
        campaign.snapshot,
        campaign.undo,
        lambda: campaign.suggest(DOOR),
        lambda: operations.search(campaign, "Trick"),
        lambda: campaign.act(Advance(minutes=5)),
        lambda: seat.links(campaign),
    ]
    for use in uses:
        with pytest.raises(StorageError, match="replaced by another file while it was open"):
            use()
    assert campaign.path.read_bytes() == replacement.read_bytes()
    assert Campaign(campaign.path).snapshot().names


def test_a_backup_of_format_1_that_another_program_then_upgrades_is_read_afresh(tmp_path):
    campaign = opened("elshore-1", tmp_path)
    as_saved = all_it_says(campaign)
    campaign.undo()
    all_it_says(campaign)
    Campaign(copy_over(FORMATS_FOLDER / "elshore-1.db", campaign).path)
    assert all_it_says(campaign) == as_saved


BACK_UP_AND_DIE_HALF_WAY = """
import os, sqlite3, sys
from assistant import Campaign

class Dying(sqlite3.Connection):
    def backup(self, target):
        def die_half_way(status, remaining, total):
            if remaining < total / 2:
                os._exit(9)

        # With no cache to speak of, each page goes to the file as it is copied.
        target.execute("PRAGMA cache_size = 1")
        super().backup(target, pages=1, progress=die_half_way)

connect = sqlite3.connect
sqlite3.connect = lambda *arguments, **options: connect(*arguments, **options, factory=Dying)
Campaign(sys.argv[1]).back_up(sys.argv[2])
"""


def test_a_backup_that_is_killed_half_way_leaves_no_file_and_the_retry_works(elshore, tmp_path):
    play(elshore, 20)
    target = tmp_path / "backup.db"
    killed = subprocess.run([sys.executable, "-c", BACK_UP_AND_DIE_HALF_WAY, elshore.path, target], check=False)
    assert killed.returncode == 9
    assert not target.exists()
    assert contents(Campaign(backed_up(elshore))) == contents(elshore)


def test_the_rollback_journal_of_a_deleted_file_does_not_spoil_a_new_one_of_its_name(elshore, dyspedi, tmp_path):
    with closing(sqlite3.connect(dyspedi.path, isolation_level=None)) as db:
        db.executescript("PRAGMA synchronous = OFF; BEGIN; UPDATE records SET body = NULL; UPDATE meta SET value = ''")
        shutil.copyfile(f"{dyspedi.path}-journal", tmp_path / "backup.db-journal")
    assert contents(Campaign(backed_up(elshore))) == contents(elshore)


RESTORES = {
    "from the library": lambda backup, _: library.restore("Friday.db", backup.read_bytes()),
    "by opening it": lambda backup, _: Campaign(backup),
    "by copying it over the open file": copy_over,
}


def relinked(campaign):
    """Revokes Tam's link, and returns his new one."""
    seat.revoke(campaign, "Tam")
    return seat.invite(campaign, "Tam")


def assert_only_link(campaign, works, revoked):
    assert Seat(campaign, works).name == "Tam"
    with pytest.raises(RuleError, match="does not lead to a seat"):
        Seat(campaign, revoked)


@pytest.fixture
def move_machine(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "another home"))


@pytest.mark.parametrize("how", RESTORES)
def test_restoring_neither_revives_a_revoked_link_nor_kills_its_successor(elshore, how):
    old, backup = seat.invite(elshore, "Tam"), backed_up(elshore)
    new = relinked(elshore)
    assert_only_link(RESTORES[how](backup, elshore), new, old)


@pytest.mark.parametrize("how", RESTORES)
def test_restoring_does_not_revive_a_link_that_has_no_successor(elshore, how):
    seat.invite(elshore, "Tam")
    backup = backed_up(elshore)
    seat.revoke(elshore, "Tam")
    assert seat.links(RESTORES[how](backup, elshore)) == {}


def test_a_revoked_link_stays_dead_even_if_the_clock_has_been_put_back(elshore, monkeypatch):
    old, backup = seat.invite(elshore, "Tam"), backed_up(elshore)
    monkeypatch.setattr("time.time_ns", lambda: 0)
    assert_only_link(Campaign(backup), relinked(elshore), old)


def test_a_campaign_moved_to_another_machine_keeps_its_links_even_if_a_backup_follows(elshore, move_machine):
    old, backup = seat.invite(elshore, "Tam"), backed_up(elshore)
    new = relinked(elshore)
    move_machine()
    moved = Campaign(elshore.path)
    assert_only_link(moved, new, old)
    assert_only_link(copy_over(backup, moved), new, old)


@pytest.mark.parametrize("how", ["from the library", "by opening it"])
def test_a_restored_backup_takes_the_latest_links_to_another_machine(elshore, move_machine, how):
    old, backup = seat.invite(elshore, "Tam"), backed_up(elshore)
    new = relinked(elshore)
    restored = RESTORES[how](backup, elshore)
    move_machine()
    assert_only_link(Campaign(restored.path), new, old)


def test_a_backup_of_format_1_does_not_revive_a_link_replaced_with_no_entry_between(tmp_path):
    live, backup = (shutil.copy(FORMATS_FOLDER / "elshore-1-namesakes.db", tmp_path / name) for name in "ab")
    with closing(sqlite3.connect(live)) as db, db:
        (old,) = db.execute("SELECT token FROM links WHERE character = 'Tam'").fetchone()
        db.execute("UPDATE links SET token = 'new' WHERE character = 'Tam'")
    Campaign(live)
    assert_only_link(Campaign(backup), "new", old)


def test_a_backup_of_format_1_does_not_revive_a_link_revoked_since_the_upgrade(tmp_path):
    campaign = opened("elshore-1-namesakes", tmp_path)
    old = seat.links(campaign)["Tam"]
    new = relinked(campaign)
    assert_only_link(Campaign(tmp_path / "elshore-1-namesakes (format 1).bak"), new, old)


@pytest.mark.parametrize(
    "garbled",
    [
        b"",
        b"\xff\xfe",
        b"\0" * 32,
        b'{"ID": ["half',
        b"null",
        b"[1]",
        b"[" * 100_000,
        b'{"ID": 5}',
        b'{"ID": [null]}',
        b'{"ID": [null, "soon"]}',
        b'{"ID": [[], 4000000000000000000]}',
        b'{"ID": ["\\ud800", 4000000000000000000]}',
        b'{"ID": [null, 99999999999999999999999]}',
    ],
    ids=lambda garbled: ascii(garbled[:24]),
)
def test_a_garbled_note_of_links_breaks_nothing(elshore, home, garbled):
    old = seat.invite(elshore, "Tam")
    (note,) = home.glob("links-*")
    for campaign in (lambda: elshore, lambda: Campaign(elshore.path)):
        note.write_bytes(garbled.replace(b"ID", elshore.snapshot().character_id("Tam").encode()))
        assert seat.links(campaign()) == {"Tam": old}
    assert_only_link(elshore, relinked(elshore), old)


def test_links_work_without_a_data_folder_that_can_be_used(elshore, home):
    home.write_text("in the way")
    old = seat.invite(elshore, "Tam")
    assert_only_link(Campaign(elshore.path), relinked(elshore), old)
