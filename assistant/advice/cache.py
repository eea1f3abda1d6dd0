"""A summary of the analysis of each of a campaign's own texts, kept in the file so that it is worked out only once."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from assistant.advice.analysing import analyse
from assistant.errors import StorageError
from assistant.games.amounts import answered_growth
from assistant.games.findings import Baseline
from assistant.games.game import AnyGame
from assistant.games.scale_reading import likeliest_scale
from assistant.language.analysis import Analysis
from assistant.language.encoding import Vector
from assistant.language.intent import Intent
from assistant.language.model import checksum, served_model
from assistant.language.passages import fits_in_a_passage
from assistant.language.sameness import gist
from assistant.language.scale import Axis
from assistant.storage.records import Records, Transaction
from assistant.storage.vectors import CachedText, read_cached, write_cached

Progress = Callable[[int, int], object]
"""Is told how many texts are done, and how many there are."""

REPORT_EVERY = 50
EFFECTS_KEPT = 4
CHANCE_PLACES = 3


class AnalysisSummary(NamedTuple):
    """As much of an analysis as it takes to compare two texts."""

    vector: Vector
    gist: str
    steps: dict[Axis, str]
    size: float
    baseline: Baseline
    effects: dict[str, float]
    """The likeliest effects' probabilities, the likeliest first."""
    scale: dict[Axis, str]
    """The likeliest step on every axis. `steps` has only those that are stated."""

    def repeats(self, other: "AnalysisSummary") -> bool:
        """Returns whether two texts ask for the same thing in the same words, and at the same scale."""
        return self.gist == other.gist and self.steps == other.steps


def summarise(analysis: Analysis, game: AnyGame) -> AnalysisSummary:
    """Returns an analysis's summary."""
    # The vector is rounded as the file rounds it, so that a text scores the same before and after a restart.
    vector = analysis.encoding.vector.astype(np.float16).astype(np.float32)
    wording = analysis.wording
    size = analysis.sizes[f"{game.name}.size"] * answered_growth(wording)
    chances = analysis.chances["effect"]
    effects = {
        name: round(chances[name], CHANCE_PLACES) for name in nlargest(EFFECTS_KEPT, chances, chances.__getitem__)
    }
    baseline = game.advice.baseline(analysis)
    return AnalysisSummary(vector, gist(wording), wording.steps, size, baseline, effects, likeliest_scale(analysis))


class AnalysisCache:
    """With no `records`, there is no campaign and nothing is kept."""

    def __init__(self, game: AnyGame, records: Records | None) -> None:
        self._game = game
        self._records = records

    def summaries(self, texts: Collection[str], progress: Progress | None = None) -> dict[str, AnalysisSummary]:
        """Returns each text's summary. Only after the model has changed is any missing from the file."""
        stored = self.stored(texts)
        fresh = self.analyse(set(texts) - stored.keys(), progress)
        if fresh and self._records:
            # A file that cannot take them still opens.
            with suppress(StorageError), self._records.writing() as transaction:
                self.keep(transaction, fresh)
        return stored | fresh

    def missing(self, texts: Collection[str], progress: Progress | None = None) -> dict[str, AnalysisSummary]:
        """Returns the summaries that the file lacks. Call it before a write begins, and `keep` them within it."""
        return self.analyse(set(texts) - self.stored(texts).keys(), progress)

    def analyse(self, texts: Collection[str], progress: Progress | None = None) -> dict[str, AnalysisSummary]:
        """Returns each text's summary, worked out afresh."""
        summaries = {}
        for done, text in enumerate(texts):
            if progress and done % REPORT_EVERY == 0:
                progress(done, len(texts))
            # An entry's name and description together may pass the limit on an intent, so this is not validated.
            intent = Intent.model_construct(words=text)
            summaries[text] = summarise(analyse(self._game, intent), self._game)
        return summaries

    def keep(self, transaction: Transaction, summaries: dict[str, AnalysisSummary]) -> None:
        """Stores some summaries."""
        rows = []
        for text, summary in summaries.items():
            facts = json.dumps(summary[1:], separators=(",", ":"))
            rows.append(CachedText(_key(text), facts, summary.vector.astype(np.float16).tobytes()))
        write_cached(transaction, served_model().version, rows)

    def stored(self, texts: Collection[str]) -> dict[str, AnalysisSummary]:
        """Returns the summaries that the file has."""
        if self._records is None or not texts:
            return {}
        text_of_key = {_key(text): text for text in texts}
        with self._records.reading() as transaction:
            rows = read_cached(transaction, served_model().version, text_of_key)
        if not rows:
            return {}
        # Thousands of rows are read far sooner as one array than one at a time.
        packed = np.frombuffer(b"".join(row.vector for row in rows), np.float16)
        vectors = packed.reshape(len(rows), -1).astype(np.float32)
        all_facts = json.loads("[" + ",".join(row.facts for row in rows) + "]")
        summaries = {}
        for row, vector, (its_gist, steps, size, baseline, *read) in zip(rows, vectors, all_facts, strict=True):
            summaries[text_of_key[row.checksum]] = AnalysisSummary(
                vector, its_gist, steps, size, Baseline(*baseline), *read
            )
        return summaries


def _key(text: str) -> int:
    """Returns what a text's summary is stored under.

    Under a long text's own checksum, a format 1 file has a summary of the text's end, which may not be its request.
    """
    if fits_in_a_passage(text):
        return checksum(text)
    return checksum(f"The request in: {text}")
