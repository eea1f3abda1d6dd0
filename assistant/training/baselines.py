"""The obvious builds, for comparison: the stock encoder with nearest neighbours, and with logistic regression."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from assistant.games.elshore.rules.terms import TYPICAL_COST
from assistant.language.encoding import Vector
from assistant.training.corpus import lines_of, read_corpus
from assistant.training.lines import Line
from assistant.training.network import load_pretrained
from assistant.training.scoring import (
    Answer,
    DyspediAnswer,
    Figures,
    dyspedi_figures,
    elshore_figures,
    percent,
    read_rows,
)

STOCK = "sentence-transformers/all-MiniLM-L6-v2"

_HEADS = ("effect", "dyspedi.action", "elshore.command", "elshore.tier", "elshore.universal", "dyspedi.approach")
_NOT_A_COMMAND = "none"
_NOT_ATTEMPTED = ("Another target, the same price", "Dyspedi, stated points right")
"""A baseline's price is a smooth estimate, and it does no sums."""
_TIE_BREAK_DIVISOR = 100
"""Keeps what the less likely tiers add to a price too small to move it into another tier."""


class _Guess(NamedTuple):
    chance: float
    name: str


class _StockEncoder:
    def __init__(self) -> None:
        self._model = load_pretrained(STOCK)
        self._known: dict[str, Vector] = {}

    def encode(self, texts: list[str]) -> Vector:
        """Returns a unit vector for each text."""
        vectors: Vector = self._model.encode(texts, normalize_embeddings=True)
        return vectors

    def encode_one(self, text: str) -> Vector:
        """Returns a matrix of one row. It is kept, since every head of every baseline asks for it."""
        if text not in self._known:
            self._known[text] = self.encode([text])
        return self._known[text]


class _Baseline:
    """One kind of classifier, fitted for each head on the stock encoder's vectors."""

    def __init__(self, encoder: _StockEncoder, learner: BaseEstimator, lines: list[Line], vectors: Vector) -> None:
        self._encoder = encoder
        self._classifiers = {}
        for head in _HEADS:
            indices = [index for index, line in enumerate(lines) if head in line.labels]
            answers = [_right_answer(head, lines[index]) for index in indices]
            self._classifiers[head] = clone(learner).fit(vectors[indices], answers)

    def elshore_answer(self, text: str) -> Answer:
        """Returns what it makes of an Elshore intent."""
        guesses = self._guesses("elshore.command", text)
        commands = [guess for guess in guesses if guess.name != _NOT_A_COMMAND]
        chance_of_a_command = sum(guess.chance for guess in commands)
        confidence = commands[0].chance / chance_of_a_command if chance_of_a_command else 0.0
        is_universal = commands[0].name == "Universal"
        return Answer(
            is_command=guesses[0].name != _NOT_A_COMMAND,
            readings=[guess.name.split("+") for guess in commands],
            confidence=confidence,
            cost=self._cost(text),
            operation=self._guesses("elshore.universal", text)[0].name if is_universal else "",
            effect=self._guesses("effect", text)[0].name,
        )

    def dyspedi_answer(self, text: str) -> DyspediAnswer:
        """Returns what it makes of a Dyspedi intent. It does no sums."""
        is_action = self._guesses("dyspedi.action", text)[0].name == "yes"
        return DyspediAnswer(is_action, self._guesses("dyspedi.approach", text)[0].name)

    def _cost(self, text: str) -> float:
        # The likeliest tier decides, and the others only order prices within it.
        tiers = self._guesses("elshore.tier", text)
        expected_log_cost = sum(guess.chance * math.log(TYPICAL_COST[guess.name]) for guess in tiers)
        return TYPICAL_COST[tiers[0].name] * (1 + expected_log_cost / _TIE_BREAK_DIVISOR)

    def _guesses(self, head: str, text: str) -> list[_Guess]:
        """Returns a head's answers, the likeliest first."""
        classifier = self._classifiers[head]
        chances = classifier.predict_proba(self._encoder.encode_one(text))[0]
        guesses = [_Guess(chance, name) for chance, name in zip(chances, classifier.classes_, strict=True)]
        return sorted(guesses, reverse=True)


def baselines(folder: Path, corpus: Path) -> dict[str, Figures]:
    """Returns each baseline's figures, by its title. Both learn from the whole corpus, as the shipped model does."""
    encoder = _StockEncoder()
    lines = lines_of(read_corpus(corpus))
    vectors = encoder.encode([line.text for line in lines])
    learners = {
        "Stock, neighbours": KNeighborsClassifier(n_neighbors=7, weights="distance"),
        "Stock, regression": LogisticRegression(C=10, max_iter=500),
    }
    columns = {}
    for title, learner in learners.items():
        baseline = _Baseline(encoder, learner, lines, vectors)
        figures, _ = elshore_figures(folder, baseline.elshore_answer)
        figures |= dyspedi_figures(folder, baseline.dyspedi_answer)
        columns[title] = {name: figure for name, figure in figures.items() if name not in _NOT_ATTEMPTED}
    columns["Stock, neighbours"]["Unrelated catalogue, right entry"] = _nearest_example_score(folder, encoder)
    return columns


def _right_answer(head: str, line: Line) -> str:
    """Returns a line's class. The command head has one for each set of domains, and one for what is no command."""
    if head != "elshore.command":
        return line.first_answer(head)
    return "+".join(sorted(line.answers("elshore.domain"))) or _NOT_A_COMMAND


def _nearest_example_score(folder: Path, encoder: _StockEncoder) -> float:
    """Returns how often a question's nearest example in the unrelated catalogue is one of its own entry's."""
    entries = read_rows(folder, "unrelated*.jsonl")
    entry_names = np.array([entry["name"] for entry in entries for _ in entry["examples"]])
    examples = encoder.encode([text for entry in entries for text in entry["examples"]])
    hits = []
    for entry in entries:
        nearest = (encoder.encode(entry["questions"]) @ examples.T).argmax(1)
        hits += [name == entry["name"] for name in entry_names[nearest]]
    return percent(hits)
