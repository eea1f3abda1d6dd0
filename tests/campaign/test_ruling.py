"""Every route to a ruling follows the one policy."""

import pytest

from assistant import Seat
from assistant.campaign.seat import invite
from assistant.errors import DepartureError
from assistant.games.dyspedi import Part, Plan
from assistant.games.elshore import Command, Commit, Requote, Roll
from tests.campaign.elshore_steps import formcraft, join
from tests.prompts.bot import Bot

DOOR = "I want to seal this door"


def by_confirm(campaign, lead, words, impossible=False):
    suggestion = campaign.suggest(words, lead)
    plan = Command(caster=lead) if campaign.game.name == "elshore" else Plan(side=(Part(name=lead),))
    campaign.confirm(suggestion.intent, suggestion.terms, plan, impossible=impossible)


def by_rule(campaign, lead, words, impossible=False):
    campaign.rule(f"{lead}: {words}", details={"impossible": impossible})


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
