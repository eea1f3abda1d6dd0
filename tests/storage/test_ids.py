"""A character has a permanent id, so they may be renamed, and a namesake inherits nothing."""

import json
import subprocess
import sys
from typing import get_args

import pytest

from assistant import Campaign, Seat
from assistant.campaign import seat
from assistant.campaign.actions import RenameCharacter
from assistant.campaign.audit import audit
from assistant.errors import RuleError
from assistant.games import dyspedi as forces
from assistant.games.elshore import Commit, Decline, Roll, Void
from assistant.games.fields import MAX_NAME_LENGTH, Reference
from assistant.games.registry import GAMES
from tests.campaign.elshore_steps import active, committed, edit, join, quoted, rolled
from tests.storage.contents import PROSE, fields_with_names, records
from tests.storage.rich_campaigns import play_rich_campaign, unused_fields


def rename(campaign, name, new_name):
    return campaign.act(RenameCharacter(name=name, new_name=new_name))


def replace_with_namesake(campaign, name):
    campaign.remove_character(name)
    if campaign.game.name == "elshore":
        return join(campaign, name, level=2, credits=100, dots={"Formcraft": 1})
    return campaign.act(forces.AddCharacter(character=forces.Character(name=name, full={"Genesis": 30})))


def with_names(data, new_names):
    """Returns JSON data with each whole name replaced, other than in prose."""
    if isinstance(data, dict):
        kept = (*PROSE, "creation")
        return {
            new_names.get(key, key): value if key in kept else with_names(value, new_names)
            for key, value in data.items()
        }
    if isinstance(data, list):
        return [with_names(item, new_names) for item in data]
    return new_names.get(data, data)


def can_hold_unmarked_text(annotation):
    parts = get_args(annotation)
    is_reference = get_args(Reference[str])[-1] in parts
    return annotation is str or (not is_reference and any(map(can_hold_unmarked_text, parts)))


@pytest.fixture(params=GAMES)
def rich(request, tmp_path):
    return play_rich_campaign(tmp_path / "rich.db", request.param)


def test_no_stored_field_holds_a_name(rich):
    """One that names a character needs the `Reference` mark. One that only quotes them belongs in `PROSE`."""
    names = {*rich.snapshot().roster.names.values(), "Tam", "Pip"}
    assert fields_with_names(rich.path, names) == set()


def test_the_rich_campaigns_fill_every_stored_field_that_could_hold_a_name(rich):
    """A new one must be put to use in rich_campaigns.py, or the test above could not see a name in it."""
    unfilled = {name for name, annotation in unused_fields(rich).items() if can_hold_unmarked_text(annotation)}
    # Effects and steps are the catalogue's ids, and only a game that prices by them has any.
    assert {name for name in unfilled if not name.endswith((".effects", ".scale"))} == set()


def test_renaming_everyone_changes_only_their_names_and_can_be_undone(rich):
    # A former namesake gets their plain name back once it is free, which has a test of its own.
    names = [name for name in rich.snapshot().names if name not in ("Korr", "Hound")]
    new_names = {name: f"New {number}" for number, name in enumerate(names)}
    before = records(rich)
    for name, new_name in new_names.items():
        rename(rich, name, new_name)
    assert records(rich) == records(Campaign(rich.path)) == with_names(before, new_names)
    for _ in new_names:
        rich.undo()
    assert records(rich) == before


def test_a_renamed_character_plays_on_with_their_rulings_requests_and_link(elshore):
    finished, waiting = rolled(elshore, "Tam"), committed(elshore, "Tam")
    phone = Seat(elshore, seat.invite(elshore, "Tam"))
    phone.ask("light the way")
    rename(elshore, "tam", "Tom")
    assert phone.view().me.name == "Tom"
    assert [one.request.character for one in phone.waiting()] == ["Tom"]
    phone.act(Roll(ruling=waiting))
    elshore.act(Void(ruling=finished, reason="a slip"))
    assert active(elshore, "Tom") == 180
    assert elshore.snapshot().names == ("Ilue", "Tom", "Senna", "Korr")


