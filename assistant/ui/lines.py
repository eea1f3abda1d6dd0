"""Turns a prompt's line into HTML."""

from markupsafe import Markup

from assistant.games.prompt import Die, Line, Meter, Tag
from assistant.language.text import MAX_INTENT_LENGTH
from assistant.ui.colours import colour_class
from assistant.ui.text import box, meter, quoted, spaced, span


def line_markup(line: Line) -> Markup:
    """Returns a line's HTML, with all its words escaped."""
    tags = [_tag(tag) for tag in line.tags]
    quote = quoted(line.quote, MAX_INTENT_LENGTH) if line.quote else ""
    text = span(colour_class(line.character), line.text) if line.character and line.text else line.text
    parts = [*tags, text] if line.tone == "aloud" else [text, quote, *tags]
    words = spaced(*parts, span("aside", line.aside))
    if line.figure:
        words = box("line", span("", words), span("figure", line.figure))
    return box(
        line.tone,
        box("dice", *map(_die, line.dice)),
        words,
        box("meters", *map(_meter, line.meters)),
    )


def _tag(tag: Tag) -> Markup:
    if tag.colour:
        return span(f"tag coloured {tag.colour.lower()}", tag.text)
    return span("tag bad" if tag.bad else "tag", tag.text)


def _meter(one: Meter) -> Markup:
    return box("", box("label", one.label), meter(one.value, one.most, one.name.lower()))


def _die(die: Die) -> Markup:
    if die.success:
        return box("die success", die.face)
    return box("die one" if die.face == 1 else "die", die.face)
