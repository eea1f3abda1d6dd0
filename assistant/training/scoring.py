"""Reads the evaluation sets, and scores any method's answers on Elshore's, so that all methods are scored alike."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from assistant.games.elshore.rules.terms import TIERS, tier

Row = dict[str, Any]
"""One line of an evaluation set. Each set has its own fields."""
Figures = dict[str, float]
Confusion = Counter[tuple[str, str]]
"""How often each label of a single command or a non-command got each answer."""

READINGS_COUNTED = 3
CONFIDENCE_BINS = 5


class Answer(NamedTuple):
    """What a method makes of an Elshore intent."""

    is_command: bool
    readings: Sequence[Sequence[str]]
    """The domains of each, the likeliest reading first."""
    confidence: float
    cost: float
    operation: str


Method = Callable[[str], Answer]


class _Case(NamedTuple):
    """An evaluation line, and a method's answer to it."""

    row: Row
    answer: Answer

    def accepts(self, reading: Sequence[str]) -> bool:
        """Returns whether a reading is exactly the labelled domains, or one that a fair GM could name instead."""
        acceptable = [set(self.row["domains"])] + [{domain} for domain in self.row["also_ok"]]
        return set(reading) in acceptable

    @property
    def is_right(self) -> bool:
        return self.answer.is_command and self.accepts(self.answer.readings[0])

    @property
    def is_among_first_readings(self) -> bool:
        return any(self.accepts(reading) for reading in self.answer.readings[:READINGS_COUNTED])

    @property
    def tiers_out(self) -> int:
        answered = tier(round(self.answer.cost))
        return abs(TIERS.index(self.row["tier"]) - TIERS.index(answered))


def read_rows(folder: Path, pattern: str) -> list[Row]:
    """Returns the rows of every evaluation set whose file's name fits a pattern."""
    rows = []
    for path in sorted(folder.glob(pattern)):
        rows += [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    return rows


def percent(hits: Iterable[bool]) -> float:
    """Returns the share that are true, from 0 to 100."""
    return 100 * fmean(hits)


def elshore_figures(folder: Path, method: Method) -> tuple[Figures, Confusion]:
    """Returns a method's figures on the Elshore sets, and what it confuses with what."""
    cases = [_Case(row, method(row["text"])) for row in read_rows(folder, "elshore*.jsonl")]
    commands = [case for case in cases if case.row["domains"]]
    non_commands = [case for case in cases if not case.row["domains"]]
    single = [case for case in commands if len(case.row["domains"]) == 1]
    combined = [case for case in commands if len(case.row["domains"]) > 1]
    universal = [case for case in single if case.row["universal"]]
    scale_pairs = read_rows(folder, "scale_pairs*.jsonl")
    figures = {
        "Attunement right": percent(case.is_right for case in single),
        "Attunement among the first three": percent(case.is_among_first_readings for case in single),
        "Combined commands, exact set": percent(case.is_right for case in combined),
        "Universal command named": percent(
            case.answer.operation.lower() == case.row["universal"] for case in universal
        ),
        "Non-commands recognised": percent(not case.answer.is_command for case in non_commands),
        "Commands turned away": percent(not case.answer.is_command for case in commands),
        "Tier right": percent(case.tiers_out == 0 for case in single),
        "Tier within one": percent(case.tiers_out <= 1 for case in single),
        "Larger effect costs more": percent(
            method(pair["smaller"]).cost < method(pair["larger"]).cost for pair in scale_pairs
        ),
        "Calibration error": _calibration_error(commands),
    }
    confusion = Counter((case.row["domains"][0], _answer_label(case.answer)) for case in single)
    confusion.update(("none", _answer_label(case.answer)) for case in non_commands)
    return figures, confusion


def dyspedi_figures(folder: Path, read_group: Callable[[str], str]) -> Figures:
    """Returns the figure of a method that reads an intent's force and approach, as in "Entropy Stealth"."""
    rows = read_rows(folder, "dyspedi*.jsonl")
    hits = [read_group(row["text"]) == f"{row['force']} {row['approach']}" for row in rows]
    return {"Dyspedi force and approach right": percent(hits)}


def _calibration_error(commands: list[_Case]) -> float:
    """Returns the mean gap between confidence and accuracy within bins of confidence, in percentage points."""
    overconfidence = [0.0] * CONFIDENCE_BINS
    for case in commands:
        confidence = case.answer.confidence
        confidence_bin = min(int(confidence * CONFIDENCE_BINS), CONFIDENCE_BINS - 1)
        accuracy = 1 if case.accepts(case.answer.readings[0]) else 0
        overconfidence[confidence_bin] += confidence - accuracy
    return 100 * sum(abs(gap) for gap in overconfidence) / len(commands)


def _answer_label(answer: Answer) -> str:
    if not answer.is_command:
        return "none"
    likeliest = answer.readings[0]
    return likeliest[0] if len(likeliest) == 1 else "several"
