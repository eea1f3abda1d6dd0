"""Carries an amount that the GM has set over to other words. It stands unless the two plainly differ in scale."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from assistant.games.ladder import TRIFLE, Step, level, steps_beyond, times
from assistant.games.scale_reading import PLAINLY_READ, stated_steps
from assistant.language.analysis import Analysis
from assistant.language.scale import STEPS, Axis, steps_of

_KEPT_IF_UNSAID: tuple[Axis, ...] = ("range", "duration")
"""Asked for again with no word of how far or how long, a trick is meant as it was before."""


class Span(NamedTuple):
    """The steps of one axis that some words may mean."""

    least: str
    likeliest: str
    most: str


def read_spans(analysis: Analysis) -> str:
    """Returns each axis's span as three digits, which is how thousands are kept. A stated step is a span by itself."""
    stated = stated_steps(analysis) | steps_of(analysis.wording.answers)
    digits = []
    for axis, steps in STEPS.items():
        if axis in stated:
            digits += [steps.index(stated[axis])] * len(Span._fields)
            continue
        chances = [analysis.chances[axis].get(step, 0) for step in steps]
        up_to_each = list(accumulate(chances))
        least = sum(chance <= 1 - PLAINLY_READ for chance in up_to_each)
        most = sum(chance < PLAINLY_READ for chance in up_to_each)
        digits += [least, chances.index(max(chances)), most]
    return "".join(map(str, digits))


@cache
def spans(digits: str) -> Mapping[Axis, Span]:
    """Returns the spans that `read_spans` wrote."""
    remaining = map(int, digits)
    return {axis: Span(*(steps[next(remaining)] for _ in Span._fields)) for axis, steps in STEPS.items()}


def carried_over(
    amount: int, then: Mapping[Axis, Span], now: Mapping[Axis, Span], stated_now: Mapping[Axis, str], lasts: bool
) -> list[Step]:
    """Returns the steps from an amount that was set for one scale to that for another: down first, and then up."""
    before = {axis: span.likeliest for axis, span in then.items()}
    after = dict(before)
    shared = dict(before)
    for axis in STEPS:
        if axis == "duration" and not lasts:
            continue
        is_smaller = _is_above(axis, then[axis], now[axis])
        if _is_above(axis, now[axis], then[axis]):
            after[axis] = now[axis].likeliest
        elif is_smaller and (axis in stated_now or axis not in _KEPT_IF_UNSAID):
            after[axis] = now[axis].likeliest
            shared[axis] = now[axis].likeliest
    if after == before:
        return []

    factors = [(step.axis, 1 / step.factor) for step in steps_beyond(amount, shared, before)]
    if before["force"] != after["force"] and "slight" in (before["force"], after["force"]):
        factors.append(("force", TRIFLE if after["force"] == "slight" else 1 / TRIFLE))
    factors += [(step.axis, step.factor) for step in steps_beyond(amount, shared, after)]
    steps = []
    for axis, factor in factors:
        amount = times(amount, factor)
        steps.append(Step(axis, after[axis], factor, amount))
    return steps


def _is_above(axis: Axis, upper: Span, lower: Span) -> bool:
    """Returns whether each wording's likeliest step is one that the other cannot mean."""
    rules_out_the_lower = level(axis, upper.least) > level(axis, lower.likeliest)
    rules_out_the_upper = level(axis, lower.most) < level(axis, upper.likeliest)
    return rules_out_the_lower and rules_out_the_upper
