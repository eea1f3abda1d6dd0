"""Scores the served model on the evaluation sets, through the same API as a table uses."""

import tempfile
from itertools import cycle
from pathlib import Path
from typing import cast

from assistant.advice.adviser import suggest
from assistant.campaign.campaign import Campaign
from assistant.campaign.importing import import_operations, import_rulings
from assistant.files.csv_file import write_csv
from assistant.games import dyspedi, elshore
from assistant.games.suggestion import AnySuggestion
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

_WAYS_TO_REPEAT = ("ok so {} please", "{}, like last time", "um, {}", "{} again")


def evaluate(folder: Path) -> tuple[Figures, Confusion]:
    """Returns the served model's figures, and its confusions. All are percentages but the calibration error."""
    figures, confusion = elshore_figures(folder, _elshore_answer)
    with tempfile.TemporaryDirectory() as scratch:
        figures |= _precedent_figures(read_rows(folder, "paraphrases*.jsonl"), Path(scratch))
        figures |= _unrelated_catalogue_figures(read_rows(folder, "unrelated*.jsonl"), Path(scratch))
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
    rulings = [{"intent": row["texts"][wording], "attunement": row["domain"], "cost": 35} for row in rows]
    campaign = Campaign.create(path)
    import_rulings(campaign, write_csv(["intent", "attunement", "cost"], rulings).encode())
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
