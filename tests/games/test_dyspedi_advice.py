import re

import pytest

from assistant import suggest
from assistant.games.dyspedi import EditCharacter, Terms


@pytest.mark.parametrize(
    ("intent", "force", "points", "buys"),
    [
        ("I conjure a boat", "Genesis", 20, "item of 60 Balance"),
        ("I conjure a boat of 90 Balance", "Genesis", 30, "item of 90 Balance"),
        ("I ask the corpse three questions", "Stasis", 3, "3 questions"),
        ("I blast him with 7 points of sorcery", "Entropy", 7, "an attack of 70"),
    ],
)
def test_magic_says_the_points_and_what_they_buy(intent, force, points, buys):
    found = suggest(intent, "dyspedi")
    assert (found.force, found.points, found.buys) == (force, points, buys)


def test_a_skill_says_what_opposes_it_and_the_characters_own_total(dyspedi):
    found = dyspedi.suggest("I sing us past the guard", "Pip")
    assert (found.force, found.approach, found.total) == ("Genesis", "Performance", 80)
    assert found.opposed_by
    assert found.obstacle == 45


def test_a_form_that_the_character_lacks_is_pointed_out(dyspedi):
    assert "does not know Conjuration" in dyspedi.suggest("I conjure a boat", "Ash").block


def test_a_skill_added_to_a_sheet_is_matched_for_its_owner(dyspedi):
    dyspedi.act(EditCharacter(name="Ash", changes={"skills": {"Stasis": {"Swimming": 10}}}))
    found = dyspedi.suggest("I swim across the river", "Ash")
    assert (found.force, found.approach, found.total) == ("Stasis", "Swimming", 50)
    assert dyspedi.suggest("I swim across the river", "Mor").approach == "Survival"
    assert dyspedi.suggest("I sneak past the sentry", "Ash").approach == "Stealth"


def test_the_gate_that_was_35_last_week_is_35_today(dyspedi):
    dyspedi.confirm("I force the gate", Terms(approach="Survival", obstacle=35))
    found = dyspedi.suggest("ok I force the gate again")
    assert (found.follows_precedent, found.obstacle) == (True, 35)


def test_a_suggestion_has_no_word_of_the_other_game():
    assert not re.search("attunement|credit|difficulty|dice", suggest("I hit him", "dyspedi").model_dump_json(), re.I)
