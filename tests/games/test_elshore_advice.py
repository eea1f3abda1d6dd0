import re

import pytest

from assistant import AdjudicatorError, Intent, suggest
from assistant.advice.catalogue import built_in
from assistant.campaign import operations
from assistant.games.elshore import Configure, Move, Place, Settings


def test_sealing_a_door_offers_both_effects():
    found = suggest("seal this door")
    assert {found.effects, found.alternatives[0].effects} == {("form.fuse",), ("ward.seal",)}


def test_a_catalogue_example_gets_the_catalogue_price():
    found = suggest("I want to seal this door")
    assert (found.domains, found.base_cost, found.tier, found.difficulty) == (("Formcraft",), 60, "Moderate", 6)


@pytest.mark.parametrize("chatter", ["pass the crisps", "whose turn is it?", "I draw my sword and charge"])
def test_chatter_is_no_command_and_can_still_be_ruled_on(chatter):
    found = suggest(chatter)
    assert not found.is_command
    assert found.operations
    assert found.base_cost >= 1


def test_negation_and_typos_are_read_as_meant():
    frozen = suggest("don't burn it, freeze it")
    assert (frozen.domains, frozen.ruled_out) == (("Energetics",), ("don't burn it",))
    assert not re.search("Fire|Flame|Burn", frozen.operations[0].name)
    assert suggest("seel teh dor").domains in [("Formcraft",), ("Aegis",)]


@pytest.mark.parametrize(
    "text",
    [
        "🔥🔥🔥",
        "...",
        "12345",
        "\u200b?",
        "封住这扇门",
        "Запечатай дверь",
        "je veux geler la rivière",
        "Kann ich den Wächter einschläfern?",
    ],
)
def test_what_is_not_english_gets_no_confident_answer(text):
    found = suggest(text)
    assert (found.is_command, found.poor_match) == (False, True)
    assert found.confidence < 0.5


@pytest.mark.parametrize(
    "ladder",
    [
        ("Put the guard to sleep", "Put a dozen guards to sleep", "Put the whole garrison to sleep"),
        ("Shield me for a moment", "Shield me all night", "Shield me for ever"),
        ("Teleport me across the room", "Teleport me to the next valley", "Teleport me across the continent"),
    ],
)
def test_the_price_follows_scale(ladder):
    costs = [suggest(intent).base_cost for intent in ladder]
    assert costs == sorted(set(costs))


def test_the_card_names_the_words_that_raised_the_price():
    lines = suggest("Put a hundred and fifty guards to sleep").price_lines
    assert lines[-1].reason.startswith("A crowd (“a hundred and fifty guards”), × ")


def test_a_price_is_a_rung_and_then_each_step():
    lines = suggest("Put a dozen guards to sleep").price_lines
    assert [(line.reason, line.amount) for line in lines] == [
        ("Put to sleep", 60),
        ("A squad (“a dozen guards”), × 5", 300),
    ]


def test_a_stated_count_outranks_the_model_unless_it_is_scenery():
    assert suggest("Sharpen two hundred swords").scale["targets"] == "crowd"
    assert suggest("We passed forty riders on the road, so now I mend my sword").scale["targets"] == "one"


def test_refused_words_set_no_scale():
    assert suggest("Put this man to sleep, not the whole village").base_cost == 60


def test_a_rungs_own_words_are_shown_only_where_they_fit():
    door, gears = (suggest(words).operations[0] for words in ("weld the door shut", "jam the mill's gears solid"))
    assert (door.id, door.name) == ("fuse-door", "Fuse Door")
    assert (gears.effect, gears.name) == ("form.fuse", "Fuse or jam")
    assert "door" not in gears.description + gears.limits


def test_every_entry_is_found_by_its_name_at_its_own_terms():
    def looked_up(entry):
        found = suggest(f"I cast {entry.name} on the hatch")
        return found.operations[0].name, found.terms.attunement, found.base_cost

    entries = [entry for entry in built_in("elshore").values() if not entry.secret]
    assert [entry.id for entry in entries if looked_up(entry) != (entry.name, entry.attunement, entry.cost)] == []


@pytest.mark.parametrize(
    ("words", "domains"),
    [
        ("force a lock", ("Formcraft",)),
        ("draw heat from a wound", ("Energetics",)),
        ("send a brief message at distance", ("Cognition",)),
        ("command a region", ("Sovereignty",)),
        ("shape superheated metal", ("Formcraft", "Energetics")),
        ("perceive at distance", ("Cognition", "Continuum")),
    ],
)
@pytest.mark.parametrize("frame", ["{}", "I want to {}.", "Can I {}?"])
def test_the_rulebooks_examples_are_right_as_statements_and_as_questions(words, domains, frame):
    found = suggest(frame.format(words))
    assert (found.is_command, found.domains) == (True, domains)


def test_chat_dressing_changes_no_card():
    plain, dressed = (suggest(words) for words in ("I freeze the pond", "<@42> ||I **freeze** the pond|| 😂"))
    assert dressed.but(intent=plain.intent, question=plain.question) == plain
    assert suggest("I throw 🔥 at the guard").effects == ("energy.burn",)


