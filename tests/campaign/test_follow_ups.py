import pytest

from assistant import AdjudicatorError, Campaign, Intent, Seat
from assistant.campaign import exporting, history, importing, tricks
from assistant.campaign.seat import invite
from assistant.games import dyspedi as d
from assistant.games.elshore import Command, Terms

FOG = "I fill the yard with fog"
DOOR = "I fuse the door to its frame"
AGAIN = "I do that again"


def ruled(campaign, words, attunement, cost, caster="Ilue", **details):
    command = Command(caster=caster, override="for the test")
    return campaign.confirm(words, Terms(attunement=attunement, cost=cost), command, **details)


@pytest.mark.parametrize("words", [AGAIN, "same on the window", "once more, please"])
def test_again_has_the_terms_and_the_limits_of_the_last_ruling(elshore, words):
    ruled(elshore, DOOR, "Formcraft", 37, limits="Wood only")
    found = elshore.suggest(words, "Ilue")
    assert (found.builds_on.ruling, found.base_cost, found.domains) == (1, 37, ("Formcraft",))
    made = elshore.ruling(elshore.rule(words, "Ilue").ruling)
    assert (made.intent, made.stands_for, made.limits, made.part) == (words, DOOR, "Wood only", "use")
    assert elshore.trick_of(1).uses == 2


def test_a_stated_step_is_priced_as_the_catalogue_moves(elshore):
    ruled(elshore, "I put the guard to sleep", "Vitalurgy", 30, "Tam")
    found = elshore.suggest("no, bigger, all twelve guards", "Tam")
    assert (found.scale["targets"], found.base_cost) == ("squad", 150)


