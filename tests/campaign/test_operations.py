import pytest

from assistant import Campaign
from assistant.advice import catalogue
from assistant.campaign import operations
from assistant.campaign.importing import import_rulings
from assistant.errors import InputError, RuleError
from assistant.games import dyspedi as other_game
from assistant.games.elshore import Terms, Void

CHEESE = {"name": "Ripen Cheese", "attunement": "Continuum", "cost": 33, "description": "Ages a wheel of cheese."}


def entry(campaign, name):
    return operations.find(campaign.snapshot(), name)


def first(campaign):
    return catalogue.visible(campaign.snapshot())[0]


def found(campaign, words, **options):
    return [entry.name for entry in operations.search(campaign, words, **options)]


def test_a_new_entry_matches_a_paraphrase_at_once(elshore):
    def offered():
        return [entry.name for entry in elshore.suggest("make this young cheese mature").operations]

    assert "Ripen Cheese" not in offered()
    operations.save(elshore, CHEESE)
    assert "Ripen Cheese" in offered()


def test_an_entry_with_no_difficulty_takes_its_tiers(elshore):
    assert "(Continuum, 33, difficulty 6)" in operations.save(elshore, CHEESE).summary
    assert entry(elshore, "ripen cheese").difficulty == 6


def test_an_edit_survives_reopening_and_stays_in_its_campaign(elshore, tmp_path):
    old = first(elshore)
    operations.save(elshore, {"name": "Renamed", "cost": "1,234"}, existing=old.name)
    new = entry(Campaign(elshore.path), old.id)
    assert (new.name, new.cost, new.examples, new.own) == ("Renamed", 1234, old.examples, True)
    assert first(Campaign.create(tmp_path / "other.db")) == old


def test_changing_an_entrys_approach_brings_its_other_terms_into_line(dyspedi):
    operations.save(dyspedi, {"name": "Flare", "approach": "Sorcery", "points": 3, "obstacle": 20})
    operations.save(dyspedi, {"approach": "dodge"}, existing="Flare")
    assert str(entry(dyspedi, "Flare")) == "Stasis + Dodge against 20"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "RIPEN  cheese"}, "already has an entry"),
        ({"name": " "}, "Name: it cannot be blank"),
        ({"cost": "a lot"}, "Cost: .* not a whole number"),
        ({"difficulty": 11}, "Difficulty: on a d10"),
        ({"colour": "red"}, "Colour"),
    ],
)
@pytest.mark.parametrize("existing", [None, "Other"])
def test_a_refused_entry_changes_nothing(elshore, change, cause, existing):
    operations.save(elshore, CHEESE)
    operations.save(elshore, CHEESE | {"name": "Other"})
    before = elshore.log()
    with pytest.raises(InputError, match=cause):
        operations.save(elshore, CHEESE | {"name": "Third"} | change, existing)
    assert elshore.log() == before


def test_names_that_differ_only_in_symbols_are_separate_entries(elshore):
    for name in ("🔥", "🧊"):
        operations.save(elshore, CHEESE | {"name": name})
    assert [entry.name for entry in elshore.snapshot().own_operations.values()] == ["🔥", "🧊"]


def test_a_hidden_entry_is_not_offered_until_it_is_restored(elshore):
    old = first(elshore)
    operations.set_hidden(elshore, old.name, True)
    assert old.name not in found(elshore, old.name)
    assert old.id not in [entry.id for entry in elshore.suggest(old.examples[0]).operations]
    operations.set_hidden(elshore, old.name, False)
    assert old.name in found(elshore, old.name)
    assert not elshore.snapshot().own_operations


def test_an_unknown_name_offers_the_nearest(elshore):
    operations.save(elshore, CHEESE)
    with pytest.raises(InputError, match="Did you mean Ripen Cheese"):
        operations.set_hidden(elshore, "Ripen Chese", True)


