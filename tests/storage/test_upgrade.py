"""Who is who after the upgrade from format 1, which knew characters only by name, and how that upgrade may fail."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from assistant import Campaign, Seat
from assistant.campaign import seat
from assistant.campaign.audit import audit, settle
from assistant.errors import RuleError, StorageError
from assistant.games.elshore import Commit, Void
from tests.campaign.elshore_steps import active, edit, join
from tests.storage.contents import FORMATS_FOLDER, contents, opened
from tests.storage.test_ids import rename


@pytest.fixture
def old_elshore(tmp_path):
    """Bex and Tam each left, and a namesake joined. Ruling 1 was then reopened, and request 2 brought back."""
    return opened("elshore-1-namesakes", tmp_path)


@pytest.fixture
def old_dyspedi(tmp_path):
    """Three Wolves were conjured in turn. Pip and Mor each left, and a namesake joined."""
    return opened("dyspedi-1-namesakes", tmp_path)


@pytest.fixture
def old_file(tmp_path):
    return shutil.copyfile(FORMATS_FOLDER / "elshore-1.db", tmp_path / "old.db")


def test_a_namesake_inherits_no_finished_ruling(old_elshore):
    assert [old_elshore.ruling(number).character for number in (2, 3)] == ["Tam (former)"] * 2
    assert 2 not in [ruling.id for ruling in Seat(old_elshore, seat.links(old_elshore)["Tam"]).rulings()]
    edit(old_elshore, "Tam", credits=100)
    old_elshore.act(Void(ruling=2, reason="a slip"))
    assert active(old_elshore, "Tam") == 100


def test_a_namesake_keeps_what_was_reopened_for_them(old_elshore):
    assert old_elshore.snapshot().requests[2].character == "Tam"
    old_elshore.act(Commit(ruling=1))
    assert active(old_elshore, "Bex") == 380


def test_an_old_entry_reopens_for_the_namesake_even_once_they_are_renamed(old_elshore):
    rename(old_elshore, "Tam", "Tom")
    declined, set_aside = 12, 15
    old_elshore.undo(declined)
    old_elshore.undo(set_aside)
    assert old_elshore.ruling(3).participants == ("Tom",)
    assert old_elshore.snapshot().requests[1].character == "Tom"


def test_an_old_entry_never_reopens_for_a_namesake_who_came_after_the_upgrade(old_elshore):
    old_elshore.remove_character("Ilue")
    join(old_elshore, "Ilue")
    declined = 31
    with pytest.raises(RuleError, match=r"left open without Ilue \(former\)"):
        old_elshore.undo(declined)


def test_an_imported_ruling_goes_to_whoever_was_then_given_a_sheet(old_elshore):
    rename(old_elshore, "Oru", "Uro")
    assert [old_elshore.ruling(number).character for number in (4, 5)] == ["Uro", "Stranger"]


def test_a_namesake_whose_joining_was_undone_does_not_take_the_name(old_elshore):
    roster = old_elshore.snapshot().roster
    korr = roster.id_of("Korr")
    left = 27
    old_elshore.undo(left)
    assert old_elshore.snapshot().character_id("Korr") == korr


def test_a_ruling_is_an_npcs_only_if_its_lead_was_one_at_the_time(old_elshore):
    assert old_elshore.state.character("Ilue").npc
    assert not old_elshore.ruling(6).npc


def test_names_that_differ_only_in_case_may_play_on_but_not_multiply(old_elshore):
    assert {"Senna", "SENNA"} <= set(old_elshore.snapshot().names)
    edit(old_elshore, "SENNA", credits=5)
    left = old_elshore.remove_character("Ilue")
    rename(old_elshore, "SENNA", "ILUE")
    with pytest.raises(RuleError, match="two characters called"):
        old_elshore.undo(left.id)


def test_each_conjuration_keeps_its_own_creation(old_dyspedi):
    created = [old_dyspedi.ruling(number).play.created for number in (1, 2, 3)]
    assert created == ["Wolf (former 2)", "Wolf", "Wolf (former)"]


def test_a_namesake_inherits_no_creation_and_no_place_in_a_group(old_dyspedi):
    assert old_dyspedi.state.character("Hound").maker == "Pip (former)"
    assert old_dyspedi.state.world.groups == {
        "The party": ("Ash", "Vey", "Mor (former)", "Pip (former)", "Hound"),
        "Pack": ("Wolf (former)",),
        "Newcomers": ("Pip", "Mor"),
    }


def test_a_void_repays_the_namesake_whom_a_correction_charged(old_dyspedi):
    assert old_dyspedi.state.character("Mor").now["Stasis"] == 39
    old_dyspedi.act(Void(ruling=5, reason="a slip"))
    assert old_dyspedi.state.character("Mor").now["Stasis"] == 40


def test_the_backup_made_first_upgrades_to_the_same_campaign(old_file):
    campaign = Campaign(old_file)
    backup = Campaign(old_file.with_name("old (format 1).bak"))
    assert (contents(backup), backup.snapshot().roster) == (contents(campaign), campaign.snapshot().roster)


def test_programs_that_open_an_old_file_at_once_make_one_backup_of_it_as_it_was(old_file):
    with ThreadPoolExecutor(4) as pool:
        campaigns = list(pool.map(Campaign, [old_file] * 4))
    assert len({campaign.snapshot().position for campaign in campaigns}) == 1
    (backup,) = old_file.parent.glob("*.bak")
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET body = '{' WHERE kind = 'ruling'",
        "UPDATE records SET body = '[]' WHERE kind = 'world'",
        "UPDATE records SET body = '{}' WHERE kind = 'character'",
        "UPDATE records SET body = json_set(body, '$.play', 7) WHERE kind = 'ruling'",
        "UPDATE journal SET before = x'00' WHERE before NOT NULL",
    ],
)
def test_a_damaged_old_file_is_refused_untouched_and_no_copies_pile_up(old_file, damage):
    with closing(sqlite3.connect(old_file)) as db:
        db.executescript(damage)
    before = old_file.read_bytes()
    with pytest.raises(StorageError, match="damaged"):
        Campaign(old_file)
    assert old_file.read_bytes() == before
    assert list(old_file.parent.iterdir()) == [old_file]


@pytest.fixture
def old_rulings(tmp_path):
    """0.1.0 ruled a guard's tag at 30, 120, 120 and 120. It replaced 5 by 6, kept 8 beside 7, and retired 10."""
    return Campaign(shutil.copyfile(FORMATS_FOLDER / "rulings" / "elshore-1.db", tmp_path / "rulings.db"))


def test_old_repeats_are_one_trick_and_keeping_both_still_holds(old_rulings):
    [conflict] = audit(old_rulings).conflicts
    assert (conflict.earlier.uses, conflict.later.uses) == (1, 3)
    settle(old_rulings, conflict, keep=1)
    assert old_rulings.suggest("I shut off the inquisitor's RF tag for a minute").base_cost == 30
    assert audit(old_rulings).quiet


def test_voiding_an_old_replacement_brings_back_what_it_replaced(old_rulings):
    assert [old_rulings.ruling(number).replaced_by for number in (5, 10)] == [6, None]
    old_rulings.act(Void(ruling=6, reason="a slip"))
    assert old_rulings.suggest("mend the cart").base_cost == 25
