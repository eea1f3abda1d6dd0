import pytest

from assistant import Campaign
from assistant.advice.cache import AnalysisCache
from assistant.campaign import operations
from assistant.games.elshore import Command, Decline, Move, Place, Terms, Void

AEGIS = Terms(attunement="Aegis", cost=35, difficulty=9)
CRAFTS = [
    "mend the cart's axle",
    "carve steps into the cliff",
    "make the bars rust away",
    "raise a stone hut for the night",
    "sharpen all our blades",
]


def test_a_ruling_is_remembered_after_a_restart_and_shown_beside_the_baseline(elshore):
    elshore.confirm("seal this door", AEGIS, limits="one door")
    found = Campaign(elshore.path).suggest("bar the gate shut")
    past = found.precedents[0]
    assert (past.intent, past.terms, past.limits) == ("seal this door", AEGIS, "one door")
    assert found.operations


def test_a_repeat_is_followed_with_the_gms_own_difficulty_and_repriced_for_the_region(elshore):
    elshore.act(Move(place=Place(density="thin")))
    elshore.confirm("Seal this door.", AEGIS)
    elshore.act(Move(place=Place(density="high")))
    found = elshore.suggest("um, can I seal the door again please")
    assert (found.follows_precedent, found.terms, found.cost) == (True, AEGIS, 18)


def test_the_opposite_effect_is_not_followed(elshore):
    elshore.confirm("open the lock", Terms(attunement="Formcraft", cost=11))
    found = elshore.suggest("fuse the lock")
    assert not found.follows_precedent
    assert found.effects == ("form.fuse",)


def test_a_precedent_is_offered_at_the_scale_now_asked_for(elshore):
    elshore.confirm("put three guards to sleep", Terms(attunement="Vitalurgy", cost=80))
    assert str(elshore.suggest("put twenty guards to sleep").precedents[0].offered) == "Vitalurgy, 200, difficulty 7"


def test_an_answer_in_brackets_rescales_a_followed_precedent(elshore):
    elshore.confirm("ward the door", Terms(attunement="Aegis", cost=50))
    found = elshore.suggest("ward the door (for a day)")
    assert (found.follows_precedent, found.base_cost) == (True, 100)


def test_departing_from_a_close_precedent_is_pointed_out(elshore):
    old = elshore.confirm("seal this door", AEGIS)
    found = elshore.suggest("seal this door")
    assert found.departure(AEGIS) is None
    assert found.departure(AEGIS.but(cost=60)).ruling == old.id


def test_replacing_retires_the_old_ruling_and_keeping_both_shows_both(elshore):
    def costs():
        return [past.terms.cost for past in elshore.suggest("seal this door").precedents]

    first = elshore.confirm("seal this door", AEGIS)
    second = elshore.confirm("seal this door", AEGIS.but(cost=60), replaces=[first.id])
    assert costs() == [60]
    elshore.confirm("seal this door", AEGIS.but(cost=80), differs_from=[second.id])
    assert costs() == [80, 60]


@pytest.mark.parametrize(
    ("afterwards", "counts"),
    [
        (lambda campaign: campaign.act(Decline(ruling=1)), True),
        (lambda campaign: campaign.undo(), False),
        (lambda campaign: campaign.act(Void(ruling=1, reason="a slip")), False),
        (lambda campaign: campaign.amend(1, {"standing": "retired"}), False),
        (lambda campaign: campaign.amend(1, {"standing": "one-off"}), False),
    ],
)
def test_only_a_standing_ruling_counts(elshore, afterwards, counts):
    elshore.confirm("seal this door", Terms(attunement="Formcraft", cost=35), Command(caster="Ilue"))
    assert elshore.suggest("seal this door").follows_precedent
    afterwards(elshore)
    assert elshore.suggest("seal this door").follows_precedent is counts


def test_an_effect_ruled_impossible_says_so_next_time(elshore):
    elshore.confirm("turn back time", Terms(attunement="Continuum", cost=3000), impossible=True)
    assert elshore.suggest("turn back time again").notes == ("Last time this was ruled impossible.",)


def test_a_secret_ruling_is_no_precedent_for_players(elshore):
    elshore.confirm("seal this door", AEGIS, secret=True)
    assert elshore.suggest("seal this door").precedents
    assert not elshore.players_adviser.suggest(elshore.snapshot(), elshore.read_intent("seal this door")).precedents


def test_campaigns_do_not_share_precedents(elshore, tmp_path):
    elshore.confirm("seal this door", AEGIS)
    assert not Campaign.create(tmp_path / "other.db").suggest("seal this door").precedents


def test_a_table_that_charges_double_is_offered_double_and_told_why(elshore):
    fresh, elsewhere = "split the boulder in two", "calm the frightened horse"
    before, other_before = elshore.suggest(fresh).base_cost, elshore.suggest(elsewhere).base_cost
    for terms, intent in [(elshore.suggest(intent).terms, intent) for intent in CRAFTS]:
        elshore.confirm(intent, terms.resized(2 * terms.cost))
    found = elshore.suggest(fresh)
    assert found.base_cost == 2 * before
    assert "This table rules Formcraft" in found.price_lines[-1].reason
    assert elshore.suggest(elsewhere).base_cost == other_before


