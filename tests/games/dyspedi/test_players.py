"""What a player may see and do."""

import re

import pytest

from assistant.errors import NOT_POSSIBLE, RuleError
from assistant.games.dyspedi import (
    AddCharacter,
    Agree,
    AskAgain,
    Commit,
    Configure,
    ConfirmDeath,
    Correct,
    DealInjury,
    Decline,
    Dismiss,
    DivideInjury,
    EditCharacter,
    NameFate,
    Part,
    PassTime,
    Settings,
    Spend,
    Terms,
    Void,
    Withdraw,
)
from assistant.games.dyspedi.rules.exchange import player_of
from assistant.games.dyspedi.rules.players import ideas, permits, view, visible_ruling
from assistant.games.dyspedi.rules.terms import FORMS, Operation
from tests.games.dyspedi.builders import (
    ASH,
    HOUND,
    MOR,
    PIP,
    RAIDER,
    SHAMAN,
    VEY,
    act,
    commit,
    creation,
    declare,
    divide,
    forces,
    sheet,
    step,
    table,
)

# No player's sheet has a number of three digits, so any such number is the GM's.
LICH = sheet("Lich", 731, 647, 859, Weapon=113, Dodge=127, forms=FORMS, npc=True)
ALL = table(ASH, VEY, MOR, PIP, HOUND, RAIDER, SHAMAN, LICH, sheet("Relic", 919, 0, 929, kind="item", npc=True))
PLAYERS = ["Ash", "Vey", "Mor", "Pip", "Hound"]


def secrets_shown(state):
    seen = [view(state, "Ash"), *(visible_ruling(state, ruling, "Ash") for ruling in state.rulings.values())]
    return re.findall(r"\d{3,}", " ".join(one.model_dump_json(exclude={"world"}) for one in seen))


def allowed(state, action):
    return [name for name in PLAYERS if permits(state, name, action)]


def test_a_player_sees_only_their_own_total_before_committing():
    (offer,) = view(declare(ALL, "Sorcery", "Vey", "Raider", points=7, counter=True), "Vey").offers
    assert (offer.totals, offer.ruling.play.outcome, offer.question) == ({"attack": 70, "defence": 60}, None, None)


def test_an_offer_looks_the_same_whether_it_would_win_or_lose():
    easy, hard = (view(declare(ALL, "Steal", "Ash", obstacle=total), "Ash") for total in (1, 999))
    assert easy == hard


def test_only_an_open_ruling_is_offered_and_those_not_in_it_may_only_join():
    state = declare(ALL, "Steal", "Hound", "Ash")
    may_join = {name: offer.may_join for name in PLAYERS for offer in view(state, name).offers}
    assert may_join == {"Ash": False, "Vey": True, "Mor": True, "Pip": False}
    assert view(step(state, Decline), "Pip").offers == ()


@pytest.mark.parametrize("stage", [declare, commit])
@pytest.mark.parametrize(
    ("approach", "side", "against", "fields"),
    [
        ("Steal", "Ash", "", {"obstacle": 777}),
        ("Weapon", "Ash", [Part(name="Lich", sorcery=333)], {"counter": True, "override": "it has 731"}),
        ("Weapon", [Part(name="Ash", item="Relic", armour="Relic"), "Lich"], "Raider", {}),
        ("Sorcery", "Lich", "Ash", {"points": 333}),
        ("Necromancy", "Lich", "", {"points": 333, "creation": creation("Wight", 111, 111, 111)}),
    ],
)
def test_no_number_of_the_gms_is_shown(stage, approach, side, against, fields):
    assert secrets_shown(stage(ALL, approach, side, against, **fields)) == []


@pytest.mark.parametrize(
    ("force", "made"), [("Entropy", None), ("Genesis", creation("Urn", 334, 334, 334)), ("Stasis", None)]
)
def test_what_the_gms_character_spends_after_a_siphon_is_not_shown(force, made):
    state = step(commit(ALL, "Channel", "Ash", "Lich", force=force), Spend, siphoned=1, own=333, creation=made)
    assert secrets_shown(state) == []


def test_a_corrected_spend_of_the_gms_is_not_shown():
    sorcery = Terms(approach="Sorcery", points=333)
    state = step(commit(ALL, "Weapon", "Lich", "Ash"), Correct, reason="a slip", terms=sorcery, precedent_too=False)
    assert secrets_shown(state) == []


def test_an_injury_shared_with_the_gms_ally_gives_nothing_away():
    state = commit(ALL, "Sorcery", "Shaman", "Ash Raider", points=40)
    state = step(state, NameFate, injury=999)
    assert secrets_shown(state) == []
    assert secrets_shown(divide(state, Ash=(50, 10, 40), Raider=(45, 15, 40))) == []


