"""Every route to a ruling follows the one policy."""

import pytest

from assistant import AdjudicatorError, Seat
from assistant.campaign import exporting, importing
from assistant.campaign.seat import invite
from assistant.errors import DepartureError, InputError
from assistant.games.dyspedi import Part, Plan
from assistant.games.elshore import Command, Commit, Correct, Requote, Roll, Void
from tests.campaign.elshore_steps import formcraft, join, rolled
from tests.prompts.bot import Bot

DOOR = "I want to seal this door"


def by_confirm(campaign, lead, words, impossible=False):
    suggestion = campaign.suggest(words, lead)
    plan = Command(caster=lead) if campaign.game.name == "elshore" else Plan(side=(Part(name=lead),))
    campaign.confirm(suggestion.intent, suggestion.terms, plan, impossible=impossible)


def by_rule(campaign, lead, words, impossible=False):
    campaign.rule(f"{lead}: {words}", impossible=impossible)


def by_card(campaign, lead, words, impossible=False):
    Bot(campaign).card(lead, words).choose("Rule it impossible" if impossible else "Confirm")


@pytest.fixture(params=[by_confirm, by_rule, by_card, "by the command line"])
def rule(request, cli):
    def by_cli(campaign, lead, words, impossible=False):
        cli(f'rule "{words}" --by {lead} -c {campaign.path}' + (" --impossible" if impossible else ""))

    return request.param if callable(request.param) else by_cli


def known_to(campaign, name):
    return [ruling.id for ruling in Seat(campaign, invite(campaign, name)).rulings()]


def test_a_precedent_brings_its_limits_and_the_secrecy_that_the_gm_chose(elshore, rule):
    elshore.confirm(DOOR, formcraft(), secret=True, limits="The duke has a key")
    rule(elshore, "Ilue", DOOR)
    assert (elshore.ruling(2).secret, elshore.ruling(2).limits) == (True, "The duke has a key")
    assert (known_to(elshore, "Ilue"), known_to(elshore, "Tam")) == ([2], [])


def test_an_npcs_precedent_brings_neither(elshore, rule):
    join(elshore, "Zarvox", npc=True, dots={"Formcraft": 3})
    elshore.confirm(DOOR, formcraft(), Command(caster="Zarvox"), limits="The duke has a key")
    rule(elshore, "Ilue", DOOR)
    assert (elshore.ruling(2).secret, elshore.ruling(2).limits) == (False, "")
    ilue = Seat(elshore, invite(elshore, "Ilue"))
    ilue.act(Commit(ruling=2))
    ilue.act(Roll(ruling=2))


@pytest.mark.parametrize("impossible", [False, True])
@pytest.mark.parametrize(
    ("game", "npc", "words", "player"),
    [("elshore", "Zarvox", DOOR, "Ilue"), ("dyspedi", "Raider", "I pick Ash's pocket", "Ash")],
)
def test_whatever_an_npc_leads_starts_secret(request, rule, game, npc, words, player, impossible):
    campaign = request.getfixturevalue(game)
    if game == "elshore":
        join(campaign, npc, npc=True, dots={"Formcraft": 3})
    rule(campaign, npc, words, impossible)
    assert (campaign.ruling(1).character, campaign.ruling(1).secret, known_to(campaign, player)) == (npc, True, [])
    assert Seat(campaign, invite(campaign, player)).prompts() == []


def test_the_gm_may_open_an_npcs_ruling(dyspedi):
    Bot(dyspedi).card("Raider", "I pick Ash's pocket").fill("Secret", False).choose("Confirm")
    assert known_to(dyspedi, "Vey") == [1]


def test_a_ruling_handed_to_an_npc_becomes_secret(elshore):
    join(elshore, "Zarvox", npc=True, dots={"Formcraft": 3})
    elshore.confirm(DOOR, formcraft(), Command(caster="Ilue"))
    elshore.act(Requote(ruling=1, command=Command(caster="Zarvox")))
    assert known_to(elshore, "Tam") == []


