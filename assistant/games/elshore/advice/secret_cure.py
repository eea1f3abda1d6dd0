"""Keeps the true cure for heart-fever out of a suggestion, unless the words already name it.

A suggestion may be read aloud, or relayed by a bot.
"""

from dataclasses import replace
from typing import NamedTuple

from assistant.games.elshore.advice.base_terms import ElshoreFindings
from assistant.games.elshore.rules import heart_fever
from assistant.games.findings import CERTAIN, SettledReading

TRUE_CURE = "Sovereignty"
EXPECTED_CURE = "Vitalurgy"


class SafeToShow(NamedTuple):
    """The findings and the readings' probabilities, with nothing in them that gives the cure away."""

    findings: ElshoreFindings
    chances: dict[str, float]
    cure: SettledReading | None
    """The reading to give, if the words ask for a cure."""


def hide_true_cure(findings: ElshoreFindings, chances: dict[str, float], asks_for_cure: bool) -> SafeToShow:
    """Returns what a suggestion may be made from."""
    public = [match for match in findings.matches if match.operation.id != heart_fever.CURE]
    if not asks_for_cure:
        return SafeToShow(replace(findings, matches=public), chances, None)

    cure_was_matched = len(public) < len(findings.matches)
    if cure_was_matched and heart_fever.knows_the_secret(findings.intent):
        return SafeToShow(findings, chances, SettledReading(TRUE_CURE, CERTAIN))

    # Even a rival reading, or another entry of that Attunement, would point at it.
    public = [match for match in public if TRUE_CURE not in match.group]
    chances = {group: chance for group, chance in chances.items() if TRUE_CURE not in group}
    return SafeToShow(replace(findings, matches=public), chances, SettledReading(EXPECTED_CURE, CERTAIN))
