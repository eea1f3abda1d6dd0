import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.advice import catalogue
from assistant.campaign import importing, operations
from assistant.campaign.importing import import_operations, import_rulings, preview_operations, preview_rulings
from assistant.campaign.seat import Seat, invite
from assistant.errors import InputError
from assistant.files.spreadsheet import MAX_BYTES

OPERATIONS = b"""Name,Attunement,Cost,Difficulty,Description,Examples
Cooper's Knack,Formcraft,25,6,Tightens a leaking barrel.,stop the cask leaking|fix the keg
Long Thaw,Energetics,"1,200",8,Melts a frozen river.,"melt the river
open the ice for the barges"
"""
RULINGS = b"""Date,Character,Intent,Attunement,Cost,Difficulty,Notes
2026-03-07,ilue,weld the anchor chain,formcraft and energetics,45,6,one link
2026-03-14,Old Wen,"cool the milk, gently",Energetics,8,,
"""


def names(campaign):
    return [entry.name for entry in catalogue.visible(campaign.snapshot())]


def test_operations_import_with_their_values(elshore):
    assert import_operations(elshore, OPERATIONS) == "Imported 2 operations."
    thaw = operations.find(elshore.snapshot(), "Long Thaw")
    assert (str(thaw), thaw.description) == ("Energetics, 1,200, difficulty 8", "Melts a frozen river.")
    assert thaw.examples == ("melt the river", "open the ice for the barges")


def test_imported_rulings_are_precedents_and_charge_nobody(elshore):
    before = elshore.state.characters
    import_rulings(elshore, RULINGS)
    assert [(str(ruling.date), ruling.character, str(ruling.terms), ruling.note) for ruling in elshore.rulings()] == [
        ("2026-03-14", "Old Wen", "Energetics, 8, difficulty 5", ""),
        ("2026-03-07", "Ilue", "Formcraft + Energetics, 45, difficulty 6", "one link"),
    ]
    assert elshore.state.characters == before
    assert elshore.suggest("weld the anchor chain").precedents[0].terms.cost == 45


def test_a_preview_changes_nothing(elshore):
    before = elshore.log()
    assert len(preview_operations(elshore, OPERATIONS, replace=True).new) == 2
    assert len(preview_rulings(elshore, RULINGS).new) == 2
    assert elshore.log() == before


@pytest.mark.parametrize(("load", "data"), [(import_operations, OPERATIONS), (import_rulings, RULINGS)])
def test_importing_twice_adds_nothing(elshore, load, data):
    load(elshore, data)
    before = elshore.log()
    assert load(elshore, data.replace(b"\n", b"\r\n")).endswith("s; 2 already there.")
    assert elshore.log() == before


def test_a_ruling_made_twice_is_kept_twice(elshore):
    import_rulings(elshore, RULINGS)
    assert import_rulings(elshore, RULINGS + RULINGS.splitlines()[1]) == "Imported 1 ruling; 2 already there."


def test_a_changed_row_takes_the_place_of_its_namesake(elshore):
    import_operations(elshore, OPERATIONS)
    import_operations(elshore, OPERATIONS.replace(b",25,", b",30,"))
    assert [entry.cost for entry in elshore.snapshot().own_operations.values()] == [30, 1200]


@pytest.mark.parametrize(
    ("load", "data"),
    [(import_operations, OPERATIONS + b"Ward,Aegis,lots"), (import_rulings, RULINGS + b",,ward it,Aegis,lots")],
)
def test_one_bad_row_refuses_the_whole_file(elshore, load, data):
    before = elshore.log()
    with pytest.raises(InputError, match=r"Nothing was imported\.\nRow 4 \(“[Ww]ard.*, column cost: “lots” is not a"):
        load(elshore, data)
    assert elshore.log() == before


def test_one_undo_takes_back_a_whole_import(elshore):
    before = names(elshore)
    import_operations(elshore, OPERATIONS, replace=True)
    elshore.undo()
    assert names(elshore) == before


@pytest.mark.parametrize("cost", ["1,200", "1 200", "1\xa0200", "1’200", "1200.0", "1200,00", "1,200 credits"])
def test_a_number_reads_however_it_is_grouped(elshore, cost):
    assert preview_operations(elshore, f"name;attunement;cost\nWard;Aegis;{cost}".encode()).new[0].cost == 1200


