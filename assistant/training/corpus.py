"""Reads the corpus and the catalogue's examples into labelled lines. The formats are in the corpus's README."""

import json
import math
import random
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from assistant.advice.catalogue import built_in
from assistant.errors import InputError
from assistant.games import elshore
from assistant.games.elshore.rules.terms import DOMAINS, TYPICAL_COST, domain_of, tier
from assistant.games.operation import BaseOperation
from assistant.games.registry import GAMES
from assistant.language.scale import STEPS

HELD_OUT_ONE_IN = 14
ELSHORE_COLUMNS = ("label", "price", "effect", "scale", "text")
DYSPEDI_COLUMNS = ("label", "size", "text")

_NOT_A_COMMAND = "none"
_NO_AMOUNT = "-"
_PRIMARY_WEIGHT = 1.2
"""Beside 1 for each other domain or effect of a combined command, so that the model learns which comes first."""
_BEST_WEIGHT = 2.5
"""Beside 1 for each other effect that a fair GM could choose."""
_STEP_LETTERS = ("1fscn", "hbrlvg", "nsmf", "ishdwf", "-o+")
_TRIGGER_LETTER = "T"
_ALTERNATIVES = re.compile(r"\{([^{}]+)\}")

Labels = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Line:
    text: str
    labels: Labels = field(default_factory=dict)
    """For each head that this line teaches, the share of each right answer."""
    sizes: dict[str, float] = field(default_factory=dict)
    """For each size head that it teaches, the logarithm of the price or total."""
    trick: str = ""
    """Lines that share this name ask for the very same thing."""
    template: str = ""
    """The text with its interchangeable words, as in "mend the {cart/gate}", if it has any."""
    parts: tuple[str, ...] = ()
    """For a line joined from two or three others, their texts."""

    def answers(self, head: str) -> dict[str, float]:
        """Returns the share of each right answer for a head, the primary one first. It is empty if there is none."""
        return self.labels.get(head, {})

    def first_answer(self, head: str) -> str:
        """Returns the only or the primary answer for a head that this line teaches."""
        return next(iter(self.labels[head]))

    def varied(self, rng: random.Random) -> "Line":
        """Returns the line with a random choice of its interchangeable words."""
        if not self.template:
            return self
        return replace(self, text=_ALTERNATIVES.sub(lambda words: rng.choice(words[1].split("/")), self.template))


@dataclass(frozen=True)
class Bundle:
    """Lines that only teach side by side, so they share a batch and are held out together."""

    kind: str
    lines: tuple[Line, ...]

    @property
    def held_out(self) -> bool:
        """Whether it is kept out of training. That depends on its words alone, so it holds as the corpus grows."""
        if self.kind == "operation":
            return False
        return zlib.crc32(self.lines[0].text.encode()) % HELD_OUT_ONE_IN == 0


def read_corpus(folder: Path, limit: int | None = None) -> list[Bundle]:
    """Returns every bundle, or a fixed sample of `limit` of each kind."""
    if not folder.is_dir():
        raise InputError(f"There is no corpus at {folder}. Run this in a checkout, or name one with --corpus.")
    groups_by_kind = {
        "elshore": _each_alone(_elshore_blocks(folder / "elshore")),
        "unseen": _each_alone(_elshore_blocks(folder / "unseen")),
        "dyspedi": _each_alone(_dyspedi_blocks(folder / "dyspedi")),
        "ladder": list(_elshore_blocks(folder / "ladders")),
        "contrast": list(_contrasts(folder / "contrasts")),
        "operation": list(_catalogue_examples()),
        "general": _language_lines(folder / "general", "English"),
        "foreign": _language_lines(folder / "foreign", "other"),
    }
    rng = random.Random(0)
    bundles = []
    for kind, groups in groups_by_kind.items():
        chosen = groups if limit is None else rng.sample(groups, min(limit, len(groups)))
        bundles += [Bundle(kind, lines) for lines in chosen]
    return bundles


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


def domain_labels(domains: list[str]) -> Labels:
    """Returns what a command of these domains, the primary first, teaches each of the heads about domains."""
    shares = _shares(domains, _PRIMARY_WEIGHT)
    labels: Labels = {"elshore.domain": shares, "elshore.count": {str(len(shares)): 1}}
    for domain in DOMAINS:
        labels[f"elshore.uses.{domain}"] = _yes_or_no(domain in domains)
    return labels


def effect_labels(effects: str) -> Labels:
    """Returns what a label teaches the effect head. "a+b" asks for both, and "a/b" is fairly either."""
    if effects == _NO_AMOUNT:
        return {}
    if "+" in effects:
        return {"effect": _shares([part.split("/")[0] for part in effects.split("+")], _PRIMARY_WEIGHT)}
    return {"effect": _shares(effects.split("/"), _BEST_WEIGHT)}


def _shares(answers: list[str], first_weight: float) -> dict[str, float]:
    first, *others = dict.fromkeys(answers)
    share = 1 / (len(others) + first_weight)
    return {first: first_weight * share} | dict.fromkeys(others, share)


