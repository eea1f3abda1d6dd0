import pytest

from assistant.language.intent import Intent
from assistant.language.reader import Reader
from assistant.language.sameness import gist

READER = Reader()


def read(text, names=()):
    return READER.read(Intent.read(text, names), names)


@pytest.mark.parametrize(
    ("one", "other", "repeat"),
    [
        ("Seal this door.", "ok so, um, can I just seal the door again please", True),
        ("I want to seal it", "seal it, like last time", True),
        ("Can I seal it?", "um, can i seal it, same as before", True),
        ("teleport me to the guard", "teleport the guard to me", False),
        ("pull the roof down", "pull the roof up", False),
        ("burn it, don't freeze it", "freeze it, don't burn it", False),
    ],
)
def test_a_gist_drops_the_framing_and_keeps_the_point(one, other, repeat):
    assert (gist(read(one)) == gist(read(other))) is repeat


@pytest.mark.parametrize(
    ("intent", "kept"),
    [
        ("seal it again now, same as before, thanks", "seal it"),
        ("seal it before dawn", "seal it before dawn"),
        ("make them look the same", "make them look same"),
        ("again", "again"),
    ],
)
def test_sign_offs_go_only_from_the_end_and_never_take_the_last_word_left(intent, kept):
    assert gist(read(intent)) == kept