def test_a_refusal_about_the_gms_character_gives_no_number():
    state = declare(ALL, "Weapon", "Ash", [Part(name="Lich", sorcery=333)], counter=True)
    state = state.with_characters(LICH.at(forces(222, 0, 0)))
    with pytest.raises(RuleError, match="222") as refusal:
        step(state, Commit)
    assert refusal.value.public == view(state, "Ash").offers[0].block == NOT_POSSIBLE


def test_a_secret_ruling_does_not_show_who_won():
    play = visible_ruling(ALL, commit(ALL, "Weapon", "Ash", "Raider", secret=True).rulings[1], "Ash").play
    assert (play.outcome.victor, play.choices, play.story) == (None, (), ())


def test_a_view_survives_the_removal_of_someone_in_a_ruling():
    state = declare(ALL, "Weapon", "Ash", "Raider").without_character("Raider")
    assert view(state, "Ash").offers[0].block == NOT_POSSIBLE


@pytest.mark.parametrize(
    ("action", "players"),
    [
        (Commit(ruling=1), ["Ash"]),
        (Decline(ruling=1), ["Ash"]),
        (AskAgain(ruling=1), ["Ash"]),
        (Agree(ruling=1, character="Pip"), ["Pip"]),
        (Withdraw(ruling=1, character="Pip"), ["Pip"]),
        (Dismiss(name="Hound"), ["Pip"]),
        (Agree(ruling=1, character="Mor"), []),
        (Commit(ruling=1, for_all=True), []),
        (Commit(ruling=2), []),
        (Void(ruling=1, reason="no"), []),
        (Correct(ruling=1, reason="no"), []),
        (PassTime(minutes=60), []),
        (EditCharacter(name="Ash", changes={}), []),
        (Configure(settings=Settings()), []),
    ],
)
def test_a_player_acts_only_for_their_own(action, players):
    assert allowed(declare(ALL, "Weapon", "Ash Hound", "Raider"), action) == players


def test_each_choice_is_its_own_sides_and_a_death_is_the_gms():
    state = commit(ALL, "Weapon", "Ash", [Part(name="Vey", sorcery=8)], counter=True)
    assert allowed(state, NameFate(ruling=1, death=True)) == ["Ash"]
    state = step(state, NameFate, death=True)
    assert allowed(state, DealInjury(ruling=1, points=0)) == ["Vey"]
    assert allowed(step(state, DealInjury, points=0), ConfirmDeath(ruling=1)) == []


def test_only_the_gm_spends_a_siphon_on_a_bystander_or_a_magical_creation():
    state = commit(ALL, "Channel", "Pip", "Shaman", force="Genesis", override="a lucky day")
    imp = creation("Imp", 0, 30, 0, kind="creature")
    assert allowed(state, Spend(ruling=1, siphoned=10, creation=imp)) == ["Pip"]
    assert allowed(state, Spend(ruling=1, siphoned=10, creation=imp.but(forms=("Conjuration",)))) == []
    assert allowed(state, Spend(ruling=1, siphoned=10, target="Ash")) == []


@pytest.mark.parametrize(
    ("parts", "players"),
    [
        ({"Pip": 5, "Hound": 5, "Ash": 0}, ["Pip"]),
        ({"Ash": 10}, []),
        ({"ash": 10}, []),
        ({"Pip": 9, "Ash": 1}, []),
        ({"Pip": 9, "Shaman": 1}, []),
        ({"Pip": 10, "Lich": 0}, []),
    ],
)
def test_only_the_gm_puts_a_groups_injury_on_another_players_sheet(parts, players):
    state = step(commit(ALL, "Weapon", "Lich", "Pip Hound Ash Shaman"), NameFate, injury=10)
    division = DivideInjury(ruling=1, parts={name: {"Stasis": points} for name, points in parts.items()})
    assert allowed(state, division) == players


def test_a_creation_answers_to_the_player_at_the_head_of_its_makers():
    state = ALL.with_characters(sheet("Pup", 1, 1, 1, maker="Hound"), sheet("Wight", 1, 1, 1, maker="Lich"))
    assert [player_of(state, name) for name in ("Pup", "Wight", "Nobody")] == ["Pip", None, None]


def test_a_creation_whose_makers_are_gone_or_form_a_cycle_is_the_gms():
    state = ALL.without_character("Pip")
    assert player_of(state, "Hound") is None
    assert player_of(act(state, AddCharacter(character=PIP.but(maker="Hound"))), "Hound") is None


def test_ideas_are_what_the_character_can_do_now_without_their_obstacles():
    entries = [
        Operation(id="bolt", name="Bolt", approach="Sorcery", points=40, obstacle=777),
        Operation(id="storm", name="Storm", approach="Sorcery", points=41),
        Operation(id="duck", name="Duck", approach="Dodge", obstacle=777),
        Operation(id="sing", name="Sing", approach="Performance"),
    ]
    found = [(idea.operation.id, idea.operation.obstacle, idea.total) for idea in ideas(ALL, "Vey", entries)]
    assert found == [("bolt", None, None), ("duck", None, 60)]
