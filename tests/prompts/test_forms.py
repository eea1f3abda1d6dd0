"""An option's action holds exactly what the fields hold, or there is none."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant import AdjudicatorError
from assistant.games import dyspedi as other_game
from tests.campaign.elshore_steps import committed, rolled
from tests.prompts.bot import Bot

DOOR = "I want to seal this door"


@pytest.mark.parametrize(
    ("label", "value", "problem"),
    [
        ("Base cost", 0, "from 1 to 1,000,000, not 0"),
        ("Base cost", "", "cannot be blank"),
        ("Base cost", "6.5", "not a whole number"),
        ("Difficulty", 12, "from 2 to 10, not 12"),
        ("Attunement, primary first", [], "at least one"),
        ("Helpers", ["Nobody"], "no choice called"),
    ],
)
def test_a_wrong_value_leaves_nothing_to_confirm(elshore, label, value, problem):
    gm = Bot(elshore).card("Ilue", DOOR).fill(label, value).cannot("Confirm").cannot("Rule it impossible")
    assert problem in gm.option("Confirm")["problem"]


def test_the_difficulty_follows_the_tier_until_it_is_typed(elshore):
    gm = Bot(elshore).card("Ilue", DOOR).fill("Base cost", 120).sees("difficulty 7")
    gm.fill("Difficulty", 6).fill("Base cost", 600).choose("Confirm")
    assert str(elshore.ruling(1).terms) == "Formcraft, 600, difficulty 6"


def test_a_correction_changes_only_what_is_typed(elshore):
    number = committed(elshore)
    Bot(elshore).gm.open({"name": "correct", "ruling": number}).fill("Base cost", 120).choose("Apply")
    assert (str(elshore.ruling(number).terms), elshore.ruling(number).play.quote.difficulty) == (
        "Formcraft, 120, difficulty 6",
        6,
    )


def test_a_sheet_with_a_wrong_rating_is_not_saved(elshore):
    Bot(elshore).gm.open({"name": "edit-character", "character": "Ilue"}).fill("Formcraft", 7).cannot("Save")


def test_a_density_takes_the_other_fields_with_it(elshore):
    Bot(elshore).status().choose("Region").fill("Stormed: backlash is worse", True).choose("Thin")
    assert (elshore.state.world.place.density, elshore.state.world.place.stormed) == ("thin", True)


@pytest.mark.parametrize("option", ["Take the real dice", "Take them in secret", "Count"])
def test_every_way_to_roll_takes_the_real_dice(elshore, option):
    number = committed(elshore)
    Bot(elshore).gm.look().cannot("Count").fill("The 7 faces", "9 9 9 9 2 2 2").choose(option)
    assert elshore.ruling(number).play.outcome.faces == (9, 9, 9, 9, 2, 2, 2)


def test_an_answer_reprices_the_card_and_is_written_down(elshore):
    gm = Bot(elshore).card(None, "I put the guards to sleep")
    assert gm.choose("a squad · 300").prompt["topic"]["intent"]["words"] == "I put the guards to sleep"
    gm.choose("Write it down")
    assert (elshore.ruling(1).intent, elshore.ruling(1).terms.cost) == ("I put the guards to sleep (a squad)", 300)


def test_another_effect_and_another_step_reprice_the_card_and_are_stored(elshore):
    gm = Bot(elshore).card(None, "I shut the jailer up").fill("Effect", "Put to sleep").fill("Targets", "squad")
    gm.sees("A squad, × 5", "300").choose("Write it down")
    ruling = elshore.ruling(1)
    assert (str(ruling.terms), ruling.effects, ruling.scale["targets"]) == (
        "Vitalurgy, 300, difficulty 7",
        ("life.sleep",),
        "squad",
    )


def test_a_rival_reading_is_one_tap_and_keeps_the_chosen_scale(elshore):
    gm = Bot(elshore).card(None, "I want to seal this door").fill("Duration", "day").choose("Ward shut (Aegis) 100")
    gm.choose("Write it down")
    assert (str(elshore.ruling(1).terms), elshore.ruling(1).effects) == ("Aegis, 100, difficulty 7", ("ward.seal",))


def test_a_second_effect_adds_its_attunement(elshore):
    Bot(elshore).card(None, "I mend the sword").fill("Combined with", ["Imbue"]).choose("Write it down")
    ruling = elshore.ruling(1)
    assert (ruling.terms.attunement, ruling.effects) == ("Formcraft + Energetics", ("form.mend", "energy.imbue"))


def test_a_card_for_a_wish_that_was_taken_back_says_so(elshore):
    bot = Bot(elshore)
    tam = bot.player("Tam")
    tam.viewer.ask("mend my boot")
    stale = bot.gm.look().choose("Rule").option("Confirm")["action"]
    tam.look().choose("Take it back")
    with pytest.raises(AdjudicatorError, match="no longer waiting"):
        elshore.act(stale)
    bot.gm.open(bot.gm.prompt["topic"]).sees("taken back").cannot("Confirm").choose("Rule on it anyway").choose(
        "Confirm"
    )
    assert elshore.ruling(1).character == "Tam"


def test_saving_a_note_or_limits_invents_no_total_to_beat(dyspedi):
    gm = Bot(dyspedi).card("Ash", "I attack the Raider with my sword").choose("Confirm").choose("Decline")
    gm.open({"name": "amend", "ruling": 1}).fill("Note, for you alone", "he limps").choose("Save")
    dyspedi.act({"action": "save-operation", "fields": {"name": "Feint", "approach": "Weapon"}})
    gm.open({"name": "operation", "operation": "Feint"}).fill("Where it stops", "once a fight").choose("Save")
    assert (dyspedi.ruling(1).note, dyspedi.ruling(1).terms.obstacle) == ("he limps", None)
    assert [(one.limits, one.obstacle) for one in dyspedi.snapshot().own_operations.values()] == [
        ("once a fight", None)
    ]


def test_the_time_prompt_says_where_the_party_is_and_can_wake_anyone(dyspedi):
    dyspedi.act(other_game.PassTime(minutes=1, activities={"Ash": "asleep"}, founts={"Pip": "Genesis"}))
    gm = Bot(dyspedi).status().choose("Time")
    assert "different places" in [field["value"] for field in gm.prompt["fields"]]
    gm.fill("The party is in", "no fount").fill("Ash", "active").choose("Let it pass")
    assert (dyspedi.state.character("Pip").fount, dyspedi.state.character("Ash").activity) == (None, "active")


def test_a_value_that_matches_no_field_is_named(elshore):
    assert elshore.prompt({"name": "time", "values": {"huors": 3}}).unused == ("huors",)
    with pytest.raises(AdjudicatorError, match="no field called huors"):
        elshore.prompt({"name": "time"}).filled({"huors": 3})


def test_a_list_fills_a_field_of_choices_or_of_faces(elshore):
    card = elshore.prompt({"name": "card", "intent": {"words": DOOR, "speaker": "Ilue"}})
    helped = elshore.prompt(card.filled({"plan.helpers": ["Tam"]}))
    assert [option.action.plan.helpers for option in helped.options if option.name == "confirm"] == [("Tam",)]
    roll = elshore.prompt({"name": "ruling", "ruling": committed(elshore), "values": {"faces": [1, 2, 3, 4, 5, 6]}})
    assert roll.options[0].action.faces == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
@pytest.mark.parametrize("name", ["card", "correct", "amend", "edit-character", "new-character", "operation", "time"])
def test_too_much_text_in_any_field_is_that_fields_problem(request, game, name):
    campaign = request.getfixturevalue(game)
    lead = campaign.snapshot().players[0]
    campaign.rule("I hit the Raider", lead)
    intent = {"words": "I conjure a wall", "speaker": lead} if name == "card" else None
    prompt = campaign.prompt({"name": name, "ruling": 1, "character": lead, "intent": intent})
    for field in prompt.fields:
        filled = campaign.prompt(prompt.filled({field.name: "x" * 5000}))
        assert field.kind == "long text" or [one.name for one in filled.fields if one.problem] == [field.name]


@pytest.mark.parametrize("nonsense", [None, '{"action": "midnight"}', {}])
def test_what_is_no_action_is_refused(elshore, nonsense):
    with pytest.raises(AdjudicatorError, match="An action is a model"):
        elshore.act(nonsense)


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(data=st.data())
def test_any_values_give_a_prompt_and_every_action_survives_json(request, game, data):
    campaign = request.getfixturevalue(game)
    lead = campaign.snapshot().players[0]
    if not campaign.rulings():
        rolled(campaign) if game == "elshore" else campaign.rule("I hit the Raider", lead)
    names = ["card", "ruling", "correct", "amend", "operation", "rename", *campaign.game.prompts.gm_topics]
    name = data.draw(st.sampled_from(names))
    intent = {"words": "I conjure a wall", "speaker": lead} if name == "card" else None
    topic = {"name": name, "ruling": 1, "character": lead, "intent": intent, "values": {}}
    for _ in range(4):
        prompt = campaign.prompt(topic)
        for action in (option.action for option in prompt.options if option.action):
            read = campaign.read_action(action.model_dump(mode="json"))
            assert read.model_dump_json() == action.model_dump_json()
        if prompt.fields:
            field = data.draw(st.sampled_from(prompt.fields))
            choices = st.sampled_from(field.choices or ("x" * 5000, "Wits 3", "Weapon 9"))
            values = (
                st.integers(-1, 300) | st.booleans() | st.text(max_size=4) | choices | st.lists(choices, max_size=3)
            )
            topic["values"][field.name] = data.draw(values)


def test_nothing_can_be_committed_while_helpers_and_feed_are_being_changed(elshore):
    elshore.rule(DOOR, "Ilue")
    gm = Bot(elshore).gm.open({"name": "ruling", "ruling": 1}).fill("Helpers and feed", True).fill("Feed", 50)
    assert [option["name"] for option in gm.prompt["options"]] == ["requote"]
    gm.choose("Quote afresh")
    assert elshore.ruling(1).play.quote.bills == {"Ilue": 10}
