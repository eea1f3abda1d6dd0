"""How long a reading's effect stays on the table, by the game's clock."""

import math

from assistant.games.elshore.advice.base_terms import ElshoreFindings, Priced
from assistant.games.elshore.rules.world import DAY, HOUR
from assistant.games.state import Lasts
from assistant.language.measures import delay
from assistant.language.scale_words import MINUTES

USUAL_MINUTES = {"scene": HOUR // 2, "hours": 4 * HOUR, "day": DAY}
"""House values, for words that give no number. Anything longer stays until it is ended by hand."""


def lasts(findings: ElshoreFindings, reading: Priced) -> Lasts | None:
    """Returns how long it runs or waits, or None if it is over at once."""
    follow_up = findings.earlier.follow_up if findings.earlier else None
    prolongs = follow_up.prolongs if follow_up else None
    if prolongs and findings.said.minutes:
        return Lasts(minutes=_on_the_clock(findings.said.minutes), prolongs=prolongs)

    step = reading.scale["duration"]
    stated = [
        wording for wording in (findings.said, findings.analysis.wording) if wording.steps.get("duration") == step
    ]
    minutes = USUAL_MINUTES.get(step)
    if stated and stated[0].minutes and stated[0].scale["duration"].step == step:
        minutes = _on_the_clock(stated[0].minutes)

    effects = [findings.listing.effects[key] for key in reading.effects if key in findings.listing.effects]
    comes_due = delay(list(findings.analysis.wording.words)) if findings.waits else None
    if comes_due:
        return Lasts(minutes=_on_the_clock(comes_due))
    if findings.waits or any(effect.waits for effect in effects):
        return Lasts(minutes=minutes if stated and step != "instant" else None, prolongs=prolongs)
    if step == "instant" or not any(effect.lasts for effect in effects):
        return None
    return Lasts(minutes=minutes, prolongs=prolongs)


def longest(durations: list[Lasts | None]) -> Lasts | None:
    """Returns the longest of some effects' durations."""
    return max(filter(None, durations), key=lambda one: one.minutes or math.inf, default=None)


def _on_the_clock(minutes: float) -> int:
    """Returns a stated time in the game's minutes. Its day has sixteen hours (E19)."""
    is_in_days = minutes % MINUTES["day"] == 0 or minutes > MINUTES["week"]
    return math.ceil(minutes * DAY / MINUTES["day"] if is_in_days else minutes)
