"""As much of an analysis as it takes to compare two texts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.games.findings import Baseline
from assistant.games.game import AnyGame
from assistant.games.rescaling import Spans, read_spans
from assistant.games.scale_reading import given_steps
from assistant.language.analysis import Analysis
from assistant.language.encoding import Vector
from assistant.language.sameness import gist, point_of
from assistant.language.scale import Axis

_BYTE = 127


class AnalysisSummary(NamedTuple):
    """Everything but the point is plain JSON."""

    point: Vector
    """Where the text lies, for `sameness`."""
    gist: str
    steps: dict[Axis, str]
    """The scale that is stated."""
    spans: Spans
    kind: str
    """The likeliest answer of the game's `kind_head`."""
    baseline: Baseline

    def repeats(self, other: "AnalysisSummary") -> bool:
        """Returns whether two texts ask for the same thing in the same words, and at the same scale."""
        return self.gist == other.gist and self.steps == other.steps


def summarise(analysis: Analysis, game: AnyGame) -> AnalysisSummary:
    """Returns an analysis's summary."""
    kinds = analysis.chances[game.kind_head]
    # The point is rounded as the file rounds it, so that a text scores the same before and after a restart.
    point = unpacked(packed(point_of(analysis.encoding, kinds)))
    steps = given_steps(analysis)
    kind = max(kinds, key=kinds.__getitem__)
    return AnalysisSummary(
        point, gist(analysis.wording), steps, read_spans(analysis), kind, game.advice.baseline(analysis)
    )


def packed(point: Vector) -> NDArray[np.int8]:
    """Returns a point as one byte for each of its numbers, which are from -1 to 1."""
    return np.rint(point * _BYTE).astype(np.int8)


def unpacked(numbers: NDArray[np.int8]) -> Vector:
    """Returns the point, or each row of points, that `packed` gave."""
    return numbers.astype(np.float32) / np.float32(_BYTE)
