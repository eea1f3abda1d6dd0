"""What every step of a ruling does: takes points, adds to the story, and stores the ruling."""

from collections.abc import Mapping
from contextlib import suppress

from assistant.errors import RuleError
from assistant.games.dyspedi.rules import history
from assistant.games.dyspedi.rules.events import COMMITMENT, RulingStep
from assistant.games.dyspedi.rules.health import no_points
from assistant.games.dyspedi.rules.play import Play, Ruling, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import Force
from assistant.games.phrases import sentences
from assistant.games.state import Result


def members(table: Table, play: Play, side: int) -> list[Character]:
    """Returns a side's sheets, less any that have since left the campaign."""
    return [table.characters[name] for name in play.names(side) if name in table.characters]


def join(table: Table, play: Play, name: str, cost: Mapping[Force, int]) -> tuple[Table, Play]:
    """Brings a sheet into a committed ruling: keeps it as it stands, for a correction, and takes what it pays."""
    play = play.but(before=(*play.before, table.character(name).but(history=None)))
    return lose(table, play, name, COMMITMENT, cost)


def lose(table: Table, play: Play, name: str, step: str, points: Mapping[Force, int]) -> tuple[Table, Play]:
    """Takes points from a sheet at one step of a ruling, less any that are prepaid, and notes the loss in both."""
    lost = dict(play.lost.get(name, no_points()))
    prepaid = dict(play.prepaid.get(name, no_points()))
    taken = {}
    for force, owed in points.items():
        covered = min(owed, prepaid[force])
        lost[force] += owed
        prepaid[force] -= covered
        if owed > covered:
            taken[force] = owed - covered
    if any(lost.values()):
        play = play.but(lost={**play.lost, name: lost})
    if name in play.prepaid:
        play = play.but(prepaid={**play.prepaid, name: prepaid})
    return with_step(table, play, name, RulingStep(ruling=play.number, step=step, lost=taken)), play


def with_step(table: Table, play: Play, name: str, step: RulingStep) -> Table:
    """Applies a step to a sheet. One that a correction has asked for again counts from when it was first taken."""
    sheet = table.character(name)
    was_taken_before = any(earlier.step == step.step for earlier in history.steps_of(sheet, play.number))
    if was_taken_before or play.reopened:
        past = history.history_of(sheet)
        # If the sheet could not have borne it then, it counts from today.
        with suppress(RuleError):
            events = history.backdated(past.events, step, play.minute)
            return table.with_characters(history.replayed(sheet, past.start, events))
    return table.with_characters(history.recorded(sheet, step))


def tell(play: Play, line: str) -> Play:
    """Adds a line to the story that the whole table hears."""
    return play.but(story=(*play.story, line))


def tell_of(play: Play, sheet: Character, line: str, vague_line: str) -> Play:
    """Adds a line with someone's numbers in it. Of the GM's own characters, the table hears only the vague one."""
    if not sheet.npc:
        return tell(play, line)
    return tell(play.but(figures=(*play.figures, line)), vague_line)


def stored(table: Table, ruling: Ruling, play: Play) -> Result[Table]:
    """Stores a ruling's new progress, and sums up the lines that it adds. It is done when no choice is left."""
    earlier = ruling.play
    figures = play.figures[len(earlier.figures) :] if earlier else play.figures
    story = play.story[len(earlier.story) :] if earlier else play.story
    if not play.choices:
        play = play.but(reopened=False)
    ruling = ruling.but(play=play, status="open" if play.choices else "done")
    return Result(table.with_ruling(ruling), sentences(*figures, *story))
