"""The one thing to ask a player, when their words leave out what decides the price."""

from assistant.frozen import Frozen
from assistant.games.amounts import ORDINARY
from assistant.games.elshore.advice.base_terms import ElshoreFindings, answered_cost
from assistant.games.elshore.rules.terms import Operation, Terms
from assistant.games.findings import PricedReading
from assistant.language.analysis import Axis, Wording, at_least

# Each answer is a phrase that the reader takes for its step.
QUESTIONS: dict[Axis, tuple[str, dict[str, str]]] = {
    "targets": (
        "How many?",
        {"one": "one person", "few": "three of them", "squad": "a dozen of them", "crowd": "a crowd"},
    ),
    "range": ("How far?", {"near": "across the room", "sight": "in sight", "miles": "miles away", "far": "days away"}),
    "duration": (
        "For how long?",
        {
            "moment": "for a moment",
            "scene": "for the scene",
            "hours": "for hours",
            "day": "for a day",
            "forever": "for good",
        },
    ),
    "size": ("How large?", {"room": "a whole room", "hall": "a whole hall", "village": "a whole village"}),
}


class Answer(Frozen):
    """One answer to a `Question`, and the base cost that it would bring."""

    words: str
    axis: Axis
    step: str
    intent: str
    """The intent with this answer added, to suggest again."""
    base_cost: int


class Question(Frozen):
    """A question about one axis of scale."""

    text: str
    answers: tuple[Answer, ...]


def question(findings: ElshoreFindings, reading: PricedReading[Operation, Terms]) -> Question | None:
    """Returns the question to ask, if any. None is asked twice, or where a precedent gives the price."""
    wording = findings.analysis.wording
    entry = reading.entry
    if entry is None or reading.terms.universal or findings.followed or wording.answers:
        return None
    unstated = [axis for axis in _axes_that_matter(wording, entry, reading.terms.cost) if axis not in wording.scale]
    if not unstated:
        return None
    axis = unstated[0]
    text, phrases = QUESTIONS[axis]
    answers = []
    for step, words in phrases.items():
        cost = answered_cost(reading.terms.cost, entry, axis, step)
        answers.append(Answer(words=words, axis=axis, step=step, intent=f"{findings.intent} ({words})", base_cost=cost))
    return Question(text=text, answers=tuple(answers))


def _axes_that_matter(wording: Wording, entry: Operation, cost: int) -> list[Axis]:
    """Returns the axes on which the price rests on an assumption, the most pressing first."""
    axes: list[Axis] = []
    if wording.uncounted:
        axes.append("targets")
    # Distance is the point of Continuum, so a shorter one is worth asking about.
    far = "sight" if entry.attunement == "Continuum" else "miles"
    if at_least("range", entry.scale.get("range", ORDINARY["range"]), far):
        axes.append("range")
    if entry.scale.get("duration") in ("scene", "hours", "day", "weeks"):
        axes.append("duration")
    # Words that read as less than a large entry have already named something small.
    if entry.scale.get("size") in ("room", "hall", "village") and cost >= entry.cost:
        axes.append("size")
    return axes