def test_a_secret_precedents_limits_stay_out_of_a_ruling_that_the_gm_opens(elshore):
    elshore.confirm(DOOR, formcraft(), secret=True, limits="The duke has a key")
    assert elshore.confirm(DOOR, formcraft(), secret=False).limits == ""


def test_a_player_is_told_that_their_ruling_is_secret(elshore):
    elshore.confirm(DOOR, formcraft(), Command(caster="Ilue"), secret=True)
    Bot(elshore).player("Ilue").look().sees("This is secret")


def test_a_departure_from_the_same_effect_is_challenged_until_the_gm_settles_it(elshore):
    elshore.rule(DOOR, changes={"cost": 35})
    departing = {"action": "rule", "intent": {"words": DOOR}, "terms": {"attunement": "Formcraft", "cost": 60}}
    for attempt in (lambda: elshore.rule(DOOR, changes={"cost": 60}), lambda: elshore.act(departing)):
        with pytest.raises(DepartureError, match=r"Last time \(#1\): Formcraft, 35"):
            attempt()
    gm = Bot(elshore).card("Ilue", DOOR).fill("Base cost", 60).sees("Last time", "Follow it")
    assert "confirm" not in [option["name"] for option in gm.prompt["options"]]
    elshore.rule(DOOR, changes={"cost": 60}, precedent="replace")
    assert [ruling.standing for ruling in elshore.rulings()] == ["precedent", "retired"]


def test_an_npcs_limits_never_reach_a_player_even_in_secret(elshore):
    join(elshore, "Zarvox", npc=True, dots={"Formcraft": 3})
    elshore.rule(DOOR, "Zarvox", limits="The duke has a key")
    elshore.rule(DOOR, "Ilue", secret=True)
    Bot(elshore).card("Ilue", DOOR).fill("Secret", True).choose("Confirm")
    assert [elshore.ruling(number).limits for number in (2, 3)] == ["", ""]


def test_an_npcs_secrecy_does_not_carry_over_from_a_ruling_handed_to_a_player(elshore):
    join(elshore, "Zarvox", npc=True, dots={"Formcraft": 3})
    elshore.rule(DOOR, "Zarvox")
    elshore.act(Requote(ruling=1, command=Command(caster="Ilue")))
    elshore.rule(DOOR, "Tam")
    assert (elshore.ruling(1).secret, elshore.ruling(2).secret) == (True, False)


def test_an_npcs_creations_act_in_secret(dyspedi):
    imp = {"name": "Imp", "maker": "Shaman", "full": {"Entropy": 9, "Genesis": 1, "Stasis": 1}}
    dyspedi.act({"action": "add-character", "character": imp})
    dyspedi.act({"action": "edit-character", "name": "Pip", "changes": {"npc": True}})
    for creation in ("Imp", "Hound"):
        dyspedi.rule("I pick Ash's pocket", creation)
    assert (len(dyspedi.rulings()), known_to(dyspedi, "Mor")) == (2, [])


def test_a_misspelt_npcs_label_is_refused_and_any_other_is_only_words(elshore):
    join(elshore, "Zarvox", npc=True)
    join(elshore, "Guard: north", npc=True)
    with pytest.raises(InputError, match="Did you mean Zarvox"):
        elshore.rule("Zarvx: read Tam's mind", impossible=True)
    assert elshore.read_intent("guard: north: open up").speaker == "Guard: north"
    assert elshore.read_intent("Plan: open up").words == "Plan: open up"


def test_a_name_that_a_player_starts_with_stays_in_their_words(elshore):
    Seat(elshore, invite(elshore, "Ilue")).ask("Tam: hold still while I bind you")
    ruling = elshore.confirm("Tam: hold still while I bind you", formcraft(), request=1)
    assert (ruling.character, ruling.intent) == ("Ilue", "Tam: hold still while I bind you")


