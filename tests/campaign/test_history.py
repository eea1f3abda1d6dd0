import json
import sqlite3
from contextlib import closing

import pytest

from assistant.campaign import history
from tests.campaign.elshore_steps import edit, join, quoted, rolled


def numbers(campaign, search="", **options):
    return [row.entries[0].ruling for row in history.rows(campaign, search=search, **options)]


def test_a_ruling_is_one_row_that_shows_how_it_stands(elshore):
    rolled(elshore)
    edit(elshore, "Tam", level=3)
    other, door, _ = history.rows(elshore)
    assert (other.ruling, len(other.entries), len(door.entries)) == (None, 1, 3)
    assert "Ilue paid 20" in door.account


def test_a_rows_undo_takes_back_one_step_at_a_time(elshore):
    rolled(elshore)
    for step in reversed(history.rows(elshore)[0].entries):
        assert history.rows(elshore)[0].next_undo.id == step.id
        elshore.undo(step.id)
    row, _ = history.rows(elshore)
    assert (row.ruling, row.next_undo, len(row.entries)) == (None, None, 6)


def test_pages_neither_repeat_nor_split_a_ruling(elshore):
    for _ in range(3):
        rolled(elshore)
    elshore.amend(1, {"narration": "It holds"})
    first = history.rows(elshore, limit=2)
    assert [(row.ruling.id, len(row.entries)) for row in first] == [(1, 4), (3, 3)]
    assert numbers(elshore, before=first[-1].entries[-1].id) == [2, None]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("DOOR seal", [1]),
        ("grel", [2]),
        ("Tam", [2]),
        ("tam door", []),
        ("#2", [2]),
        ("#1 #2 door", [1]),
        ("entry 3", [1]),
        ("weathervane", [2]),
        *((odd, []) for odd in ("%", "_", "(.*", "'; --", "#" + "9" * 5000, "#9")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_search_finds_words_characters_and_numbers(elshore, search, found):
    rolled(elshore, intent="seal this door and stamp on it")
    quoted(elshore, "Tam", intent="hide the Grël " + "far " * 30 + "under the weathervane")
    assert numbers(elshore, search) == found


def test_a_renamed_characters_rulings_are_found_by_either_name(elshore):
    rolled(elshore)
    elshore.act({"action": "rename-character", "name": "Ilue", "new_name": "Wren"})
    assert numbers(elshore, "wren") == numbers(elshore, "ilue") == [None, 1]


def test_search_reaches_the_start_of_a_long_log(elshore):
    join(elshore, "Oru")
    rows = [(f"Tam: “step {step}”", step // 3 + 1) for step in range(30_000)]
    with closing(sqlite3.connect(elshore.path)) as db, db:
        db.executemany(
            "INSERT INTO journal (at, actor, summary, ruling, mark) VALUES ('2026-01-01T20:00:00', 'GM', ?, ?, '')",
            rows,
        )
    assert numbers(elshore, limit=2) == [10_000, 9_999]
    assert [row.entries[0].id for row in history.rows(elshore, search="oru")] == [2]


def test_the_terminal_searches_the_log_and_keeps_its_shape(elshore, cli):
    rolled(elshore)
    quoted(elshore, "Tam", intent="mend my boot")
    whole = json.loads(cli(f"log -c {elshore.path} --json"))
    assert json.loads(cli(f"log -c {elshore.path} --json --search '#1'")) == whole[1:4]
    assert json.loads(cli(f"log -c {elshore.path} --json --search door --last 2")) == whole[2:4]
    assert cli(f"log -c {elshore.path} --search boot") == cli(f"log -c {elshore.path} --last 1")
    assert "Nothing in the log matches" in cli(f"log -c {elshore.path} --search dragon")
