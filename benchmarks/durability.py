"""Kills a writer at random moments, and races writers on one campaign, then checks the books.

    python benchmarks/durability.py --kills 200 --racers 8

Rulings are quoted first, so that no worker loads the model. A kill tests a crash, not a power cut.
"""

import argparse
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing.context import SpawnProcess
from multiprocessing.synchronize import Barrier
from pathlib import Path
from typing import Any, NamedTuple

from assistant.campaign.campaign import Campaign
from assistant.errors import RuleError
from assistant.games.elshore import Command, Commit, Roll, Terms
from assistant.storage.journal import Stamp
from assistant.storage.log import Entry

PATIENCE_SECONDS = 120
LONGEST_RUN_SECONDS = 0.1
CYCLE = 4
"""A writer's steps repeat: commit, roll, undo, undo."""
# The only way to start a process that Windows, macOS and Linux share.
SPAWN = multiprocessing.get_context("spawn")

Pipe = Any
"""One end of a pipe, whose class differs on Windows."""


class Report(NamedTuple):
    acknowledged: int
    """How many actions a writer was told had been stored."""
    summary: str
    faults: list[str]


def _quote(campaign: Campaign, cost: int) -> int:
    """Quotes a shared command, so that each step changes a ruling and two sheets, and returns its number."""
    terms = Terms(attunement="Formcraft", cost=cost)
    return campaign.confirm("seal this door", terms, Command(caster="Ilue", helpers=("Tam",))).id


def _books(campaign: Campaign) -> object:
    return dict(campaign.state.characters), campaign.rulings()


def _failed(checks: dict[str, bool]) -> list[str]:
    """Returns the faults, given for each whether the books are free of it."""
    return [fault for fault, is_free in checks.items() if not is_free]


def _start(work: Callable[..., None], *arguments: object) -> tuple[SpawnProcess, Pipe]:
    """Starts a worker, and returns it with the pipe on which it reports."""
    inbox, outbox = SPAWN.Pipe(duplex=False)
    worker = SPAWN.Process(target=work, args=(outbox, *arguments), daemon=True)
    worker.start()
    outbox.close()
    return worker, inbox


def _drain(inbox: Pipe) -> list[Any]:
    """Returns all that a worker sent before it ended."""
    messages = []
    with inbox, suppress(EOFError, OSError):
        while inbox.poll(PATIENCE_SECONDS):
            messages.append(inbox.recv())
    return messages


def _take_step(campaign: Campaign, ruling: int, step: int) -> Entry:
    """Takes one step of the cycle, so that the count of steps alone says what the books must be."""
    stamp = Stamp(f"step {step}")
    if step % CYCLE == 0:
        return campaign.act(Commit(ruling=ruling, for_all=True), stamp)
    if step % CYCLE == 1:
        return campaign.act(Roll(ruling=ruling, successes=1), stamp)
    return campaign.undo(None, stamp)


def _write_until_killed(outbox: Pipe, path: Path, ruling: int, first: int) -> None:
    campaign = Campaign(path)
    for step in count(first):
        outbox.send(_take_step(campaign, ruling, step))


def _run_and_kill(path: Path, ruling: int, first_step: int, seconds: float) -> tuple[list[Entry], bool]:
    """Kills a writer some time after its first step. Returns what it acknowledged, and whether it was still running."""
    writer, inbox = _start(_write_until_killed, path, ruling, first_step)
    with suppress(OSError):
        inbox.poll(PATIENCE_SECONDS)
    time.sleep(seconds)
    was_running = writer.is_alive()
    writer.kill()
    writer.join()
    return _drain(inbox), was_running


