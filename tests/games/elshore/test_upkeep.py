"""Sheets, tokens, the clock and the place."""

import pytest

from assistant.errors import InputError, RuleError
from assistant.games.elshore import AddCharacter, Advance, Awaken, Claim, Midnight, Move, PassToken, Place
from tests.games.elshore.builders import act, actives, assess, books, committed, edited, moved, rolled, sheet, table


def test_midnight_refills_everyone_by_button_or_by_clock():
    party = [sheet(credits=1), sheet("Voicer", npc=True, credits=1), sheet("Korr", species="Meir", level=11, credits=1)]
    state = table(*party, minutes=180)
    assert actives(act(state, Advance(minutes=779))) == [1, 1, 1]
    assert actives(act(state, Midnight())) == [300, 300, 1100]
    assert act(state, Midnight()) == act(state, Advance(minutes=780))


def test_midnight_may_come_for_one_payer_alone():
    state = rolled(act(committed(table(sheet(), sheet("Tam")), helpers=["Tam"]), Midnight(name="Tam")))
    assert (books(state), books(state, "Tam"), state.world.minutes) == ((240, 0), (300, 0), 0)


def test_lowering_maximum_clamps_current_but_not_below_reserved():
    assert books(edited(table(), level=1)) == (100, 0)
    state = edited(committed(table(), 250), level=1)
    assert (books(state), books(rolled(state))) == ((250, 250), (0, 0))


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"focus": 9_999_999}, InputError),
        ({"credits": -1}, InputError),
        ({"dots": {"Aegis": 6}}, InputError),
        ({"species": "Meir", "grel": "hidden"}, InputError),
        ({"place": {"density": "soupy"}}, InputError),
        ({"isuule": 11}, RuleError),
        ({"reserved": 5}, RuleError),
    ],
)
def test_a_sheet_stays_within_the_rules(changes, error):
    with pytest.raises(error):
        edited(table(), **changes)


def test_two_characters_cannot_share_a_name():
    with pytest.raises(RuleError, match="Choose another name"):
        act(table(), AddCharacter(character=sheet("ILUE")))


@pytest.mark.parametrize(("fields", "reason"), [({"species": "Maan", "dots": {}}, "Only an Iru"), ({}, "already")])
def test_only_an_iru_awakens_and_only_once(fields, reason):
    with pytest.raises(RuleError, match=reason):
        act(table(sheet(**fields)), Awaken(name="Ilue", domain="Aegis"))


def test_a_token_serves_one_holder_and_its_loss_keeps_dots_and_pool():
    before = table(sheet(species="Maan", tokens=["relic"], credits=150), sheet("Tam", species="Bar"))
    state = act(before, PassToken(token="relic", giver="Ilue", taker="Tam"))
    assert [bool(assess(state, caster=name).blocks) for name in ("Ilue", "Tam")] == [True, False]
    assert act(state, PassToken(token="relic", giver="Tam", taker="Ilue")) == before
    with pytest.raises(RuleError, match="Tam holds no relic"):
        act(state, *[PassToken(token="relic", giver="Tam")] * 2)


def test_recognition_lasts_while_there_and_gives_no_dots():
    state = table(sheet(species="Annil"), recognises=True)
    assert not assess(state).blocks
    assert assess(state, 60, "Aegis").blocks
    assert assess(moved(state)).blocks


def test_temporary_authorization_ends_at_its_expiry():
    state = table(sheet(species="Erg", authorized_until=60))
    assert not assess(act(state, Advance(minutes=59))).blocks
    assert assess(act(state, Advance(minutes=60))).blocks


def test_density_is_taken_where_the_lead_stands():
    state = act(table(sheet(), sheet("Tam")), Move(name="Tam", place=Place(density="thin")))
    assert assess(state, helpers=["Tam"]).quote.bills == {"Ilue": 60, "Tam": 15}
    assert assess(state, caster="Tam").quote.price == 90
    assert assess(act(state, Move(name="Tam", place=None)), caster="Tam").quote.price == 60


def test_a_density_may_be_typed_in_any_case_wherever_a_place_is_set():
    newcomer = AddCharacter(character=sheet(place=Place(density="Thin")))
    states = [
        moved(table(), density="Thin"),
        edited(table(), place={"density": "Thin"}),
        act(table(sheet("Tam")), newcomer),
    ]
    assert [assess(state).quote.price for state in states] == [90, 90, 90]


def test_only_a_full_track_is_claimed_and_midnight_clears_no_box():
    with pytest.raises(RuleError, match="full Ïsuulë track"):
        act(table(sheet(isuule=9)), Claim(name="Ilue"))
    lead = act(table(sheet(isuule=10)), Midnight(), Claim(name="Ilue")).characters["Ilue"]
    assert (lead.isuule, lead.claimed, lead.npc) == (10, True, True)


@pytest.mark.parametrize(
    "path",
    [
        {},
        {"species": "Maan", "tokens": ["relic"]},
        {"species": "Maan", "tokens": ["Maan tag"]},
        {"species": "Maan", "grel": "hidden"},
        {"species": "Maan", "authorized_until": 9000},
        {"species": "Maan", "place": {"recognises": True}},
    ],
)
def test_revoking_closes_every_path_until_the_gm_restores_it(path):
    state = act(edited(table(sheet(**path), sheet("Tam")), revoked=True), Midnight())
    with pytest.raises(RuleError, match=r"Ilue's access to the ISEMH has been revoked.*The GM can restore it"):
        committed(state)
    with pytest.raises(RuleError, match=r"Ilue cannot help.*revoked"):
        committed(state, caster="Tam", helpers=["Ilue"])
    assert books(committed(edited(state, revoked=False))) == (300, 60)


def test_revoking_leaves_the_ark_open():
    state = table(sheet(biotech=1, revoked=True))
    assert committed(state, 5, "Universal").rulings[1].status == "done"
    with pytest.raises(RuleError, match="revoked"):
        committed(state, 5, "Universal", avoid_ark=True)


@pytest.mark.parametrize(
    ("changes", "maximum"),
    [
        ({"credits": 301}, 300),
        ({"credits": "301"}, 300),
        ({"level": 1, "credits": 101}, 100),
        ({"level": 1, "credits": 300}, 100),
        ({"level": 5, "credits": 501}, 500),
    ],
)
def test_credits_typed_above_the_maximum_are_refused(changes, maximum):
    reason = rf"Maximum at level \d is {maximum}.*Give fewer, or raise the level"
    with pytest.raises(RuleError, match=reason):
        edited(table(), **changes)
    with pytest.raises(RuleError, match=reason):
        act(table(), AddCharacter(character=sheet("Tam", **changes)))


@pytest.mark.parametrize(("level", "credits"), [(1, 100), (3, 300), (5, 500), (5, 0)])
def test_credits_typed_with_a_level_are_held_to_that_level(level, credits):
    assert books(edited(table(), level=level, credits=credits)) == (credits, 0)
    assert books(act(table(), AddCharacter(character=sheet("Tam", level=level, credits=credits))), "Tam") == (
        credits,
        0,
    )


def test_credits_typed_below_what_is_reserved_are_refused():
    assert books(edited(committed(table()), credits=60)) == (60, 60)
    with pytest.raises(RuleError, match="60 credits reserved, so Current cannot be 59"):
        edited(committed(table()), credits=59)


def test_trimmed_credits_do_not_come_back_with_the_level():
    assert books(edited(edited(table(), level=1), level=3)) == (100, 0)
