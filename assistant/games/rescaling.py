"""Carries an amount that the GM has set over to other words. It stands unless the two plainly differ in scale."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from assistant.games.ladder import level, times
from assistant.games.scale_reading import PLAINLY_READ, given_steps
from assistant.games.suggestion import PriceLine
from assistant.language.analysis import Analysis
from assistant.language.scale import STEP_WORDS, STEPS, Axis, Scale

_KEPT_IF_UNSAID: tuple[Axis, ...] = ("range", "duration")
"""Asked for again with no word of how far or how long, a trick is meant as it was before."""


class Span(NamedTuple):
    """The steps of one axis that some words may mean, each by its position."""

    least: int
    likeliest: int
    most: int


Spans = Sequence[Sequence[int]]
"""A `Span` for each axis in turn, or the lists that JSON makes of them."""


def read_spans(analysis: Analysis) -> list[Span]:
    """Returns each axis's span. A step that is given is a span by itself."""
    given = given_steps(analysis)
    spans = []
    for axis, steps in STEPS.items():
        if axis in given:
            position = steps.index(given[axis])
            spans.append(Span(position, position, position))
            continue
        chances = [analysis.chances[axis].get(step, 0) for step in steps]
        up_to_each = list(accumulate(chances))
        least = sum(chance <= 1 - PLAINLY_READ for chance in up_to_each)
        most = sum(chance < PLAINLY_READ for chance in up_to_each)
        spans.append(Span(least, chances.index(max(chances)), most))
    return spans


def likeliest_steps(spans: Spans) -> dict[Axis, str]:
    """Returns the likeliest step of each axis."""
    return {axis: steps[likeliest] for (axis, steps), (_, likeliest, _) in zip(STEPS.items(), spans, strict=True)}


def scale_now(ruled: Scale, then: Spans | None, now: Spans, given_now: Scale) -> dict[Axis, str]:
    """Returns a ruling's scale, changed on each axis where neither wording can mean the other's step.

    With no spans for `then`, the ruling's scale is taken as certain.
    """
    then = then or [[steps.index(ruled[axis])] * len(Span._fields) for axis, steps in STEPS.items()]
    scale = dict(ruled)
    for (axis, steps), then_span, now_span in zip(STEPS.items(), then, now, strict=True):
        then_least, _, then_most = (level(axis, steps[position]) for position in then_span)
        now_least, asked, now_most = (level(axis, steps[position]) for position in now_span)
        before = level(axis, ruled[axis])
        is_larger = now_least > before and asked > then_most
        is_smaller = now_most < before and asked < then_least
        may_shrink = axis in given_now or axis not in _KEPT_IF_UNSAID
        if is_larger or (is_smaller and may_shrink):
            scale[axis] = steps[Span(*now_span).likeliest]
    return scale


def carried_over(amount: int, before: Scale, after: Scale, listed_at: Callable[[Scale], int]) -> list[PriceLine]:
    """Returns a line for each step from one scale to another, as an amount keeps its proportion to the catalogue's."""
    lines = []
    scale = dict(before)
    first = listed_at(before)
    listed = first
    for axis, step in after.items():
        scale[axis] = step
        stepped = listed_at(scale)
        if stepped != listed:
            words = STEP_WORDS[axis][step].capitalize()
            reason = f"{words}, as the catalogue goes from {listed:,} to {stepped:,}"
            lines.append(PriceLine(reason=reason, amount=times(amount, stepped / first)))
            listed = stepped
    return lines