def kill_writers(folder: Path, kills: int, seed: int = 0) -> Report:
    """Kills one writer after another, and checks the books each time.

    Each writer begins by sending the last unacknowledged step again, as a client would.
    """
    campaign = Campaign.create(folder / "killed.db", sample=True)
    ruling = _quote(campaign, cost=20)
    first_revision = campaign.snapshot().revision
    # One undisturbed cycle shows what the books must be before each of its steps.
    expected_books = []
    acknowledged = []
    for step in range(CYCLE):
        expected_books.append(_books(campaign))
        acknowledged.append(_take_step(campaign, ruling, step))

    rng = random.Random(seed)
    faults = []
    kills_in_a_transaction = 0
    for kill in range(1, kills + 1):
        seconds = rng.uniform(0, LONGEST_RUN_SECONDS)
        heard, was_running = _run_and_kill(campaign.path, ruling, len(acknowledged), seconds)
        acknowledged += heard
        if Path(f"{campaign.path}-journal").exists():
            kills_in_a_transaction += 1

        reopened = Campaign(campaign.path)
        reopened.store.check()
        steps = reopened.snapshot().revision - first_revision
        logged = {(entry.id, entry.at, entry.summary) for entry in reopened.log(steps)}
        promised = {(entry.id, entry.at, entry.summary) for entry in acknowledged}
        checks = {
            "the writer was not writing": was_running and bool(heard),
            "an acknowledged action is lost": promised <= logged,
            # One step may have been stored and not yet acknowledged.
            "an action was done twice": steps <= len(acknowledged) + 1,
            "an action is half done": _books(reopened) == expected_books[steps % CYCLE],
        }
        faults += [f"Kill {kill}: {fault}." for fault in _failed(checks)]
    done = len(acknowledged) - CYCLE
    summary = f"{kills} kills, {kills_in_a_transaction} of them inside a transaction; {done} actions acknowledged."
    return Report(done, summary, faults)


def _race(outbox: Pipe, path: Path, rulings: list[int], together: Barrier) -> None:
    campaign = Campaign(path)
    together.wait(PATIENCE_SECONDS)
    for ruling in rulings:
        for action in (Commit(ruling=ruling, for_all=True), Roll(ruling=ruling, successes=1)):
            with suppress(RuleError):
                campaign.act(action)
                outbox.send((type(action).__name__, ruling))


def race_writers(folder: Path, racers: int, rulings: int, seed: int = 0) -> Report:
    """Has every racer try to commit and roll every ruling, and checks the books. The caster cannot afford them all."""
    campaign = Campaign.create(folder / "raced.db", sample=True)
    opening = {name: sheet.credits for name, sheet in campaign.state.characters.items()}
    more_than_an_even_share = opening["Ilue"] // rulings + 2
    numbers = [_quote(campaign, more_than_an_even_share) for _ in range(rulings)]
    _, play = campaign.state.playing(numbers[0])
    bills = play.quote.bills
    affordable = min(opening[name] // bill for name, bill in bills.items())
    first_revision = campaign.snapshot().revision

    rng = random.Random(seed)
    together = SPAWN.Barrier(racers)
    started = [_start(_race, campaign.path, rng.sample(numbers, rulings), together) for _ in range(racers)]
    won = Counter(step for _, inbox in started for step in _drain(inbox))
    for racer, _ in started:
        racer.join(PATIENCE_SECONDS)
        racer.kill()

    reopened = Campaign(campaign.path)
    reopened.store.check()
    paid = [ruling.id for ruling in reopened.rulings() if ruling.status == "done"]
    closing = {name: (sheet.credits, sheet.reserved) for name, sheet in reopened.state.characters.items()}
    due = {name: (credits - len(paid) * bills.get(name, 0), 0) for name, credits in opening.items()}
    once_each = Counter((step, ruling) for ruling in paid for step in ("Commit", "Roll"))
    checks = {
        "A racer failed.": all(racer.exitcode == 0 for racer, _ in started),
        "A step was not acknowledged exactly once.": won == once_each,
        "The log differs from what was acknowledged.": reopened.snapshot().revision - first_revision == won.total(),
        f"{len(paid)} rulings were paid for, not {affordable}.": len(paid) == affordable,
        "The books do not balance.": closing == due,
    }
    summary = f"{racers} racers on {rulings} rulings; {len(paid)} paid for, in {won.total()} actions."
    return Report(won.total(), summary, _failed(checks))


def main() -> int:
    """Runs both trials, and returns the exit status."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200, help="how many writers to kill")
    parser.add_argument("--racers", type=int, default=8, help="how many processes to race")
    parser.add_argument("--rulings", type=int, default=100, help="how many rulings they race for")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.kills < 0 or min(options.racers, options.rulings) < 1:
        parser.error("--kills must be 0 or more, and --racers and --rulings 1 or more")
    with tempfile.TemporaryDirectory() as folder:
        reports = [
            kill_writers(Path(folder), options.kills, options.seed),
            race_writers(Path(folder), options.racers, options.rulings, options.seed),
        ]
    for report in reports:
        print(report.summary, *(report.faults or ["No faults."]), sep="\n  ")
    found_a_fault = any(report.faults for report in reports)
    return 1 if found_a_fault else 0


if __name__ == "__main__":
    sys.exit(main())
