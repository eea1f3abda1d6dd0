"""Reads the corpus and the catalogue's examples into labelled lines. The formats are in the corpus's README."""

import json
import math
import random
import tomllib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from assistant.errors import InputError
from assistant.games.elshore.rules.terms import DOMAINS, TYPICAL_COST, tier
from assistant.resources import CATALOGUE

HELD_OUT_ONE_IN = 14
ELSHORE_COLUMNS = ("label", "price", "effect", "scale", "text")
DYSPEDI_COLUMNS = ("label", "size", "text")

Labels = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Line:
    text: str
    labels: Labels = field(default_factory=dict)
    """For each head that this line teaches, the share of each right answer."""
    sizes: dict[str, float] = field(default_factory=dict)
    """For each size head that it teaches, the logarithm of the price or total."""
    effect: str = ""
    """Lines that share this name ask for the same effect."""
    parts: tuple[str, ...] = ()
    """For a line joined from two others, their texts."""


@dataclass(frozen=True)
class Bundle:
    """Lines that only teach side by side, so they share a batch and are held out together."""

    kind: str
    lines: tuple[Line, ...]

    @property
    def held_out(self) -> bool:
        """Depends on the words alone, so a line keeps its side as the corpus grows."""
        return self.kind != "operation" and zlib.crc32(self.lines[0].text.encode()) % HELD_OUT_ONE_IN == 0


def read_corpus(folder: Path, limit: int | None = None) -> list[Bundle]:
    """Every bundle, or a fixed sample of `limit` of each kind."""
    if not folder.is_dir():
        raise InputError(f"There is no corpus at {folder}. Run this in a checkout, or name one with --corpus.")
    kinds: dict[str, list[tuple[Line, ...]]] = {
        "elshore": [(line,) for block in _elshore_blocks(folder / "elshore") for line in block],
        "unseen": [(line,) for block in _elshore_blocks(folder / "unseen") for line in block],
        "dyspedi": [(_dyspedi(*row),) for block in read_blocks(folder / "dyspedi", DYSPEDI_COLUMNS) for row in block],
        "ladder": list(_elshore_blocks(folder / "ladders")),
        "contrast": list(_contrasts(folder / "contrasts")),
        "operation": list(_operations()),
        "general": [(Line(text, {"language": {"English": 1}}),) for text in _lines(folder / "general", "*.txt")],
        "foreign": [(Line(text, {"language": {"other": 1}}),) for text in _lines(folder / "foreign", "*.txt")],
    }
    chance = random.Random(0)
    return [
        Bundle(kind, lines)
        for kind, groups in kinds.items()
        for lines in (groups if limit is None else chance.sample(groups, min(limit, len(groups))))
    ]


def domain_labels(domains: list[str]) -> Labels:
    primary, *others = dict.fromkeys(domains)
    share = 1 / (len(others) + 1.2)
    return {
        "elshore.domain": {primary: 1.2 * share} | dict.fromkeys(others, share),
        "elshore.count": {str(1 + len(others)): 1},
        **{f"elshore.uses.{domain}": {"yes" if domain in domains else "no": 1} for domain in DOMAINS},
    }


def _elshore(label: str, price: str, text: str) -> Line:
    labels: Labels = {"language": {"English": 1}, "elshore.command": {"no" if label == "none" else "yes": 1}}
    if label == "none":
        return Line(text, labels)
    names, _, universal = label.partition(":")
    labels |= domain_labels(names.split("+"))
    if universal:
        labels["elshore.universal"] = {universal.lower(): 1}
    if price == "-":
        return Line(text, labels)
    cost = TYPICAL_COST.get(price) or int(price)
    labels["elshore.tier"] = {tier(cost): 1}
    return Line(text, labels, {"elshore.size": math.log(cost)})


def _dyspedi(label: str, size: str, text: str) -> Line:
    labels: Labels = {"language": {"English": 1}, "dyspedi.approach": {label: 1}}
    return Line(text, labels, {} if size == "-" else {"dyspedi.size": math.log(max(int(size), 1))})


def _contrasts(folder: Path) -> Iterator[tuple[Line, ...]]:
    for row in map(json.loads, _lines(folder, "*.jsonl")):
        same = [replace(_elshore(row["domain"], "-", text), effect=row["same"][0]) for text in row["same"]]
        yield *same, *(Line(text, effect=row["different"][0]) for text in row["different"])


def _operations() -> Iterator[tuple[Line, ...]]:
    for path in sorted(CATALOGUE.glob("*/*.toml")):
        shared = tomllib.loads(path.read_text("utf-8"))
        # The model must not learn a secret: its readings are shown to players.
        for entry in (entry for entry in shared["operation"] if not entry.get("secret")):
            if "attunement" in shared:
                label = shared["attunement"] + (f":{entry['name']}" if shared["attunement"] == "Universal" else "")
                yield tuple(_elshore(label, str(entry["cost"]), text) for text in entry["examples"])
            else:
                yield tuple(_dyspedi(f"{entry['force']} {entry['approach']}", "-", text) for text in entry["examples"])


def _lines(folder: Path, pattern: str) -> Iterator[str]:
    for path in sorted(folder.glob(pattern)):
        yield from (line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#"))


def _elshore_blocks(folder: Path) -> Iterator[tuple[Line, ...]]:
    for block in read_blocks(folder, ELSHORE_COLUMNS):
        yield tuple(_elshore(label, price, text) for label, price, _effect, _scale, text in block)


def read_blocks(folder: Path, columns: tuple[str, ...]) -> Iterator[list[list[str]]]:
    """Yields each run of rows between blank lines. The last column is the text, which may hold the separator."""
    for path in sorted(folder.glob("*.txt")):
        for block in path.read_text("utf-8").split("\n\n"):
            lines = [line for line in block.splitlines() if line and not line.startswith("#")]
            rows = [line.split(" | ", len(columns) - 1) for line in lines]
            for row in rows:
                if len(row) != len(columns):
                    raise InputError(f"{path.name}: {row[0]!r} is not in the form '{' | '.join(columns)}'.")
            if rows:
                yield rows