def test_a_renamed_maker_keeps_their_creations_and_their_group(dyspedi):
    phone = Seat(dyspedi, seat.invite(dyspedi, "Pip"))
    rename(dyspedi, "Pip", "Pia")
    rename(dyspedi, "Hound", "Rex")
    assert [(sheet.name, sheet.maker) for sheet in phone.view().creations] == [("Rex", "Pia")]
    assert dyspedi.state.world.groups == {"The party": ("Ash", "Vey", "Mor", "Pia", "Rex")}


def test_precedents_and_the_audit_give_the_new_name(elshore):
    quoted(elshore, "Tam", cost=20)
    quoted(elshore, "Tam", cost=90)
    assert elshore.suggest("seal this door").precedents[0].character == "Tam"
    rename(elshore, "Tam", "Tom")
    assert {precedent.character for precedent in elshore.suggest("seal this door").precedents} == {"Tom"}
    report = audit(elshore)
    assert [(conflict.earlier.character, conflict.later.character) for conflict in report.conflicts] == [("Tom", "Tom")]
    assert [level.subject for level in report.by_character] == ["Tom"]


def test_a_rename_by_another_process_reaches_a_campaign_that_is_open(elshore):
    number = committed(elshore, "Tam")
    phone = Seat(elshore, seat.invite(elshore, "Tam"))
    assert elshore.suggest("seal this door").precedents[0].character == "Tam"
    script = "import assistant, json, sys; assistant.Campaign(sys.argv[1]).act(json.loads(sys.argv[2]))"
    action = json.dumps({"action": "rename-character", "name": "Tam", "new_name": "Tom"})
    subprocess.run([sys.executable, "-c", script, elshore.path, action], check=True)
    assert elshore.state.rulings[number].participants == ("Tom",)
    assert elshore.suggest("seal this door").precedents[0].character == "Tom"
    assert phone.view().me.name == "Tom"
    elshore.undo()
    elshore.undo()
    assert (active(elshore, "Tam"), elshore.ruling(number).character) == (200, "Tam")


def test_an_entry_from_before_a_rename_undoes_under_the_new_name(elshore):
    number = quoted(elshore, "Tam")
    declined = elshore.act(Decline(ruling=number))
    rename(elshore, "Tam", "Tom")
    elshore.undo(declined.id)
    elshore.act(Commit(ruling=number))
    assert active(elshore, "Tom") == 180


def test_an_earlier_change_to_the_sheet_waits_for_the_rename_to_be_undone(elshore):
    edited = edit(elshore, "Tam", credits=5)
    renamed = rename(elshore, "Tam", "Tom")
    with pytest.raises(RuleError, match=f"Entry {renamed.id} builds on entry {edited.id}"):
        elshore.undo(edited.id)


def test_two_characters_can_swap_names(elshore):
    number = rolled(elshore, "Ilue", helpers=("Tam",))
    token = seat.invite(elshore, "Ilue")
    for name, new_name in [("Ilue", "Between"), ("Tam", "Ilue"), ("Between", "Tam")]:
        rename(elshore, name, new_name)
    assert elshore.ruling(number).play.quote.bills == {"Tam": 20, "Ilue": 5}
    assert seat.links(elshore) == {"Tam": token}
    elshore.act(Void(ruling=number, reason="a slip"))
    assert (active(elshore, "Tam"), active(elshore, "Ilue")) == (300, 200)


def test_a_name_that_is_taken_is_refused_but_ones_own_may_change_its_case(elshore):
    with pytest.raises(RuleError, match="already a character called Ilue"):
        rename(elshore, "Tam", "ILUE")
    rename(elshore, "Tam", "TAM")
    assert "TAM" in elshore.snapshot().names


def test_a_namesake_inherits_no_refund_link_or_secret(elshore):
    number = rolled(elshore, "Tam", secret=True)
    token = seat.invite(elshore, "Tam")
    replace_with_namesake(elshore, "Tam")
    assert elshore.ruling(number).character == "Tam (former)"
    with pytest.raises(RuleError, match="does not lead to a seat"):
        Seat(elshore, token)
    assert Seat(elshore, seat.invite(elshore, "Tam")).rulings() == []
    elshore.act(Void(ruling=number, reason="a slip"))
    assert active(elshore, "Tam") == 100


