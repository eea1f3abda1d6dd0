"""What every step of a ruling does: takes points, adds to the story, and stores the ruling."""

from assistant.games.dyspedi.rules.health import no_points
from assistant.games.dyspedi.rules.play import Play, Ruling, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import Force
from assistant.games.phrases import sentences
from assistant.games.state import Result


def members(table: Table, play: Play, side: int) -> list[Character]:
    """Returns a side's sheets, less any that have since left the campaign."""
    return [table.characters[name] for name in play.names(side) if name in table.characters]


def lose(table: Table, play: Play, name: str, force: Force, points: int) -> tuple[Table, Play]:
    """Takes points from a sheet, less any that are prepaid, and notes the loss in the ruling."""
    if not points:
        return table, play
    lost = dict(play.lost.get(name, no_points()))
    lost[force] += points
    play = play.but(lost={**play.lost, name: lost})

    prepaid = dict(play.prepaid.get(name, no_points()))
    covered = min(points, prepaid[force])
    if covered:
        prepaid[force] -= covered
        play = play.but(prepaid={**play.prepaid, name: prepaid})
    sheet = table.character(name).wounded(play.number, force, points - covered)
    return table.with_characters(sheet), play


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
    ruling = ruling.but(play=play, status="open" if play.choices else "done")
    return Result(table.with_ruling(ruling), sentences(*figures, *story))
