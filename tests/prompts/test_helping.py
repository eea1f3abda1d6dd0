"""Offering and asking for help from the phones, in both games."""

import pytest

from assistant import AdjudicatorError, Stamp
from assistant.campaign.seat import NOT_YOURS
from assistant.games.actions import Agree, Commit, Invite, Join, LeaveOut, Withdraw
from assistant.games.dyspedi import Correct, Part, Plan, Terms
from assistant.games.elshore import Command, Move, Place, Requote, Roll
from assistant.games.elshore import Terms as ElshoreTerms
from tests.campaign.elshore_steps import active, committed, edit, join, quoted
from tests.campaign.test_seat import refusal, seen, sit
from tests.prompts.bot import Bot

STALE = "Something changed"


def declared(campaign, side="Ash", against="Raider", approach="Weapon", secret=False, counter=False, **terms):
    side, against = (tuple(Part(name=name) for name in names.split()) for names in (side, against))
    plan = Plan(side=side, against=against, counter=counter)
    return campaign.confirm("I have a go", Terms(approach=approach, **terms), plan, secret=secret).id


class Party:
    """A lead and two who could help, at either game's table."""

    def __init__(self, campaign):
        self.campaign, self.bot = campaign, Bot(campaign)
        self.is_elshore = campaign.game.name == "elshore"
        if self.is_elshore:
            join(campaign, "Bo", level=2, dots={"Formcraft": 1})
        self.lead, self.first, self.second = ("Ilue", "Tam", "Bo") if self.is_elshore else ("Ash", "Mor", "Vey")
        self.yes = "I'll help" if self.is_elshore else "I'm in"

    def rule(self, *named, secret=False):
        if self.is_elshore:
            return quoted(self.campaign, self.lead, named, cost=60, secret=secret)
        return declared(self.campaign, " ".join([self.lead, *named]), secret=secret)

    def phone(self, name):
        return self.bot.player(name).look()


@pytest.fixture(params=["elshore", "dyspedi"])
def party(request):
    return Party(request.getfixturevalue(request.param))


def labels(person):
    return [option["label"] for option in person.prompt["options"]]


def test_one_button_joins_and_the_lead_and_the_gm_see_who_is_in(party):
    number = party.rule()
    helper = party.phone(party.first).sees(f"You could help {party.lead}")
    assert labels(helper) == [party.yes]
    helper.choose(party.yes)
    party.bot.gm.look().sees(f"{party.first} is in.")
    party.phone(party.lead).sees(f"{party.first} is in.").choose("Commit")
    assert party.first in party.campaign.ruling(number).participants
    assert party.bot.player(party.second).waiting() == []


def test_the_lead_sees_who_has_yet_to_answer_and_need_not_wait(party):
    number = party.rule()
    lead = party.phone(party.lead).choose(f"Ask {party.first} to help").choose(f"Ask {party.second} to help")
    lead.sees(f"{party.first} and {party.second} yet to answer")
    party.phone(party.first).sees(f"{party.lead} asks for your help").choose("Not me")
    party.bot.gm.look().sees(f"{party.first} said no", f"{party.second} yet to answer")
    lead.look().sees(f"{party.first} said no").choose("Commit")
    assert not {party.first, party.second} & set(party.campaign.ruling(number).participants)


def test_the_lead_can_go_on_without_a_named_helper_only_while_they_are_silent(party):
    number = party.rule(party.first, party.second)
    party.phone(party.first).choose(party.yes)
    lead = party.phone(party.lead).cannot("Commit")
    assert "waits" in refusal(lead.viewer.act, LeaveOut(ruling=number, character=party.first))
    lead.choose(f"Go on without {party.second}").choose("Commit")
    assert {party.first, party.second} & set(party.campaign.ruling(number).participants) == {party.first}


def test_a_helper_who_is_in_can_back_out_and_join_again(party):
    number = party.rule()
    helper = party.phone(party.first).choose(party.yes).choose("Drop out" if party.is_elshore else "Back out")
    assert party.first not in party.campaign.ruling(number).participants
    helper.choose(party.yes)
    assert "said no" not in party.phone(party.lead).sees(f"{party.first} is in.").text


def test_nobody_joins_invites_or_leaves_out_for_another(party):
    number, seat = party.rule(party.first), sit(party.campaign, party.second)
    actions = [step(ruling=number, character=party.first) for step in (Join, Invite, LeaveOut)]
    actions.append(Invite(ruling=number, character=party.second))
    assert {refusal(seat.act, action) for action in actions} == {NOT_YOURS}


