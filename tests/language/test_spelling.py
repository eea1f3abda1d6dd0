import pytest

from assistant.language.encoder import Encoder
from assistant.language.spelling import Speller
from assistant.resources import MODEL

SPELLER = Speller(MODEL, Encoder(MODEL).knows)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("seel teh dor", "seal the door"),
        ("put the gaurd to slep!", "put the guard to sleep!"),
        ("over the rivr", "over the river"),
    ],
)
def test_slips_are_mended(typed, meant):
    assert SPELLER.mend(typed) == meant


@pytest.mark.parametrize(
    "text", ["Thaw the chasm, hex the hag and slay Korr", "I loot the rivets", "İlue’s grël, 2x", ""]
)
def test_rare_words_and_names_are_left_alone(text):
    assert SPELLER.mend(text) == text
