"""An import names whatever it leaves behind or changes, and an export leaves nothing behind."""

import pytest

from assistant import Campaign, Intent
from assistant.advice import catalogue
from assistant.campaign import operations
from assistant.campaign.audit import audit
from assistant.campaign.exporting import export_operations, export_rulings
from assistant.campaign.importing import import_operations, import_rulings, preview_operations, preview_rulings
from assistant.files.encoding import bytes_for
from assistant.games import dyspedi as d
from assistant.games import elshore as e

KNACK = b"Name,Attunement,Cost,Description,Limits\nCooper's Knack,Formcraft,25,Tightens a barrel.,Oak only.\n"
NOTEBOOK = b"Date,Character,Intent,Attunement,Cost,Notes\n2026-03-07,Tam,weld the chain,Formcraft,45,one link\n"
FILES = {"book.csv": "csv", "book.json": "json", "book.xlsx": "csv"}


def find(campaign, name):
    return operations.find(campaign.snapshot(), name)


@pytest.mark.parametrize("heading", ["GM only", "Private", "Hidden", "gmOnly", "DM only?"])
def test_any_word_for_secret_keeps_the_secret(elshore, heading):
    [entry] = preview_operations(elshore, f"name,attunement,cost,{heading}\nWard,Aegis,5,yes".encode()).new
    [ruling] = preview_rulings(elshore, f"intent,attunement,cost,Secret,{heading}\nward,Aegis,5,no,x".encode()).new
    assert (entry.secret, entry.hidden, ruling.secret) == (True, False, True)


def test_a_notebooks_own_headings_are_read(elshore):
    data = b"Player,Effect,Attunement,Cost,DC,Notes,Comments\nTam,weld the chain,Formcraft,45,8,one link,rusty"
    [ruling] = preview_rulings(elshore, data).new
    assert (ruling.character, ruling.intent, ruling.terms.difficulty) == ("Tam", "weld the chain", 8)
    assert ruling.note == "one link\n\nrusty"


def test_an_effect_column_holds_effects_or_else_prose(elshore, dyspedi):
    def read(campaign, cell):
        data = f"name,attunement,cost,approach,points,Effect\nX,Aegis,5,Conjuration,2,{cell}".encode()
        [entry] = preview_operations(campaign, data).new
        return entry.effect, entry.description

    assert read(elshore, "form.mend") == read(elshore, "Mend") == ("form.mend", "")
    assert read(elshore, "Dries a shirt.") == (None, "Dries a shirt.")
    assert read(dyspedi, "creature") == ("creature", "")
    assert read(dyspedi, "Makes a cup.") == ("item", "Makes a cup.")


def test_prose_among_effects_is_left_out_and_named(elshore):
    data = b"name,attunement,cost,effect\nGlue,Formcraft,5,form.mend\nFizz,Aegis,5,It fizzes"
    assert preview_operations(elshore, data).notes == [
        "Effects left out, since they are none of ours: Fizz (“It fizzes”)."
    ]


def test_the_result_names_ignored_columns_skipped_rows_and_replaced_entries(elshore):
    was = find(elshore, "Fuse Door").cost
    data = b"Name,Attunement,Cost,Page,\nDoors,,,,\nFuse Door,Formcraft,37,12,ask Jo\n"
    assert import_operations(elshore, data).splitlines() == [
        "Imported 1 operation.",
        "The built-in limits and examples stay where the file gives none: Fuse Door.",
        "Ignored columns: “Page”, “(column 5)”.",
        "Skipped, only a title: row 2 (“Doors”).",
        f"Replaced: Fuse Door (cost {was} to 37).",
    ]
    assert "Ignored columns: “Session”." in import_rulings(elshore, b"intent,attunement,cost,Session\nward,Aegis,5,3")


@pytest.mark.parametrize("replace", [False, True])
def test_columns_that_a_file_lacks_keep_their_values(elshore, replace):
    before = find(elshore, "Fuse Door")
    import_operations(elshore, b"Name,Attunement,Cost\nFuse Door,Formcraft,37", replace)
    after = find(elshore, "Fuse Door")
    assert (after.description, after.examples, after.effect) == (before.description, before.examples, before.effect)
    assert str(elshore.suggest("seal this door").terms).startswith("Formcraft, 37")


def test_a_list_of_new_prices_needs_only_names(elshore):
    import_operations(elshore, b"Name,Cost\nFuse Door,37")
    assert (find(elshore, "Fuse Door").attunement, find(elshore, "Fuse Door").cost) == ("Formcraft", 37)


