import pytest

from assistant import Campaign, Seat, Stamp
from assistant.campaign.requests import MAX_WAITING
from assistant.campaign.seat import NOT_YOURS, invite, links, revoke
from assistant.errors import NOT_POSSIBLE, AdjudicatorError
from assistant.games import dyspedi as other_game
from assistant.games.elshore import (
    AddCharacter,
    Advance,
    Agree,
    Awaken,
    Character,
    Claim,
    Command,
    Commit,
    Configure,
    Correct,
    Decline,
    EditCharacter,
    Midnight,
    Move,
    PassToken,
    Place,
    Requote,
    Roll,
    Settings,
    SettleBacklash,
    Terms,
    Void,
    Withdraw,
)
from assistant.games.elshore.rules.heart_fever import CURE
from tests.campaign.elshore_steps import active, committed, edit, formcraft, join, quoted, rolled

THE_CURE = Terms(attunement="Sovereignty", cost=3000)


def sit(campaign, name):
    return Seat(campaign, invite(campaign, name))


def refusal(attempt, *arguments):
    with pytest.raises(AdjudicatorError) as refused:
        attempt(*arguments)
    return str(refused.value)


def seen(seat):
    """All that a seat shows."""
    return repr((seat.view(), seat.ideas(), seat.rulings(), seat.waiting(), seat.prompts()))


def refusals(seat, number):
    steps = [step(ruling=number) for step in (Commit, Decline, Requote, Roll, SettleBacklash)]
    steps += [step(ruling=number, character=seat.name) for step in (Agree, Withdraw)]
    return [refusal(seat.act, step) for step in steps]


def twin_of(campaign):
    campaign.back_up(path := campaign.path.with_name("twin.db"))
    return Campaign(path)


def claim(campaign, name):
    edit(campaign, name, isuule=10)
    campaign.act(Claim(name=name))


def test_players_take_a_shared_command_from_intent_to_roll(elshore):
    ilue, tam = sit(elshore, "Ilue"), sit(elshore, "Tam")
    ilue.ask("seal this door")
    number = quoted(elshore, helpers=("Tam",), request=ilue.waiting()[0].request.id)
    assert "Tam must agree" in refusal(ilue.act, Commit(ruling=number))
    tam.act(Agree(ruling=number, character="Tam"))
    ilue.act(Commit(ruling=number))
    ilue.act(Roll(ruling=number, successes=2))
    assert (ilue.view().me.credits, tam.view().me.credits, ilue.waiting()) == (280, 195, [])
    assert tam.rulings()[0].play.outcome.successes == 2
    assert [entry.actor for entry in elshore.log(5)] == ["Ilue", "Ilue", "Tam", "GM", "Ilue"]


def test_a_seat_offers_no_way_to_confirm_or_to_reach_the_campaign(elshore):
    offered = {name for name in dir(sit(elshore, "Tam")) if not name.startswith("_")}
    assert offered == {
        "name",
        "game",
        "revision",
        "view",
        "party",
        "ideas",
        "tricks",
        "running",
        "own_rulings",
        "answered",
        "rulings",
        "waiting",
        "ask",
        "take_back",
        "act",
        "waiting_topics",
        "prompts",
        "prompt",
    }


def test_a_player_cannot_take_the_gms_actions(elshore):
    number, ilue = quoted(elshore, helpers=("Tam",)), sit(elshore, "Ilue")
    actions = [
        Commit(ruling=number, for_all=True),
        Requote(ruling=number, command=Command(caster="Tam")),
        Roll(ruling=number, secret=True),
        SettleBacklash(ruling=number),
        Correct(ruling=number, terms=formcraft(1), reason="Cheaper"),
        Void(ruling=number, reason="Never mind"),
        EditCharacter(name="Ilue", changes={"level": 9}),
        AddCharacter(character=Character(name="Oru")),
        PassToken(token="Maan tag", giver="Tam", taker="Ilue"),
        Claim(name="Tam"),
        Advance(minutes=1),
        Midnight(name="Ilue"),
        Move(place=Place(density="high")),
        Configure(settings=Settings()),
    ]
    before = elshore.path.read_bytes()
    assert {refusal(ilue.act, action) for action in actions} == {NOT_YOURS}
    assert elshore.path.read_bytes() == before


