"""A summary of the analysis of each of a campaign's own texts, kept in the file so that it is worked out only once."""

import json
import zlib
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from assistant.advice.analysing import analyse
from assistant.advice.baseline import by_the_book
from assistant.advice.summary import AnalysisSummary, Baseline, packed, summarise, unpacked
from assistant.errors import StorageError
from assistant.games.game import AnyGame
from assistant.language.classifier import Classifier, Lines, fit, is_worth_fitting
from assistant.language.intent import Intent
from assistant.language.model import checksum, served_model
from assistant.language.sameness import Traits
from assistant.resources import CATALOGUE
from assistant.storage.records import Records, Transaction
from assistant.storage.vectors import CachedText, read_cached, write_cached

Progress = Callable[[int, int], object]
"""Is told how many texts are done, and how many there are."""

REPORT_EVERY = 50
SUMMARY_VERSION = 6
"""Raise it whenever the code behind a summary changes, the pricing too, so that campaigns work theirs out again."""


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

    def classifier(self, entries: Sequence[Lines], for_players: bool) -> Classifier | None:
        """Returns what tells a GM's own entries apart, if they are enough. It is fitted again only when they change."""
        if self._records is None or not is_worth_fitting([len(lines) for lines in entries]):
            return None
        # No intent has a NUL in it, and there is one row for each viewer however often the catalogue changes.
        key = checksum(f"\0classifier, for players: {for_players}")
        fitted_on = str(checksum(json.dumps([list(lines) for lines in entries])))
        with self._records.reading() as transaction:
            rows = read_cached(transaction, _version(), [key])
        if rows and rows[0].facts == fitted_on:
            return Classifier.from_bytes(rows[0].vector)
        classifier = fit(entries)
        with suppress(StorageError), self._records.writing() as transaction:
            write_cached(transaction, _version(), [CachedText(key, fitted_on, classifier.to_bytes())])
        return classifier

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
            analysis = analyse(self._game, Intent.model_construct(words=text))
            summaries[text] = summarise(self._game, analysis, by_the_book(served_model(), self._game, analysis))
        return summaries

    def keep(self, transaction: Transaction, summaries: dict[str, AnalysisSummary]) -> None:
        """Stores some summaries."""
        rows = []
        for text, (traits, *rest) in summaries.items():
            facts = json.dumps([traits.gist, traits.size, *rest], separators=(",", ":"))
            rows.append(CachedText(checksum(text), facts, packed(np.hstack([traits.vector, traits.kinds])).tobytes()))
        write_cached(transaction, _version(), rows)

    def stored(self, texts: Collection[str]) -> dict[str, AnalysisSummary]:
        """Returns the summaries that the file has."""
        if self._records is None or not texts:
            return {}
        text_of_key = {checksum(text): text for text in texts}
        with self._records.reading() as transaction:
            rows = read_cached(transaction, _version(), text_of_key)
        if not rows:
            return {}
        # Thousands of rows are read far sooner as one array than one at a time.
        points = unpacked(np.frombuffer(b"".join(row.vector for row in rows), np.int8).reshape(len(rows), -1))
        all_facts = json.loads("[" + ",".join(row.facts for row in rows) + "]")
        kinds = len(served_model().answers(self._game.kind_head))
        summaries = {}
        for row, point, facts in zip(rows, points, all_facts, strict=True):
            gist, size, steps, spans, kind, baseline, refers_back = facts
            traits = Traits(point[:-kinds], point[-kinds:], gist, size)
            summaries[text_of_key[row.checksum]] = AnalysisSummary(
                traits, steps, spans, kind, Baseline(*baseline), refers_back
            )
        return summaries


@cache
def _version() -> str:
    """Returns what a summary is cached under. It changes with the thresholds and the built-in catalogue too."""
    model = served_model()
    sources = [repr(model.thresholds), *(path.read_text("utf-8") for path in sorted(CATALOGUE.rglob("*.toml")))]
    return f"{model.version}-{SUMMARY_VERSION}-{zlib.crc32(''.join(sources).encode()):x}"
