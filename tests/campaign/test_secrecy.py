"""Two campaigns that differ only in secret things look the same to a player who has no part in them."""

import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant import AdjudicatorError, Campaign, Seat
from assistant.campaign import exporting, importing
from assistant.campaign.seat import invite
from tests.prompts.bot import Bot

WISHES = {
    "elshore": ["I want to seal this door", "I revoke his access", "melt the lock", "some light, please"],
    "dyspedi": [
        "I conjure a poisoned dagger",
        "I stab Mor",
        "I attack the Raider with my sword",
        "I blast the Shaman with 9 points of sorcery",
        "I drain the Shaman's Entropy",
        "I use my shapeshifting",
    ],
}
LEADS = {"elshore": ["Ilue", "Tam", "Zarvox"], "dyspedi": ["Pip", "Vey", "Raider", "Zarvox"]}
BYSTANDER = {"elshore": "Senna", "dyspedi": "Ash"}
NPC = {
    "elshore": {"level": 9, "dots": {"Formcraft": 3, "Sovereignty": 3, "Energetics": 2}},
    "dyspedi": {"full": {"Entropy": 70, "Genesis": 70}, "skills": {"Genesis": {"Shapeshifting": 30}}},
}
BAD_LUCK = {"Or successes": 0, "and 1s": 3, "Locked out until midnight": True, "Fate": "poisoned", "Points lost": 5}


def all_that_is_shown(campaign, seat):
    """Every view, prompt, refusal and players' edition."""
    topics = [{"name": name} for name in ("ask", *campaign.game.prompts.player_topics)]
    topics += [{"name": "ruling", "ruling": number} for number in range(1, 7)]
    shown = [seat.view(), seat.ideas(), seat.rulings(), seat.waiting(), seat.prompts()]
    shown += [seat.party(), seat.tricks(), seat.running(), seat.own_rulings(), seat.answered()]
    attempts = [(seat.prompt, topic) for topic in topics]
    for number in range(2, 7):
        attempts += [(seat.act, {"action": tag, "ruling": number}) for tag in ("commit", "decline")]
        attempts += [
            (seat.act, {"action": tag, "ruling": number, "character": seat.name})
            for tag in ("agree", "withdraw", "join", "invite", "leave-out")
        ]
    for attempt, argument in attempts:
        try:
            shown.append(attempt(argument))
        except AdjudicatorError as error:
            shown.append(str(error))
    shown += [exporting.export_rulings(campaign, form, players=True) for form in ("markdown", "csv", "json")]
    return [
        *shown,
        exporting.recap(campaign, players=True),
        exporting.export_operations(campaign.snapshot(), "csv", True),
    ]


def play_in_secret(data, campaign):
    """Rules a wish in secret, and then takes any few of the options that follow."""
    game = campaign.game.name
    gm = Bot(campaign).card(data.draw(st.sampled_from(LEADS[game])), data.draw(st.sampled_from(WISHES[game])))
    gm.fill("Secret", True).fill("Limits", "a secret limit").fill("Override a block, because", "the plot needs it")
    for _ in range(data.draw(st.integers(1, 6))):
        for field in gm.prompt["fields"]:
            if field["label"] in BAD_LUCK:
                gm.fill(field["label"], BAD_LUCK[field["label"]])
        # Replacing a public precedent is a public act.
        options = [one for one in gm.prompt["options"] if one["action"] and one["name"] != "replace"]
        main = [one for one in options if one["weight"] == "main"]
        if options:
            try:
                gm.choose(data.draw(st.sampled_from(options + main * 6))["label"])
            except AdjudicatorError:
                return


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(data=st.data())
def test_secrets_make_no_difference_to_a_bystander(request, tmp_path_factory, game, data):
    plain = request.getfixturevalue(game)
    seat = Seat(plain, token := invite(plain, BYSTANDER[game]))
    if not plain.rulings():
        plain.rule(WISHES[game][0])
        for wish in WISHES[game][:5]:
            seat.ask(wish if wish != "I stab Mor" else WISHES[game][-1])
    secretive = Campaign(shutil.copyfile(plain.path, tmp_path_factory.mktemp("twin") / plain.path.name))

    secretive.act({"action": "add-character", "character": {"name": "Zarvox", "npc": True, **NPC[game]}})
    terms = dict(secretive.suggest(WISHES[game][1]).terms)
    entry = {**terms, "name": "Dark Deed", "examples": WISHES[game], "secret": True}
    secretive.act({"action": "save-operation", "fields": entry})
    secretive.amend(1, {"note": "a secret note"})
    for _ in range(data.draw(st.integers(1, 4))):
        play_in_secret(data, secretive)

    assert all_that_is_shown(secretive, Seat(secretive, token)) == all_that_is_shown(plain, seat)