@pytest.mark.parametrize("name", ["Tam", "Korr"], ids=["a helper", "a bystander"])
def test_a_player_cannot_act_or_spend_for_another(elshore, name):
    offered, paid, seat = quoted(elshore, helpers=("Tam",)), committed(elshore, helpers=("Tam",)), sit(elshore, name)
    actions = [step(ruling=offered) for step in (Commit, Decline, Requote)]
    actions += [Roll(ruling=paid), Awaken(name="Senna", domain="Aegis")]
    assert {refusal(seat.act, action) for action in actions} == {NOT_YOURS}


@pytest.mark.parametrize("step", [Agree, Withdraw])
def test_only_a_helper_answers_for_that_helper(elshore, step):
    number = quoted(elshore, helpers=("Tam",))
    for name, answering_for in [("Ilue", "Tam"), ("Korr", "Tam"), ("Korr", "Korr")]:
        assert refusal(sit(elshore, name).act, step(ruling=number, character=answering_for)) == NOT_YOURS


def test_a_player_awakens_their_own_character(elshore):
    sit(elshore, "Senna").act(Awaken(name="Senna", domain="Aegis"))
    assert elshore.state.character("Senna").dots == {"Aegis": 1}


def test_a_player_neither_sees_nor_takes_back_anothers_intent(elshore):
    ilue, tam = sit(elshore, "Ilue"), sit(elshore, "Tam")
    ilue.ask("pick his pocket")
    assert "pick his pocket" not in seen(tam)
    assert "no longer waiting" in refusal(tam.take_back, 1)
    assert len(ilue.waiting()) == 1


def test_a_player_cannot_use_up_anothers_action_id(elshore):
    number = quoted(elshore)
    for name in ("Ilue", "Tam", "Tam"):
        sit(elshore, name).ask("look around", Stamp("click"))
    elshore.act(Commit(ruling=number), Stamp("click"))
    assert (len(elshore.snapshot().requests), active(elshore)) == (2, 280)


def test_waiting_intents_are_limited_for_each_player(elshore):
    ilue = sit(elshore, "Ilue")
    for number in range(MAX_WAITING):
        ilue.ask(f"open door {number}")
    assert "already asked" in refusal(ilue.ask, "open door 0")
    assert "the limit" in refusal(ilue.ask, "one more")
    sit(elshore, "Tam").ask("one more")
    ilue.take_back(1)
    ilue.ask("one more")
    assert len(ilue.waiting()) == MAX_WAITING


def test_an_npcs_numbers_make_no_difference_to_what_players_see(elshore):
    join(elshore, "Voicer", npc=True, dots={"Formcraft": 1})
    twin, shown = twin_of(elshore), []
    edit(twin, "Voicer", level=9, focus=5, dots={"Formcraft": 4})
    for campaign, credits in [(elshore, 1), (twin, 2)]:
        revealed = committed(campaign, "Voicer")
        campaign.act(Roll(ruling=revealed, faces=(7,) * campaign.ruling(revealed).play.quote.dice))
        campaign.amend(revealed, {"secret": False})
        quoted(campaign, "Voicer", ("Ilue",))
        helped = quoted(campaign, "Ilue", ("Voicer",))
        edit(campaign, "Voicer", credits=credits)
        ilue = sit(campaign, "Ilue")
        assert refusal(ilue.act, Commit(ruling=helped)) == NOT_POSSIBLE
        shown.append(seen(ilue))
    assert shown[0] == shown[1]


def test_an_npcs_missing_attribute_does_not_list_the_others(elshore):
    join(elshore, "Voicer", npc=True, dots={"Formcraft": 1}, attributes={"Will": 2})
    elshore.confirm("ward it", formcraft(), Command(caster="Voicer", helpers=("Ilue",), attribute="Will"))
    edit(elshore, "Voicer", attributes={"Malice": 4})
    ilue = sit(elshore, "Ilue")
    assert ilue.view().offers[0].blocks == (NOT_POSSIBLE,)
    assert "Malice" not in seen(ilue)


@pytest.mark.parametrize("from_the_start", [True, False], ids=["a secret ruling", "a secret roll"])
def test_a_secret_roll_looks_the_same_whatever_the_dice_show(elshore, from_the_start):
    number = committed(elshore, helpers=("Tam",), secret=from_the_start)
    twin = twin_of(elshore)
    elshore.act(Roll(ruling=number, faces=(1,) * 8, secret=True))
    twin.act(Roll(ruling=number, faces=(9,) * 8, secret=True))
    for name in ("Ilue", "Tam"):
        unlucky, lucky = sit(elshore, name), sit(twin, name)
        assert seen(unlucky) == seen(lucky)
        assert refusals(unlucky, number) == refusals(lucky, number)
    elshore.act(SettleBacklash(ruling=number, consequence="The quarry overhears"))
    assert seen(sit(elshore, "Ilue")) == seen(sit(twin, "Ilue"))


