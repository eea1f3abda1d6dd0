"""Building, editing and healing sheets, and the settings that bear on them."""

import pytest

from assistant.errors import RuleError
from assistant.games.dyspedi import (
    AddCharacter,
    Build,
    Configure,
    CreateCharacter,
    Dismiss,
    EditCharacter,
    NameFate,
    PassTime,
    Purchase,
    SaveGroup,
    Settings,
    Spend,
)
from assistant.games.dyspedi.rules import resolver
from assistant.games.dyspedi.rules.healing import minutes_until_full
from assistant.games.dyspedi.rules.terms import FORMS
from tests.games.dyspedi.builders import (
    ASH,
    HOUND,
    MOR,
    PIP,
    RAIDER,
    VEY,
    act,
    commit,
    creation,
    forces,
    now,
    sheet,
    skills,
    step,
    table,
    wait,
)


def create(*points, override="", **fields):
    return CreateCharacter(build=Build(name="Ann", forces=forces(*points), **fields), override=override)


def test_underspending_is_allowed_with_a_warning():
    assert "Unspent: 10 of the points" in resolver.apply(table(), create(90, 0, 0)).summary


def test_the_table_sets_the_starting_points():
    state = act(table(), Configure(settings=Settings(starting_points=120)))
    assert act(state, create(40, 40, 40)).characters["Ann"].balance == 120
    with pytest.raises(RuleError, match="121 of 120"):
        act(state, create(41, 40, 40))


def test_an_overridden_budget_records_the_reason():
    assert "Overridden: a veteran" in resolver.apply(table(), create(90, 90, 90, override="a veteran")).summary


def test_the_gms_own_sheets_have_no_budget():
    mountain = sheet("Mountain", 0, 0, 9000, npc=True, kind="scenery")
    assert act(table(), AddCharacter(character=mountain)).characters["Mountain"] == mountain


def test_a_new_sheet_brings_no_healing_or_refunds_with_it():
    hurt = sheet("Ann", 9, 0, 0, now=(1, 0, 0))
    forged = hurt.but(meters=forces(500, 0, 0), wounds={1: forces(8, 0, 0)})
    assert act(table(), AddCharacter(character=forged)).characters["Ann"] == hurt


def test_a_name_is_taken_in_any_case():
    with pytest.raises(RuleError, match="already a character called ANN"):
        act(table(sheet("ANN", 1, 1, 1)), create(1, 1, 1))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"forces": forces(-1, 0, 0)}, "greater than or equal to 0"),
        ({"forces": forces(1.5, 0, 0)}, "valid integer"),
        ({"skills": {"Genesis": {"Weapon": 1}}}, "Weapon belongs to Entropy"),
        ({"skills": {"Entropy": {"Sorcery": 1}}}, "has no rating"),
        ({"skills": {"Entropy": {"Riding": 1}, "Stasis": {"Riding": 1}}}, "Riding belongs to Entropy"),
    ],
)
def test_a_malformed_build_is_refused_with_the_reason(fields, reason):
    with pytest.raises(ValueError, match=reason):
        Build(**{"name": "Ann", "forces": forces(9, 9, 9), **fields})


def test_a_form_takes_twenty_of_its_own_forces_skill_points():
    assert act(table(), create(0, 0, 20, forms=("Necromancy",))).characters["Ann"].forms == ("Necromancy",)
    with pytest.raises(RuleError, match="20 of 19 on Stasis skills"):
        act(table(), create(40, 40, 19, forms=("Necromancy",)))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"skills": skills(Weapon=1)}, "items have no skills"),
        ({"kind": "creature", "skills": skills(Weapon=31)}, "31 of 30"),
        ({"kind": "creature", "forms": ("Sorcery",)}, "unless the GM allows"),
        ({"kind": "creature", "skills": skills({"Entropy": 1})}, "unless the GM allows"),
    ],
)
def test_an_illegal_creation_is_refused_with_the_reason(fields, reason):
    bought = Purchase(points=10, creation=creation("Thing", 30, 0, 0, **fields))
    with pytest.raises(RuleError, match=reason):
        act(table(), create(30, 30, 30, purchases=(bought,)))


@pytest.mark.parametrize(
    ("changes", "full", "current"),
    [
        ({"full": {"Entropy": 50}}, (50, 30, 30), (40, 25, 30)),
        ({"full": {"entropy": 20}}, (20, 30, 30), (20, 25, 30)),
        ({"now": {"Entropy": 40}}, (40, 30, 30), (40, 25, 30)),
    ],
)
def test_editing_one_force_leaves_the_others(changes, full, current):
    state = act(table(sheet("Ann", 40, 30, 30, now=(30, 25, 30))), EditCharacter(name="Ann", changes=changes))
    assert (state.characters["Ann"].full, now(state, "Ann")) == (forces(*full), current)


def test_a_force_typed_above_its_full_is_refused():
    with pytest.raises(RuleError, match="cannot be 99, which is above its full 40"):
        act(table(sheet("Ann", 40, 30, 30)), EditCharacter(name="Ann", changes={"now": {"Entropy": 99}}))


@pytest.mark.parametrize("field", ["name", "maker", "wounds"])
def test_what_the_rules_keep_cannot_be_edited(field):
    with pytest.raises(RuleError, match=f"{field} cannot be edited"):
        act(table(ASH), EditCharacter(name="Ash", changes={field: "Bo"}))


