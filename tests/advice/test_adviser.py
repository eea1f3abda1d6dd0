import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import AdjudicatorError, Campaign
from assistant.campaign import operations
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
    assert (found.domains, found.operations, found.poor_match) == (("Atmospherics",), (), True)


def test_a_gms_own_price_stands_unless_the_words_state_another_scale(elshore):
    breeze = {"name": "Ferry Breeze", "description": "Holds a steady wind in one small boat's sail."}
    operations.save(elshore, breeze | {"attunement": "Atmospherics", "cost": 65})
    assert elshore.suggest("fill our sail with wind").base_cost == 65
    assert elshore.suggest("fill our sail with wind (for a day)").base_cost == 3 * 65