def test_a_player_commits_a_secret_ruling_and_the_gm_rolls_it(elshore):
    number, ilue = quoted(elshore, secret=True), sit(elshore, "Ilue")
    ilue.act(Commit(ruling=number))
    assert (active(elshore), refusal(ilue.act, Roll(ruling=number))) == (280, NOT_YOURS)


def test_anothers_secret_ruling_changes_nothing_that_a_player_sees(elshore):
    (tam := sit(elshore, "Tam")).ask("seal this door")
    before = seen(tam)
    number = quoted(elshore, secret=True)
    elshore.confirm("seal this door", Terms(attunement="Continuum", cost=77), secret=True)
    assert seen(tam) == before
    assert set(refusals(tam, number)) == {NOT_YOURS}


@pytest.mark.parametrize("secret", [False, True])
def test_a_void_ruling_is_not_shown(elshore, secret):
    elshore.act(Void(ruling=rolled(elshore, secret=secret), reason="A slip"))
    assert sit(elshore, "Ilue").rulings() == []


def test_secret_rulings_do_not_crowd_out_a_players_own(elshore, monkeypatch):
    monkeypatch.setattr("assistant.campaign.seat.RECENT_RULINGS", 2)
    number = rolled(elshore)
    for _ in range(2):
        elshore.confirm("seal this door", formcraft(), secret=True)
    assert [ruling.id for ruling in sit(elshore, "Ilue").rulings()] == [number]


def test_the_gms_notes_and_the_tables_secrets_are_never_shown(elshore):
    earlier = elshore.confirm("bar the gate", formcraft(), secret=True).id
    command = Command(caster="Ilue", override="a private reason")
    number = elshore.confirm(
        "seal this door", formcraft(), command, note="a private note", suggested=formcraft(77), differs_from=[earlier]
    ).id
    tams_link, ilue = invite(elshore, "Tam"), sit(elshore, "Ilue")
    ilue.ask("seal this door")
    shown = seen(ilue) + refusal(ilue.act, Roll(ruling=number))
    assert [word for word in ("a private", tams_link, elshore.store.meta["dice"]) if word in shown] == []
    for ruling in (ilue.view().offers[0].ruling, ilue.rulings()[0]):
        assert (ruling.suggested, ruling.differs_from) == (None, ())


def test_hidden_grel_status_changes_nothing_that_a_player_sees(elshore):
    edit(elshore, "Tam", tokens=())
    seats = [sit(elshore, "Tam"), sit(elshore, "Ilue")]
    before = [seen(seat) for seat in seats]
    edit(elshore, "Tam", grel="hidden")
    assert [seen(seat) for seat in seats] == before
    edit(elshore, "Tam", grel="known")
    assert seats[0].view().me.grel == "known"


def test_the_cure_is_in_no_idea_or_reading(elshore):
    edit(elshore, "Ilue", level=50, credits=5000, dots={"Sovereignty": 5})
    elshore.act(Move(place=Place(isemh=True)))
    elshore.confirm("cure heart-fever", THE_CURE)
    ilue = sit(elshore, "Ilue")
    for intent in ("cure heart-fever", "I command the ISEMH to end the heart-fever."):
        ilue.ask(intent)
    assert ilue.ideas()
    assert CURE not in seen(ilue)
    assert "Cure Heart-Fever" not in seen(ilue)
    assert not any("Sovereignty" in waiting.reading for waiting in ilue.waiting())
    assert (ilue.rulings(), ilue.view().world.place.isemh) == ([], False)


@pytest.mark.parametrize(
    "revise",
    [
        lambda campaign: campaign.amend(1, {"terms": THE_CURE}),
        lambda campaign: campaign.act(Correct(ruling=1, terms=THE_CURE.but(cost=100), reason="It was the cure")),
    ],
    ids=["amended", "corrected"],
)
def test_a_ruling_that_becomes_the_cure_is_hidden(elshore, revise):
    rolled(elshore, intent="cure heart-fever")
    revise(elshore)
    (tam := sit(elshore, "Tam")).ask("cure heart-fever")
    assert "Sovereignty" not in repr((tam.rulings(), tam.waiting()))


