"""Scores follow-ups, rules questions, triggers and pairs."""

from pathlib import Path
from typing import cast

from assistant.advice.adviser import suggest
from assistant.campaign.campaign import Campaign
from assistant.games import elshore
from assistant.training.scoring import Figures, Row, percent, read_rows

RULED_AT = 37
"""No catalogue would give it."""

_DIRECTIONS = {"again": 0, "more": 1, "less": -1}


def conversation_figures(folder: Path, scratch: Path) -> Figures:
    """Returns the figures, as percentages."""
    campaign = Campaign.create(scratch / "turns.db")
    turns = [(row, _after_a_ruling(campaign, row)) for row in read_rows(folder, "follow_ups*.jsonl")]
    questions = [(row, suggest(row["text"]).answer) for row in read_rows(folder, "questions*.jsonl")]
    commands = [row["text"] for row in read_rows(folder, "elshore*.jsonl") if row["domains"]]
    sentences = [(row, _suggest(row["text"])) for row in read_rows(folder, "compound*.jsonl")]

    def of_kind(kind: str) -> list[tuple[bool, Row, elshore.Suggestion]]:
        return [(set(one.domains) == set(row["domains"]), row, one) for row, one in sentences if row["kind"] == kind]

    return {
        "A follow-up builds on the last ruling": percent(
            _is_built_on(row, one) for row, one in turns if row["kind"] != "new"
        ),
        "A new command after it is read afresh": percent(
            not one.builds_on for row, one in turns if row["kind"] == "new"
        ),
        "A rules question gets its answer": percent(bool(one and one.topic == row["topic"]) for row, one in questions),
        "Commands taken for rules questions": percent(bool(suggest(text).answer) for text in commands),
        "A trigger is seen, with its Attunement": percent(
            right and one.trigger for right, _, one in of_kind("trigger")
        ),
        "A mere condition taken for a trigger": percent(one.trigger for _, _, one in of_kind("condition")),
        "Two effects, dearer than either": percent(
            right and one.cost > max(_suggest(half).cost for half in row["halves"])
            for right, row, one in of_kind("two")
        ),
    }


def _suggest(text: str) -> elshore.Suggestion:
    return cast("elshore.Suggestion", suggest(text))


def _after_a_ruling(campaign: Campaign, row: Row) -> elshore.Suggestion:
    campaign.confirm(row["first"], elshore.Terms(attunement=row["domain"], cost=RULED_AT))
    suggestion = campaign.suggest(row["then"])
    campaign.undo()
    return cast("elshore.Suggestion", suggestion)


def _is_built_on(row: Row, suggestion: elshore.Suggestion) -> bool:
    direction = (suggestion.base_cost > RULED_AT) - (suggestion.base_cost < RULED_AT)
    return suggestion.follows_precedent and direction == _DIRECTIONS[row["kind"]]