def test_a_secret_ruling_is_neither_shown_nor_joinable(party):
    seat = sit(party.campaign, party.first)
    before = seen(seat)
    number = party.rule(secret=True)
    lead = party.phone(party.lead)
    assert (seen(seat), labels(lead)) == (before, ["Commit", "Decline"])
    assert {refusal(seat.act, Join(ruling=one, character=party.first)) for one in (number, 99)} == {NOT_YOURS}
    assert refusal(lead.viewer.act, Invite(ruling=number, character=party.first)) == NOT_YOURS
    assert "is secret" in refusal(party.campaign.act, Invite(ruling=number, character=party.first))


def test_an_invitation_goes_when_its_ruling_is_made_secret(party):
    number, seat = party.rule(), sit(party.campaign, party.first)
    party.campaign.act(Invite(ruling=number, character=party.first))
    party.campaign.amend(number, {"secret": True})
    assert seat.prompts() == []
    assert refusal(seat.act, Withdraw(ruling=number, character=party.first)) == NOT_YOURS


def test_asking_cannot_tell_the_gms_characters_from_nobody(party):
    if party.is_elshore:
        join(party.campaign, "Raider", npc=True, dots={"Formcraft": 1})
    number, lead = party.rule(), sit(party.campaign, party.lead)
    actions = [step(ruling=number, character=name) for step in (Invite, LeaveOut) for name in ("Raider", "Nobody")]
    assert {refusal(lead.act, action) for action in actions} == {NOT_YOURS}


def test_one_who_cannot_help_is_not_bothered_and_the_lead_cannot_tell(party):
    number, lead = party.rule(), sit(party.campaign, party.lead)
    before = seen(lead)
    edit(party.campaign, party.first, **({"credits": 14} if party.is_elshore else {"dead": True}))
    assert seen(lead) == before
    lead.act(Invite(ruling=number, character=party.first))
    assert sit(party.campaign, party.first).prompts() == []
    assert party.first in refusal(sit(party.campaign, party.first).act, Join(ruling=number, character=party.first))


def test_an_invitation_follows_a_new_name_and_outlasts_a_removal(party):
    number = party.rule()
    for name in (party.first, party.second):
        party.campaign.act(Invite(ruling=number, character=name))
    party.campaign.act({"action": "rename-character", "name": party.first, "new_name": "Wren"})
    party.campaign.remove_character(party.second)
    assert party.second not in party.phone(party.lead).sees("Wren yet to answer").text


def test_a_players_own_ruling_comes_before_one_that_they_could_join(party):
    own, other = party.rule(party.first), party.rule()
    assert [topic.ruling for topic in sit(party.campaign, party.first).waiting_topics()] == [own, other]


def test_the_terminal_takes_invitations_and_joins(party, cli):
    number, path = party.rule(party.second), party.campaign.path
    assert "is asked to help" in cli(f"act invite ruling={number} character={party.first.lower()} -c {path}")
    assert "joins in" in cli(f"act join ruling={number} character={party.first} -c {path}")
    assert "is left out" in cli(f"act leave-out ruling={number} character={party.second} -c {path}")
    assert "already has a part" in cli(f"act join ruling={number} character={party.first} -c {path}", fails=True)


# Answering together


@pytest.mark.parametrize(
    "steps", [(Join, Join), (Agree, Agree), (Join, Agree), (Agree, Join), (Withdraw, Join)], ids=str
)
def test_two_helpers_who_tap_together_both_succeed(party, steps):
    answers = dict(zip((party.first, party.second), steps, strict=True))
    number = party.rule(*(name for name, step in answers.items() if step is not Join))
    stamp, second = Stamp("tap", party.campaign.revision()), sit(party.campaign, party.second)
    shown = second.prompts()
    for name, step in answers.items():
        # The page keys each button by its prompt, and drops a press if that has changed.
        assert second.prompts() == shown
        sit(party.campaign, name).act(step(ruling=number, character=name), stamp)
    assert party.campaign.ruling(number).play.agreed == tuple(name for name in answers if answers[name] is not Withdraw)


