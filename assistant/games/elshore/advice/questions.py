"""The one thing to ask a player, when their words leave open something that would change the price."""

from assistant.frozen import Frozen
from assistant.games.elshore.advice.base_terms import ElshoreFindings, Priced
from assistant.games.ladder import EXTENT
from assistant.games.scale_reading import LEAST_CHANCE_TRIED
from assistant.language.scale import STEP_WORDS, STEPS, Axis

QUESTIONS: dict[Axis, str] = {
    "targets": "How many?",
    "size": "How large?",
    "range": "How far?",
    "duration": "For how long?",
}
"""Force is the GM's to judge, so no player is asked about it."""
WORTH_ASKING = 0.35
"""How likely it must be that the answer changes the price."""
MOST_ANSWERS = 4
UNCOUNTED = ("few", "squad")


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


def question(findings: ElshoreFindings, reading: Priced) -> Question | None:
    """Returns the question to ask, if any. None is asked twice, or where a precedent or one entry gives the price."""
    analysis = findings.analysis
    cost_at = reading.cost_at
    if cost_at is None or findings.followed or findings.earlier or findings.matches.named or analysis.wording.answers:
        return None
    entry = findings.listing.entries.get(reading.citations[0].id)
    if entry and not findings.listing.is_a_rung(entry):
        return None

    settled = set(analysis.wording.scale)
    if not settled.isdisjoint(EXTENT):
        settled.update(EXTENT)

    def chance_of_another_price(axis: Axis) -> float:
        chances = analysis.chances[axis]
        if axis in settled:
            return 0
        # "The guards" are two or twenty, whichever the model leans to.
        if axis == "targets" and reading.scale[axis] in UNCOUNTED:
            costs = {cost_at({**reading.scale, axis: step}) for step in UNCOUNTED}
            if len(costs) > 1:
                return 1
        if 1 - chances[reading.scale[axis]] < WORTH_ASKING:
            return 0
        likely = [step for step, chance in chances.items() if chance >= LEAST_CHANCE_TRIED]
        others = [step for step in likely if cost_at({**reading.scale, axis: step}) != reading.terms.cost]
        return sum(chances[step] for step in others)

    doubts = {axis: chance_of_another_price(axis) for axis in QUESTIONS}
    axis = max(doubts, key=doubts.__getitem__)
    if doubts[axis] < WORTH_ASKING:
        return None

    # One answer stands for all the steps that cost alike.
    steps = STEPS[axis]
    priced_at = steps.index(reading.scale[axis])
    step_of_cost: dict[int, str] = {}
    for step in sorted(steps, key=lambda step: abs(steps.index(step) - priced_at)):
        step_of_cost.setdefault(cost_at({**reading.scale, axis: step}), step)
    answers = []
    for cost, step in sorted(list(step_of_cost.items())[:MOST_ANSWERS]):
        words = STEP_WORDS[axis][step]
        answers.append(Answer(words=words, axis=axis, step=step, intent=f"{findings.intent} ({words})", base_cost=cost))
    return Question(text=QUESTIONS[axis], answers=tuple(answers))
