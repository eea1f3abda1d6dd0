import random
from itertools import cycle

import pytest

from assistant import Intent, suggest
from assistant.advice.analysing import LONGEST_READ_WHOLE
from assistant.games.elshore import Terms
from assistant.language.encoder import Encoder
from assistant.language.passages import TOKEN_BUDGET
from assistant.language.text import MAX_INTENT_LENGTH

STORY = [
    "The caravan left at dawn, twelve wagons and a string of tired mules.",
    "Rain had been falling for three days, and the road was more river than track.",
    "I think we still owe the ferryman about forty silver.",
    "Next morning the whole garrison rode past without a glance.",
    "Nobody spoke of what had happened at the ford.",
    "My boots are soaked through, and everyone is pretty cranky.",
    "There was talk of a war in the south.",
]
SEAL = "I want to seal this door."
PLACES = {"start": 0, "middle": 0.5, "end": 1}


def in_a_story(request, place, length=MAX_INTENT_LENGTH - 100):
    """Returns a story of nearly some length, with a request somewhere in it."""
    sentences = []
    for sentence in cycle(STORY):
        if len(" ".join([request, sentence, *sentences])) > length:
            break
        sentences.append(sentence)
    sentences.insert(round(PLACES[place] * len(sentences)), request)
    return " ".join(sentences)


def passage_notes(suggestion):
    return [note for note in suggestion.notes if note.startswith("This is long")]


@pytest.mark.parametrize("length", [700, MAX_INTENT_LENGTH])
@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("game", "request_alone"),
    [
        ("elshore", SEAL),
        ("elshore", "Put three guards to sleep."),
        ("dyspedi", "I sneak past the guard."),
        ("dyspedi", "I conjure a boat of 90 Balance."),
    ],
)
def test_a_request_anywhere_in_a_story_gets_its_own_terms_and_is_quoted(game, request_alone, place, length):
    intent = in_a_story(request_alone, place, length)
    found = suggest(intent, game)
    assert (found.terms, found.intent) == (suggest(request_alone, game).terms, intent)
    assert [note.endswith(f"“{request_alone}”") for note in passage_notes(found)] == [True]


@pytest.mark.parametrize("place", PLACES)
def test_a_request_is_found_in_a_story_with_no_punctuation(place):
    found = suggest(in_a_story(SEAL, place).replace(".", "").replace(",", ""))
    assert "seal this door" in passage_notes(found)[0]


@pytest.mark.parametrize(("filler", "times"), [("!", 300), ("🔥", 3900), ("()", 1900), ("한 ", 120), ("\n.", 1900)])
def test_a_request_is_not_pushed_out_by_what_is_no_english(filler, times):
    found = suggest(f"{SEAL} {filler * times}")
    assert found.terms == suggest(SEAL).terms
    assert passage_notes(found)


def test_an_intent_is_read_whole_up_to_the_limit():
    intent = in_a_story(SEAL, "end", LONGEST_READ_WHOLE).ljust(LONGEST_READ_WHOLE, "m")
    assert not passage_notes(suggest(intent))
    assert not passage_notes(suggest(f"{intent} (for a day)"))
    assert passage_notes(suggest(intent + "m"))


def test_no_other_note_takes_the_place_of_the_one_on_length(elshore):
    story = in_a_story("Turn back time.", "start")
    elshore.confirm(story, Terms(attunement="Continuum", cost=3000), impossible=True)
    for intent in (story, in_a_story("I want to cure her heart-fever.", "start"), " ".join(STORY * 3), "🔥" * 4000):
        found = elshore.suggest(intent)
        assert (len(found.notes), len(passage_notes(found))) == (2, 1)


def test_an_answer_reprices_the_request_wherever_that_is(elshore):
    request = "Ward this door against intruders."
    story = in_a_story(request, "start")
    expected = suggest(f"{request} (for good)").terms
    assert expected != suggest(request).terms
    assert suggest(f"{story} (for good)").terms == expected
    assert elshore.suggest(Intent(words=story).at_scale({"duration": "forever"})).terms == expected


def test_a_long_intent_is_a_precedent_for_its_request_and_not_for_its_story(elshore):
    elshore.confirm(in_a_story(SEAL, "start"), Terms(attunement="Aegis", cost=35))
    assert elshore.suggest(SEAL).follows_precedent
    assert not elshore.suggest(in_a_story("I want to heal the mule.", "start")).follows_precedent


@pytest.mark.parametrize(
    "alphabet", ["🔥", "()", "ab,;", "abcdefgh .", "()[]!?a🔥", "a\n", "한국어a", ["no, ", "go on. "]]
)
def test_the_encoder_reads_a_bounded_amount_of_any_text_and_is_never_given_more_than_it_takes(alphabet, monkeypatch):
    tokens_read = []
    encode = Encoder.encode

    def counting(encoder, text):
        assert encoder.fits(text)
        tokens_read.append(encoder.count_tokens(text))
        return encode(encoder, text)

    monkeypatch.setattr(Encoder, "encode", counting)
    suggest("".join(random.Random(0).choices(alphabet, k=MAX_INTENT_LENGTH))[:MAX_INTENT_LENGTH])
    # The passage that is chosen is read again, and one with a refusal in it is read twice each time.
    assert 0 < sum(tokens_read) < 2 * TOKEN_BUDGET
