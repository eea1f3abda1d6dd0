"""Reading an intent as aggressive, subtle or plain."""

import pytest

from assistant.games.elshore import Command, Requote
from assistant.games.elshore.rules import wording
from assistant.games.elshore.rules.manner import manner_of
from tests.games.elshore.builders import act, botched, committed, play, quoted, sheet, table, terms

BLAST = "I blast him with fire"
MAGE = table(sheet(dots={"Energetics": 3}))


@pytest.mark.parametrize(
    ("attunement", "words"),
    [
        ("Energetics", BLAST),
        ("Energetics", "FIREBALL!"),
        ("Energetics", "I'm burning the three raiders"),
        ("Energetics", "set her on fire"),
        ("Energetics", "burn the mill down"),
        ("Energetics", "Nothing subtle, I incinerate the gate"),
        ("Energetics", "without hurting Tam, shock the jailer"),
        ("Formcraft", "hurl a paving stone at the guard"),
        ("Formcraft", "smash the door"),
        ("Atmospherics", "call lightning onto their mast"),
        ("Atmospherics", "knock him off the wall"),
        ("Vitalurgy", "stop the captain's heart"),
        ("Vitalurgy", "a plague on their army"),
        ("Cognition", "terrify the coachman"),
    ],
)
def test_attacking_and_wrecking_are_aggressive(attunement, words):
    assert manner_of(words, terms(60, attunement)) == "aggressive"


@pytest.mark.parametrize(
    ("attunement", "words"),
    [
        ("Formcraft", "loosen the bolt without anyone noticing"),
        ("Formcraft", "open it so the guard won't notice"),
        ("Formcraft", "cut the pane without making a sound"),
        ("Continuum", "get us in unseen"),
        ("Vitalurgy", "quietly stop his heart"),
        ("Atmospherics", "muffle our footsteps"),
        ("Cognition", "read the clerk's mind"),
        ("Cognition", "make him forget our faces"),
        ("Cognition", "an illusion of a wall"),
        ("Universal", "discreetly mark the door"),
    ],
)
def test_stealth_hiding_and_deceit_are_subtle(attunement, words):
    assert manner_of(words, terms(60, attunement)) == "subtle"


@pytest.mark.parametrize(
    ("attunement", "words"),
    [
        ("Formcraft", "Seal this door"),
        ("Formcraft", "mend the shattered jug"),
        ("Formcraft", "slide the bolt of the door"),
        ("Formcraft", "tan the hide"),
        ("Formcraft", "No illusions, a real wall"),
        ("Energetics", "light the fire"),
        ("Energetics", "kill the lights"),
        ("Energetics", "a ray of light to read by"),
        ("Energetics", "warm the child without burning him"),
        ("Energetics", "I don't want to blast him, just dry his coat"),
        ("Vitalurgy", "heal the burn on her arm"),
        ("Vitalurgy", "kill the infection"),
        ("Aegis", "a shield for when they attack us"),
        ("Sovereignty", "counter her fireball"),
        ("Cognition", "see through the illusion"),
        ("Universal", "a light, so that Tam can kill it"),
    ],
)
def test_a_violent_or_covert_word_alone_leaves_an_intent_plain(attunement, words):
    assert manner_of(words, terms(60, attunement)) == "plain"


def test_a_backlash_follows_the_words_of_the_intent():
    state = botched(committed(MAGE, 60, "Energetics", intent=BLAST))
    assert "aggressive, so it fails violently" in wording.backlash_prompt(play(state))


@pytest.mark.parametrize("manner", ["plain", "subtle"])
def test_the_gms_word_on_the_manner_stands_through_a_fresh_quote(manner):
    state = act(quoted(MAGE, 60, "Energetics", intent=BLAST, manner=manner), Requote(ruling=1))
    assert play(state).command.manner == manner


def test_a_new_command_has_its_manner_read_again():
    state = quoted(MAGE, 60, "Energetics", intent=BLAST, manner="plain")
    assert play(act(state, Requote(ruling=1, command=Command(caster="Ilue")))).command.manner == "aggressive"


@pytest.mark.parametrize(("words", "manner"), [("I burn Tam", "aggressive"), ("I burn Tam's letter", "plain")])
def test_a_character_at_the_table_can_be_the_victim(words, manner):
    assert manner_of(words, terms(60, "Energetics"), ["Tam"]) == manner


@pytest.mark.parametrize(("words", "manner"), [("I burn the guard", "aggressive"), ("I sneak a spark in", "subtle")])
def test_a_name_that_is_an_ordinary_word_keeps_its_meaning(words, manner):
    assert manner_of(words, terms(60, "Energetics"), ["Guard", "Sneak"]) == manner
