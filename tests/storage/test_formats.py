"""A campaign of each released format opens whole. The files in tests/formats are never edited or rebuilt.

Beside each is what it held when it was saved: every record, and every line of its log. Beside each of format 1 is also
what release 0.1.0 made of undoing its entries: the refusal, or the parts of the contents that changed.
"""

import json
import re

import pytest

from assistant import AdjudicatorError, Campaign, Seat
from assistant.campaign import lasting, seat
from assistant.games.elshore import Roll
from assistant.games.registry import GAMES
from assistant.storage import formats
from assistant.storage.formats.rewriting import rewrite_records
from tests.campaign.elshore_steps import active, edit
from tests.storage.contents import FORMATS_FOLDER, contents, fields_with_names, opened, records, stored_json

STEMS = sorted(path.stem for path in FORMATS_FOLDER.glob("*.db"))
FORMAT_1_STEMS = [stem for stem in STEMS if stem.split("-")[1] == "1"]

TYPED_IN_ANY_CASE = {"raider": "Raider", "RAIDER": "Raider"}
"""Format 1 kept the names in an answer as they were typed. They now read as the sheet spells them."""


def saved(name):
    return json.loads((FORMATS_FOLDER / name).read_text("utf-8"))


def as_in_format_1(text):
    return re.sub(r" \(former( \d+)?\)", "", text)


def holds(now, then):
    """A later format may add fields and mark a former character's name, and may lose or change nothing."""
    if isinstance(then, dict):
        plain = {as_in_format_1(name): value for name, value in now.items()}
        wanted = {as_in_format_1(TYPED_IN_ANY_CASE.get(name, name)): value for name, value in then.items()}
        return all(name in plain and holds(plain[name], value) for name, value in wanted.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    if isinstance(then, str) and now != then:
        return as_in_format_1(now) == TYPED_IN_ANY_CASE.get(then, then)
    return now == then


def test_every_format_has_a_file_for_each_game():
    assert {f"{game}-{number + 1}" for game in GAMES for number in range(formats.latest())} <= set(STEMS)


@pytest.mark.parametrize("stem", STEMS)
def test_it_opens_whole_with_its_precedents_and_links(stem, tmp_path):
    campaign = opened(stem, tmp_path)
    assert holds(contents(campaign), saved(f"{stem}.json"))
    ruling = next(ruling for ruling in campaign.rulings() if ruling.counts and not ruling.impossible)
    assert campaign.suggest(ruling.intent).follows_precedent
    for name, token in seat.links(campaign).items():
        assert Seat(campaign, token).view().me.name == name


@pytest.mark.parametrize("stem", [stem for stem in STEMS if stem not in FORMAT_1_STEMS])
def test_it_can_be_undone_to_its_start(stem, tmp_path):
    campaign = opened(stem, tmp_path)
    while campaign.next_undo():
        campaign.undo()
    sample = Campaign.create(tmp_path / "sample.db", campaign.game.name, sample=True)
    assert (campaign.state, campaign.rulings()) == (sample.state, [])


@pytest.mark.parametrize("order", ["latest first", "oldest first"])
@pytest.mark.parametrize("stem", FORMAT_1_STEMS)
def test_an_entry_of_format_1_undoes_as_it_did_then(stem, order, tmp_path):
    campaign = opened(stem, tmp_path)
    expected = saved(f"{stem}.json")
    del expected["log"]
    for step in saved(f"{stem}.undos.json")[order]:
        if "refusal" in step:
            with pytest.raises(AdjudicatorError) as refusal:
                campaign.undo(step["undo"])
            assert as_in_format_1(str(refusal.value)) == step["refusal"]
        else:
            assert campaign.undo(step["undo"]).summary == step["summary"]
            expected |= step["changed"]
        assert holds(records(campaign), expected), step


@pytest.mark.parametrize("stem", FORMAT_1_STEMS)
def test_every_name_in_a_file_of_format_1_becomes_an_id(stem, tmp_path):
    campaign = opened(stem, tmp_path)
    names = map(as_in_format_1, campaign.snapshot().roster.names.values())
    assert fields_with_names(campaign.path, set(names)) == set()


def test_a_pending_roll_keeps_its_faces(tmp_path):
    campaign = opened("elshore-1", tmp_path)
    campaign.act(Roll(ruling=6))
    assert campaign.ruling(6).play.outcome.faces == (7, 4, 1, 5, 6, 2, 3)


def test_running_effects_keep_their_time(tmp_path):
    campaign = opened("elshore-2-lasting", tmp_path)
    left = [lasting.time_left(effect, campaign.state.world.minutes) for effect in campaign.running()]
    assert left == ["2 hours 30 minutes left", "waiting"]


def renaming(old, new):
    """Returns a format's step that renames a field of every sheet."""

    def rewrite(record):
        if record.kind == "character" and record.body is not None:
            record.body[new] = record.body.pop(old)
        return [record]

    return lambda db: rewrite_records(db, rewrite)


def test_old_entries_undo_after_a_format_renames_a_stored_field(elshore, monkeypatch):
    history = [records(elshore)]
    for credits in (250, 200):
        edit(elshore, "Ilue", credits=credits)
        history.append(records(elshore))
    elshore.remove_character("Ilue")
    # The models cannot change here, so the file is given the name that a release before them might have used.
    with elshore.store.writing() as db:
        renaming("credits", "mana")(db)
    assert all("mana" in data for kind, data in stored_json(elshore.path) if kind == "character")

    monkeypatch.setattr(formats, "STEPS", (*formats.STEPS, renaming("mana", "credits")))
    upgraded = Campaign(elshore.path)
    for earlier in reversed(history):
        upgraded.undo()
        assert records(upgraded) == earlier
    assert active(upgraded) == 300
