"""The table's book."""

import pytest

from assistant.campaign import tricks
from assistant.campaign.exporting import export_rulings
from assistant.games.elshore import Terms


@pytest.fixture
def book(elshore):
    elshore.confirm("mend the cart's axle", Terms(attunement="Formcraft", cost=25), limits="Wood only")
    elshore.confirm("put the guard to sleep", Terms(attunement="Vitalurgy", cost=125), note="The duke's man")
    elshore.rule("mend the wagon's axle")
    elshore.confirm("split the boulder", Terms(attunement="Formcraft", cost=5), one_off=True)
    tricks.name(elshore, 3, "Good as New")
    return elshore


def test_tricks_are_listed_by_attunement_and_effect(book):
    listed = tricks.sections(tricks.all_tricks(book))
    assert [(group, effect, [trick.uses for trick in found]) for group, effect, found in listed] == [
        ("Formcraft", "Mend", [2]),
        ("Vitalurgy", "Put to sleep", [1]),
        (tricks.NOT_IN_FORCE, "", [1]),
    ]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("#3", [1]),
        ("# 2", [2]),
        ("#99", []),
        ("cost", []),
        ("25", [1]),
        ("WAGON", [1]),
        ("duke guard", [2]),
        ("good as", [1]),
        ("formcraft", [4, 1]),
        ("knock the sentry out cold", [2]),
        ("(", []),
    ],
)
def test_search_goes_by_number_word_and_meaning(book, words, found):
    assert [trick.head.number for trick in tricks.search(book, words)] == found


def test_the_export_gives_each_trick_its_name_terms_limits_and_uses(book):
    lines = export_rulings(book, "markdown").splitlines()
    first = lines.index("### Mend") + 2
    assert lines[first].startswith("- **Good as New:** “mend the cart's axle” **Formcraft, 25, difficulty 6**")
    assert lines[first + 1 : first + 3] == [
        "  - Limits: Wood only",
        "  - Used 2 times, also as “mend the wagon's axle”",
    ]


def test_the_terminal_lists_names_and_settles(cli, book):
    book.confirm("put the guard to sleep", Terms(attunement="Vitalurgy", cost=30))
    assert "1 conflict left to settle" in cli(f"audit -c {book.path}")
    cli(f"rulings keep 2 --over 5 -c {book.path}")
    cli(f"rulings name 5 Lullaby -c {book.path}")
    assert cli(f"rulings list '#5' -c {book.path}").splitlines() == [
        "Vitalurgy: Put to sleep",
        "  #2 Lullaby “put the guard to sleep”: Vitalurgy, 125, difficulty 7 (2 uses)",
    ]
    assert "Ruled Vitalurgy, 60" in cli(f"rule 'put the cook to sleep' --not-the-same -c {book.path}")
