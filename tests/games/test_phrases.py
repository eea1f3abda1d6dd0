import pytest
from pydantic import Field

from assistant.frozen import Frozen
from assistant.games.elshore import Terms
from assistant.games.phrases import changes, listed, shown, span


class Camp(Frozen):
    has_water: bool = False


class Sheet(Frozen):
    npc: bool = False
    spare_dice: int = 0
    banned_by: int | None = Field(None, title="ban")
    camp: Camp | None = None


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (Sheet(), "no change"),
        (Sheet(npc=True), "NPC no to yes"),
        (Sheet(spare_dice=2, banned_by=7), "spare dice 0 to 2; ban none to 7"),
        (Sheet(camp=Camp(has_water=True)), "camp none to has water yes"),
    ],
)
def test_a_change_names_each_field_by_its_title_or_in_words(new, words):
    assert changes(Sheet(), new) == words


@pytest.mark.parametrize(
    ("value", "words"),
    [
        *((nothing, "none") for nothing in (None, "", (), {})),
        (0, "0"),
        (False, "no"),
        ({"Aegis": 2, "tokens": ("relic", "tag")}, "Aegis 2, tokens relic, tag"),
        (Terms(attunement="Aegis", cost=1200), "Aegis, 1,200"),
    ],
)
def test_any_value_is_shown_in_words(value, words):
    assert shown(value) == words


@pytest.mark.parametrize(
    ("game", "name", "edits", "words"),
    [
        ("elshore", "Korr", {"revoked": True}, "access revoked no to yes"),
        ("elshore", "Korr", {"attributes": {"Wits": 3}}, "Wits Attribute none to 3"),
        ("dyspedi", "Ash", {"now": {"Entropy": 45}}, "Entropy now 50 to 45"),
        ("dyspedi", "Ash", {"full": {"Genesis": 5}}, "Genesis maximum 10 to 5; Genesis now 10 to 5"),
        ("dyspedi", "Ash", {"skills": {"Entropy": {"Weapon": 40}}}, "Stasis Parry skill 30 to none"),
    ],
)
def test_an_edit_is_logged_in_the_sheets_words_and_only_where_it_differs(request, game, name, edits, words):
    entry = request.getfixturevalue(game).act({"action": "edit-character", "name": name, "changes": edits})
    assert entry.summary == f"{name}: {words}."


def test_a_list_ends_with_and():
    assert [listed("ABC"[:length]) for length in range(4)] == ["", "A", "A and B", "A, B and C"]


def test_a_span_leaves_out_what_is_zero():
    assert [span(minutes) for minutes in (0, 1, 60, 125)] == ["0 minutes", "1 minute", "1 hour", "2 hours 5 minutes"]