def test_a_namesake_inherits_no_creation_and_no_place_in_a_group(dyspedi):
    replace_with_namesake(dyspedi, "Pip")
    # Writing those records again must not hand them over either.
    dyspedi.act(forces.PassTime(minutes=5, activities={"Hound": "asleep"}))
    assert Seat(dyspedi, seat.invite(dyspedi, "Pip")).view().creations == ()
    assert dyspedi.state.world.groups["The party"] == ("Ash", "Vey", "Mor", "Pip (former)", "Hound")


def test_a_namesake_inherits_no_reopened_ruling_and_no_waiting_intent(elshore):
    declined = elshore.act(Decline(ruling=quoted(elshore, "Tam")))
    Seat(elshore, seat.invite(elshore, "Tam")).ask("light the way")
    set_aside = elshore.act({"action": "set-aside", "request": 1})
    replace_with_namesake(elshore, "Tam")
    with pytest.raises(RuleError, match=r"left open without Tam \(former\)"):
        elshore.undo(declined.id)
    elshore.undo(set_aside.id)
    assert elshore.snapshot().requests == {}


@pytest.mark.parametrize("name", ["Pip", "PIP"])
def test_a_creation_that_takes_its_former_makers_name_is_not_its_own_maker(dyspedi, name):
    dyspedi.remove_character("Pip")
    rename(dyspedi, "Hound", name)
    assert dyspedi.state.character(name).maker == "Pip (former)"
    rename(dyspedi, name, "Rex")
    assert dyspedi.state.character("Rex").maker == "Pip"


def test_a_ruling_keeps_apart_a_newcomer_and_the_one_whose_name_they_take(dyspedi):
    dyspedi.remove_character("Pip")
    design = forces.Creation(name="Pip", forces={"Stasis": 3})
    plan = forces.Plan(side=[{"name": "Hound"}], creation=design, override="The GM allows it.")
    dyspedi.act(forces.EditCharacter(name="Hound", changes={"full": {"Genesis": 5}}))
    number = dyspedi.confirm("make a doll", forces.Terms(approach="Conjuration", points=1), plan).id
    dyspedi.act(Commit(ruling=number))
    assert dyspedi.ruling(number).play.created == "Pip"
    assert [dyspedi.state.character(name).maker for name in ("Pip", "Hound")] == ["Hound", "Pip (former)"]


def test_every_former_namesake_has_a_name_of_their_own_that_fits(elshore):
    name = "N" * MAX_NAME_LENGTH
    rename(elshore, "Tam", name)
    for _ in range(3):
        rolled(elshore, name)
        replace_with_namesake(elshore, name)
    leads = {ruling.character for ruling in elshore.rulings()}
    assert len(leads - {name}) == 3
    assert max(map(len, leads)) <= MAX_NAME_LENGTH


def test_undoing_a_namesakes_joining_gives_the_name_back(elshore):
    number = rolled(elshore, "Tam")
    replace_with_namesake(elshore, "Tam")
    elshore.undo()
    assert elshore.ruling(number).character == "Tam"


def test_undoing_a_removal_keeps_the_link_and_the_place_in_the_party(elshore):
    token = seat.invite(elshore, "Tam")
    elshore.remove_character("Tam")
    assert seat.links(elshore) == {}
    elshore.undo()
    assert Seat(elshore, token).name == "Tam"
    assert elshore.snapshot().names == ("Ilue", "Tam", "Senna", "Korr")


@pytest.mark.parametrize("namesake", ["Tam", "TÄM"])
@pytest.mark.parametrize("free_the_name", [Campaign.remove_character, lambda *whom: rename(*whom, "Tom")])
def test_no_undo_brings_back_a_name_while_a_namesake_is_present(elshore, free_the_name, namesake):
    freed = free_the_name(elshore, "Tam")
    join(elshore, namesake)
    with pytest.raises(RuleError, match="two characters called Tam"):
        elshore.undo(freed.id)
    rename(elshore, namesake, "Oru")
    elshore.undo(freed.id)
    assert active(elshore, "Tam") == 200