def _yes_or_no(is_so: bool) -> dict[str, float]:
    return {"yes" if is_so else "no": 1}


def _scale_labels(letters: str) -> Labels:
    if letters == _NO_AMOUNT:
        return {}
    labels: Labels = {"trigger": _yes_or_no(letters.endswith(_TRIGGER_LETTER))}
    for axis, known, letter in zip(STEPS, _STEP_LETTERS, letters.removesuffix(_TRIGGER_LETTER), strict=True):
        labels[axis] = {STEPS[axis][known.index(letter)]: 1}
    return labels


def _english_line(template: str, labels: Labels, sizes: dict[str, float]) -> Line:
    """Returns a line whose text has the first of each set of interchangeable words."""
    text = _ALTERNATIVES.sub(lambda words: words[1].split("/")[0], template)
    return Line(text, {"language": {"English": 1}, **labels}, sizes, template=template if text != template else "")


def _elshore_line(label: str, price: str, effects: str, scale: str, text: str) -> Line:
    """Returns a line, given a label such as "Aegis+Formcraft" or "Universal:Light", and a tier or a cost."""
    labels: Labels = {"elshore.command": _yes_or_no(label != _NOT_A_COMMAND)}
    if label == _NOT_A_COMMAND:
        return _english_line(text, labels, {})
    domains, _, universal_command = label.partition(":")
    labels |= domain_labels(domains.split("+")) | effect_labels(effects) | _scale_labels(scale)
    if universal_command:
        labels["elshore.universal"] = {universal_command.lower(): 1}
    if price == _NO_AMOUNT:
        return _english_line(text, labels, {})
    cost = TYPICAL_COST[price] if price in TYPICAL_COST else int(price)
    labels["elshore.tier"] = {tier(cost): 1}
    return _english_line(text, labels, {"elshore.size": math.log(cost)})


def _dyspedi_line(label: str, size: str, text: str) -> Line:
    labels: Labels = {"dyspedi.action": _yes_or_no(label != _NOT_A_COMMAND)}
    if label != _NOT_A_COMMAND:
        labels["dyspedi.approach"] = {label: 1}
    if size == _NO_AMOUNT:
        return _english_line(text, labels, {})
    return _english_line(text, labels, {"dyspedi.size": math.log(max(int(size), 1))})


def _elshore_blocks(folder: Path) -> Iterator[tuple[Line, ...]]:
    for block in read_blocks(folder, ELSHORE_COLUMNS):
        yield tuple(_elshore_line(*row) for row in block)


def _dyspedi_blocks(folder: Path) -> Iterator[tuple[Line, ...]]:
    for block in read_blocks(folder, DYSPEDI_COLUMNS):
        yield tuple(_dyspedi_line(*row) for row in block)


def _each_alone(blocks: Iterator[tuple[Line, ...]]) -> list[tuple[Line, ...]]:
    return [(line,) for block in blocks for line in block]


def _contrasts(folder: Path) -> Iterator[tuple[Line, ...]]:
    """Yields the wordings of one trick, with those of another in like words."""
    for json_line in _lines_of_files(folder, "*.jsonl"):
        row = json.loads(json_line)
        if "approach" in row:
            same = [_dyspedi_line(row["approach"], _NO_AMOUNT, text) for text in row["same"]]
            different = [_dyspedi_line(row["different_approach"], _NO_AMOUNT, text) for text in row["different"]]
        else:
            same = [_effect_line(row["effect"], text) for text in row["same"]]
            different = [_effect_line(row["different_effect"], text) for text in row["different"]]
        # A trick's first wording names it.
        yield tuple(replace(line, trick=lines[0].text) for lines in (same, different) for line in lines)


def _effect_line(effects: str | None, text: str) -> Line:
    if effects is None:
        return Line(text)
    return _elshore_line(domain_of(effects), _NO_AMOUNT, effects, _NO_AMOUNT, text)


def _catalogue_examples() -> Iterator[tuple[Line, ...]]:
    for game in sorted(GAMES):
        for entry in built_in(game).values():
            # The model must not learn a secret: its readings are shown to players.
            if not entry.secret:
                yield tuple(_example_line(entry, text) for text in entry.examples)


def _example_line(entry: BaseOperation, text: str) -> Line:
    if not isinstance(entry, elshore.Operation):
        return _dyspedi_line(entry.group, _NO_AMOUNT, text)
    if entry.universal:
        return _elshore_line(f"{entry.attunement}:{entry.name}", str(entry.cost), _NO_AMOUNT, _NO_AMOUNT, text)
    return _elshore_line("+".join(entry.domains), str(entry.cost), entry.effect or _NO_AMOUNT, _NO_AMOUNT, text)


def _language_lines(folder: Path, language: str) -> list[tuple[Line, ...]]:
    return [(Line(text, {"language": {language: 1}}),) for text in _lines_of_files(folder, "*.txt")]


def _lines_of_files(folder: Path, pattern: str) -> Iterator[str]:
    for path in sorted(folder.glob(pattern)):
        yield from _without_comments(path.read_text("utf-8"))


def _without_comments(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line]
    return [line for line in lines if not line.startswith("#")]
