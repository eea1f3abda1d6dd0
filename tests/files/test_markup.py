import pytest

from assistant.files.markup import plain_text


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("**Dry Hat**", "Dry Hat"),
        ("<p>Dries <b>one</b> hat.</p><p>And a <i>scarf</i>.</p>", "Dries one hat.\n\nAnd a scarf."),
        ("one<br>two &amp; three", "one\ntwo & three"),
        ('[Alarm](alarm.md "see") at `dawn`', "Alarm at dawn"),
        ("*Heat.*\nIt spreads.", "Heat.\nIt spreads."),
    ],
)
def test_markup_becomes_the_words_that_it_shows(cell, text):
    assert plain_text(cell) == text


@pytest.mark.parametrize("text", ["2*3*4", "1d4 * 5", "turn <name> to stone_dust", "R&D, if a < b", "- one\n\n- two"])
def test_what_only_looks_like_markup_stays(text):
    assert plain_text(text) == text
