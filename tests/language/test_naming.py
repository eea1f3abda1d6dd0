import pytest

from assistant.language.intent import Intent
from assistant.language.naming import Names
from assistant.language.reader import Reader

READER = Reader()
NAMES = Names({name: name for name in ("Fuse Door", "Light", "Cure", "Cure Wounds", "Mass Cure Wounds", "Ïsa's Gift")})


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("I cast Fuse Door on the hatch", "Fuse Door"),
        ("can I use fuse door on the hatch?", "Fuse Door"),
        ("ok, Fuse Door behind us", "Fuse Door"),
        ("**fuse door**", "Fuse Door"),
        ("I cast light on my staff", "Light"),
        ("Tam casts Cure Wounds", "Cure Wounds"),
        ("I cast mass cure wounds", "Mass Cure Wounds"),
        ("I cast isa’s gift", "Ïsa's Gift"),
        ("Can I fuse a door?", "Fuse Door"),
        ("can I use light?", "Light"),
        ("I fill the hall with light", None),
        ("I cast Fuse Door and then Cure Wounds", None),
        ("Light the pyre", None),
        ("I use light to blind him", None),
        ("I dispel her Fuse Door", None),
        ("don't cast Fuse Door, just freeze it", None),
    ],
)
def test_a_name_counts_where_it_is_called_for_and_the_longest_wins(words, name):
    assert NAMES.called_for(READER.read(Intent(words=words))) == name
