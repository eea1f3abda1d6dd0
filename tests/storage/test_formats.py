"""A campaign of each released format opens whole. The files in tests/formats are never edited or rebuilt.

Beside each is what it held when it was saved: every record, and every line of its log.
"""

import json
import shutil
from pathlib import Path

import pytest

from assistant import Campaign, Seat
from assistant.campaign import seat
from assistant.games.elshore import Roll
from assistant.games.registry import GAMES
from assistant.storage.formats import STEPS

FOLDER = Path(__file__).parents[1] / "formats"
FILES = sorted(FOLDER.glob("*.db"))


def contents(campaign):
    snapshot = campaign.snapshot()
    parts = {
        "world": [snapshot.state.world],
        "characters": snapshot.state.characters.values(),
        "requests": snapshot.requests.values(),
        "operations": snapshot.own_operations.values(),
        "rulings": campaign.rulings(),
        "log": campaign.log(1000),
    }
    return {name: [item.model_dump(mode="json") for item in items] for name, items in parts.items()}


def holds(now, then):
    """A later format may add fields, and may lose or change none."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def opened(path, tmp_path):
    return Campaign(shutil.copyfile(path, tmp_path / path.name))


def test_every_format_has_a_file_for_each_game():
    assert {path.stem for path in FILES} == {f"{game}-{number + 1}" for game in GAMES for number in range(len(STEPS))}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_opens_whole_and_can_be_played_on_and_undone_to_its_start(path, tmp_path):
    campaign = opened(path, tmp_path)
    assert holds(contents(campaign), json.loads(path.with_suffix(".json").read_text("utf-8")))
    ruling = next(ruling for ruling in campaign.rulings() if ruling.counts)
    assert campaign.suggest(ruling.intent).follows_precedent
    for name, token in seat.links(campaign).items():
        assert Seat(campaign, token).view().me.name == name
    while campaign.next_undo():
        campaign.undo()
    assert campaign.rulings() == []


def test_a_pending_roll_keeps_its_faces(tmp_path):
    campaign = opened(FOLDER / "elshore-1.db", tmp_path)
    campaign.act(Roll(ruling=6))
    assert campaign.ruling(6).play.outcome.faces == (7, 4, 1, 5, 6, 2, 3)