def test_an_effect_that_the_gm_names_is_priced_and_an_unknown_one_is_refused(elshore):
    elshore.rule("deal with them", changes={"effect": "put to sleep", "scale": {"targets": "few"}})
    assert (elshore.ruling(1).terms.cost, elshore.ruling(1).effects) == (120, ("life.sleep",))
    with pytest.raises(AdjudicatorError, match="Put to sleep"):
        suggest(Intent(words="deal with them", effects=["put to slep"]))


def test_a_rung_that_the_gm_has_repriced_prices_its_whole_effect(elshore):
    operations.save(elshore, {"cost": 40}, existing="Induce Sleep")
    assert elshore.suggest("Put a dozen guards to sleep").base_cost == 200


def test_the_catalogue_is_browsed_by_effect_with_the_gms_own_entries_among_them(elshore):
    lullaby = {"name": "Lullaby", "description": "Sends one listener into a deep sleep.", "attunement": "Cognition"}
    operations.save(elshore, lullaby | {"cost": 33})
    entries = [operations.find(elshore.snapshot(), name) for name in ("Lullaby", "Fuse Door", "Induce Sleep")]
    shelves = [(effect.name, [one.name for one in listed]) for effect, listed in operations.by_effect(elshore, entries)]
    assert shelves == [("Fuse or jam", ["Fuse Door"]), ("Put to sleep", ["Lullaby", "Induce Sleep"])]


def test_a_universal_command_at_a_larger_scale_belongs_to_an_attunement():
    small = suggest("give me a little light to read by")
    assert (small.domains, small.operations[0].name, small.cost, small.difficulty) == (("Universal",), "Light", 5, None)
    assert suggest("give the whole village light all night").domains == ("Energetics",)


def test_each_answer_to_the_question_reprices_as_it_says():
    asked = suggest("I put the guards to sleep")
    assert asked.question.text == "How many?"
    answered = [suggest(answer.intent) for answer in asked.question.answers]
    assert [found.base_cost for found in answered] == [answer.base_cost for answer in asked.question.answers]
    assert answered[0].base_cost < answered[-1].base_cost
    assert {found.question for found in answered} == {None}


@pytest.mark.parametrize("words", ["I put both guards to sleep", "I crack the lock", "I heal his arm"])
def test_nothing_is_asked_that_the_words_settle_or_that_has_no_price(words):
    assert suggest(words).question is None


def test_a_cure_for_heart_fever_is_flagged_without_a_hint_of_the_real_one():
    found = suggest("I want to cure her heart-fever")
    assert found.cures_heart_fever
    assert "cannot cure" in found.notes[0]
    assert "Sovereignty" not in found.model_dump_json()
    assert not suggest("ease the pain of her heart-fever").cures_heart_fever


def test_words_that_already_name_the_cure_get_its_entry():
    found = suggest("At the ISEMH I use Sovereignty to cure her heart-fever")
    assert (found.operations[0].id, found.tier) == ("cure-heart-fever", "Mythic")


def test_the_base_terms_are_the_same_whoever_asks(elshore):
    asked = [elshore.suggest("mend my broken sword", name).terms for name in (None, "Ilue", "Senna", "Korr")]
    assert len({*asked, elshore.suggest("Tam: mend my broken sword").terms}) == 1


def test_a_caster_is_told_what_is_left_and_the_exact_odds(elshore):
    prospect = elshore.suggest("I want to seal this door", "ilue").prospect
    assert (prospect.can, prospect.left, prospect.dice, prospect.success) == (True, 240, 7, 1 - 0.5**7)


def test_other_routes_are_offered(elshore):
    def routes(intent, name):
        return [route.text for route in elshore.suggest(intent, name).prospect.routes]

    assert routes("I want a little light to see by.", "Tam") == ["Korr can do it for nothing, by the Ark"]
    assert routes("I want to seal this door", "Ilue") == ["Tam could pay 15 to add a die"]
    assert routes("I want to seal this door", "Senna") == ["Ilue could do it instead"]
    assert "Stabilise Wound, a Universal command, for 10" in routes("close the bleeding wound", "Tam")


def test_a_helper_is_told_from_a_patient(elshore):
    assert elshore.suggest("raise a wall with Tam's help", "Ilue").prospect.command.helpers == ("Tam",)
    assert elshore.suggest("help Tam over the wall", "Ilue").prospect.command.helpers == ()


def test_region_and_the_tables_ladder_change_what_is_announced_and_not_the_base_cost(elshore):
    elshore.act(Move(place=Place(density="thin")))
    elshore.act(Configure(settings=Settings(ladder=(6, 7, 8, 9, 10))))
    found = elshore.suggest("I want to seal this door")
    assert (found.base_cost, found.cost, found.difficulty) == (60, 90, 7)
    assert [line.amount for line in found.price_lines] == [60, 90]