@pytest.mark.parametrize("step", [Join, Agree])
@pytest.mark.parametrize("change", ["share", "lead", "undone share"])
def test_no_helper_is_bound_to_a_share_or_a_lead_that_they_did_not_see(elshore, step, change):
    join(elshore, "Bo", level=2, dots={"Formcraft": 1})
    named = ("Tam",) if step is Agree else ()
    number, stamp = quoted(elshore, helpers=named), Stamp(revision=elshore.revision())
    if change == "lead":
        elshore.act(Requote(ruling=number, command=Command(caster="Bo", helpers=named)))
    else:
        elshore.act(Move(place=Place(density="thin")))
        elshore.act(Requote(ruling=number))
    if change == "undone share":
        stamp = Stamp(revision=elshore.revision())
        elshore.undo()
        elshore.undo()
    assert STALE in refusal(sit(elshore, "Tam").act, step(ruling=number, character="Tam"), stamp)
    assert elshore.ruling(number).play.agreed == ()


def test_no_ally_is_bound_to_a_fight_that_they_did_not_see(dyspedi):
    number, stamp = declared(dyspedi), Stamp(revision=dyspedi.revision())
    dyspedi.act(
        Correct(ruling=number, reason="A slip", plan=Plan(side=[Part(name="Ash")], against=[Part(name="Shaman")]))
    )
    assert STALE in refusal(sit(dyspedi, "Mor").act, Join(ruling=number, character="Mor"), stamp)


def test_the_lead_does_not_commit_to_a_group_that_they_did_not_see(party):
    number, stamp = party.rule(), Stamp(revision=party.campaign.revision())
    party.phone(party.first).choose(party.yes)
    assert STALE in refusal(sit(party.campaign, party.lead).act, Commit(ruling=number), stamp)


# Elshore


def test_a_volunteer_sees_their_share_and_pays_it(elshore):
    bot = Bot(elshore)
    quoted(elshore, cost=60)
    bot.player("Tam").look().sees("15 of your 200", "difficulty 6 on a d10", "You add a die").choose("I'll help")
    bot.player("Ilue").look().choose("Commit").sees("Roll 8 dice, difficulty 6 on a d10")
    bot.player("Tam").look().sees("difficulty 6 on a d10")
    assert (active(elshore), active(elshore, "Tam")) == (240, 185)


def test_only_those_with_access_are_asked_or_offered(elshore):
    bot = Bot(elshore)
    quoted(elshore)
    assert labels(bot.player("Ilue").look().sees("difficulty 6 on a d10")) == ["Commit", "Decline", "Ask Tam to help"]
    assert bot.player("Senna").waiting() == bot.player("Korr").waiting() == []


def test_a_universal_command_takes_no_volunteers(elshore):
    number = elshore.confirm("a light", ElshoreTerms(attunement="Universal", cost=5), Command(caster="Ilue")).id
    assert (sit(elshore, "Tam").prompts(), labels(Bot(elshore).player("Ilue").look())) == ([], ["Commit", "Decline"])
    assert "takes no helpers" in refusal(elshore.act, Join(ruling=number, character="Tam"))


def test_many_companions_are_folded_away_and_a_fifth_cannot_join(elshore):
    names = ["Ana", "Bo", "Cy", "Di"]
    for name in names:
        join(elshore, name, dots={"Aegis": 1})
    number = quoted(elshore)
    assert "title='Ask for help'" in repr(sit(elshore, "Ilue").prompts()[0].layout)
    for name in names:
        sit(elshore, name).act(Join(ruling=number, character=name))
    assert "At most 4" in refusal(sit(elshore, "Tam").act, Join(ruling=number, character="Tam"))
    assert sit(elshore, "Tam").prompts() == []


def test_nobody_joins_a_stale_quote_and_an_invitation_outlasts_it(elshore):
    number, tam = quoted(elshore, cost=60), Bot(elshore).player("Tam")
    elshore.act(Invite(ruling=number, character="Tam"))
    elshore.act(Move(place=Place(density="thin")))
    assert "no longer holds" in refusal(tam.viewer.act, Join(ruling=number, character="Tam"))
    elshore.act(Requote(ruling=number))
    tam.look().sees("Ilue asks for your help", "23 of your 200")


def test_no_button_or_refusal_tells_of_a_hidden_grel(elshore):
    edit(elshore, "Tam", tokens=())
    number, ilue, tam = quoted(elshore), sit(elshore, "Ilue"), sit(elshore, "Tam")

    def shown():
        asking, joining = (step(ruling=number, character="Tam") for step in (Invite, Join))
        return seen(ilue), seen(tam), refusal(ilue.act, asking), refusal(tam.act, joining)

    before = shown()
    edit(elshore, "Tam", grel="hidden")
    assert shown() == before


