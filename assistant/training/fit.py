"""Fits the served heads with scikit-learn on the exported encoder's own features, and calibrates them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.progress import Progress
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss

from assistant.language.encoder import Encoder
from assistant.language.encoding import Vector
from assistant.language.heads import Heads
from assistant.training.lines import Line
from assistant.training.noise import Noise

LOGISTIC_C = 0.01
MAX_ITERATIONS = 300
RIDGE_ALPHA = 100
LINES_PER_JOINED_LINE = 15
FEWEST_ANSWERS_TO_CALIBRATE = 30
SHARPNESS_BOUNDS = (0.3, 1.5)


class _Encoded(NamedTuple):
    """Some lines, and a row of centred features for each."""

    lines: Sequence[Line]
    features: Vector


class _Answers(NamedTuple):
    """Every right answer that some lines give for one head. A combined command gives several, each with a share."""

    line_indices: list[int]
    names: list[str]
    shares: list[float]


class _HeadRow(NamedTuple):
    """One row of `Heads`."""

    head: str
    answer: str
    weights: Vector
    bias: float


def fit_heads(taught: Sequence[Line], held_out: Sequence[Line], folder: Path, progress: Progress) -> Heads:
    """Returns the heads for the encoder in a folder.

    The encoder has seen `taught`, so only `held_out` can say how sure a head has a right to be.
    """
    encoder = Encoder(folder)
    noise = Noise(taught, seed=1)
    joined = [noise.joined() for _ in range(len(taught) // LINES_PER_JOINED_LINE)]
    lines = [*taught, *joined]
    texts = [line.text for line in held_out] + [noise.roughen(line) for line in lines]
    features = np.stack([encoder.encode(text).features for text in progress.track(texts, description="Encoding")])
    centre = features.mean(axis=0)
    checking = _Encoded(held_out, features[: len(held_out)] - centre)
    training = _Encoded(lines, features[len(held_out) :] - centre)

    rows = []
    label_heads = sorted({head for line in taught for head in line.labels})
    for head in progress.track(label_heads, description="Fitting heads"):
        rows += _fit_label_head(head, training, checking)
    size_heads = sorted({head for line in taught for head in line.sizes})
    rows += [_fit_size_head(head, training) for head in size_heads]

    weights = np.array([row.weights for row in rows], np.float32)
    # The centring is folded into the biases, so that serving takes the features as they come.
    biases = np.array([row.bias for row in rows], np.float32) - weights @ centre
    return Heads([row.head for row in rows], [row.answer for row in rows], weights, biases)


def _fit_label_head(head: str, training: _Encoded, checking: _Encoded) -> list[_HeadRow]:
    answers = _answers(head, training.lines)
    model = LogisticRegression(C=LOGISTIC_C, max_iter=MAX_ITERATIONS)
    model.fit(training.features[answers.line_indices], answers.names, answers.shares)
    classes = model.classes_.tolist()
    weights = model.coef_
    biases = model.intercept_
    if len(classes) == 2:
        # For two classes scikit-learn scores only the second, against a first that scores 0.
        weights = np.vstack([0 * weights, weights])
        biases = np.hstack([0, biases])
    sharpness = _sharpness(head, checking.lines, checking.features @ weights.T + biases, classes)
    scaled = zip(classes, weights * sharpness, biases * sharpness, strict=True)
    return [_HeadRow(head, answer, answer_weights, bias) for answer, answer_weights, bias in scaled]


def _fit_size_head(head: str, training: _Encoded) -> _HeadRow:
    indices = [index for index, line in enumerate(training.lines) if head in line.sizes]
    sizes = [training.lines[index].sizes[head] for index in indices]
    model = Ridge(alpha=RIDGE_ALPHA).fit(training.features[indices], sizes)
    return _HeadRow(head, "", model.coef_, model.intercept_)


def _answers(head: str, lines: Sequence[Line]) -> _Answers:
    answers = _Answers([], [], [])
    for index, line in enumerate(lines):
        for name, share in line.answers(head).items():
            answers.line_indices.append(index)
            answers.names.append(name)
            answers.shares.append(share)
    return answers


def _sharpness(head: str, held_out: Sequence[Line], scores: Vector, classes: list[str]) -> float:
    """Returns the factor on a head's scores that makes its held-out answers likeliest: temperature scaling."""
    answers = _answers(head, held_out)
    has_an_untaught_answer = not set(answers.names) <= set(classes)
    if len(answers.names) < FEWEST_ANSWERS_TO_CALIBRATE or has_an_untaught_answer:
        return 1.0

    def loss(factor: float) -> float:
        chances = softmax(factor * scores[answers.line_indices].astype(np.float64), axis=1)
        return float(log_loss(answers.names, chances, sample_weight=answers.shares, labels=classes))

    return float(minimize_scalar(loss, bounds=SHARPNESS_BOUNDS, method="bounded").x)
