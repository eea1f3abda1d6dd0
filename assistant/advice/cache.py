"""The analysis of each of a campaign's own texts, kept in the file so that it is worked out only once."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from assistant.errors import StorageError
from assistant.games.amounts import answered_growth
from assistant.games.findings import Baseline
from assistant.games.game import AnyGame
from assistant.language.analysis import Analysis, Axis
from assistant.language.encoding import Vector
from assistant.language.intent import Intent
from assistant.language.model import checksum, served_model
from assistant.language.sameness import gist
from assistant.storage.records import Records, Transaction
from assistant.storage.vectors import CachedText, read_cached, write_cached

Progress = Callable[[int, int], object]
"""Is told how many texts are done, and how many there are."""

REPORT_EVERY = 50


class AnalysisSummary(NamedTuple):
    """As much of an analysis as it takes to compare two texts."""

    vector: Vector
    gist: str
    steps: dict[Axis, str]
    size: float
    baseline: Baseline


def summarise(analysis: Analysis, game: AnyGame) -> AnalysisSummary:
    """Returns an analysis's summary."""
    # The vector is rounded as the file rounds it, so that a text scores the same before and after a restart.
    vector = analysis.encoding.vector.astype(np.float16).astype(np.float32)
    wording = analysis.wording
    size = analysis.sizes[f"{game.name}.size"] * answered_growth(wording)
    return AnalysisSummary(vector, gist(wording), wording.steps, size, game.advice.baseline(analysis))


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
        found = {}
        for done, text in enumerate(texts):
            if progress and done % REPORT_EVERY == 0:
                progress(done, len(texts))
            found[text] = summarise(served_model().analyse(Intent.model_construct(words=text)), self._game)
        return found

    def keep(self, transaction: Transaction, summaries: dict[str, AnalysisSummary]) -> None:
        """Stores some summaries."""
        rows = []
        for text, (vector, *facts) in summaries.items():
            rows.append(CachedText(checksum(text), json.dumps(facts), vector.astype(np.float16).tobytes()))
        write_cached(transaction, served_model().version, rows)

    def stored(self, texts: Collection[str]) -> dict[str, AnalysisSummary]:
        """Returns the summaries that the file has."""
        if self._records is None or not texts:
            return {}
        by_checksum = {checksum(text): text for text in texts}
        with self._records.reading() as transaction:
            rows = read_cached(transaction, served_model().version, by_checksum)
        if not rows:
            return {}
        # Thousands of rows are read far sooner as one array than one at a time.
        vectors = np.frombuffer(b"".join(row.vector for row in rows), np.float16).reshape(len(rows), -1)
        all_facts = json.loads("[" + ",".join(row.facts for row in rows) + "]")
        found = {}
        for row, vector, (words, steps, size, baseline) in zip(
            rows, vectors.astype(np.float32), all_facts, strict=True
        ):
            found[by_checksum[row.checksum]] = AnalysisSummary(vector, words, steps, size, Baseline(*baseline))
        return found