def test_a_first_attunement_is_chosen_and_then_confirmed(elshore):
    senna = Bot(elshore).player("Senna").open({"name": "awaken"})
    assert labels(senna) == []
    senna.fill("First Attunement", "Aegis: wards").sees("only once").choose("Yes, Awaken in Aegis")
    assert elshore.state.character("Senna").dots == {"Aegis": 1}


def test_the_phone_words_a_folk_offer_and_a_failure_as_english(elshore):
    ilue = Bot(elshore).player("Ilue")
    ilue.open({"name": "ruling", "ruling": quoted(elshore), "folk": True}).sees("The aether is spent")
    number = committed(elshore)
    elshore.act(Roll(ruling=number, faces=(2,) * 7))
    ilue.open({"name": "ruling", "ruling": number}).sees("Failure: no successes against 6")


# Dyspedi


def test_joining_shows_nobody_anothers_total(dyspedi):
    number, bot = declared(dyspedi), Bot(dyspedi)
    bot.player("Mor").look().sees("Against Raider", "Your attack is 40", "costs no points").choose("I'm in")
    bot.player("Mor").look().sees("Your attack is 40")
    bot.player("Ash").look().sees("Your attack is 90").choose("Commit")
    assert dyspedi.ruling(number).play.outcome.totals == (130, 60)


def test_a_maker_is_told_which_of_their_sheets_would_take_part(dyspedi):
    declared(dyspedi, "Ash Hound")
    Bot(dyspedi).player("Pip").look().sees("Ash asks for your help", "Hound would take part", "Your attack is 30")


def test_an_invitation_outlasts_a_correction(dyspedi):
    number = declared(dyspedi, "Ash", "", "Steal", obstacle=40)
    dyspedi.act(Invite(ruling=number, character="Mor"))
    dyspedi.act(Correct(ruling=number, reason="A slip", terms=Terms(approach="Stealth", obstacle=40)))
    Bot(dyspedi).player("Mor").look().sees("Ash asks for your help", "Entropy + Stealth")


def test_a_spell_is_pooled_only_by_the_gm(dyspedi):
    number = declared(dyspedi, "Mor", "", "Necromancy", points=2, effect="questions")
    assert (sit(dyspedi, "Vey").prompts(), labels(Bot(dyspedi).player("Mor").look())) == ([], ["Commit", "Decline"])
    with pytest.raises(AdjudicatorError, match="Only a contest or a combat"):
        sit(dyspedi, "Vey").act(Join(ruling=number, character="Vey"))


def test_nobody_is_offered_a_part_in_the_gms_own_attack(dyspedi):
    number, mor = declared(dyspedi, "Raider", "Ash"), sit(dyspedi, "Mor")
    assert (mor.prompts(), refusal(mor.act, Join(ruling=number, character="Mor"))) == ([], NOT_YOURS)


def test_an_attacker_cannot_leave_out_a_defenders_counter(dyspedi):
    number, ash = declared(dyspedi, "Ash", "Mor", counter=True), Bot(dyspedi).player("Ash")
    assert "Go on without" not in ash.look().text
    assert "not an ally" in refusal(ash.viewer.act, LeaveOut(ruling=number, character="Mor"))
    Bot(dyspedi).player("Mor").look().choose("Strike back").choose("Only defend")
    assert dyspedi.ruling(number).play.plan.countering == ()


@pytest.mark.parametrize(
    ("attacker", "approach", "terms"), [("Raider", "Steal", {}), ("Vey", "Sorcery", {"points": 7})]
)
def test_a_defender_is_not_shown_the_approach_before_the_commitment(dyspedi, attacker, approach, terms):
    number, ash = declared(dyspedi, attacker, "Ash", approach, **terms), sit(dyspedi, "Ash")
    assert approach not in repr((ash.view(), ash.rulings(), ash.prompts()))
    dyspedi.act(Commit(ruling=number))
    assert ash.rulings()[0].terms.approach == approach


def test_dismissing_a_servant_is_asked_about_first(dyspedi):
    layout = sit(dyspedi, "Pip").prompt({"name": "party"}).layout
    (sure,) = (item for item in layout.items if getattr(item, "layout", "") == "folded")
    assert (sure.title, sure.items[0].tone, sure.items[1].label) == ("Dismiss Hound", "warning", "Yes, dismiss it")