def test_importing_again_undoes_no_edit_rename_or_hiding(elshore):
    import_operations(elshore, KNACK)
    operations.save(elshore, {"name": "Hoop", "cost": 30, "secret": True}, existing="Cooper's Knack")
    operations.set_hidden(elshore, "Hoop", True)
    before = elshore.log()
    assert import_operations(elshore, KNACK).splitlines() == [
        "Imported 0 operations; 1 already there.",
        "Kept as the campaign has them, and not as the file does: Hoop (name and cost).",
    ]
    assert elshore.log() == before


def test_what_has_changed_in_the_file_changes_the_entry_and_nothing_else(elshore):
    import_operations(elshore, KNACK)
    operations.save(elshore, {"cost": 30}, existing="Cooper's Knack")
    operations.set_hidden(elshore, "Cooper's Knack", True)
    import_operations(elshore, KNACK.replace(b"a barrel", b"a cask").replace(b"Oak only.", b""))
    entry = find(elshore, "Cooper's Knack")
    assert (entry.description, entry.limits, entry.cost, entry.hidden) == ("Tightens a cask.", "", 30, True)


def test_where_both_have_changed_a_field_the_gms_edit_is_kept_and_named(elshore):
    import_operations(elshore, KNACK)
    operations.save(elshore, {"cost": 30}, existing="Cooper's Knack")
    changed = KNACK.replace(b",25,", b",35,").replace(b"Oak", b"Ash")
    for _ in range(2):
        assert "not as the file does: Cooper's Knack (cost)." in import_operations(elshore, changed)
        assert (find(elshore, "Cooper's Knack").cost, find(elshore, "Cooper's Knack").limits) == (30, "Ash only.")


@pytest.mark.parametrize("name", ["Fuse Door", "Hoop"])
def test_a_difficulty_follows_a_files_cost_only_until_the_gm_sets_it(elshore, name):
    def difficulty_at(cost):
        import_operations(elshore, f"name,attunement,cost\n{name},Formcraft,{cost}".encode())
        assert find(elshore, name).cost == cost
        return find(elshore, name).difficulty

    assert difficulty_at(5) < difficulty_at(900)
    operations.save(elshore, {"difficulty": 4}, existing=name)
    assert difficulty_at(61) == 4


def test_a_difficulty_that_the_file_gives_does_not_follow_its_cost(elshore):
    for cost in (25, 900):
        import_operations(elshore, f"name,attunement,cost,difficulty\nHoop,Formcraft,{cost},6".encode())
    assert (find(elshore, "Hoop").cost, find(elshore, "Hoop").difficulty) == (900, 6)


def test_a_names_case_or_its_setting_apart_is_no_disagreement_and_inheritance_is_told_once(elshore):
    data = b"name,attunement,cost\nFUSE DOOR,Formcraft,37\nLight,Energetics,20"
    first = import_operations(elshore, data)
    assert "Kept as" not in first
    assert first.count("limits and examples stay") == 1
    assert import_operations(elshore, data) == "Imported 0 operations; 2 already there."


@pytest.mark.parametrize("name", ["Fuse Door", "By Hand"])
def test_a_row_that_changed_nothing_at_first_undoes_no_edit_either(elshore, name):
    operations.save(elshore, {"name": "By Hand", "attunement": "Formcraft", "cost": 20})
    data = f"name,attunement,cost\n{name},Formcraft,{find(elshore, name).cost}".encode()
    assert import_operations(elshore, data) == "Imported 0 operations; 1 already there."
    operations.save(elshore, {"cost": 77}, existing=name)
    import_operations(elshore, data)
    assert find(elshore, name).cost == 77


@pytest.mark.parametrize("standing", ["precedent", "retired"])
def test_importing_again_does_not_bring_back_an_amended_rulings_terms(elshore, standing):
    import_rulings(elshore, NOTEBOOK)
    elshore.amend(1, {"standing": standing})
    elshore.amend(1, {"terms": e.Terms(attunement="Formcraft", cost=90), "note": "two links"})
    elshore.act({"action": "rename-character", "name": "Tam", "new_name": "Tom"})
    assert import_rulings(elshore, NOTEBOOK).splitlines() == [
        "Imported 0 rulings; 1 already there.",
        "Kept as the campaign has them, and not as the file does: ruling 1, “weld the chain” (terms and note).",
    ]


