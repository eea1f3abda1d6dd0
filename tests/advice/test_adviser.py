import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import AdjudicatorError, Campaign, Intent
from assistant.campaign import operations
from assistant.campaign.exporting import export_operations
from assistant.campaign.importing import import_operations

PIECES = (
    "seal|the door|don't|not|,|just|999999999999 guards|for ever|(for a day)|(a crowd)|0 points|a million questions|"
    "conjure|heart-fever|Sovereignty|Tam:|Ash|Raider|with Tam helping|light|🔥|門|\x00|half a|miles away|İ"
).split("|")


@pytest.fixture(scope="module", params=["elshore", "dyspedi"])
def campaign(request, tmp_path_factory):
    campaign = Campaign.create(tmp_path_factory.mktemp("adviser") / "campaign.db", request.param, sample=True)
    for intent in ("seal the door", "🔥", "conjure a boat (a crowd)", "light"):
        campaign.confirm(intent, campaign.suggest(intent).terms)
    return campaign


@given(text=st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_text_gets_terms_that_can_be_confirmed_or_a_known_error(campaign, text):
    try:
        found = campaign.suggest(text, campaign.snapshot().players[0])
    except AdjudicatorError as error:
        assert "empty" in str(error)  # noqa: PT017
    else:
        assert campaign.game.terms_of(found.terms) == found.terms
        assert 0 <= json.loads(found.model_dump_json())["confidence"] <= 1


def test_an_empty_catalogue_still_gives_terms_and_says_that_nothing_matches(elshore):
    import_operations(elshore, b"name,attunement,cost\nOnly,Aegis,40\n", replace=True)
    operations.set_hidden(elshore, "Only", True)
    found = elshore.suggest("call up a thick fog", "Ilue")
    assert (found.domains, found.operations[0].effect, found.poor_match) == (("Atmospherics",), "air.fog", True)


def test_a_gms_own_price_stands_unless_the_words_state_another_scale(elshore):
    breeze = {"name": "Ferry Breeze", "description": "Holds a steady wind in one small boat's sail."}
    operations.save(elshore, breeze | {"attunement": "Atmospherics", "cost": 65})
    assert elshore.suggest("fill our sail with wind").base_cost == 65
    assert elshore.suggest("fill our sail with wind (for a day)").base_cost == 3 * 65


def test_hiding_an_ordinary_rung_does_not_charge_one_target_as_a_squad(elshore):
    operations.set_hidden(elshore, "Induce Sleep", True)
    found = elshore.suggest("I put the guard to sleep")
    assert (found.base_cost, found.poor_match) == (45, True)


def test_a_gms_own_entry_prices_only_words_that_are_like_it(elshore):
    kiln = b"name,attunement,cost,description\nKiln Hands,Formcraft,1200,Fires a whole yard of bricks at once.\n"
    import_operations(elshore, kiln, replace=True)
    assert elshore.suggest("light a candle").base_cost < 50
    assert elshore.suggest("I cast Kiln Hands on 500 bricks").base_cost == 1200


def test_a_number_in_an_entrys_name_is_no_count(elshore):
    operations.save(elshore, {"name": "Hundred Blades", "attunement": "Formcraft", "cost": 70})
    assert elshore.suggest("I cast Hundred Blades").base_cost == 70


def test_a_gms_own_universal_command_is_outgrown_like_the_rest(elshore):
    hush = {"name": "Lullaby", "description": "Puts a baby to sleep.", "attunement": "Universal", "cost": 3}
    operations.save(elshore, hush)
    assert elshore.suggest("put twelve babies to sleep for three weeks").domains == ("Vitalurgy",)


def test_the_gm_may_choose_a_universal_command_at_any_scale(elshore):
    assert elshore.suggest(Intent(words="I cast Light for three weeks", effects=["light"])).base_cost == 5


@pytest.mark.parametrize("entry", ["Cure Disease", "Quell Suffering"])
def test_a_rung_moved_to_sovereignty_is_kept_off_a_heart_fever_card(elshore, entry):
    operations.save(elshore, {"attunement": "Sovereignty"}, existing=entry)
    assert "Sovereignty" not in elshore.suggest("cure her heart-fever").model_dump_json()


@pytest.mark.parametrize(
    "words",
    [
        "can I cure heart-fever without Sovereignty?",
        "cure her heart-fever, we are nowhere near the ISEMH",
        "cure her heart-fever ~~with Sovereignty~~",
        "@Sovereignty cure her heart-fever",
        "cure her ❤️ fever",
    ],
)
def test_words_that_do_not_name_the_cure_as_a_means_get_no_hint_of_it(elshore, words):
    found = elshore.suggest(words)
    assert (found.domains, found.cures_heart_fever) == (("Vitalurgy",), True)
    assert "cure-heart-fever" not in [entry.id for entry in found.operations]


def test_an_entrys_effect_survives_an_export_and_prose_under_that_heading_is_ignored(elshore):
    rows = b"name,attunement,cost,effects\nHush,Aegis,40,life.sleep\nFizz,Aegis,40,It fizzes\n"
    import_operations(elshore, rows)
    exported = export_operations(elshore.snapshot(), "csv", own_only=True).replace("40", "41")
    import_operations(elshore, exported.encode())
    entries = [operations.find(elshore.snapshot(), name) for name in ("Hush", "Fizz")]
    assert [(entry.cost, entry.effect) for entry in entries] == [(41, "life.sleep"), (41, None)]
