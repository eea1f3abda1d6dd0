"""The options that several commands share, and how they are read and answered."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]
Fields = Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...", help="A dot nests: dots.Aegis=2.")]


def opened(path: Path, game: str | None = None) -> "Campaign":
    """Returns a campaign. `game` is the one that the command is for, if it is not for both."""
    from assistant.campaign.campaign import Campaign

    campaign = Campaign(path)
    if game and campaign.game.name != game.casefold():
        raise InputError(f"{path} is a campaign of {campaign.game.title}, not {game.capitalize()}.")
    return campaign


def opened_for_advice(path: Path, game: str | None = None) -> "Campaign":
    """Returns a campaign with its words analysed. That takes a while only once, after the model has changed."""
    campaign = opened(path, game)
    with progress_bar("Reading the campaign with the new model") as progress:
        campaign.adviser.catch_up(campaign.snapshot(), progress)
    return campaign


def snapshot_of(path: Path | None, game: str | None) -> "Snapshot":
    """Returns a campaign's snapshot or, with no file, that of a new campaign."""
    from assistant.games.registry import game_named
    from assistant.storage.snapshot import Snapshot

    return opened(path, game).snapshot() if path else Snapshot(game_named(game or "elshore"))


def split_pair(pair: str) -> tuple[str, str]:
    """Returns the two sides of FIELD=VALUE."""
    name, equals, text = pair.partition("=")
    if not equals:
        raise InputError(f"“{pair}” is not in the form FIELD=VALUE.")
    return name, text


def read_value(text: str) -> object:
    """Returns a list, an object or null as JSON has it. Anything else stays text."""
    if text.startswith(("[", "{")) or text == "null":
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text


def read_fields(pairs: Sequence[str] | None) -> dict[str, object]:
    """Returns `level=3 dots.Aegis=2 tokens=["relic"]` as a mapping, in which a dot nests."""
    fields: dict[str, object] = {}
    for path, text in map(split_pair, pairs or ()):
        *parents, last = path.split(".")
        target = fields
        for parent in parents:
            inner = target.setdefault(parent, {})
            if not isinstance(inner, dict):
                raise InputError(f"“{path}” clashes with an earlier field.")
            target = inner
        target[last] = read_value(text)
    return fields


def write_output(text: str, output: Path | None) -> None:
    """Writes an export to standard output, or to a new file, whole or not at all."""
    from assistant.storage.new_file import whole_file

    if output is None:
        print(text, end="")
        return
    # Excel reads CSV as UTF-8 only after a byte-order mark, which a script reading the output would not expect.
    encoding = "utf-8-sig" if output.suffix.lower() == ".csv" else "utf-8"
    with whole_file(output) as scratch:
        scratch.write_text(text, encoding, newline="")


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to report progress to. A bar is drawn in a terminal, from the first report on."""
    with ExitStack() as stack:

        @cache
        def start() -> Callable[..., None]:
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True)
            progress = stack.enter_context(Progress(console=console, transient=True, disable=not console.is_terminal))
            return partial(progress.update, progress.add_task(description))

        yield lambda done, total: start()(completed=done, total=total)
