"""Effects that stay on the table: each starts when its ruling works, and ends by the clock or by hand."""

import math
from collections.abc import Iterable

from assistant.errors import RuleError
from assistant.games.phrases import listed, sentences, shortened, span
from assistant.games.state import AnyRuling, Lasting
from assistant.storage.journal import Edit
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Change, Snapshot

MOST_NAMED = 5
LONGEST_NAME = 200


def running(snapshot: Snapshot) -> list[Lasting]:
    """Returns what is running or waiting, the soonest to end first. One that was prolonged is there once."""
    prolonged = {effect.prolongs for effect in snapshot.lasting.values()}
    effects = [effect for effect in snapshot.lasting.values() if effect.ruling not in prolonged]
    return sorted(effects, key=lambda effect: (math.inf if effect.ends_at is None else effect.ends_at, -effect.ruling))


def time_left(effect: Lasting, now: int) -> str:
    """Returns how long an effect has to go, in words."""
    if effect.ends_at is None:
        return "waiting" if effect.waits else "until ended"
    left = f"{span(effect.ends_at - now)} left"
    return f"waiting, {left}" if effect.waits else left


def after_a_step(snapshot: Snapshot, old: AnyRuling, new: AnyRuling) -> list[Change]:
    """Returns the start of a ruling's effect if it has just worked, or the end of it if it is now void."""
    worked = snapshot.game.rules.worked
    if not worked(new):
        return [Change("lasting", new.id, None)] if new.id in snapshot.lasting else []
    if worked(old) or new.lasts is None:
        return []
    starts_at = snapshot.state.world.minutes
    earlier = _latest_stretch(snapshot, new.lasts.prolongs)
    if earlier and earlier.ends_at is not None:
        starts_at = earlier.ends_at
    has_no_end = new.lasts.minutes is None or (earlier is not None and earlier.ends_at is None)
    effect = Lasting(
        ruling=new.id,
        character=new.character,
        intent=earlier.intent
        if earlier
        else shortened(": ".join(filter(None, [new.intent, new.stands_for])), LONGEST_NAME),
        waits=bool(new.trigger),
        ends_at=None if has_no_end else starts_at + (new.lasts.minutes or 0),
        prolongs=earlier.ruling if earlier else None,
    )
    return [Change("lasting", new.id, effect)]


def after_time(snapshot: Snapshot, minutes: int) -> tuple[list[Change], str]:
    """Returns the end of whatever has run out once the clock reads some minutes, and a sentence on it or a blank."""
    over = {number for number, one in snapshot.lasting.items() if one.ends_at is not None and one.ends_at <= minutes}
    ended = [effect for effect in running(snapshot) if effect.ruling in over]
    return [Change("lasting", number, None) for number in over], _endings(ended)


def end(transaction: Transaction, number: int) -> Edit:
    """Decides an `EndEffect`."""
    snapshot = transaction.snapshot
    effect = _latest_stretch(snapshot, number)
    if effect is None:
        raise RuleError(f"Ruling {number} has no effect running.")
    summary = f"Ended {_named([effect])}."
    changes = []
    while effect:
        changes.append(Change("lasting", effect.ruling, None))
        effect = snapshot.lasting.get(effect.prolongs or 0)
    return Edit(changes, summary)


def _latest_stretch(snapshot: Snapshot, number: int | None) -> Lasting | None:
    """Returns a ruling's effect, or the last that has prolonged it."""
    prolonged_by = {effect.prolongs: effect.ruling for effect in snapshot.lasting.values() if effect.prolongs}
    while number in prolonged_by:
        number = prolonged_by[number]
    return snapshot.lasting.get(number or 0)


def _endings(ended: list[Lasting]) -> str:
    ran = [effect for effect in ended if not effect.waits]
    waited = [effect for effect in ended if effect.waits]
    return sentences(f"This ends {_named(ran)}." if ran else "", f"Time is up for {_named(waited)}." if waited else "")


def _named(effects: Iterable[Lasting]) -> str:
    names = [f"{effect.character}'s “{shortened(effect.intent, 50)}”" for effect in effects]
    others = [f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return listed(names[:MOST_NAMED] + others)
