"""The obvious builds, for comparison: the stock encoder with nearest neighbours, and with logistic regression."""

import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from assistant.games.elshore.rules.terms import TYPICAL_COST
from assistant.training.corpus import Line, read_corpus
from assistant.training.evaluate import Answer, Figures, elshore_figures, percent, read_rows
from assistant.training.network import load_pretrained

STOCK = "sentence-transformers/all-MiniLM-L6-v2"


def _reading(line: Line) -> str:
    return "+".join(sorted(line.labels.get("elshore.domain", ["none"])))


def baselines(folder: Path, corpus: Path) -> dict[str, Figures]:
    """Both learn from the whole corpus, as the shipped model does."""
    stock = load_pretrained(STOCK)

    def encode(texts: list[str]) -> Any:
        return stock.encode(texts, normalize_embeddings=True)

    lines = [line for bundle in read_corpus(corpus) for line in bundle.lines]
    vectors = encode([line.text for line in lines])
    one = cache(lambda text: encode([text]))
    columns = {}
    for title, learner in {
        "Stock, neighbours": KNeighborsClassifier(7, weights="distance"),
        "Stock, regression": LogisticRegression(C=10, max_iter=500),
    }.items():
        heads = {}
        for head in ("elshore.command", "elshore.tier", "elshore.universal", "dyspedi.approach"):
            rows = [at for at, line in enumerate(lines) if head in line.labels]
            answers = [
                _reading(lines[at]) if head == "elshore.command" else next(iter(lines[at].labels[head])) for at in rows
            ]
            heads[head] = clone(learner).fit(vectors[rows], answers)
        columns[title] = _score(folder, heads, one)

    entries = read_rows(folder, "unrelated*.jsonl")
    names = np.array([entry["name"] for entry in entries for _ in entry["examples"]])
    examples = encode([text for entry in entries for text in entry["examples"]])
    found = (
        name == entry["name"]
        for entry in entries
        for name in names[(encode(entry["questions"]) @ examples.T).argmax(1)]
    )
    columns["Stock, neighbours"]["Unrelated catalogue, right entry"] = percent(found)
    return columns


def _score(folder: Path, heads: dict[str, Any], encode: Any) -> Figures:
    def chances(head: str, text: str) -> list[tuple[float, str]]:
        return sorted(zip(heads[head].predict_proba(encode(text))[0], heads[head].classes_, strict=True), reverse=True)

    def answer(text: str) -> Answer:
        everything = chances("elshore.command", text)
        readings = [(chance, name.split("+")) for chance, name in everything if name != "none"]
        confidence = readings[0][0] / (sum(chance for chance, _ in readings) or 1)
        tiers = chances("elshore.tier", text)
        # The likeliest tier decides, and the others only order prices within it.
        cost = TYPICAL_COST[tiers[0][1]] * (
            1 + sum(chance * math.log(TYPICAL_COST[name]) for chance, name in tiers) / 100
        )
        universal = chances("elshore.universal", text)[0][1] if readings[0][1] == ["Universal"] else ""
        return Answer(everything[0][1] != "none", [names for _, names in readings], confidence, cost, universal)

    rows = read_rows(folder, "dyspedi*.jsonl")
    right = percent(
        chances("dyspedi.approach", row["text"])[0][1] == f"{row['force']} {row['approach']}" for row in rows
    )
    return elshore_figures(folder, answer)[0] | {"Dyspedi force and approach right": right}
