"""How much an intent asks for: a step on each of five axes. It belongs to no game."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Axis = Literal["targets", "size", "range", "duration", "force"]
Scale = Mapping[Axis, str]
"""A step for some axes, or for all."""

STEP_WORDS: dict[Axis, dict[str, str]] = {
    "targets": {
        "one": "one target",
        "few": "a few targets",
        "squad": "a squad",
        "crowd": "a crowd",
        "nation": "a whole people",
    },
    "size": {
        "hand": "hand-sized",
        "body": "body-sized",
        "room": "a whole room",
        "hall": "a whole hall",
        "village": "a whole village",
        "region": "a whole region",
    },
    "range": {"near": "nearby", "sight": "in sight", "miles": "miles away", "far": "days away"},
    "duration": {
        "instant": "at once",
        "scene": "for the scene",
        "hours": "for hours",
        "day": "for a day",
        "weeks": "for weeks or years",
        "forever": "for good",
    },
    "force": {"slight": "a trifle", "ordinary": "ordinary force", "grave": "grave force"},
}
"""The steps of each axis, smallest first, and how each is said."""
STEPS: dict[Axis, tuple[str, ...]] = {axis: tuple(steps) for axis, steps in STEP_WORDS.items()}

ORDINARY: dict[Axis, str] = {
    "targets": "one",
    "size": "body",
    "range": "near",
    "duration": "scene",
    "force": "ordinary",
}
"""What is assumed where nothing is said."""


class Cue(NamedTuple):
    """A step of scale, and the words that stated it."""

    step: str
    words: str


def steps_of(cues: Mapping[Axis, Cue]) -> dict[Axis, str]:
    """Returns the step of each cue, without its words."""
    return {axis: cue.step for axis, cue in cues.items()}


def at_least(axis: Axis, step: str, least: str) -> bool:
    """Returns whether one step of an axis is as large as another."""
    return STEPS[axis].index(step) >= STEPS[axis].index(least)


def in_words(scale: Scale) -> str:
    """Returns a scale as in "one target · nearby"."""
    return " · ".join(STEP_WORDS[axis][step] for axis, step in scale.items())
