"""The options that several commands share, and how they are read."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from assistant.errors import InputError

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