@pytest.mark.parametrize("nothing", ["", "-", "—", "N/A", "none"])
def test_a_dash_for_a_number_is_a_blank(elshore, nothing):
    data = f"intent,attunement,cost,difficulty,date,note\nlight it,Universal,2,{nothing},{nothing},{nothing}"
    [ruling] = preview_rulings(elshore, data.encode()).new
    assert (ruling.terms.difficulty, ruling.date, ruling.note) == (None, None, nothing)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("ward,Aegis,1.200", "cost: “1.200” could be a decimal or thousands"),
        ("ward,Aegis,12.5", "cost: “12.5” is not a whole number"),
        ("ward,Aegis,0", r"cost: it must be greater .* \(the file has “0”\)"),
        ("ward,Aegis,-", "cost: it cannot be blank"),
        (",Aegis,5", "intent: it cannot be blank"),
        ("ward,Agis,5", "attunement: .* Did you mean Aegis"),
        ("ward,Aegis,5,11", "difficulty: on a d10"),
        ("ward,Aegis,5,6,03/04/2026", "date: .* could be the month"),
        ("ward,Aegis,5,6,,maybe", "secret: it must be yes or no"),
    ],
)
def test_a_fault_is_named_by_row_column_and_cause(elshore, row, fault):
    with pytest.raises(InputError, match=rf"Row 2( \(“ward”\))?, column {fault}"):
        preview_rulings(elshore, f"intent,attunement,cost,difficulty,date,secret\n{row}".encode())


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
def test_only_a_ruling_marked_impossible_needs_no_terms(request, game):
    campaign = request.getfixturevalue(game)
    data = b"intent,attunement,cost,approach,impossible\nraise the king,Vitalurgy,,Sorcery,TRUE\nstop the sun,,,,x"
    assert import_rulings(campaign, data).startswith("Imported 2 rulings.")
    assert [ruling.impossible for ruling in campaign.rulings()] == [True, True]
    assert preview_rulings(campaign, data).known == 2
    with pytest.raises(InputError, match=r"Row 3 \(“stop the sun”\), column .* cannot be blank"):
        preview_rulings(campaign, data.replace(b",,,,x", b",Aegis,,,no"))


def test_a_misspelt_heading_is_not_taken_for_an_extra_column(elshore):
    with pytest.raises(InputError, match="Column “Dificulty”: if this is the difficulty"):
        preview_operations(elshore, OPERATIONS.replace(b"Difficulty", b"Dificulty"))


@pytest.mark.parametrize("second", [b"Ward,Aegis,6,no", b"Ward,Aegis,5,yes"])
def test_rows_of_one_name_must_agree(elshore, second):
    first = b"name,attunement,cost,secret\nWard,Aegis,5,no\n"
    assert len(preview_operations(elshore, first + b"Ward,Aegis,5,no").new) == 1
    with pytest.raises(InputError, match=r"Row 3 \(“Ward”\), column name: an earlier row is also called “Ward”"):
        preview_operations(elshore, first + second)


def test_a_file_silent_on_secrecy_reveals_nothing(elshore):
    operations.save(elshore, {"name": "Long Thaw", "attunement": "Aegis", "cost": 5, "secret": True})
    assert preview_operations(elshore, OPERATIONS).new[1].secret


@pytest.mark.parametrize(("cell", "secret"), [("", True), ("yes", True), ("no", False)])
def test_an_imported_cure_is_secret_unless_the_file_says_otherwise(elshore, cell, secret):
    data = f"name,attunement,cost,secret\nEnd Heart-Fever,Sovereignty,3000,{cell}".encode()
    assert preview_operations(elshore, data).new[0].secret is secret


@pytest.mark.parametrize(
    ("row", "npc", "secret"),
    [
        ("Wight,yes,", True, True),
        ("Wight,yes,no", True, False),
        ("Wight,,", False, False),
        ("shaman,,", True, True),
        ("Shaman,no,no", True, False),
    ],
)
def test_the_npc_column_or_the_sheet_makes_a_ruling_an_npcs_and_secret_by_default(dyspedi, row, npc, secret):
    data = f"character,npc,secret,intent,approach,points\n{row},blast him,Sorcery,3".encode()
    [ruling] = preview_rulings(dyspedi, data).new
    assert (ruling.npc, ruling.secret) == (npc, secret)