def test_more_always_costs_more_and_less_always_less(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    assert elshore.suggest("can I make it stronger?", "Ilue").base_cost > 37
    assert elshore.suggest("a smaller version then", "Ilue").base_cost < 37


def test_again_after_bigger_is_the_bigger_one(elshore):
    ruled(elshore, DOOR, "Formcraft", 20)
    bigger = elshore.ruling(elshore.rule("same but bigger", "Ilue").ruling)
    assert elshore.suggest(AGAIN, "Ilue").base_cost == bigger.terms.cost > 20
    assert elshore.suggest(DOOR, "Ilue").base_cost == 20


def test_again_is_ones_own_and_me_too_is_someone_elses(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    ruled(elshore, "I mend the bucket", "Formcraft", 12, "Tam")
    assert elshore.suggest(AGAIN, "Ilue").builds_on.ruling == 1
    assert elshore.suggest("me too", "Tam").builds_on.ruling == 1
    assert elshore.suggest(Intent(words=AGAIN, speaker="Ilue", builds_on=2)).base_cost == 12


def test_naming_the_effect_picks_its_ruling(elshore):
    ruled(elshore, FOG, "Atmospherics", 40)
    ruled(elshore, DOOR, "Formcraft", 37)
    assert elshore.suggest("keep the fog going a bit longer", "Ilue").builds_on.ruling == 1


def test_again_follows_what_the_gm_has_since_decided(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    elshore.rule(AGAIN, "Ilue")
    elshore.rule(DOOR, "Tam", {"cost": 50}, precedent="replace")
    assert elshore.suggest(AGAIN, "Ilue").base_cost == 50


def test_the_gm_can_say_no(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    card = elshore.prompt({"name": "card", "intent": {"words": AGAIN, "speaker": "Ilue"}})
    assert [line.quote for line in card.lines if line.text == "Builds on Ilue's"] == [DOOR]
    (no,) = [option for option in card.options if option.name == "afresh"]
    assert elshore.suggest(no.opens.intent).builds_on is None


def test_a_follow_up_is_never_a_precedent_of_its_own(elshore):
    longer = "can I keep it going for another hour?"
    ruled(elshore, FOG, "Atmospherics", 40)
    elshore.rule(longer, changes={"cost": 99})
    assert elshore.ruling(2).standing == "one-off"
    assert elshore.suggest(FOG).base_cost == 40
    assert not elshore.suggest("I stop time for a few seconds").follows_precedent


def test_a_stored_follow_up_with_nothing_before_it_is_followed_by_nothing(elshore):
    importing.import_rulings(elshore, b"intent,attunement,cost\ncan I keep it going for another hour?,Continuum,40\n")
    assert elshore.suggest("I keep time stopped for an hour").precedents == ()


def test_terms_decided_without_a_card_stand_on_their_own(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    made = ruled(elshore, AGAIN, "Aegis", 80)
    assert (made.stands_for, made.standing, made.terms.cost) == ("", "precedent", 80)


def test_with_nothing_to_build_on_the_card_says_so(elshore):
    found = elshore.suggest(AGAIN, "Ilue")
    assert (found.builds_on, found.poor_match) == (None, True)
    assert "earlier ruling" in found.notes[0]


def test_a_player_can_refer_only_to_what_they_may_see(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    ruled(elshore, "I rust the duke's sword", "Formcraft", 55, secret=True)
    found = elshore.suggest("me too", "Tam")
    assert (found.builds_on.ruling, found.builds_on.others) == (1, ())
    with pytest.raises(AdjudicatorError, match="secret from Tam"):
        elshore.suggest(Intent(words="me too", speaker="Tam", builds_on=2))


@pytest.mark.parametrize("speaker", ["Ilue", None])
def test_a_follow_up_of_a_secret_is_secret(elshore, speaker):
    ruled(elshore, "I rust the duke's sword", "Formcraft", 55, secret=True)
    elshore.rule(AGAIN, speaker)
    assert elshore.ruling(2).secret
    assert "duke" not in repr(Seat(elshore, invite(elshore, "Tam")).rulings())
    assert "duke" not in exporting.export_rulings(elshore, "csv", players=True)


def test_the_book_and_an_import_know_a_follow_up_by_the_words_that_it_built_on(elshore, tmp_path):
    ruled(elshore, DOOR, "Formcraft", 37)
    elshore.rule(AGAIN, "Ilue", {"cost": 45}, precedent="replace")
    other = Campaign.create(tmp_path / "other.db")
    importing.import_rulings(other, exporting.export_rulings(elshore, "csv").encode())
    assert AGAIN not in exporting.export_rulings(elshore, "markdown")
    assert (other.suggest(DOOR).base_cost, len(tricks.all_tricks(elshore))) == (45, 1)


def test_a_universal_command_that_grows_belongs_to_an_attunement(elshore):
    elshore.rule("can I have a little light to see by", "Ilue")
    found = elshore.suggest("bigger, the whole hall", "Ilue")
    assert (found.builds_on.ruling, found.domains) == (1, ("Energetics",))
    elshore.rule("bigger, the whole hall")
    assert elshore.suggest("can I have a little light to see by").domains == ("Universal",)


def test_dyspedi_keeps_the_foe_and_takes_a_stated_spend(dyspedi):
    plan = d.Plan(side=[d.Part(name="Vey")], against=[d.Part(name="Raider")])
    dyspedi.confirm("I hurl a bolt of black fire", d.Terms(approach="Sorcery", points=8), plan)
    again = dyspedi.suggest(AGAIN, "Vey")
    assert (again.points, [foe.name for foe in again.plan.against]) == (8, ["Raider"])
    assert dyspedi.suggest("again but harder", "Vey").points == 12
    assert dyspedi.suggest("same again, with 10 points", "Vey").points == 10


def test_trying_harder_leaves_a_total_to_beat_as_it_is(dyspedi):
    dyspedi.confirm("I force the gate", d.Terms(approach="Survival", obstacle=50), d.Plan(side=[d.Part(name="Ash")]))
    assert dyspedi.suggest("again but harder", "Ash").obstacle == 50


def test_words_that_say_what_they_want_build_only_on_that(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    found = elshore.suggest("more light", "Ilue")
    assert (found.builds_on, found.effects, found.notes) == (None, ("energy.light",), ())


def test_a_new_wish_for_a_time_is_no_follow_up(elshore):
    ruled(elshore, FOG, "Atmospherics", 40)
    assert elshore.suggest("I keep the fire going all night", "Ilue").builds_on is None
    assert elshore.suggest("keep the fog going a bit longer", "Tam").builds_on is None


def test_more_creations_are_priced_by_the_head(dyspedi):
    dyspedi.rule("I conjure a goat", "Pip", {"points": 8})
    assert dyspedi.suggest("two more", "Pip").points == 16


@pytest.mark.parametrize(
    "words", ["another bridge like before", "the bridge again", "that bridge trick, over the moat"]
)
def test_a_nickname_reaches_past_later_rulings(elshore, words):
    ruled(elshore, "I raise a stone bridge across the gap", "Formcraft", 55)
    ruled(elshore, "I throw a bolt of fire at him", "Energetics", 40)
    found = elshore.suggest(words, "Ilue")
    assert (found.precedents[0].ruling, found.follows_precedent) == (1, True)


def test_the_same_in_a_smaller_place_costs_less(elshore):
    ruled(elshore, "I cover the whole village and everyone in it with mist", "Atmospherics", 600)
    assert elshore.suggest("the same as Ilue did but just this room", "Tam").base_cost < 150


def test_one_more_target_after_the_first_is_done_is_the_same_again(elshore):
    elshore.confirm("I make the toll keeper forget he saw us", Terms(attunement="Cognition", cost=61))
    assert elshore.suggest("his wife too").base_cost == 61


def test_words_that_wait_do_not_come_to_mean_a_later_ruling(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    Seat(elshore, invite(elshore, "Tam")).ask("me too")
    ruled(elshore, FOG, "Atmospherics", 40)
    assert elshore.suggest(Intent(words="me too", speaker="Tam", request=1)).builds_on.ruling == 1


@pytest.mark.parametrize("words", ["keep that going for ten more minutes", "do that to the window"])
def test_a_small_word_after_that_names_no_older_ruling(elshore, words):
    ruled(elshore, "the sentry is going to have a nap", "Vitalurgy", 60)
    latest = ruled(elshore, "I ward the door shut for an hour", "Aegis", 50)
    assert elshore.suggest(words, "Ilue").builds_on.ruling == latest.id


@pytest.mark.parametrize("words", ["I hit him again", "I attack again", "I swing at him again"])
def test_a_bare_verb_and_again_keeps_the_foe(dyspedi, words):
    plan = d.Plan(side=[d.Part(name="Ash")], against=[d.Part(name="Raider")])
    dyspedi.confirm("I go for the Raider with my axe", d.Terms(approach="Weapon"), plan)
    assert [foe.name for foe in dyspedi.suggest(words, "Ash").plan.against] == ["Raider"]


def test_a_total_that_was_never_ruled_is_not_given_as_the_gms(dyspedi):
    plan = d.Plan(side=[d.Part(name="Ash")], against=[d.Part(name="Raider")])
    dyspedi.confirm("I go for the Raider with my axe", d.Terms(approach="Weapon"), plan)
    card = dyspedi.prompt({"name": "card", "intent": {"words": "I go for the bandit with my axe", "speaker": "Ash"}})
    said = [line.text for line in card.lines]
    assert any(text.startswith("As you ruled on") for text in said)
    assert "As you ruled" not in said


def test_again_does_not_get_round_what_was_ruled_impossible(elshore):
    elshore.rule("I raise the dead king", "Ilue", impossible=True)
    with pytest.raises(AdjudicatorError, match="impossible"):
        elshore.rule(AGAIN, "Ilue")


def test_again_has_the_limits_as_they_have_since_been_amended(elshore):
    ruled(elshore, DOOR, "Formcraft", 37, limits="Wood only")
    elshore.rule(AGAIN, "Ilue")
    elshore.amend(1, {"limits": "Oak only"})
    assert elshore.ruling(elshore.rule(AGAIN, "Ilue").ruling).limits == "Oak only"


def test_making_a_ruling_secret_hides_a_one_off_that_built_on_it(elshore):
    ruled(elshore, DOOR, "Formcraft", 37)
    elshore.rule(AGAIN, "Ilue", {"cost": 33})
    elshore.amend(1, {"secret": True})
    assert Seat(elshore, invite(elshore, "Tam")).rulings() == []


def test_an_npcs_follow_up_that_is_handed_to_a_player_leaves_its_words_behind(elshore):
    elshore.act({"action": "add-character", "character": {"name": "Vex", "npc": True}})
    ruled(elshore, DOOR, "Formcraft", 37, "Vex")
    ruled(elshore, AGAIN, "Formcraft", 37, "Vex")
    elshore.act({"action": "requote", "ruling": 2, "command": {"caster": "Ilue"}})
    assert [ruling.asked_for for ruling in Seat(elshore, invite(elshore, "Ilue")).rulings()] == [AGAIN]


def test_an_npc_who_has_agreed_to_help_is_not_named_to_the_players(elshore):
    sheet = {"name": "Vex", "npc": True, "dots": {"Formcraft": 1}}
    elshore.act({"action": "add-character", "character": sheet})
    elshore.rule(DOOR, "Ilue", allies=["Vex"])
    elshore.act({"action": "agree", "ruling": 1, "character": "Vex"})
    ilue = Seat(elshore, invite(elshore, "Ilue"))
    assert "Vex" not in repr([ilue.view(), ilue.rulings(), ilue.prompts()])


def test_the_log_finds_a_follow_up_by_any_of_the_words_it_built_on(elshore):
    ruled(elshore, "I fuse the door to its frame, so that nobody gets into the granary", "Formcraft", 37)
    elshore.rule(AGAIN, "Ilue")
    assert len(history.rows(elshore, 25, search="granary")) == 2


def test_a_phone_lists_a_shared_trick_in_its_owners_words_and_at_their_scale(elshore):
    ruled(elshore, "I put the guard to sleep", "Vitalurgy", 10)
    elshore.rule("I put all ten guards to sleep", "Tam")
    (trick,) = Seat(elshore, invite(elshore, "Tam")).tricks()
    assert (trick.words, trick.takes) == ("I put all ten guards to sleep", "50 credits")
