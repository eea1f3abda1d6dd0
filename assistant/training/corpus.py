"""Reads the corpus and the catalogue's examples into labelled lines. The formats are in the corpus's README."""

import json
import random
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from assistant.advice.catalogue import built_in
from assistant.errors import InputError
from assistant.games import elshore
from assistant.games.elshore.rules.terms import domain_of
from assistant.games.operation import BaseOperation
from assistant.games.registry import GAMES
from assistant.training.lines import NO_LABEL, Line, dyspedi_line, elshore_line, question_line, sentence_line, turn_line

HELD_OUT_ONE_IN = 14
ELSHORE_COLUMNS = ("label", "price", "effect", "scale", "text")
DYSPEDI_COLUMNS = ("label", "size", "text")
TALK_COLUMNS = ("label", "text")


@dataclass(frozen=True)
class Bundle:
    """Lines that only teach side by side, so they share a batch and are held out together."""

    kind: str
    lines: tuple[Line, ...]
    unseen: bool = False
    """Whether the encoder never learns from it."""

    @property
    def held_out(self) -> bool:
        """Whether it is kept out of training. That depends on its words alone, so it holds as the corpus grows."""
        if self.kind == "operation":
            return False
        if self.kind == "contrast" and self.unseen:
            # The judge of sameness has far more to learn from these than the heads have.
            return True
        return zlib.crc32(self.lines[0].text.encode()) % HELD_OUT_ONE_IN == 0


def read_corpus(folder: Path, limit: int | None = None) -> list[Bundle]:
    """Returns every bundle, or a fixed sample of `limit` of each kind."""
    if not folder.is_dir():
        raise InputError(f"There is no corpus at {folder}. Run this in a checkout, or name one with --corpus.")
    seen = {
        **_labelled(folder),
        **_talk(folder),
        "operation": list(_catalogue_examples()),
        "general": _language_lines(folder / "general", "English"),
        "foreign": _language_lines(folder / "foreign", "other"),
    }
    rng = random.Random(0)
    bundles = []
    for groups_by_kind, unseen in [(seen, False), (_labelled(folder / "unseen"), True)]:
        for kind, groups in groups_by_kind.items():
            chosen = groups if limit is None else rng.sample(groups, min(limit, len(groups)))
            bundles += [Bundle(kind, lines, unseen) for lines in chosen]
    return bundles


def _labelled(folder: Path) -> dict[str, list[tuple[Line, ...]]]:
    return {
        "elshore": _each_alone(_elshore_blocks(folder / "elshore")),
        "dyspedi": _each_alone(_dyspedi_blocks(folder / "dyspedi")),
        "ladder": list(_elshore_blocks(folder / "ladders")),
        "contrast": list(_contrasts(folder / "contrasts")),
    }


def _talk(folder: Path) -> dict[str, list[tuple[Line, ...]]]:
    def each(name: str, line: Callable[[str, str], Line]) -> list[tuple[Line, ...]]:
        return [(line(*row),) for block in read_blocks(folder / name, TALK_COLUMNS) for row in block]

    questions = {f"{game} question": each(f"questions/{game}", partial(question_line, game)) for game in sorted(GAMES)}
    return {"turn": each("turns", turn_line), "sentence": each("sentences", sentence_line), **questions}


def lines_of(bundles: Iterable[Bundle]) -> list[Line]:
    """Returns every line of some bundles, in order."""
    return [line for bundle in bundles for line in bundle.lines]


def read_blocks(folder: Path, columns: tuple[str, ...]) -> Iterator[list[list[str]]]:
    """Yields each run of rows between blank lines. The last column is the text, which may hold the separator."""
    for path in sorted(folder.glob("*.txt")):
        for block in path.read_text("utf-8").split("\n\n"):
            rows = [line.split(" | ", len(columns) - 1) for line in _without_comments(block)]
            for row in rows:
                if len(row) != len(columns):
                    raise InputError(f"{path.name}: {row[0]!r} is not in the form '{' | '.join(columns)}'.")
            if rows:
                yield rows


def _elshore_blocks(folder: Path) -> Iterator[tuple[Line, ...]]:
    for block in read_blocks(folder, ELSHORE_COLUMNS):
        yield tuple(elshore_line(*row) for row in block)


def _dyspedi_blocks(folder: Path) -> Iterator[tuple[Line, ...]]:
    for block in read_blocks(folder, DYSPEDI_COLUMNS):
        yield tuple(dyspedi_line(*row) for row in block)


def _each_alone(blocks: Iterator[tuple[Line, ...]]) -> list[tuple[Line, ...]]:
    return [(line,) for block in blocks for line in block]


def _contrasts(folder: Path) -> Iterator[tuple[Line, ...]]:
    """Yields the wordings of one trick, with those of another in like words."""
    for json_line in _lines_of_files(folder, "*.jsonl"):
        row = json.loads(json_line)
        if "approach" in row:
            same = [dyspedi_line(row["approach"], NO_LABEL, text) for text in row["same"]]
            different = [dyspedi_line(row["different_approach"], NO_LABEL, text) for text in row["different"]]
        else:
            price, scale = row.get("price", NO_LABEL), row.get("scale", NO_LABEL)
            same = [_effect_line(row["effect"], price, scale, text) for text in row["same"]]
            if "larger" in row:
                same.append(_effect_line(row["effect"], *row["larger"]))
            different = [_effect_line(row["different_effect"], NO_LABEL, NO_LABEL, text) for text in row["different"]]
        # A trick's first wording names it.
        yield tuple(replace(line, trick=lines[0].text) for lines in (same, different) for line in lines)


def _effect_line(effects: str | None, price: str, scale: str, text: str) -> Line:
    if effects is None:
        return Line(text)
    return elshore_line(domain_of(effects), price, effects, scale, text)


def _catalogue_examples() -> Iterator[tuple[Line, ...]]:
    for game in sorted(GAMES):
        for entry in built_in(game).values():
            # The model must not learn a secret: its readings are shown to players.
            if not entry.secret:
                yield tuple(_example_line(entry, text) for text in entry.examples)


def _example_line(entry: BaseOperation, text: str) -> Line:
    if not isinstance(entry, elshore.Operation):
        return dyspedi_line(entry.group, NO_LABEL, text)
    if entry.universal:
        return elshore_line(f"{entry.attunement}:{entry.name}", str(entry.cost), NO_LABEL, NO_LABEL, text)
    return elshore_line("+".join(entry.domains), str(entry.cost), entry.effect or NO_LABEL, NO_LABEL, text)


def _language_lines(folder: Path, language: str) -> list[tuple[Line, ...]]:
    return [(Line(text, {"language": {language: 1}}),) for text in _lines_of_files(folder, "*.txt")]


def _lines_of_files(folder: Path, pattern: str) -> Iterator[str]:
    for path in sorted(folder.glob(pattern)):
        yield from _without_comments(path.read_text("utf-8"))


def _without_comments(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line]
    return [line for line in lines if not line.startswith("#")]
