"""Degrees, exact odds, and real dice as people type them."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.games.elshore import Roll
from assistant.games.elshore.rules.dice import check_faces, degree, odds, read_faces
from tests.games.elshore.builders import act, committed, play, rolled, scripted_dice, summary, table


def test_degree_follows_the_successes():
    degrees = [degree(9, successes, 0) for successes in range(7)]
    assert degrees == ["failure", "rough", "solid", "clean", "clean", "flawless", "flawless"]


@pytest.mark.parametrize(("dice", "ones"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4), (12, 4)])
def test_a_third_of_the_pool_is_never_rounded_down(dice, ones):
    assert (degree(dice, 0, ones - 1), degree(dice, 0, ones)) == ("failure", "critical failure")


@pytest.mark.parametrize(
    ("dice", "difficulty", "success", "critical"),
    [
        (3, 6, "7/8", "61/1000"),
        (4, 6, "15/16", "113/10000"),
        (6, 7, "14896/15625", "12281/1000000"),
        (7, 8, "9176457/10000000", "53719/10000000"),
        (10, 9, "8717049/9765625", "294893/100000000"),
    ],
)
def test_odds_match_the_exact_table(dice, difficulty, success, critical):
    found = odds(dice, difficulty)
    assert (found.success, found.critical) == (Fraction(success), Fraction(critical))


@pytest.mark.parametrize(("sides", "difficulty"), [(10, 2), (10, 5), (10, 6), (10, 9), (10, 10), (6, 4), (20, 13)])
def test_odds_agree_with_icepool(sides, difficulty):
    die = icepool.d(sides).map(lambda face: icepool.Vector((int(face >= difficulty), int(face == 1))))
    for dice in range(1, 13):
        pool = dice @ die
        chances = {tuple(counts): Fraction(ways, pool.denominator()) for counts, ways in pool.items()}
        assert odds(dice, difficulty, sides) == (
            sum(chance for (hits, _), chance in chances.items() if hits),
            sum(chance for (hits, _), chance in chances.items() if hits >= 3),
            sum(chance for (hits, ones), chance in chances.items() if not hits and ones >= Fraction(dice, 3)),
        )


def test_an_extra_die_can_raise_the_risk():
    assert [round(100 * float(odds(dice, 9).critical), 2) for dice in (4, 5, 6)] == [3.23, 3.96, 4.37]


@pytest.mark.parametrize("asked", [(0, 6), (101, 6), (9_999_999, 6), (3, 1), (3, 11), (3, 6, 21)])
def test_odds_refuse_what_cannot_be_rolled(asked):
    with pytest.raises(InputError, match=r"\d+ to \d+"):
        odds(*asked)


@pytest.mark.parametrize("text", ["6, 1 3 0", "6130", " 6;1;3;10 ", "6+1+3+10", "6/1/3/0", "6\n1\t3 10."])
def test_faces_are_read_however_they_are_parted(text):
    assert read_faces(text) == (6, 1, 3, 10)


@pytest.mark.parametrize(
    ("text", "sides", "reason"),
    [
        ("6 1 3", 10, "Keep those and roll 1 more"),
        ("6 1 3 4 5", 10, "you gave 5. Check them"),
        ("", 10, "you gave 0. Check them"),
        ("6 1 3 11", 10, "no face 11"),
        ("6 1 3 0", 6, "no face 0"),
        ("6103", 10, "no face 6103"),
        ("1234", 20, "no face 1234"),
        ("6 1 3 -4", 10, "not a face"),
        ("6 1 3 ²", 10, "not a face"),
        ("9" * 5000, 10, "more than the 100 dice"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_wrong_faces_are_refused_with_the_reason(text, sides, reason):
    with pytest.raises(InputError, match=reason):
        check_faces(read_faces(text, sides), 4, sides)


@given(st.text() | st.text("0123456789 ,;.+/-²٣"), st.integers(4, 20))
def test_any_text_gives_faces_or_an_input_error(text, sides):
    try:
        faces = read_faces(text, sides)
        check_faces(faces, len(faces), sides)
    except InputError:
        return
    assert set(faces) <= set(range(1, sides + 1))


def test_the_log_tells_typed_dice_from_the_campaigns():
    state = committed(table())
    assert "Rolled 6 1 3 10 2 5 (typed) against 6. 2 successes" in summary(
        state, Roll(ruling=1, faces=(6, 1, 3, 10, 2, 5))
    )
    assert (play(rolled(state)).outcome.faces, play(rolled(state)).outcome.typed) == (scripted_dice(1, 6, 10), False)


@pytest.mark.parametrize(
    ("successes", "ones", "expected"), [(0, 1, "failure"), (0, 2, "critical failure"), (2, 4, "solid")]
)
def test_counts_may_stand_in_for_faces(successes, ones, expected):
    outcome = play(act(committed(table()), Roll(ruling=1, successes=successes, ones=ones))).outcome
    assert (outcome.degree, outcome.typed) == (expected, True)


@pytest.mark.parametrize(
    ("given_dice", "reason"),
    [
        ({"successes": 3, "ones": 4}, "too few"),
        ({"successes": 1, "faces": [6] * 6}, "not both"),
        ({"ones": 2}, "count of successes"),
    ],
)
def test_counts_that_cannot_be_right_are_refused(given_dice, reason):
    with pytest.raises(InputError, match=reason):
        act(committed(table()), Roll(ruling=1, **given_dice))
