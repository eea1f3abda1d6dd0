"""Keeps the true cure for heart-fever out of a suggestion, unless the words already name it.

A suggestion may be read aloud, or relayed by a bot.
"""

from dataclasses import replace
from typing import NamedTuple

from assistant.games.elshore.advice.base_terms import ElshoreFindings
from assistant.games.elshore.rules import heart_fever
from assistant.games.findings import SUREST, SettledReading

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
    cure_is_listed = heart_fever.CURE in findings.listing.entries
    if asks_for_cure and cure_is_listed and heart_fever.knows_the_secret(findings.analysis.wording.wanted):
        return SafeToShow(findings, chances, SettledReading(TRUE_CURE, SUREST, heart_fever.CURE))
    if heart_fever.CURE in findings.meant:
        return SafeToShow(findings, chances, None)
    if not asks_for_cure or findings.meant:
        return SafeToShow(replace(findings, matches=findings.matches.without(heart_fever.CURE)), chances, None)

    # Even a rival reading, or another entry of that Attunement, would point at it.
    public = findings.only(lambda entry: TRUE_CURE not in entry.group)
    chances = {group: chance for group, chance in chances.items() if TRUE_CURE not in group}
    return SafeToShow(public, chances, SettledReading(EXPECTED_CURE, SUREST))
