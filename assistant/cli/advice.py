"""`suggest` and `odds`, which change nothing."""

import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from assistant.cli.opening import opened_for_advice
from assistant.cli.options import AnyCampaignFile, AsJson, GameName
from assistant.cli.printing import print_json, print_lines, suggestion_lines
from assistant.errors import AdjudicatorError, InputError
from assistant.language.text import MAX_INTENT_LENGTH

if TYPE_CHECKING:
    from assistant.games.suggestion import AnySuggestion

app = typer.Typer()


@app.command()
def suggest(
    text: Annotated[str | None, typer.Argument(help="What the player wants, in their words.")] = None,
    game: GameName = None,
    campaign: AnyCampaignFile = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="The character who would do it.")] = None,
    effect: Annotated[list[str] | None, typer.Option(help="Elshore: price it as this effect or entry.")] = None,
    batch: Annotated[str | None, typer.Option(metavar="FILE", help="One intent a line; - is standard input.")] = None,
    as_json: AsJson = False,
) -> None:
    """Suggest terms for an intent."""
    from assistant.advice import adviser
    from assistant.games.registry import game_named
    from assistant.language.intent import Intent

    if (text is None) == (batch is None):
        raise InputError('Give one intent, as in: adjudicate suggest "seal this door". Or give --batch FILE.')
    if by and not campaign:
        raise InputError("--by names a character, so it needs --campaign.")
    ask: Callable[[Intent], AnySuggestion]
    read: Callable[[str], Intent] = Intent.read
    if campaign:
        table = opened_for_advice(campaign, game)
        played = table.game
        read = table.read_intent
        ask = partial(table.suggest, character=table.state.character(by).name if by else None)
    else:
        played = game_named(game or "elshore")
        ask = partial(adviser.suggest, game=played.name)

    def answer(words: str) -> None:
        intent = read(words).edited(effects=effect) if effect else read(words)
        if as_json:
            print_json(ask(intent))
        else:
            print_lines(suggestion_lines(played, ask(intent)))

    if batch is None:
        answer(text or "")
        return
    for line in _lines(batch):
        try:
            answer(_decoded(line))
        except AdjudicatorError as error:
            _print_error(error, as_json)
        if not as_json:
            print(flush=True)


def _print_error(error: AdjudicatorError, as_json: bool) -> None:
    if as_json:
        print_json({"error": str(error)})
    else:
        print(error)


def _decoded(line: bytes) -> str:
    """Returns a line's text. Another encoding is refused, since it would get an answer to words that nobody wrote."""
    text = line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
    if len(text) <= MAX_INTENT_LENGTH and ("\ufffd" in text or "\0" in text):
        raise InputError("That line is not UTF-8 text. Save the intents as UTF-8.")
    return text


def _lines(name: str) -> Iterator[bytes]:
    """Yields a batch's lines. An endless one is cut off, and so refused as too long, without filling the memory."""
    try:
        source: BinaryIO = sys.stdin.buffer if name == "-" else open(name, "rb")  # noqa: PTH123, SIM115
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from error
    limit = 5 * MAX_INTENT_LENGTH
    with nullcontext() if name == "-" else source:
        for line in iter(partial(source.readline, limit), b""):
            rest = line
            while len(rest) == limit and not rest.endswith(b"\n"):
                rest = source.readline(limit)
            yield from line.splitlines()


@app.command()
def odds(
    dice: int,
    difficulty: int,
    sides: Annotated[int, typer.Option(help="The size of the die.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of an Elshore roll."""
    from assistant.games.elshore.rules import dice as rules
    from assistant.games.elshore.rules.wording import odds_line

    exact = rules.odds(dice, difficulty, sides)
    chances = {name: float(chance) for name, chance in exact._asdict().items()}
    if as_json:
        print_json({**chances, "failure": float(1 - exact.success), "dice": dice, "difficulty": difficulty})
    else:
        print(odds_line(exact))
