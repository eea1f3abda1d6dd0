"""Fits the served heads with scikit-learn on the exported encoder's own features, and calibrates them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rich.progress import Progress
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss

from assistant.language.encoder import Encoder
from assistant.language.encoding import Vector
from assistant.language.heads import Heads
from assistant.training.corpus import Line
from assistant.training.noise import Noise

REGULARISATION = 0.01


def fit_heads(taught: Sequence[Line], held_out: Sequence[Line], folder: Path, progress: Progress) -> Heads:
    """The encoder has seen `taught`, so only `held_out` can say how sure a head has a right to be."""
    encoder = Encoder(folder)
    noise = Noise(taught, seed=1)
    lines = [*taught, *(noise.joined() for _ in range(len(taught) // 15))]
    texts = [*(line.text for line in held_out), *map(noise.roughen, lines)]
    features = np.stack([encoder.encode(text).features for text in progress.track(texts, description="Encoding")])
    centre = features.mean(axis=0)
    checks, features = features[: len(held_out)] - centre, features[len(held_out) :] - centre

    rows: list[tuple[str, str, Vector, float]] = []
    for head in progress.track(sorted({head for line in taught for head in line.labels}), description="Fitting heads"):
        seen, answers, shares = _examples(head, lines)
        model = LogisticRegression(C=REGULARISATION, max_iter=300).fit(features[seen], answers, shares)
        weights, biases = model.coef_, model.intercept_
        if len(model.classes_) == 2:
            weights, biases = np.vstack([0 * weights, weights]), np.hstack([0, biases])
        sharpness = _sharpness(head, held_out, checks @ weights.T + biases, model.classes_.tolist())
        rows += [(head, *row) for row in zip(model.classes_, weights * sharpness, biases * sharpness, strict=True)]
    for head in sorted({head for line in taught for head in line.sizes}):
        seen = [row for row, line in enumerate(lines) if head in line.sizes]
        model = Ridge(alpha=100).fit(features[seen], [lines[row].sizes[head] for row in seen])
        rows.append((head, "", model.coef_, model.intercept_))
    names, labels, all_weights, all_biases = zip(*rows, strict=True)
    matrix = np.array(all_weights, np.float32)
    return Heads(list(names), list(labels), matrix, np.array(all_biases, np.float32) - matrix @ centre)


def _examples(head: str, lines: Sequence[Line]) -> tuple[list[int], list[str], list[float]]:
    """The row, answer and share of each right answer that the lines give for one head."""
    found = [(row, *answer) for row, line in enumerate(lines) for answer in line.labels.get(head, {}).items()]
    return [row for row, _, _ in found], [answer for _, answer, _ in found], [share for _, _, share in found]


def _sharpness(head: str, held_out: Sequence[Line], scores: Vector, classes: list[str]) -> float:
    """Temperature scaling: the factor on a head's scores that makes its held-out answers likeliest."""
    rows, answers, shares = _examples(head, held_out)
    if len(rows) < 30 or not set(answers) <= set(classes):
        return 1.0

    def loss(factor: float) -> float:
        chances = softmax(factor * scores[rows].astype(np.float64), axis=1)
        return float(log_loss(answers, chances, sample_weight=shares, labels=classes))

    return float(minimize_scalar(loss, bounds=(0.3, 1.5), method="bounded").x)
