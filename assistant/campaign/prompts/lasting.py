"""The prompts about effects that are running or waiting."""

from collections.abc import Sequence

from assistant.campaign import lasting
from assistant.campaign.actions import EndEffect
from assistant.campaign.lasting import Lasting
from assistant.games.form import Form
from assistant.games.phrases import counted, shortened
from assistant.games.prompt import Line, Tag
from assistant.storage.snapshot import Snapshot

SHOWN = 3
MOST_SHOWN = 100


def running(form: Form, snapshot: Snapshot) -> None:
    """Shows the GM what is running, and offers to end each."""
    effects = lasting.running(snapshot)
    if effects:
        form.say("Running", "heading")
    listed = form.group()
    for effect in _in_view(form, effects):
        bar = listed.group("bar")
        bar.add(_line(effect, snapshot.state.world.minutes))
        label = "It fires" if effect.waits else "End"
        bar.offer(f"end {effect.ruling}", label, EndEffect(ruling=effect.ruling), "minor")


def say_own_effects(form: Form, effects: Sequence[Lasting], now: int) -> None:
    """Shows a player their own."""
    if effects:
        form.say("Still running", "heading")
    listed = form.group()
    listed.add(*(_line(effect, now).but(text="") for effect in _in_view(form, effects)))


def say_what_will_end(form: Form, snapshot: Snapshot) -> None:
    """Says what the clock will end first, before it is moved."""
    timed = [effect for effect in lasting.running(snapshot) if effect.ends_at is not None]
    if timed:
        form.say("Time will end", "strong")
    form.add(*(_line(effect, snapshot.state.world.minutes) for effect in timed[:SHOWN]))
    if len(timed) > SHOWN:
        form.say(f"And {len(timed) - SHOWN:,} more after those.", "small")


def _in_view(form: Form, effects: Sequence[Lasting]) -> Sequence[Lasting]:
    """Returns the latest few, and offers the rest."""
    latest_first = sorted(effects, key=lambda effect: effect.ruling, reverse=True)
    if len(effects) <= SHOWN or not form.flag("all", f"Show {counted(len(effects) - SHOWN, 'other')}"):
        return latest_first[:SHOWN]
    if len(effects) > MOST_SHOWN:
        form.say(f"These are the latest {MOST_SHOWN}.", "small")
    return latest_first[:MOST_SHOWN]


def _line(effect: Lasting, now: int) -> Line:
    left = lasting.time_left(effect, now)
    return Line(
        text=effect.character, quote=shortened(effect.intent, 60), tags=(Tag(text=left),), character=effect.character
    )
