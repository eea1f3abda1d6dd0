"""Keeps each sheet's history, and works its health out again when a ruling in it is changed or taken out.

A refund alone would be wrong, since time that healed one wound would otherwise have healed another.
"""

from collections.abc import Iterable, Sequence
from typing import TypeGuard

from assistant.errors import RuleError
from assistant.games.dyspedi.rules.events import Event, HealthEdit, History, RulingStep, Stretch
from assistant.games.dyspedi.rules.healing import heal
from assistant.games.dyspedi.rules.health import Health, HealthT
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORCES

MOST_EVENTS_KEPT = 100
"""Older ones are folded into the start, so that a sheet does not grow with the campaign."""


def history_of(sheet: Character) -> History:
    """Returns a sheet's history. If nothing has happened to it yet, that starts from its health today."""
    if sheet.history:
        return sheet.history
    return History(start=Health(**{field: getattr(sheet, field) for field in Health.model_fields}))


def steps_of(sheet: Character, ruling: int) -> list[RulingStep]:
    """Returns what a ruling did to a sheet, as far back as its history goes."""
    return [event for event in history_of(sheet).events if _is_step_of(event, ruling)]


def recorded(sheet: Character, event: Event) -> Character:
    """Returns a sheet after something has happened to it today."""
    history = history_of(sheet)
    start = history.start
    events = _joined([*history.events, event])
    while len(events) > MOST_EVENTS_KEPT:
        start = after_event(start, events.pop(0))
    return after_event(sheet, event).but(history=History(start=start, events=tuple(events)))


def replayed(sheet: Character, start: Health, events: Sequence[Event]) -> Character:
    """Returns a sheet with another history, and the health that follows. It refuses one that overdraws a force."""
    health = start
    for event in events:
        if isinstance(event, RulingStep):
            refuse_overdraft(sheet.name, health, event)
        health = after_event(health, event)
    history = History(start=start, events=tuple(_joined(events))) if events else None
    return sheet.but(**dict(health), history=history)


def refuse_overdraft(name: str, health: Health, step: RulingStep) -> None:
    """Refuses a step that takes more of a force than there is."""
    for force, points in step.lost.items():
        if points > health.now[force]:
            raise RuleError(
                f"That would overdraw {name}, who would have {health.now[force]} {force} "
                f"when ruling {step.ruling} takes {points}."
            )


def after_event(health: HealthT, event: Event) -> HealthT:
    """Returns what one event makes of some health."""
    match event:
        case RulingStep():
            return _after_step(health, event)
        case HealthEdit():
            return _after_edit(health, event)
        case Stretch():
            healed, _ = heal(health, event)
            return healed


def without(events: Iterable[Event], ruling: int) -> list[Event]:
    """Returns some events less a ruling's steps."""
    return [event for event in events if not _is_step_of(event, ruling)]


def emptied(events: Iterable[Event], ruling: int) -> list[Event]:
    """Returns some events in which a ruling's steps do nothing, but hold their places for the corrected ones."""
    return [event.but(lost={}, fate=None) if _is_step_of(event, ruling) else event for event in events]


def backdated(events: Sequence[Event], step: RulingStep, minute: int | None) -> list[Event]:
    """Returns some events with a step put where it belongs, in a ruling that was committed at a minute of the clock.

    That is the place of the same step, or else just after the ruling's last, or else at that minute.
    """
    placed = list(events)
    after_the_last = None
    for index, event in enumerate(events):
        if not _is_step_of(event, step.ruling):
            continue
        if event.step == step.step:
            placed[index] = _added(event, step)
            return placed
        after_the_last = index + 1
    if after_the_last is not None:
        placed.insert(after_the_last, step)
        return placed
    earlier, later = _split(events, step.ruling, minute)
    return [*earlier, step, *later]


def as_it_stood(sheet: Character, ruling: int, minute: int | None) -> Character:
    """Returns a sheet with the health that it had at the time of a ruling in which it took no part."""
    history = history_of(sheet)
    earlier, _ = _split(history.events, ruling, minute)
    return replayed(sheet, history.start, earlier).but(history=None)


def _is_step_of(event: Event, ruling: int) -> TypeGuard[RulingStep]:
    return isinstance(event, RulingStep) and event.ruling == ruling


def _after_step(health: HealthT, step: RulingStep) -> HealthT:
    for force, points in step.lost.items():
        health = health.wounded(step.ruling, force, points)
    # Those already dead stay as they are.
    if step.fate and not health.dead:
        health = health.but(condition=step.fate.condition, dead=step.fate.dead, fated_in=step.ruling)
    return health


def _after_edit(health: HealthT, edit: HealthEdit) -> HealthT:
    """Applies an edit. Raising a full force keeps its wounds as they were, unless the current value is set too."""
    full = health.full | edit.full
    raised = {force: health.now[force] + max(full[force] - health.full[force], 0) for force in FORCES}
    health = health.but(full=full).at(raised | edit.now)
    if edit.condition is not None:
        health = health.but(condition=edit.condition, fated_in=None)
    if edit.dead is not None:
        health = health.but(dead=edit.dead, fated_in=None)
    return health


def _added(step: RulingStep, more: RulingStep) -> RulingStep:
    lost = {force: step.lost.get(force, 0) + more.lost.get(force, 0) for force in step.lost | more.lost}
    return step.but(lost=lost, fate=more.fate or step.fate)


def _joined(events: Iterable[Event]) -> list[Event]:
    """Returns some events with each run of time that was spent in the same way as one stretch."""
    joined: list[Event] = []
    for event in events:
        previous = joined[-1] if joined else None
        if isinstance(previous, Stretch) and isinstance(event, Stretch) and _carries_on(previous, event):
            joined[-1] = previous.but(until=event.until)
        else:
            joined.append(event)
    return joined


def _carries_on(first: Stretch, second: Stretch) -> bool:
    return first.until == second.since and first.but(since=second.since, until=second.until) == second


def _split(events: Sequence[Event], ruling: int, minute: int | None) -> tuple[list[Event], list[Event]]:
    """Returns the events before a ruling that is not among them, and those after. With no minute, all are before."""
    if minute is None:
        return list(events), []
    pieces: list[Event] = []
    for event in events:
        if isinstance(event, Stretch) and event.since < minute < event.until:
            pieces += [event.but(until=minute), event.but(since=minute)]
        else:
            pieces.append(event)

    place = 0
    for index, event in enumerate(pieces):
        if isinstance(event, Stretch) and event.until <= minute:
            place = index + 1
    # The clock cannot order what happened within one minute, so the rulings' numbers do.
    for event in pieces[place:]:
        is_a_later_ruling = isinstance(event, RulingStep) and event.ruling > ruling
        if isinstance(event, Stretch) or is_a_later_ruling:
            break
        place += 1
    return pieces[:place], pieces[place:]
