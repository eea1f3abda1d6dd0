"""Campaigns of a given size, played through the real API."""

import random
import shutil
from pathlib import Path
from typing import NamedTuple

from rich.progress import track

from assistant import Campaign
from assistant.games.elshore import AddCharacter, Character, Command, Commit, Midnight, Roll, SettleBacklash, Terms
from assistant.games.elshore.rules.terms import DOMAINS
from assistant.resources import CORPUS, EVALUATION
from assistant.training.corpus import lines_of, read_corpus
from assistant.training.scoring import read_rows


class Size(NamedTuple):
    rulings: int
    characters: int


SIZES = {"New": Size(0, 4), "1,000": Size(1000, 20), "10,000": Size(10_000, 200)}
PLAYERS = 6
"""Any further characters are the GM's."""
RULINGS_A_DAY = 50
COSTS = (20, 40, 60, 200)

INTENTS = [row["text"] for row in read_rows(EVALUATION, "elshore*.jsonl") if len(row["domains"]) == 1]


def kept_file(folder: Path, size: Size) -> Path:
    """Returns where a played campaign is kept between runs, since the largest takes minutes to play."""
    return folder / f"played-{size.rulings}.db"


def played(folder: Path, size: Size) -> Campaign:
    """Returns a scratch copy of a campaign of this size, which is played first if the folder lacks it."""
    original = kept_file(folder, size)
    if not original.exists():
        unfinished = folder / "unfinished.db"
        unfinished.unlink(missing_ok=True)
        _play(Campaign.create(unfinished), size)
        unfinished.rename(original)
    return Campaign(shutil.copyfile(original, folder / "scratch.db"))


def _play(campaign: Campaign, size: Size) -> None:
    names = [f"Caster {number}" for number in range(size.characters)]
    for index, name in enumerate(names):
        # Strong enough that no command is ever refused.
        sheet = Character(name=name, npc=index >= PLAYERS, level=999, focus=4, dots=dict.fromkeys(DOMAINS, 5))
        campaign.act(AddCharacter(character=sheet))

    rng = random.Random(0)
    of_one_domain = [line for line in lines_of(read_corpus(CORPUS)) if "1" in line.answers("elshore.count")]
    lines = rng.sample(of_one_domain, size.rulings)
    for count, line in enumerate(track(lines, f"Playing {size.rulings:,} rulings"), start=1):
        terms = Terms(attunement=line.first_answer("elshore.domain"), cost=rng.choice(COSTS))
        command = Command(caster=rng.choice(names), cures_heart_fever=False)
        _play_to_the_end(campaign, campaign.confirm(line.text, terms, command, suggested=terms).id)
        if count % RULINGS_A_DAY == 0:
            campaign.act(Midnight())


def _play_to_the_end(campaign: Campaign, number: int) -> None:
    """Takes each step while the ruling is open. A Universal command has no roll, and few rolls have a backlash."""
    for step in (Commit, Roll, SettleBacklash):
        if number in campaign.state.rulings:
            campaign.act(step(ruling=number))
