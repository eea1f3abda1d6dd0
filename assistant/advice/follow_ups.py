"""Prices a follow-up from the ruling that it builds on."""

from assistant.advice.indexed_ruling import IndexedRuling, Offer
from assistant.advice.precedents import Precedents
from assistant.advice.recall import as_precedent
from assistant.advice.turns import Turn, turn_of
from assistant.games.ladder import EXTENT, level
from assistant.games.rescaling import for_another_count, more_or_less
from assistant.games.scale_reading import given_steps
from assistant.games.suggestion import AnyPrecedent
from assistant.language.analysis import Analysis
from assistant.language.measures import numbers
from assistant.language.sameness import Judge
from assistant.language.scale import ORDINARY, STEPS, Axis, Scale, steps_of

PLAINLY_MEANT = 0.8
_ONLY = frozenset({"just", "only"})
_AS_WELL = frozenset({"too", "also", "well"})


def precedent_for(precedents: Precedents, analysis: Analysis, number: int, trigger: bool | None) -> AnyPrecedent | None:
    """Returns a ruling as a follow-up takes it, or whatever the GM has since decided for its trick.

    It is None for a ruling that has just been undone. `trigger` is the GM's word on whether the effect waits.
    """
    trick = precedents.tricks.by_ruling.get(number)
    if trick is None:
        return None
    earlier = next(one for one in trick.rulings if one.number == number)
    cited = trick.standing if trick.standing and trick.has_overtaken(earlier) else earlier
    waits = earlier.trigger if trigger is None else trigger
    past = as_precedent(precedents, cited, _offer(analysis, earlier, cited, waits, precedents.judge))
    if trick.standing and not cited.is_a_decision and not trick.standing.ruling.secret:
        # A use has only a copy of its trick's limits, which may since have been amended.
        return past.but(limits=trick.standing.ruling.limits)
    return past


def _offer(analysis: Analysis, earlier: IndexedRuling, cited: IndexedRuling, trigger: bool, judge: Judge) -> Offer:
    """Returns the terms for a follow-up of an earlier ruling. Those of `cited` are the ones that now stand for it."""
    turn = turn_of(analysis)
    scale = earlier.scale
    adds_a_target = turn.axis == "targets" and not _AS_WELL.isdisjoint(analysis.wording.words)
    if adds_a_target and earlier.ruling.status == "done":
        # "His wife too" need not pay again for him.
        turn = Turn("again", None)
    answers = steps_of(analysis.wording.answers)
    before = cited.offer_for(cited.summary, scale, judge, trigger)
    asked = {**scale, **_changed_steps(analysis, turn, scale), **answers} if scale else {}
    now = cited.offer_for(cited.summary, asked, judge, trigger)

    amount = now.terms.amount
    count = _count_stated(analysis)
    if amount and count and cited.summary.baseline.things:
        line = for_another_count(amount, cited.summary.baseline.count_made, count)
        return now._replace(terms=now.terms.resized(line.amount), steps=[*now.steps, line])
    has_moved = turn.direction * ((amount or 0) - (before.terms.amount or 0)) > 0
    # Another hour of what was ruled for an hour is the same again.
    is_a_renewal = turn.prolongs and "duration" in analysis.wording.scale and bool(scale) and asked == scale
    can_move = now.terms.scales and (now.terms.is_a_price or turn.axis not in (None, "force"))
    if not turn.direction or not amount or not can_move or has_moved or is_a_renewal or answers:
        return now
    line = more_or_less(amount, is_more=turn.direction > 0)
    return now._replace(terms=now.terms.resized(line.amount), steps=[*now.steps, line])


def _count_stated(analysis: Analysis) -> int | None:
    """Returns how many are asked for, as in "two more" or "three of them"."""
    words = list(analysis.wording.words)
    counts = [number.value for number in numbers(words) if words[number.end : number.end + 1] in (["more"], ["of"])]
    return int(counts[0]) if counts and counts[0] > 1 else None


def _changed_steps(analysis: Analysis, turn: Turn, scale: Scale) -> dict[Axis, str]:
    """Returns the steps that the words state or plainly mean or, if they only say more or less, the next one."""
    direction = turn.direction
    if not direction and not _ONLY.isdisjoint(analysis.wording.words):
        direction = -1

    def goes_that_way(axis: Axis, step: str) -> bool:
        return direction * (level(axis, step) - level(axis, scale[axis])) > 0

    stated = steps_of(analysis.wording.scale)
    # Words that say nothing of extent are read as one target of a body's size, so that reading shows nothing.
    meant = {axis: analysis.likeliest(axis) for axis in EXTENT if max(analysis.chances[axis].values()) >= PLAINLY_MEANT}
    meant = {axis: step for axis, step in meant.items() if step != ORDINARY[axis]}
    changed = {axis: step for axis, step in (meant | stated).items() if goes_that_way(axis, step)}
    if not turn.direction:
        changed |= given_steps(analysis)
    elif not changed and turn.axis and turn.axis not in stated:
        onward = [step for step in STEPS[turn.axis][:: turn.direction] if goes_that_way(turn.axis, step)]
        changed = {turn.axis: onward[0]} if onward else {}
    return _within_one_extent(scale, changed) if direction < 0 else changed


def _within_one_extent(scale: Scale, changed: dict[Axis, str]) -> dict[Axis, str]:
    """Returns some smaller steps, with the other of targets and size cut to match. A room holds no village's people."""
    for axis, other in (EXTENT, EXTENT[::-1]):
        if axis in changed and other not in changed and level(other, scale[other]) > level(axis, changed[axis]):
            fitting = [step for step in STEPS[other] if level(other, step) <= level(axis, changed[axis])]
            return {**changed, other: fitting[-1]}
    return changed