def test_a_blocked_cure_does_not_say_what_it_lacks(elshore):
    edit(elshore, "Ilue", dots={"Sovereignty": 5})
    elshore.act(Move(place=Place(isemh=True)))
    number = elshore.confirm("cure heart-fever", THE_CURE.but(cost=100), Command(caster="Ilue")).id
    elshore.act(Move(place=Place()))
    ilue = sit(elshore, "Ilue")
    assert ilue.view().offers[0].blocks == (NOT_POSSIBLE,)
    assert {refusal(ilue.act, step(ruling=number)) for step in (Commit, Requote)} == {NOT_POSSIBLE}


def test_a_dyspedi_player_sees_no_npc_numbers_and_cannot_commit_for_another(dyspedi):
    plan = other_game.Plan(side=(other_game.Part(name="Ash"),), against=(other_game.Part(name="Raider"),))
    twin, shown = twin_of(dyspedi), []
    edit(twin, "Raider", skills={"Entropy": {"Weapon": 11}, "Stasis": {"Parry": 7}})
    for campaign in (dyspedi, twin):
        number = campaign.confirm("cut him down", other_game.Terms(force="Entropy", approach="Weapon"), plan).id
        shown.append(seen(sit(campaign, "Ash")))
        assert refusal(sit(campaign, "Vey").act, Commit(ruling=number)) == NOT_YOURS
    assert shown[0] == shown[1]


def test_a_link_lasts_until_it_is_revoked(elshore):
    token = invite(elshore, "tam")
    assert links(Campaign(elshore.path)) == {"Tam": token} == {"Tam": invite(elshore, "Tam")}
    revoke(elshore, "tam")
    assert invite(elshore, "Tam") != token
    assert "does not lead to a seat" in refusal(Seat, elshore, token)


@pytest.mark.parametrize("token", ["", "Tam", "%", "\ud800"], ids=ascii)
def test_a_wrong_link_leads_nowhere(elshore, token):
    invite(elshore, "Tam")
    assert "does not lead to a seat" in refusal(Seat, elshore, token)


def test_an_npc_has_no_link(dyspedi):
    assert "has no link" in refusal(invite, dyspedi, "Raider")


@pytest.mark.parametrize("unseat", [revoke, Campaign.remove_character, claim])
def test_a_lost_seat_is_lost_at_once(elshore, unseat):
    (senna := sit(elshore, "Senna")).ask("look around")
    unseat(Campaign(elshore.path), "Senna")
    uses = [(use,) for use in (senna.revision, senna.view, senna.ideas, senna.rulings, senna.waiting)]
    uses += [(use,) for use in (senna.party, senna.tricks, senna.running, senna.own_rulings, senna.answered)]
    uses += [(senna.ask, "run"), (senna.take_back, 1), (senna.act, Awaken(name="Senna", domain="Aegis"))]
    assert all("does not lead to a seat" in refusal(*use) for use in uses)


@pytest.mark.parametrize(
    ("use", "argument"), [(Seat.ask, "run"), (Seat.take_back, 1), (Seat.act, Awaken(name="Senna", domain="Aegis"))]
)
def test_a_link_revoked_while_a_write_waits_its_turn_writes_nothing(elshore, monkeypatch, use, argument):
    (senna := sit(elshore, "Senna")).ask("look around")
    log, writing = elshore.log(), elshore.store.writing

    def after_the_gm():
        revoke(Campaign(elshore.path), "Senna")
        return writing()

    monkeypatch.setattr(elshore.store, "writing", after_the_gm)
    assert "does not lead to a seat" in refusal(use, senna, argument)
    assert elshore.log() == log


def test_a_newcomer_does_not_inherit_a_namesakes_link(elshore):
    token = invite(elshore, "Senna")
    elshore.remove_character("Senna")
    join(elshore, "Senna")
    assert "does not lead to a seat" in refusal(Seat, elshore, token)


def test_a_player_is_told_of_an_intent_set_aside_until_they_act_again(elshore):
    ilue, tam = (Seat(elshore, invite(elshore, name)) for name in ("Ilue", "Tam"))
    elshore.rule("I want to seal this door")
    ilue.ask("seal this door")
    elshore.act({"action": "set-aside", "request": 1})
    (notice,) = ilue.prompts()
    assert (notice.lines[0].quote, tam.prompts(), elshore.prompts()) == ("seal this door", [], [])

    ilue.ask("cure her heart-fever")
    elshore.confirm("ease her symptoms", elshore.ruling(1).terms, request=2)
    assert ilue.prompts() == []