def test_an_old_export_does_not_bring_back_the_terms_of_a_ruling_made_at_the_table(elshore):
    elshore.confirm("Tam: weld the chain", e.Terms(attunement="Formcraft", cost=45))
    data = export_rulings(elshore, "csv").encode()
    elshore.amend(1, {"terms": e.Terms(attunement="Formcraft", cost=90)})
    assert preview_rulings(elshore, data).new == []


@pytest.mark.parametrize("replace", [False, True])
def test_the_universal_commands_survive_an_import(elshore, replace):
    def universal():
        return [entry for entry in catalogue.visible(elshore.snapshot()) if entry.universal]

    before = universal()
    data = b"Name,Attunement,Cost,Description\nLight,Energetics,20,A bright glow."
    assert "stays: Light (Energetics)." in import_operations(elshore, data, replace)
    assert (universal(), len(before)) == (before, 12)
    assert elshore.suggest("Korr: I want a little light to see by").terms.universal
    assert import_operations(elshore, data, replace).startswith("Imported 0 operations; 1 already there.")


def test_a_row_that_is_itself_universal_changes_the_command(elshore):
    import_operations(elshore, b"Name,Attunement,Cost\nLight,Universal,3", replace=True)
    assert (find(elshore, "light").cost, find(elshore, "light").name) == (3, "Light")


@pytest.mark.parametrize("own_only", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_an_exported_catalogue_makes_the_same_catalogue(elshore, tmp_path, name, own_only):
    def catalogue_of(campaign):
        entries = catalogue.everything(campaign.snapshot()).values()
        return [entry.but(as_imported={}) for entry in entries]

    import_operations(
        elshore, b"name,description\nKindling,Lights a fire.\nOld Draft,*Cools* it.", suggest_missing=True
    )
    operations.save(elshore, {"name": "Weld Shut", "limits": "", "secret": True}, existing="Fuse Door")
    for hidden in ("Old Draft", "Water"):
        operations.set_hidden(elshore, hidden, True)
    elsewhere = Campaign.create(tmp_path / "elsewhere.db")
    text = export_operations(elshore.snapshot(), FILES[name], own_only=own_only)
    assert "Ignored" not in import_operations(elsewhere, bytes_for(name, text))
    assert catalogue_of(elsewhere) == catalogue_of(elshore)


def rule_on_tricks(campaign, first, second):
    """Leaves a trick with a use at a price of its own, one kept beside it, and one whose first ruling is kept again."""
    lock = campaign.confirm("freeze the lock till it cracks", first, limits="Iron only.")
    campaign.amend(lock.id, {"narration": "It *rings* like a bell."})
    campaign.confirm("freeze the lock till it cracks", first)
    campaign.confirm("freeze the lock until it cracks", second, differs_from=[lock.id])
    bees = campaign.confirm("calm the bees", first, limits="By day.")
    wasps = campaign.confirm("make the wasps leave us alone", second, replaces=[bees.id])
    campaign.act({"action": "keep", "ruling": bees.id, "over": [wasps.id]})
    campaign.act({"action": "name-trick", "ruling": bees.id, "name": "Hush"})
    retired = campaign.confirm("turn the rain aside", first)
    campaign.amend(retired.id, {"standing": "retired"})


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
def test_exported_rulings_make_the_same_book_and_the_same_cards(request, tmp_path, game, name):
    def all_that_counts(campaign):
        asked = ["freeze the lock till it cracks", "freeze every lock in the keep", "make the wasps leave us alone"]
        cards = [campaign.suggest(words) for words in asked]
        return (
            export_rulings(campaign, "markdown").splitlines()[1:],
            [(card.terms, card.precedents) for card in cards],
            [(one.narration, one.effects, one.scale, bool(one.trigger)) for one in campaign.rulings()],
            len(audit(campaign).conflicts),
        )

    campaign = request.getfixturevalue(game)
    first = e.Terms(attunement="Energetics", cost=25) if game == "elshore" else d.Terms(approach="Sorcery", points=2)
    rule_on_tricks(campaign, first, first.resized(90))
    if game == "elshore":
        chosen = Intent(words="the rope unties itself", effects=("form.mend",), trigger=True)
        campaign.rule(chosen.at_scale({"targets": "squad"}))
    elsewhere = Campaign.create(tmp_path / "elsewhere.db", game)
    data = bytes_for(name, export_rulings(campaign, FILES[name]))
    assert import_rulings(elsewhere, data) == f"Imported {len(campaign.rulings())} rulings."
    assert all_that_counts(elsewhere) == all_that_counts(campaign)
    assert preview_rulings(elsewhere, data).new == preview_rulings(campaign, data).new == []
