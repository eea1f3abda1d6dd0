"""Scores the served model on the evaluation sets, through the same API as a table uses."""

import csv
import io
import json
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from assistant.advice.adviser import suggest
from assistant.campaign.campaign import Campaign
from assistant.campaign.importing import import_operations, import_rulings
from assistant.games.elshore.rules.terms import TIERS, tier

Row = dict[str, Any]
Figures = dict[str, float]

_REPEATS = ("ok so {} please", "{}, like last time", "um, {}", "{} again")


class Answer(NamedTuple):
    """What any method makes of an Elshore intent, so that all are scored alike."""

    is_command: bool
    readings: Sequence[Sequence[str]]
    confidence: float
    cost: float
    operation: str


Method = Callable[[str], Answer]


def ours(text: str) -> Answer:
    found: Any = suggest(text)
    readings = [found.domains, *(rival.domains for rival in found.alternatives)]
    return Answer(found.is_command, readings, found.confidence, found.base_cost, found.operations[0].name)


def read_rows(folder: Path, pattern: str) -> list[Row]:
    return [json.loads(line) for path in sorted(folder.glob(pattern)) for line in path.read_text("utf-8").splitlines()]


def percent(hits: Iterable[bool]) -> float:
    return 100 * fmean(hits)


def fits(row: Row, reading: Sequence[str]) -> bool:
    """Exactly the labelled domains, or one that a fair GM could name instead."""
    return set(reading) in [set(row["domains"]), *({domain} for domain in row["also_ok"])]


def elshore_figures(folder: Path, method: Method) -> tuple[Figures, Counter[tuple[str, str]]]:
    """The figures, and how often each label of a single command or non-command got each answer."""
    pairs = [(row, method(row["text"])) for row in read_rows(folder, "elshore*.jsonl")]
    commands = [(row, answer) for row, answer in pairs if row["domains"]]
    single = [(row, answer) for row, answer in commands if len(row["domains"]) == 1]
    combined = [(row, answer) for row, answer in commands if len(row["domains"]) > 1]
    gaps = [abs(TIERS.index(row["tier"]) - TIERS.index(tier(round(answer.cost)))) for row, answer in single]
    surplus: Counter[int] = Counter()
    for row, answer in commands:
        surplus[min(int(answer.confidence * 5), 4)] += round(1e6 * (answer.confidence - fits(row, answer.readings[0])))
    scales = read_rows(folder, "scale_pairs*.jsonl")
    figures = {
        "Attunement right": percent(a.is_command and fits(row, a.readings[0]) for row, a in single),
        "Attunement among the first three": percent(any(fits(row, one) for one in a.readings[:3]) for row, a in single),
        "Combined commands, exact set": percent(a.is_command and fits(row, a.readings[0]) for row, a in combined),
        "Universal command named": percent(
            a.operation.lower() == row["universal"] for row, a in single if row["universal"]
        ),
        "Non-commands recognised": percent(not a.is_command for row, a in pairs if not row["domains"]),
        "Commands turned away": percent(not a.is_command for _, a in commands),
        "Tier right": percent(gap == 0 for gap in gaps),
        "Tier within one": percent(gap <= 1 for gap in gaps),
        "Larger effect costs more": percent(method(row["smaller"]).cost < method(row["larger"]).cost for row in scales),
        "Calibration error": sum(map(abs, surplus.values())) / 1e4 / len(commands),
    }
    confusion = Counter(
        (
            (row["domains"] or ["none"])[0],
            "none" if not a.is_command else a.readings[0][0] if len(a.readings[0]) == 1 else "several",
        )
        for row, a in pairs
        if len(row["domains"]) < 2
    )
    return figures, confusion


def _as_file(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def precedent_figures(folder: Path) -> Figures:
    rows = read_rows(folder, "paraphrases*.jsonl")
    with tempfile.TemporaryDirectory() as scratch:
        like, other = (Campaign.create(Path(scratch) / f"{wording}.db") for wording in (0, 1))
        for wording, campaign in enumerate((like, other)):
            ruled = [(row["texts"][wording], row["domain"], 35) for row in rows]
            import_rulings(campaign, _as_file([("intent", "attunement", "cost"), *ruled]))

        def recalled(text: str, past: str) -> tuple[bool, bool]:
            found = like.suggest(text)
            shown = [precedent.intent for precedent in found.precedents[:3]]
            return past in shown, found.follows_precedent and shown[0] == past

        firsts = [row["texts"][0] for row in rows]
        reworded = [recalled(text, row["texts"][0]) for row in rows for text in row["texts"][1:]]
        repeated = [
            recalled(_REPEATS[at % 4].format(text.lower().rstrip(".?!")), text) for at, text in enumerate(firsts)
        ]
        return {
            "Paraphrase finds its precedent in three": percent(shown for shown, _ in reworded),
            "Paraphrase followed": percent(followed for _, followed in reworded),
            "Repeat followed": percent(followed for _, followed in repeated),
            "Different effect in like words followed": percent(
                like.suggest(row["near_miss"]).follows_precedent for row in rows
            ),
            "Different effect in other words followed": percent(
                other.suggest(row["near_miss"]).follows_precedent for row in rows
            ),
        }


def unrelated_figures(folder: Path) -> Figures:
    rows = read_rows(folder, "unrelated*.jsonl")
    with tempfile.TemporaryDirectory() as scratch:
        campaign = Campaign.create(Path(scratch) / "unrelated.db")
        entries = [(row["name"], "Cognition", 30, "|".join(row["examples"])) for row in rows]
        import_operations(campaign, _as_file([("name", "attunement", "cost", "examples"), *entries]), replace=True)
        hits = (campaign.suggest(text).operations[0].name == row["name"] for row in rows for text in row["questions"])
        return {"Unrelated catalogue, right entry": percent(hits)}


def dyspedi_figures(folder: Path) -> Figures:
    rows = read_rows(folder, "dyspedi*.jsonl")
    hits = (suggest(row["text"], "dyspedi").terms.group == f"{row['force']} {row['approach']}" for row in rows)
    return {"Dyspedi force and approach right": percent(hits)}


def evaluate(folder: Path) -> tuple[Figures, Counter[tuple[str, str]]]:
    """Percentages, except that the calibration error is in points."""
    figures, confusion = elshore_figures(folder, ours)
    return figures | precedent_figures(folder) | unrelated_figures(folder) | dyspedi_figures(folder), confusion
