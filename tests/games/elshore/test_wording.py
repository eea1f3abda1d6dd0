"""Quotes, odds and backlash in words."""

from fractions import Fraction

import pytest

from assistant.games.elshore import Decline, Withdraw, odds
from assistant.games.elshore.rules import wording
from assistant.games.elshore.rules.terms import DOMAINS
from tests.games.elshore.builders import (
    act,
    assess,
    botched,
    committed,
    moved,
    play,
    quoted,
    rolled,
    sheet,
    summary,
    table,
)

PAIR = table(sheet(isuule=1), sheet("Tam"))


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0%"),
        (odds(100, 3).critical, "under 0.1%"),
        (Fraction(61, 1000), "6.1%"),
        (Fraction(15, 16), "94%"),
        (Fraction(996, 1000), "99.6%"),
        (odds(20, 2).success, "over 99.9%"),
        (1, "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, words):
    assert wording.percent(chance) == words


def test_plain_chances_promise_nothing():
    chances = [wording.plain_chance(Fraction(percent, 100)) for percent in (4, 10, 95, 96)]
    assert chances == [
        "less than 1 chance in 10",
        "about 1 chance in 10",
        "about 9 chances in 10",
        "better than 9 chances in 10",
    ]


def test_a_pool_names_where_its_dice_come_from():
    assert wording.pool_line(assess(PAIR).quote) == "7 dice: Focus 3 + Formcraft 3 + Ïsuulë 1"


def test_a_fresh_quote_says_what_changed():
    old, new = (assess(state, helpers=["Tam"]).quote for state in (PAIR, moved(PAIR, density="thin")))
    assert wording.change(old, new) == "Was 60, now 90; Tam's share was 15, now 23."
    assert wording.change(old, old) == ""


def test_a_lead_left_with_the_whole_bill_is_told():
    said = summary(quoted(PAIR, 4000, helpers=["Tam"]), Withdraw(ruling=1, character="Tam"))
    assert said == "Tam drops out. Ilue's bill was 3,000, now 4,000; 8 dice become 7."


def test_each_stage_is_recounted():
    states = [
        quoted(table(), override="A dream"),
        act(quoted(table()), Decline(ruling=1)),
        rolled(committed(table()), 2, 2, 2, 2, 2, 2),
        committed(table(sheet(biotech=1)), 5, "Universal"),
    ]
    assert [wording.recount(state.rulings[1]) for state in states] == [
        "Quoted at 60, difficulty 6. Overridden: A dream.",
        "Declined at 60.",
        "Ilue paid 60. Rolled 2 2 2 2 2 2 (typed) against 6. Failure: nothing comes of it.",
        "Ilue paid nothing, by the Ark. It works.",
    ]


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ((2, 2, 2, 2, 2, 2), "Failure: no successes against 6"),
        ((1, 1, 2, 2, 2, 2), "Critical failure: no successes against 6"),
        ((6, 2, 2, 2, 2, 2), "Rough: 1 success against 6"),
        ((6, 6, 6, 2, 2, 2), "Clean: 3 successes against 6"),
    ],
)
def test_a_result_reads_on_into_its_difficulty(faces, words):
    assert f"{wording.result(play(rolled(committed(table()), *faces)))} against 6" == words


def test_a_cure_that_was_bound_to_fail_owns_up_to_its_successes():
    state = committed(table(), 60, "Vitalurgy", cures_heart_fever=True, override="She does not know")
    assert wording.result(play(rolled(state, 9, 9, 2))) == "Failure, despite 2 successes"


def test_a_backlash_is_shaped_by_domain_place_and_manner():
    state = botched(committed(moved(PAIR, stormed=True), helpers=["Tam"], manner="subtle"))
    assert wording.backlash_prompt(play(state)) == (
        "A serious backlash: something takes the wrong shape. The storm amplifies it. "
        "The command was subtle, so it fails quietly. It falls on Ilue and Tam alike."
    )


def test_each_domain_has_its_own_backlash():
    state = table(sheet(dots=dict.fromkeys(DOMAINS, 1)))
    assert len({wording.backlash_prompt(play(botched(committed(state, 10, domain)))) for domain in DOMAINS}) == 8


@pytest.mark.parametrize(
    ("formal", "folk"),
    [
        ("Tam has 40 active credits.", "Tam has 40 aether."),
        ("Korr cannot help. The ISEMH recognises no Meir.", "Korr cannot help. The magic recognises no Meir."),
        ("Universal commands need an Attunement.", "Little charms need a gift."),
        (
            "Formcraft. The credits are spent whether it works or not.",
            "Formcraft. The aether is spent whether it works or not.",
        ),
        ("Your active credits were 60, so today's credits stand.", "Your aether was 60, so today's aether stands."),
        ("How many credits? Credits refill at midnight.", "How much aether? Aether refills at midnight."),
        ("It costs 1 credit.", "It costs 1 aether."),
        ("Attunements are for operations.", "Gifts are for workings."),
    ],
)
def test_folk_words_still_read_as_english(formal, folk):
    assert wording.in_folk_words(formal) == folk