@pytest.mark.parametrize("order", [(2, 3), (3, 2)])
def test_voiding_replacements_brings_back_what_they_replaced(elshore, order):
    for cost in (35, 350, 90):
        elshore.rule(DOOR, changes={"cost": cost}, precedent="replace")
    elshore.act(Void(ruling=order[0], reason="A slip"))
    assert [ruling.id for ruling in elshore.rulings() if ruling.counts] == [order[1]]
    assert "Ruling 1 is no longer replaced" in elshore.act(Void(ruling=order[1], reason="A slip")).summary
    assert elshore.suggest(DOOR).terms.cost == 35


def test_an_unknown_choice_about_a_precedent_is_refused(elshore):
    with pytest.raises(InputError, match="Did you mean keep-both"):
        elshore.rule(DOOR, precedent="keep both")


@pytest.mark.parametrize(("difficulty", "precedent"), [(6, formcraft(90, 6)), (7, formcraft(90, 7))])
def test_a_correction_keeps_what_was_amended_and_it_does_not_name(elshore, difficulty, precedent):
    number = rolled(elshore, cost=60)
    elshore.amend(number, {"terms": formcraft(90)})
    elshore.act(Correct(ruling=number, terms=formcraft(60, difficulty), reason="A note"))
    assert elshore.ruling(number).terms == precedent


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
def test_an_imported_secret_is_nobodys_whatever_name_it_bears(request, game):
    campaign = request.getfixturevalue(game)
    terms = {"elshore": "attunement,cost\n{},Formcraft,20", "dyspedi": "force,approach\n{},Entropy,Stealth"}[game]
    importing.import_rulings(campaign, f"intent,character,secret,{terms}".format("foul the well,Wren,yes").encode())
    campaign.act({"action": "rename-character", "name": campaign.snapshot().players[0], "new_name": "Wren"})
    assert (len(campaign.rulings()), known_to(campaign, "Wren")) == (1, [])


@pytest.mark.parametrize(("game", "lead", "words"), [("elshore", "Ilue", DOOR), ("dyspedi", "Pip", "I conjure a boat")])
def test_what_a_player_did_in_public_stays_public_once_they_leave(request, game, lead, words):
    campaign = request.getfixturevalue(game)
    campaign.rule(words, lead)
    campaign.act(Commit(ruling=1))
    if game == "elshore":
        campaign.act(Roll(ruling=1, successes=1))
    before = exporting.chat_summary(campaign, 1), exporting.export_rulings(campaign, "csv", players=True)
    campaign.remove_character(lead)
    assert (exporting.chat_summary(campaign, 1), exporting.export_rulings(campaign, "csv", players=True)) == before


def test_no_gear_is_named_to_onlookers(dyspedi):
    dyspedi.rule("I conjure a dagger", "Pip", {"creation": {"name": "Venom", "kind": "item"}}, secret=True)
    dyspedi.act(Commit(ruling=1))
    terms = dyspedi.suggest("I swing my axe").terms
    dyspedi.confirm("I stab him", terms, Plan(side=(Part(name="Pip", item="Venom"),), against=(Part(name="Raider"),)))
    (seen,) = Seat(dyspedi, invite(dyspedi, "Mor")).rulings()
    assert "Venom" not in seen.model_dump_json()


@pytest.mark.parametrize("name", ["\u200b", "Tam\u200b"])
def test_a_name_that_looks_blank_or_like_another_is_refused(elshore, name):
    with pytest.raises(AdjudicatorError, match=r"blank|already a character"):
        join(elshore, name)


def test_limits_edited_from_a_secret_precedents_keep_the_card_secret_on_another_reading(elshore):
    elshore.confirm(DOOR, formcraft(), secret=True, limits="The duke has a key")
    gm = Bot(elshore).card("Ilue", DOOR).fill("Limits", "The duke has a key, and one door").choose("Ward shut")
    assert [field["value"] for field in gm.prompt["fields"] if field["name"] == "secret"] == [True]


def test_the_limits_of_one_players_secret_never_reach_another(elshore):
    elshore.rule(DOOR, "Ilue", secret=True, limits="The duke has a key")
    limits = [elshore.ruling(elshore.rule(DOOR, name).ruling).limits for name in ("Ilue", "Tam")]
    assert limits == ["The duke has a key", ""]
