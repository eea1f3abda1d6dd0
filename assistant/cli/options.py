"""The options that several commands share, and how they are read and answered."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from assistant.errors import InputError

if TYPE_CHECKING:
    from assistant.campaign.campaign import Campaign
    from assistant.storage.snapshot import Snapshot

_CAMPAIGN = typer.Option("--campaign", "-c", metavar="FILE", envvar="ADJUDICATOR_CAMPAIGN", help="The campaign file.")

CampaignFile = Annotated[Path, _CAMPAIGN]
AnyCampaignFile = Annotated[Path | None, _CAMPAIGN]
GameName = Annotated[str | None, typer.Option("--game", metavar="GAME", help="elshore (the default) or dyspedi.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
ForPlayers = Annotated[bool, typer.Option("--players", help="Leave out what only the GM may see.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write a new file, in place of standard output.")]
RulingNumber = Annotated[int, typer.Argument(metavar="RULING", help="The ruling's number.")]
Fields = Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...", help="A dot nests: dots.Aegis=2.")]


def opened(path: Path, game: str | None = None) -> "Campaign":
    """`game` is the one that the command is for, if it is not for both."""
    from assistant.campaign.campaign import Campaign

    campaign = Campaign(path)
    if game and campaign.game.name != game.casefold():
        raise InputError(f"{path} is a campaign of {campaign.game.title}, not {game.capitalize()}.")
    return campaign


def studied(path: Path, game: str | None = None) -> "Campaign":
    """Opened, and with its words read. That takes a while only once, after the model has changed."""
    campaign = opened(path, game)
    with progress_bar("Reading the campaign with the new model") as progress:
        campaign.adviser.catch_up(campaign.snapshot(), progress)
    return campaign


def snapshot_of(path: Path | None, game: str | None) -> "Snapshot":
    from assistant.games.registry import game_named
    from assistant.storage.snapshot import Snapshot

    return opened(path, game).snapshot() if path else Snapshot(game_named(game or "elshore"))


def read_fields(pairs: Sequence[str] | None) -> dict[str, Any]:
    """`level=3 dots.Aegis=2 tokens=["relic"]` as a mapping. Lists, objects and null are JSON; the rest stays text."""
    fields: dict[str, Any] = {}
    for pair in pairs or ():
        path, equals, text = pair.partition("=")
        *parents, last = path.split(".")
        target: Any = fields
        for parent in parents:
            target = target.setdefault(parent, {}) if isinstance(target, dict) else None
        if not equals or not isinstance(target, dict):
            raise InputError(f"“{pair}” is not in the form FIELD=VALUE, or clashes with an earlier field.")
        try:
            target[last] = json.loads(text) if text[:1] in ("[", "{") or text == "null" else text
        except (ValueError, RecursionError):
            target[last] = text
    return fields


def deliver(text: str, output: Path | None) -> None:
    """Excel reads CSV as UTF-8 only after a byte-order mark, which a script reading the output would not expect."""
    if output is None:
        print(text, end="")
        return
    try:
        with output.open("x", encoding="utf-8-sig" if output.suffix.lower() == ".csv" else "utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"{output} cannot be written: {error.strerror}.") from error


def print_json(value: object) -> None:
    from pydantic_core import to_json

    print(to_json(value).decode(), flush=True)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Drawn on standard error, in a terminal, from the first report of work to do."""
    with ExitStack() as stack:

        @cache
        def start() -> Callable[..., None]:
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True)
            progress = stack.enter_context(Progress(console=console, transient=True, disable=not console.is_terminal))
            return partial(progress.update, progress.add_task(description))

        yield lambda done, total: start()(completed=done, total=total)
