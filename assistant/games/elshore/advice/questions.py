"""The one thing to ask a player, when their words leave out what decides the price."""

from assistant.frozen import Frozen
from assistant.games.amounts import ORDINARY
from assistant.games.elshore.advice.base_terms import Costing, Found, answered
from assistant.language.analysis import STEPS, Axis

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
    words: str
    axis: Axis
    step: str
    intent: str
    """The intent with this answer added, to suggest again."""
    base_cost: int


class Question(Frozen):
    text: str
    answers: tuple[Answer, ...]


def question(found: Found, costing: Costing) -> Question | None:
    wording = found.analysis.wording
    if costing.basis is None or costing.terms.universal or found.followed or wording.answers:
        return None
    entry = costing.basis.operation
    assumed = {axis: STEPS[axis].index(step) for axis, step in (ORDINARY | entry.scale).items()}
    matters: dict[Axis, bool] = {
        "targets": wording.uncounted,
        "range": assumed["range"] >= STEPS["range"].index("sight" if entry.attunement == "Continuum" else "miles"),
        "duration": entry.scale.get("duration") in ("scene", "hours", "day", "weeks"),
        # Words that read as less than a large entry have already named something small.
        "size": entry.scale.get("size") in ("room", "hall", "village") and costing.terms.cost >= entry.cost,
    }
    if (axis := next((axis for axis in matters if matters[axis] and axis not in wording.scale), None)) is None:
        return None
    text, phrases = QUESTIONS[axis]
    answers = (
        Answer(
            words=words,
            axis=axis,
            step=step,
            intent=f"{found.intent} ({words})",
            base_cost=answered(costing.terms.cost, entry, axis, step),
        )
        for step, words in phrases.items()
    )
    return Question(text=text, answers=tuple(answers))