def test_a_promoted_ruling_keeps_its_terms_words_and_secrecy_but_not_its_note(elshore):
    terms = Terms(attunement="Aegis", cost=35, difficulty=9)
    ruling = elshore.confirm("bar the gate | quickly", terms, limits="one gate", note="a bluff", secret=True)
    operations.promote(elshore, ruling.id, "Gatebar")
    made = entry(elshore, "Gatebar")
    assert (elshore.game.terms_of(made), made.examples, made.limits) == (terms, (ruling.intent,), "one gate")
    assert "bluff" not in made.model_dump_json()
    assert "Gatebar" in found(elshore, "Gatebar")
    assert "Gatebar" not in found(elshore, "Gatebar", for_players=True)


def players_entries(campaign):
    return [entry.name for entry in catalogue.visible(campaign.snapshot(), for_players=True) if entry.own]


@pytest.mark.parametrize(
    ("speaker", "secret", "shown"),
    [("Vey", False, True), ("Vey", True, False), ("Shaman", True, False), ("Shaman", False, False)],
)
def test_only_a_players_public_ruling_is_promoted_for_players_to_see(dyspedi, speaker, secret, shown):
    terms = other_game.Terms(approach="Sorcery", points=7)
    ruling = dyspedi.confirm(f"{speaker}: blast the gate", terms, secret=secret)
    summary = operations.promote(dyspedi, ruling.id, "Gateblast").summary
    assert ("Gateblast" in players_entries(dyspedi)) is shown
    assert summary.endswith("It is secret.") is not shown


def test_the_ruling_of_a_character_since_handed_to_the_gm_is_promoted_as_a_secret(dyspedi):
    ruling = dyspedi.confirm("Vey: blast the gate", other_game.Terms(approach="Sorcery", points=7))
    dyspedi.act(other_game.EditCharacter(name="Vey", changes={"npc": True}))
    operations.promote(dyspedi, ruling.id, "Gateblast")
    assert entry(dyspedi, "Gateblast").secret


def test_the_cure_is_promoted_as_a_secret_whatever_its_ruling_says(elshore):
    import_rulings(elshore, b"intent,attunement,cost,secret\ncure heart-fever,Sovereignty,3000,no")
    operations.promote(elshore, 1, "The Great Working")
    assert entry(elshore, "The Great Working").secret


@pytest.mark.parametrize("field", ["name", "description", "limits", "examples"])
def test_an_entry_that_names_the_cure_starts_secret_until_the_gm_opens_it(elshore, field):
    cure = {"name": "Mercy", "attunement": "Sovereignty", "cost": 3000, "secret": False} | {field: "End heart-fever"}
    operations.save(elshore, cure)
    assert players_entries(elshore) == []
    operations.save(elshore, cure, existing=cure["name"])
    assert players_entries(elshore) == [cure["name"]]


def test_an_entry_that_is_edited_into_the_cure_becomes_secret(elshore):
    operations.save(elshore, {"name": "End Heart-Fever", "attunement": "Vitalurgy", "cost": 3000})
    assert players_entries(elshore) == ["End Heart-Fever"]
    operations.save(elshore, {"attunement": "Sovereignty"}, existing="End Heart-Fever")
    assert players_entries(elshore) == []


def test_an_impossible_or_void_ruling_cannot_be_promoted(elshore):
    terms = Terms(attunement="Aegis", cost=35)
    impossible, void = elshore.confirm("unmake the moon", terms, impossible=True), elshore.confirm("bar it", terms)
    elshore.act(Void(ruling=void.id, reason="misheard"))
    for ruling, cause in ((impossible, "ruled impossible"), (void, "is void")):
        with pytest.raises(RuleError, match=cause):
            operations.promote(elshore, ruling.id, "Anything")


@pytest.mark.parametrize(("typed", "spelt"), [("grel", "grël"), ("Isuule", "Ïsuulë"), ("Tir-Kul’ei", "Tir-Kul'ei")])
def test_search_ignores_accents_and_curly_quotes(elshore, typed, spelt):
    operations.save(elshore, CHEESE | {"name": f"Cheese of {spelt}"})
    results = found(elshore, typed)
    assert f"Cheese of {spelt}" in results
    assert spelt.lower() in results[0].lower()