def warnings(state, name, **changes):
    summary = resolver.apply(state, EditCharacter(name=name, changes=changes)).summary
    return [warning.strip() for warning in summary.split(f"Warning: {name} ")[1:]]


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("Mor", {"forms": ["Necromancy", "Conjuration"]}, []),
        ("Vey", {"forms": FORMS, "skills": {}}, ["knows 3 forms of magic, and the limit is 2."]),
        ("Mor", {"forms": ["Necromancy", "Sorcery"]}, ["spends 40 of 20 on Entropy skills."]),
        ("Ash", {"skills": skills(Weapon=50)}, []),
        ("Ash", {"skills": skills(Weapon=51)}, ["spends 51 of 50 on Entropy skills."]),
        ("Ash", {"full": {"Entropy": 39}}, ["spends 40 of 39 on Entropy skills."]),
        ("Ash", {"full": {"Entropy": 51, "Genesis": 9}}, []),
        ("Ash", {"full": {"Entropy": 51}}, ["spends 101 of 100 on forces and purchases."]),
        ("Pip", {"full": {"Entropy": 21}}, ["spends 101 of 100 on forces and purchases."]),
        ("Hound", {"full": {"Genesis": 4}}, ["gains 4 Balance that nobody paid for."]),
        ("Hound", {"skills": skills(Weapon=16)}, ["spends 16 of 15 on Entropy skills."]),
        ("Hound", {"skills": skills({"Stasis": 1})}, ["has magic or a Channel skill, which a creation usually lacks."]),
        ("Hound", {"kind": "item"}, ["has skills, which an item usually lacks."]),
        ("Raider", {"full": {"Entropy": 900}, "forms": FORMS}, []),
        ("Raider", {"full": {"Entropy": 46}, "npc": False}, ["spends 101 of 100 on forces and purchases."]),
    ],
)
def test_an_edit_warns_of_each_limit_that_it_takes_a_players_sheet_past(name, changes, expected):
    assert warnings(table(ASH, VEY, MOR, PIP, HOUND, RAIDER), name, **changes) == expected


def test_an_edit_does_not_warn_again_of_an_excess_that_it_leaves_alone():
    assert warnings(table(sheet("Ann", 90, 90, 90)), "Ann", condition="tired") == []


def test_what_a_character_has_conjured_is_no_part_of_their_budget():
    state = commit(table(PIP), "Conjuration", "Pip", points=20, creation=creation("Boat", 20, 20, 20))
    assert warnings(state, "Pip", full={"Entropy": 30}) == []


@pytest.mark.parametrize("fount", [None, "Genesis"])
def test_a_creation_starts_in_its_makers_fount_however_it_is_made(fount):
    state = wait(table(PIP, MOR, RAIDER), 1, fount=fount)
    state = commit(state, "Conjuration", "Pip", points=1, creation=creation("Cup", 1, 1, 1))
    state = commit(state, "Necromancy", "Mor", points=3, creation=creation("Bones", 1, 1, 1))
    state = commit(state, "Channel", "Pip", "Raider", force="Genesis")
    state = step(state, Spend, siphoned=1, creation=creation("Urn", 1, 1, 1))
    state = act(state, AddCharacter(character=HOUND))
    assert [state.characters[name].fount for name in ("Cup", "Bones", "Urn", "Hound")] == [fount] * 4


def test_only_a_creation_can_be_dismissed():
    with pytest.raises(RuleError, match="nobody's creation"):
        act(table(ASH), Dismiss(name="Ash"))


def test_a_creation_cannot_be_dismissed_out_of_a_fight():
    state = commit(table(PIP, HOUND, RAIDER), "Weapon", "Raider", "Hound")
    with pytest.raises(RuleError, match="still open"):
        act(state, Dismiss(name="Hound"))
    assert "Hound" not in act(step(state, NameFate), Dismiss(name="Hound")).characters


def test_a_group_lists_each_member_once_and_is_forgotten_when_empty():
    state = act(table(ASH, VEY), SaveGroup(name="Us", members=("ash", "Vey", "Ash")))
    assert state.world.groups == {"Us": ("Ash", "Vey")}
    assert act(state, SaveGroup(name="Us", members=())).world.groups == {}


@pytest.mark.parametrize("kind", ["person", "creature", "undead", "item", "scenery"])
@pytest.mark.parametrize(("dead", "entropy"), [(False, 2), (True, 1)])
def test_everything_heals_but_the_dead(kind, dead, entropy):
    assert now(wait(table(sheet("It", 9, 0, 0, now=(1, 0, 0), kind=kind, dead=dead)), 60), "It")[0] == entropy


def test_activity_is_set_for_each_character_and_a_new_day_refills_nothing():
    state = table(*(sheet(name, 99, 0, 0, now=(0, 0, 0)) for name in ("Ann", "Bo")))
    state = act(state, PassTime(minutes=24 * 60, activities={"Bo": "asleep"}))
    assert (now(state, "Ann")[0], now(state, "Bo")[0], state.world.clock) == (24, 72, "Day 2, 0:00")
    assert minutes_until_full(state.characters["Bo"], Settings()) == 27 * 20


def test_a_full_force_banks_no_healing():
    state = wait(table(VEY.shifted("Entropy", -1)), 119)
    assert now(wait(commit(state, "Sorcery", "Vey", points=1, obstacle=1), 59), "Vey")[0] == 39


def test_a_table_may_heal_one_point_in_all_each_interval():
    state = table(sheet("Ann", 40, 30, 30, now=(37, 28, 30)), one_point_per_interval=True)
    assert now(wait(state, 60), "Ann") == (38, 28, 30)
    assert now(wait(state, 180), "Ann") == (39, 29, 30)
    assert now(wait(state, 60, fount="Genesis"), "Ann") == (38, 29, 30)
