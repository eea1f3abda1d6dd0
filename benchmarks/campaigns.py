"""Campaigns of a given size, played through the real API."""

import random
import shutil
from pathlib import Path

from rich.progress import track

from assistant import Campaign
from assistant.games.elshore import AddCharacter, Character, Command, Commit, Midnight, Roll, SettleBacklash, Terms
from assistant.games.elshore.rules.terms import DOMAINS
from assistant.resources import CORPUS, EVALUATION
from assistant.training.corpus import read_corpus
from assistant.training.scoring import read_rows

SIZES = {"New": (0, 4), "1,000": (1000, 20), "10,000": (10_000, 200)}
"""Rulings and characters."""

INTENTS = [row["text"] for row in read_rows(EVALUATION, "elshore*.jsonl") if len(row["domains"]) == 1]


def played(folder: Path, rulings: int, characters: int) -> Campaign:
    """A scratch copy. The original is kept in the folder, since the largest takes minutes to play."""
    original = folder / f"played-{rulings}.db"
    if not original.exists():
        (unfinished := folder / "unfinished.db").unlink(missing_ok=True)
        _play(Campaign.create(unfinished), rulings, characters)
        unfinished.rename(original)
    return Campaign(shutil.copyfile(original, folder / "scratch.db"))


def _play(campaign: Campaign, rulings: int, characters: int) -> None:
    chance, names = random.Random(0), [f"Caster {number}" for number in range(characters)]
    for at, name in enumerate(names):
        campaign.act(
            AddCharacter(
                character=Character(name=name, npc=at >= 6, level=999, focus=4, dots=dict.fromkeys(DOMAINS, 5))
            )
        )
    lines = [
        line for bundle in read_corpus(CORPUS) for line in bundle.lines if "1" in line.labels.get("elshore.count", ())
    ]
    for at, line in enumerate(track(chance.sample(lines, rulings), f"Playing {rulings:,} rulings")):
        terms = Terms(attunement=next(iter(line.labels["elshore.domain"])), cost=chance.choice([20, 40, 60, 200]))
        command = Command(caster=chance.choice(names), cures_heart_fever=False)
        number = campaign.confirm(line.text, terms, command, suggested=terms).id
        campaign.act(Commit(ruling=number))
        if number in campaign.state.rulings:
            campaign.act(Roll(ruling=number))
        if number in campaign.state.rulings:
            campaign.act(SettleBacklash(ruling=number))
        if at % 50 == 49:
            campaign.act(Midnight())