def test_an_unaware_target_sees_only_the_choices_that_are_theirs(dyspedi):
    bot = Bot(dyspedi)
    ash = bot.player("Ash")
    bot.card("Raider", "I stab Ash from the shadows with my sword").choose("Confirm")
    seen = ash.waiting()
    ash.look().sees("You are under attack").viewer.act(ash.option("Only defend")["action"])
    assert ash.waiting() == []
    bot.gm.look().choose("Commit").fill("Points lost", 4).choose("Leave them so")
    seen += ash.waiting()
    ash.look().sees("where does the 4 injury fall?").viewer.act(ash.option("Take the injury")["action"])
    assert dyspedi.state.character("Ash").now["Stasis"] == 36
    assert [
        word for word in ("Raider", "shadows") if word in repr((seen, ash.viewer.view(), ash.viewer.rulings()))
    ] == []


def test_a_helper_is_not_told_why_the_lead_cannot_pay(elshore):
    elshore.rule("raise a wall", "Ilue", {"attunement": "Formcraft", "cost": 90}, allies=["Tam"])
    elshore.act({"action": "edit-character", "name": "Ilue", "changes": {"credits": 17}})
    bot = Bot(elshore)
    bot.player("Ilue").look().sees("Ilue has 17 active credits")
    assert "17" not in bot.player("Tam").look().choose("I'll help").sees("Ilue cannot take part").text


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
def test_the_terms_of_what_is_ruled_impossible_were_never_announced(request, game):
    campaign, shown = request.getfixturevalue(game), []
    seat = Seat(campaign, invite(campaign, BYSTANDER[game]))
    seat.ask("turn back time")
    for wish in WISHES[game][:2]:
        campaign.confirm("turn back time", campaign.suggest(wish).terms, impossible=True)
        shown.append((seat.rulings()[0].terms, seat.waiting()))
    assert shown[0] == shown[1]


@pytest.mark.parametrize(
    ("game", "terms"), [("elshore", "attunement,cost\nX,Aegis,5"), ("dyspedi", "approach\nX,Steal")]
)
def test_a_player_who_joins_under_an_imported_npcs_name_learns_none_of_their_secrets(request, game, terms):
    campaign = request.getfixturevalue(game)
    importing.import_rulings(campaign, f"character,npc,intent,{terms}".replace("X", "Wren,yes,I spy").encode())
    campaign.act({"action": "add-character", "character": {"name": "Wren", **NPC[game]}})
    assert (len(campaign.rulings()), Seat(campaign, invite(campaign, "Wren")).rulings()) == (1, [])


def test_an_idea_does_not_keep_an_entrys_former_secret_name(elshore):
    entry = {"name": "Duke Poison", "attunement": "Formcraft", "cost": 5, "secret": True}
    elshore.act({"action": "save-operation", "fields": entry})
    elshore.act({"action": "save-operation", "existing": "Duke Poison", "fields": {"name": "Tonic", "secret": False}})
    ideas = repr(Seat(elshore, invite(elshore, "Ilue")).ideas()).lower()
    assert ("tonic" in ideas, "duke" in ideas) == (True, False)
