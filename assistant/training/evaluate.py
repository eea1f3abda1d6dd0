"""Scores the served model on the evaluation sets, through the same API as a table uses."""

import tempfile
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from typing import cast

from assistant.advice.adviser import suggest
from assistant.campaign.audit import audit
from assistant.campaign.campaign import Campaign
from assistant.campaign.importing import import_operations, import_rulings
from assistant.files.csv_file import write_csv
from assistant.games import dyspedi, elshore
from assistant.games.suggestion import AnySuggestion
from assistant.training.conversation import conversation_figures
from assistant.training.scoring import (
    Answer,
    Confusion,
    DyspediAnswer,
    Figures,
    Row,
    dyspedi_figures,
    elshore_figures,
    percent,
    read_rows,
)

PRECEDENTS_COUNTED = 3
RULINGS_AT_A_TABLE = 40

_WAYS_TO_REPEAT = ("ok so {} please", "{}, like last time", "um, {}", "{} again")


def evaluate(folder: Path) -> tuple[Figures, Confusion]:
    """Returns the served model's figures, and its confusions. All are percentages but the calibration error."""
    figures, confusion = elshore_figures(folder, _elshore_answer)
    with tempfile.TemporaryDirectory() as scratch:
        figures |= _return_figures(read_rows(folder, "returns*.jsonl"), Path(scratch))
        figures |= _precedent_figures(read_rows(folder, "paraphrases*.jsonl"), Path(scratch))
        figures |= _unrelated_catalogue_figures(read_rows(folder, "unrelated*.jsonl"), Path(scratch))
        figures |= conversation_figures(folder, Path(scratch))
    figures |= dyspedi_figures(folder, _dyspedi_answer)
    return figures, confusion


def _elshore_answer(text: str) -> Answer:
    suggestion = cast("elshore.Suggestion", suggest(text, "elshore"))
    return Answer(
        is_command=suggestion.is_command,
        readings=[suggestion.domains, *(rival.domains for rival in suggestion.alternatives)],
        confidence=suggestion.confidence,
        cost=suggestion.base_cost,
        operation=suggestion.operations[0].name,
        effect=suggestion.effects[0],
        shows_doubt=suggestion.close_call or suggestion.poor_match,
        asks=suggestion.question is not None,
        scale=suggestion.scale,
    )


def _dyspedi_answer(text: str) -> DyspediAnswer:
    suggestion = cast("dyspedi.Suggestion", suggest(text, "dyspedi"))
    return DyspediAnswer(suggestion.is_command, suggestion.terms.group, suggestion.points)


