"""As much of an analysis as it takes to compare two texts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.games.game import AnyGame
from assistant.games.rescaling import Spans, read_spans
from assistant.games.scale_reading import given_steps
from assistant.games.suggestion import AnySuggestion
from assistant.language.analysis import SURELY_REFERS_BACK, Analysis
from assistant.language.encoding import Vector
from assistant.language.sameness import Traits, gist, roots
from assistant.language.scale import Axis

_BYTE = 127
_SIZE_PLACES = 3


class Baseline(NamedTuple):
    """What the catalogue alone suggests for some words. The table's rulings are measured against it."""

    group: str
    amount: int
    scales: bool
    """False for a fixed amount."""
    effects: Sequence[str]
    scale: dict[Axis, str]
    things: dict[str, int]
    """How many of each thing is made."""
    trigger: bool
    is_a_pair: bool
    is_command: bool

    @property
    def count_made(self) -> int:
        """How many things are made in all. It is 1 if the words do not say."""
        return sum(self.things.values()) or 1


class AnalysisSummary(NamedTuple):
    """Everything but the vectors of its traits is plain JSON."""

    traits: Traits
    steps: dict[Axis, str]
    """The scale that is stated."""
    spans: Spans
    kind: str
    """The likeliest answer of the game's `kind_head`."""
    baseline: Baseline
    refers_back: bool
    """Whether the words surely mean nothing without an earlier ruling."""

    @property
    def gist(self) -> str:
        """The words that carry the request. It is blank if there are none, as in a line of emoji."""
        return self.traits.gist

    def repeats(self, other: "AnalysisSummary") -> bool:
        """Returns whether two texts ask for the same thing in the same words, and at the same scale."""
        return self.gist == other.gist and self.steps == other.steps


def summarise(game: AnyGame, analysis: Analysis, by_the_catalogue: AnySuggestion) -> AnalysisSummary:
    """Returns the summary of an analysis, and of what the catalogue alone suggests for it."""
    terms = by_the_catalogue.terms
    effects, scale = by_the_catalogue.reading_of(terms)
    things = dict(by_the_catalogue.things_made)
    return AnalysisSummary(
        traits=traits_of(game, analysis),
        steps=given_steps(analysis),
        spans=read_spans(analysis),
        kind=analysis.likeliest(game.kind_head),
        baseline=Baseline(
            terms.group,
            terms.amount or 1,
            terms.scales,
            effects,
            scale,
            things,
            by_the_catalogue.waits,
            bool(by_the_catalogue.parts),
            by_the_catalogue.is_command,
        ),
        refers_back=analysis.follow_up_chance >= SURELY_REFERS_BACK,
    )


def traits_of(game: AnyGame, analysis: Analysis) -> Traits:
    """Returns a text's traits, rounded as the file rounds them, so that it scores the same after a restart."""
    return Traits(
        vector=unpacked(packed(analysis.encoding.vector)),
        kinds=unpacked(packed(roots(analysis.chances[game.kind_head]))),
        gist=gist(analysis.wording),
        size=round(math.log(analysis.sizes[game.size_head]), _SIZE_PLACES),
    )


def packed(vector: Vector) -> NDArray[np.int8]:
    """Returns a vector as one byte for each of its numbers, which are from -1 to 1."""
    return np.rint(vector * _BYTE).astype(np.int8)


def unpacked(numbers: NDArray[np.int8]) -> Vector:
    """Returns the vector, or each row of vectors, that `packed` gave."""
    return numbers.astype(np.float32) / np.float32(_BYTE)
