import pytest

from assistant.language.dressing import undressed


@pytest.mark.parametrize(
    "dressed",
    [
        "<@123456789> I seal the door",
        "<@!12> <@&34>, I seal the door",
        "@GM: I seal the door",
        "I seal the door, @Marigold",
        "||I seal the door||",
        "**I** _seal_ the `door`",
        "***I __seal__ the door***",
        "> I seal the door",
        "## I seal the door",
        "```\nI seal the door\n```",
        "I ~~burn~~ seal the door",
        "I seal the [door](https://example.org/map) https://example.org/gif",
        "I seal the door 😂🔥",
        "🎲 I seal the door :joy: <:party:1234>",
    ],
)
def test_dressing_changes_nothing(dressed):
    assert undressed(dressed) == "I seal the door"


@pytest.mark.parametrize(
    ("dressed", "plain"),
    [
        ("I throw 🔥 at the guard", "I throw fire at the guard"),
        ("hit him with :fire:", "hit him with fire"),
        ("🔒 the gate", "lock the gate"),
        ("put <@99> to sleep", "put them to sleep"),
        ("I gently heal @Korr", "I gently heal Korr"),
    ],
)
def test_a_picture_or_a_mention_that_stands_for_a_word_becomes_one(dressed, plain):
    assert undressed(dressed, ["Korr"]) == plain


@pytest.mark.parametrize("text", ["🔥🔥🔥", "conjure 3*15 of wolves", "open door_two at 10:30:15", "Ïsuulë — “now”"])
def test_anything_else_is_left_alone(text):
    assert undressed(text) == text