def _return_figures(rows: list[Row], scratch: Path) -> Figures:
    """Scores whether a table's own price comes back. It is one over a round number, so no catalogue would give it."""
    hits: dict[str, list[bool]] = defaultdict(list)
    for start in range(0, len(rows), RULINGS_AT_A_TABLE):
        ruled = rows[start : start + RULINGS_AT_A_TABLE]
        campaign = Campaign.create(scratch / f"returns-{start}.db")
        _import(campaign, [(row["first"], row["domain"], row["cost"] + 1) for row in ruled])
        for row in ruled:
            for figure, hit in _returns(campaign, row).items():
                hits[figure].append(hit)
        effects = {row["effect"] for row in ruled}
        novel = [campaign.suggest(row["reworded"]) for row in rows if row["effect"] not in effects]
        hits["An effect never ruled follows something"] += [suggestion.follows_precedent for suggestion in novel]

        repriced = ruled[: len(ruled) // 2]
        _import(campaign, [(row["reworded"], row["domain"], 3 * row["cost"]) for row in repriced])
        planted = [{row["first"], row["reworded"]} for row in repriced]
        found = [{conflict.earlier.intent, conflict.later.intent} for conflict in audit(campaign).conflicts]
        hits["Audit, reworded conflicts found"] += [pair in found for pair in planted]
        hits["Audit, reports that are real"] += [pair in planted for pair in found]
    return {figure: percent(found) for figure, found in hits.items()}


def _returns(campaign: Campaign, row: Row) -> dict[str, bool]:
    """Returns what becomes of each way of coming back to one ruling."""
    ruled = row["first"]
    cost = row["cost"] + 1
    swapped, reworded, larger = (campaign.suggest(row[way]) for way in ("swap", "reworded", "larger"))
    return {
        "The GM's price comes back, on another target": _follows(swapped, ruled) and swapped.terms.amount == cost,
        "The GM's price comes back, in other words": _follows(reworded, ruled) and reworded.terms.amount == cost,
        "In other words, that ruling is first": [past.intent for past in reworded.precedents[:1]] == [ruled],
        "Larger, followed and dearer": _follows(larger, ruled) and (larger.terms.amount or 0) > cost,
        "A near miss follows it": _follows(campaign.suggest(row["near_miss"]), ruled),
    }


def _import(campaign: Campaign, rulings: list[tuple[str, str, int]]) -> None:
    columns = ["intent", "attunement", "cost"]
    import_rulings(campaign, write_csv(columns, [dict(zip(columns, one, strict=True)) for one in rulings]).encode())


def _precedent_figures(rows: list[Row], scratch: Path) -> Figures:
    """Scores the recall of precedents. Each row has wordings of one effect, and a near miss worded like the first."""
    ruled_in_like_words = _campaign_with_rulings(scratch / "like.db", rows, wording=0)
    ruled_in_other_words = _campaign_with_rulings(scratch / "other.db", rows, wording=1)

    paraphrases_found = []
    paraphrases_followed = []
    repeats_followed = []
    for row, way_to_repeat in zip(rows, cycle(_WAYS_TO_REPEAT)):
        ruled, *paraphrases = row["texts"]
        for paraphrase in paraphrases:
            suggestion = ruled_in_like_words.suggest(paraphrase)
            offered = [precedent.intent for precedent in suggestion.precedents[:PRECEDENTS_COUNTED]]
            paraphrases_found.append(ruled in offered)
            paraphrases_followed.append(_follows(suggestion, ruled))
        repeat = way_to_repeat.format(ruled.lower().rstrip(".?!"))
        repeats_followed.append(_follows(ruled_in_like_words.suggest(repeat), ruled))

    def near_misses_followed(campaign: Campaign) -> float:
        return percent(campaign.suggest(row["near_miss"]).follows_precedent for row in rows)

    return {
        "Paraphrase finds its precedent in three": percent(paraphrases_found),
        "Paraphrase followed": percent(paraphrases_followed),
        "Repeat followed": percent(repeats_followed),
        "Different effect in like words followed": near_misses_followed(ruled_in_like_words),
        "Different effect in other words followed": near_misses_followed(ruled_in_other_words),
    }


def _campaign_with_rulings(path: Path, rows: list[Row], wording: int) -> Campaign:
    """Returns a new campaign that has ruled on one wording of each row. The cost plays no part in the figures."""
    campaign = Campaign.create(path)
    _import(campaign, [(row["texts"][wording], row["domain"], 35) for row in rows])
    return campaign


def _follows(suggestion: AnySuggestion, ruled: str) -> bool:
    return suggestion.follows_precedent and suggestion.precedents[0].intent == ruled


def _unrelated_catalogue_figures(rows: list[Row], scratch: Path) -> Figures:
    """Scores matching against a catalogue that is not about magic. Its terms play no part in the figure."""
    entries = [{**row, "attunement": "Cognition", "cost": 30} for row in rows]
    campaign = Campaign.create(scratch / "unrelated.db")
    import_operations(campaign, write_csv(["name", "attunement", "cost", "examples"], entries).encode(), replace=True)
    hits = []
    for row in rows:
        hits += [campaign.suggest(question).operations[0].name == row["name"] for question in row["questions"]]
    return {"Unrelated catalogue, right entry": percent(hits)}
