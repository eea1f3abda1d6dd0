"""A campaign's catalogue: the built-in operations, overlaid with the GM's own."""

import re
import tomllib
from collections.abc import Container, Mapping
from functools import cache
from itertools import count

from assistant.games.operation import BaseOperation
from assistant.games.registry import game_named
from assistant.language.text import fold
from assistant.resources import CATALOGUE
from assistant.storage.snapshot import Snapshot


@cache
def built_in(game: str) -> Mapping[str, BaseOperation]:
    operations = {}
    for path in sorted((CATALOGUE / game).glob("*.toml")):
        shared = tomllib.loads(path.read_text("utf-8"))
        for entry in shared.pop("operation"):
            operations[entry["id"]] = game_named(game).operation.model_validate(shared | entry)
    return operations


def everything(snapshot: Snapshot) -> dict[str, BaseOperation]:
    """By id, hidden entries included. A built-in entry gives way to a GM's own of the same name."""
    own = snapshot.own_operations
    names = {fold(entry.name) for entry in own.values()}
    stock = built_in(snapshot.game.name) if snapshot.keeps_built_in else {}
    return {**{key: entry for key, entry in stock.items() if key in own or fold(entry.name) not in names}, **own}


def visible(snapshot: Snapshot, for_players: bool = False) -> list[BaseOperation]:
    entries = [entry for entry in everything(snapshot).values() if not entry.hidden]
    return (
        [snapshot.game.secrecy.public_entry(entry) for entry in entries if not entry.secret] if for_players else entries
    )


def fresh_id(name: str, taken: Container[str]) -> str:
    """The prefix keeps a GM's ids apart from any that a later release builds in."""
    stem = "own-" + "-".join(re.findall(r"\w+", fold(name)))[:60]
    return next(key for number in count(1) if (key := f"{stem}-{number}" if number > 1 else stem) not in taken)
