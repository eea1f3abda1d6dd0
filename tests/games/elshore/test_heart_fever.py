"""Telling a cure from an easing, and what becomes of each."""

import pytest

from assistant.errors import RuleError
from assistant.games.elshore.rules.heart_fever import asks_for_cure, knows_the_secret
from tests.games.elshore.builders import assess, books, committed, play, quoted, rolled, sheet, table

HEALER = table(sheet(dots={"Vitalurgy": 5, "Sovereignty": 5, "Aegis": 5}), isemh=True)
CURE = "Cure her heart-fever"


@pytest.mark.parametrize(
    "intent",
    [
        CURE,
        "HEAL THE HEARTFEVER",
        "cure his hart feaver",
        "cure haert fevre",
        "cure herat fver",
        "cure the hearth–fever",
        "purge the fever in her heart",
        "heal the sickness that the system caused",
        "I want to cure her heart-fever and ease the pain",
        "do not ease but cure the heart-fever",
        "don’t just soothe the heart-fever, get rid of it",
        "end her heart-fever so she can sleep",
        "heal his wound and his heart-fever",
        "slowly and painlessly take the heart-fever away",
        "cut the heart-fever out of him",
        "treat the heart-fever until it is gone",
        "tell the system to stop causing heart-fever",
    ],
)
def test_a_cure_is_recognised(intent):
    assert asks_for_cure(intent)


@pytest.mark.parametrize(
    "intent",
    [
        "Ease the symptoms of heart-fever",
        "soothe his hart fever",
        "treat his heart-fever",
        "soften the worst of his heart-fever",
        "Can I do anything for the child with heart-fever?",
        "I can’t cure the heart-fever, so I dull it",
        "I dont want to cure the heart fever, just ease it",
        "remove the pain of her heart-fever",
        "get rid of the symptoms of heart-fever",
        "heal the wound of the man with heart-fever",
        "can I tell if it is heart-fever?",
        "cure her fever",
        "cure the heat fever",
        "heal his heart",
    ],
)
def test_easing_and_other_ills_are_no_cure(intent):
    assert not asks_for_cure(intent)


def test_only_naming_the_way_shows_knowledge_of_it():
    assert knows_the_secret("Cure heart-fever at the ISEMH")
    assert not knows_the_secret(CURE)


@pytest.mark.parametrize("attunement", ["Vitalurgy", "Aegis + Vitalurgy", "Sovereignty + Vitalurgy"])
def test_a_vitalurgy_cure_is_blocked_alone_or_combined(attunement):
    with pytest.raises(RuleError, match=r"cannot cure heart-fever.*ease the symptoms"):
        quoted(HEALER, 20, attunement, intent=CURE)


def test_easing_is_allowed_and_the_gms_word_outranks_the_wording():
    assert books(committed(HEALER, 20, "Vitalurgy", intent="Ease her heart-fever")) == (300, 20)
    assert books(committed(HEALER, 20, "Vitalurgy", intent=CURE, cures_heart_fever=False)) == (300, 20)
    with pytest.raises(RuleError, match="cannot cure"):
        quoted(HEALER, 20, "Vitalurgy", intent="Make her well", cures_heart_fever=True)


def test_an_unknowing_healer_may_pay_and_fail():
    state = rolled(committed(HEALER, 20, "Vitalurgy", intent=CURE, override="She does not know"), *[10] * 8)
    assert (play(state).outcome.degree, books(state)) == ("failure", (280, 0))


@pytest.mark.parametrize("attunement", ["Aegis", "Universal"])
def test_no_second_cure_is_invented_without_a_warning(attunement):
    warnings = assess(HEALER, 10, attunement, cures_heart_fever=True).warnings
    assert warnings == (f"No rule lets this {attunement} command cure heart-fever.",)