@pytest.mark.parametrize(("game", "name"), [("elshore", "Tam"), ("dyspedi", "Mor")])
def test_a_player_does_not_inherit_the_secrets_of_an_imported_npc_with_their_name(request, game, name):
    campaign = request.getfixturevalue(game)
    data = f"character,npc,intent,attunement,cost,approach\n{name},yes,dodge the tax,Aegis,5,Dodge".encode()
    import_rulings(campaign, data)
    assert campaign.ruling(1).character == f"{name} (NPC)"
    assert Seat(campaign, invite(campaign, name)).rulings() == []
    assert import_rulings(campaign, data).startswith("Imported 0 rulings; 1 already there.")


def test_dyspedi_rulings_take_their_force_from_the_approach_and_hide_the_gms_characters(dyspedi):
    data = b"Who,Intent,Skill,Points,Total\nAsh,creep by,stealth,-,40\nShaman,blast him,Sorcery,3,-\n"
    assert [(str(ruling.terms), ruling.secret) for ruling in preview_rulings(dyspedi, data).new] == [
        ("Entropy + Stealth against 40", False),
        ("Sorcery, 3 Entropy: an attack of 30", True),
    ]


def test_the_other_games_file_is_refused(dyspedi):
    with pytest.raises(InputError, match="column for approach"):
        import_rulings(dyspedi, RULINGS)


def test_replacing_hides_the_built_in_entries_until_they_are_restored(elshore):
    built_in, own = names(elshore), ["Cooper's Knack", "Long Thaw"]
    import_operations(elshore, OPERATIONS, replace=True)
    universal = [entry.name for entry in catalogue.built_in("elshore").values() if entry.universal]
    assert names(elshore) == universal + own
    assert {entry.name for entry in elshore.suggest("seal this door").operations} <= {*own, *universal, "Fuse or jam"}
    operations.restore_built_in(elshore)
    assert names(elshore) == built_in + own


def test_a_restored_entry_gives_way_to_the_gms_own_of_that_name(elshore):
    name = names(elshore)[0]
    import_operations(elshore, OPERATIONS, replace=True)
    import_operations(elshore, f'name,attunement,cost\n"{name}",Aegis,777'.encode())
    operations.restore_built_in(elshore)
    assert [entry.cost for entry in catalogue.visible(elshore.snapshot()) if entry.name == name] == [777]


def test_an_empty_catalogue_replaces_nothing(elshore):
    with pytest.raises(InputError, match="no operations"):
        import_operations(elshore, b"name,attunement,cost\n", replace=True)
    assert elshore.snapshot().keeps_built_in


def test_a_huge_file_is_not_read_past_the_limit(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2 * MAX_BYTES)
    assert len(importing.file_bytes(tmp_path / "huge.csv")) == MAX_BYTES + 1


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv cannot be read"):
        importing.file_bytes(tmp_path / "absent.csv")


AWKWARD = st.text(max_size=8) | st.sampled_from(["", "0", "7", "yes", "1/2/2026", "Channel", "range far", "\ud800"])
VALUES = AWKWARD | st.integers() | st.floats() | st.lists(AWKWARD, max_size=2) | st.dictionaries(AWKWARD, AWKWARD)
HEADINGS = "name intent attunement cost approach force points effect difficulty date secret standing scale examples"
GOOD = {"name": "Ward", "intent": "ward it", "attunement": "Aegis", "cost": 5, "approach": "Dodge"}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.dictionaries(st.sampled_from(HEADINGS.split()), VALUES, max_size=2), min_size=1, max_size=2))
def test_any_table_gives_items_that_can_be_stored_or_a_refusal(elshore, dyspedi, changes):
    records, table = [GOOD | change for change in changes], io.StringIO()
    writer = csv.DictWriter(table, HEADINGS.split())
    writer.writeheader()
    writer.writerows(records)
    for data in (json.dumps(records).encode(), table.getvalue().encode(errors="replace")):
        for campaign in (elshore, dyspedi):
            assert storable_or_refused(preview_operations, campaign, data)
            assert storable_or_refused(preview_rulings, campaign, data)


def storable_or_refused(preview, campaign, data):
    try:
        items = preview(campaign, data).new
    except InputError as error:
        return bool(str(error).encode())
    return all(item.model_validate_json(item.model_dump_json()) == item for item in items)
