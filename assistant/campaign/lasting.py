"""Effects that stay on the table: each starts when its ruling works, and ends by the clock or by hand.

What is stored is a stretch of time for each ruling. An effect is the sum of its stretches, so any can be voided or
kept secret, and the rest still add up.
"""

import math
from collections import defaultdict
from collections.abc import Iterable

from assistant.errors import RuleError
from assistant.frozen import Frozen
from assistant.games.phrases import listed, sentences, shortened, span
from assistant.games.state import AnyRuling, Stretch
from assistant.storage.journal import Edit
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Change, Snapshot

MOST_NAMED = 5
LONGEST_NAME = 200


class Lasting(Frozen):
    """An effect that is running, or waiting for its trigger."""

    rulings: tuple[int, ...]
    """The one that began it, and any that have prolonged it."""
    character: str
    intent: str
    waits: bool
    ends_at: int | None
    """By the world's `minutes`."""

    @property
    def ruling(self) -> int:
        """The latest of its rulings."""
        return self.rulings[-1]

    def is_over(self, now: int) -> bool:
        """Returns whether it has run out by some time."""
        return self.ends_at is not None and self.ends_at <= now


def running(snapshot: Snapshot, known: Iterable[Stretch] | None = None) -> list[Lasting]:
    """Returns what is running or waiting, the soonest to end first. With `known`, only those stretches count."""
    effects = _effects(snapshot.stretches if known is None else known)
    # An undo can bring back a stretch whose time has since passed.
    return [effect for effect in effects if not effect.is_over(snapshot.state.world.minutes)]


def time_left(effect: Lasting, now: int) -> str:
    """Returns how long an effect has to go, in words."""
    if effect.ends_at is None:
        return "waiting" if effect.waits else "until ended"
    left = f"{span(effect.ends_at - now)} left"
    return f"waiting, {left}" if effect.waits else left


def after_a_step(snapshot: Snapshot, old: AnyRuling, new: AnyRuling) -> list[Change]:
    """Returns a ruling's stretch if it has just worked, or the end of that if it is now void."""
    worked = snapshot.game.rules.worked
    if new.lasts is None or worked(old) == worked(new):
        return []
    if worked(old):
        # This is written even if the stretch has ended, so that undoing that ending cannot bring it back.
        return [Change("lasting", new.id, None)]
    words = ": ".join(filter(None, [new.intent, new.stands_for]))
    stretch = Stretch(
        ruling=new.id,
        character=new.character,
        intent=shortened(words, LONGEST_NAME),
        waits=bool(new.trigger),
        bought_at=snapshot.state.world.minutes,
        lasts=new.lasts,
    )
    return [Change("lasting", new.id, stretch)]


def after_time(snapshot: Snapshot, minutes: int) -> tuple[list[Change], str]:
    """Returns the end of whatever has run out once the clock reads some minutes, and a sentence on it or a blank."""
    over = [effect for effect in _effects(snapshot.stretches) if effect.is_over(minutes)]
    ending_now = [effect for effect in over if not effect.is_over(snapshot.state.world.minutes)]
    return _removed(over), _endings(ending_now)


def end(transaction: Transaction, number: int) -> Edit:
    """Decides an `EndEffect`."""
    ended = [effect for effect in running(transaction.snapshot) if number in effect.rulings]
    if not ended:
        raise RuleError(f"Ruling {number} has no effect running.")
    return Edit(_removed(ended), f"Ended {_named(ended)}.")


def _effects(stretches: Iterable[Stretch]) -> list[Lasting]:
    """Returns the effects that some stretches add up to, the soonest to end first."""
    by_first_ruling: dict[int, list[Stretch]] = defaultdict(list)
    for stretch in sorted(stretches, key=lambda one: (one.bought_at, one.ruling)):
        by_first_ruling[stretch.first_ruling].append(stretch)
    effects = [_added_up(of_one_effect) for of_one_effect in by_first_ruling.values()]
    return sorted(effects, key=lambda effect: (math.inf if effect.ends_at is None else effect.ends_at, -effect.ruling))


def _added_up(stretches: list[Stretch]) -> Lasting:
    ends_at: int | None = 0
    for stretch in stretches:
        if ends_at is None or stretch.lasts.minutes is None:
            ends_at = None
        else:
            ends_at = max(ends_at, stretch.bought_at) + stretch.lasts.minutes
    first = stretches[0]
    rulings = tuple(stretch.ruling for stretch in stretches)
    return Lasting(rulings=rulings, character=first.character, intent=first.intent, waits=first.waits, ends_at=ends_at)


def _removed(effects: Iterable[Lasting]) -> list[Change]:
    return [Change("lasting", number, None) for effect in effects for number in effect.rulings]


def _endings(ended: list[Lasting]) -> str:
    ran = [effect for effect in ended if not effect.waits]
    waited = [effect for effect in ended if effect.waits]
    return sentences(f"This ends {_named(ran)}." if ran else "", f"Time is up for {_named(waited)}." if waited else "")


def _named(effects: Iterable[Lasting]) -> str:
    names = [f"{effect.character}'s “{shortened(effect.intent, 50)}”" for effect in effects]
    others = [f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return listed(names[:MOST_NAMED] + others)