def test_one_odd_ruling_drags_nothing_however_often_it_is_repeated(elshore):
    before = elshore.suggest("split the boulder in two").terms
    for _ in range(5):
        elshore.confirm(CRAFTS[0], Terms(attunement="Formcraft", cost=900))
    assert elshore.suggest("split the boulder in two").terms == before


def test_the_gms_own_attunement_and_price_come_back_for_another_target(elshore):
    assert elshore.suggest("fuse the cellar hatch shut").domains == ("Formcraft",)
    elshore.confirm("fuse the gate shut", AEGIS)
    found = elshore.suggest("fuse the cellar hatch shut")
    assert (found.follows_precedent, found.terms) == (True, AEGIS)


def test_the_effect_and_scale_that_the_gm_chose_come_back_with_the_price(elshore):
    elshore.rule("I mend the cart wheel", changes={"effect": "form.fuse", "scale": {"targets": "few"}})
    found = elshore.suggest("I mend the cart wheel")
    assert (found.follows_precedent, found.base_cost) == (True, 120)
    assert (found.operations[0].effect, found.scale["targets"]) == ("form.fuse", "few")


def test_a_corrected_effect_comes_back_for_another_target(elshore):
    elshore.rule("I make the guard see stars", changes={"effect": "life.hinder"})
    assert elshore.suggest("I make the sentry see stars").effects == ("life.hinder",)


def test_a_rewording_keeps_the_price(elshore):
    elshore.confirm("freeze the lock till it cracks", Terms(attunement="Energetics", cost=80))
    assert elshore.suggest("chill the padlock until it shatters").base_cost == 80


def test_the_gms_own_entry_called_by_name_outranks_a_ruling_on_its_effect(elshore):
    elshore.confirm("I heal his wounds", Terms(attunement="Vitalurgy", cost=33))
    operations.save(elshore, {"name": "Cure Wounds", "attunement": "Vitalurgy", "cost": 70})
    assert elshore.suggest("I cast Cure Wounds").base_cost == 70


def test_a_suggestion_that_is_accepted_changes_no_other_price(elshore):
    larger = ["teleport me 500 miles", "put three guards to sleep for a day"]
    before = [elshore.suggest(words).base_cost for words in larger]
    elshore.rule("teleport me across the room")
    elshore.rule("put twelve guards to sleep")
    assert [elshore.suggest(words).base_cost for words in larger] == before


def test_choosing_another_effect_keeps_a_precedents_secrecy_and_limits(elshore):
    elshore.rule("I put the guard to sleep", secret=True, limits="only by night")
    elshore.rule("I put the guard to sleep", changes={"effect": "life.hinder"}, precedent="keep-both")
    assert (elshore.ruling(2).secret, elshore.ruling(2).limits) == (True, "only by night")


def test_a_universal_command_does_not_follow_a_ruling_on_its_larger_effect(elshore):
    elshore.rule("Close the wound and stop the bleeding")
    assert elshore.suggest("I want the wound to stop bleeding").domains == ("Universal",)


def test_a_trifles_price_does_not_stand_for_the_same_effect_in_earnest(elshore):
    elshore.confirm("mend the torn letter", Terms(attunement="Formcraft", cost=10))
    assert elshore.suggest("mend the wagon's broken axle").base_cost == 40


def test_opening_a_campaign_encodes_nothing_again_and_suggesting_writes_nothing(elshore, monkeypatch):
    elshore.confirm("seal this door", AEGIS)
    encoded, before = [], elshore.path.read_bytes()
    monkeypatch.setattr(AnalysisCache, "analyse", lambda self, texts, progress=None: encoded.extend(texts) or {})
    assert Campaign(elshore.path).suggest("seal this door").follows_precedent
    assert encoded == []
    assert elshore.path.read_bytes() == before


def test_vectors_of_another_model_are_replaced(elshore):
    elshore.confirm("seal this door", AEGIS)
    with elshore.store.writing() as db:
        db.execute("UPDATE vectors SET model = 'older', vector = x'00'")
    assert Campaign(elshore.path).suggest("seal this door").follows_precedent
    assert elshore.analyses.stored(["seal this door"])


def test_a_question_follows_no_ruling(elshore):
    elshore.confirm(
        "No shaft in this mine should ever be weak enough to cave in again", Terms(attunement="Aegis", cost=40)
    )
    found = elshore.suggest("What is a botch?")
    assert (found.follows_precedent, found.answer.topic) == (False, "backlash")


def test_words_that_read_as_no_command_follow_only_a_ruling_in_nearly_those_words(elshore):
    elshore.confirm("I wink at the guard", Terms(attunement="Cognition", cost=40))
    followed = [
        elshore.suggest(words).follows_precedent for words in ("I wink at the barmaid", "I nod to the innkeeper")
    ]
    assert followed == [True, False]
