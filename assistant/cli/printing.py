"""Suggestions and prompts as plain text, for either game. Nothing here is markup, so people's words print as typed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.games.game import AnyGame
    from assistant.games.prompt import Field, Line, Option, Prompt
    from assistant.games.suggestion import AnySuggestion

SHOWN = 3
"""How many precedents and entries a suggestion lists."""

# The short command for each action that has one, by its tag. Any other is taken with `adjudicate prompt`.
_COMMANDS = {
    "commit": "commit {}",
    "decline": "decline {}",
    "requote": "requote {}",
    "roll": "roll {}",
    "settle-backlash": 'backlash {} "what happens"',
    "spend": "siphon {} POINTS",
    "name-fate": 'fate {} "what becomes of them"',
    "deal-injury": "injure {} POINTS",
    "divide-injury": "divide {} NAME.FORCE=POINTS ...",
    "confirm-death": "death {}, with --spare if they live",
}


def print_lines(lines: Iterable[str]) -> None:
    """Prints each text that is not blank on one line, so that a break in someone's words cannot forge another."""
    for line in lines:
        if line.strip():
            print(" ".join(line.splitlines()))


def print_json(value: object) -> None:
    """Prints models, or anything that holds them, as one line of JSON."""
    from pydantic_core import to_json

    print(to_json(value).decode(), flush=True)


def suggestion_lines(game: "AnyGame", suggestion: "AnySuggestion") -> list[str]:
    """Returns a suggestion's terms, its price line by line, and what it rests on."""
    from assistant.games.phrases import shortened

    if suggestion.answer:
        return [suggestion.answer.text]
    headline, *remarks = game.prompts.describe(suggestion)
    lines = [f"{headline}. Confidence {suggestion.confidence:.0%}."]
    lines += [f"  {line.amount:>7,}  {line.reason}" for line in suggestion.price_lines]
    if suggestion.builds_on:
        lines.append(f"Builds on #{suggestion.builds_on.ruling}, “{shortened(suggestion.builds_on.intent)}”")
    lines += [f"Alone, “{shortened(part.intent)}” is {part.terms}" for part in suggestion.parts]
    lines += [*suggestion.notes, *remarks]
    close = [past for past in suggestion.precedents if past.close]
    if close:
        lines.append("Precedents:")
    for past in close[:SHOWN]:
        limits = f" ({past.limits})" if past.limits else ""
        lines.append(f"  #{past.ruling} “{shortened(past.intent)}”: {past.verdict}{limits}")
    if suggestion.catalogue_terms:
        lines.append(f"The catalogue's price: {suggestion.catalogue_terms}")
    if suggestion.operations:
        lines.append("Catalogue (house values):")
    return lines + [f"  {entry.name}: {entry.terms}" for entry in suggestion.operations[:SHOWN]]


def line_text(line: "Line") -> str:
    """Returns one of a prompt's lines."""
    parts = [" ".join(str(die.face) for die in line.dice), line.text, f"“{line.quote}”" if line.quote else ""]
    words = " ".join(part for part in parts if part)
    if line.figure:
        words += f": {line.figure}"
    notes = [note for note in (*(tag.text for tag in line.tags), line.aside) if note]
    return f"{words} ({', '.join(notes)})" if notes else words


def prompt_lines(prompt: "Prompt") -> list[str]:
    """Returns a whole prompt: what it says, its fields and its options."""
    return [*map(line_text, prompt.lines), *map(_field_text, prompt.fields), *map(_option_text, prompt.options)]


def next_step_lines(prompt: "Prompt") -> list[str]:
    """Returns what an open ruling's prompt says, less whose it is, and the commands that answer it."""
    commands: dict[str, None] = {}
    for option in prompt.options:
        if option.action and option.action.action in _COMMANDS:
            commands[f"adjudicate {_COMMANDS[option.action.action].format(prompt.topic.ruling)}"] = None
    lines = [f"  {line_text(line)}" for line in prompt.lines if line.tone != "subject"]
    return [*lines, f"Next: {', or '.join(commands)}" if commands else ""]


def _field_text(field: "Field") -> str:
    value = ", ".join(field.value) if isinstance(field.value, tuple) else str(field.value)
    text = f"  {field.name}={value}  {field.label}"
    if field.choices or field.hint:
        text += f" ({', '.join(field.choices) or field.hint})"
    return f"{text}. {field.problem}" if field.problem else text


def _option_text(option: "Option") -> str:
    remark = option.problem or option.effect
    return f"  [{option.name}] {option.label}" + (f". {remark}" if remark else "")
