"""The model's reading of each of a campaign's own texts, kept in the file so that it is worked out only once."""

import json
import sqlite3
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from assistant.errors import StorageError
from assistant.games.amounts import answered_growth
from assistant.games.findings import Guess
from assistant.games.game import Game
from assistant.language.analysis import Axis
from assistant.language.encoder import Vector
from assistant.language.model import Understanding, checksum, served_model
from assistant.language.sameness import gist
from assistant.storage.store import Store

Progress = Callable[[int, int], object]
"""Told how many texts are done, and how many there are."""


class Sense(NamedTuple):
    vector: Vector
    gist: str
    steps: dict[Axis, str]
    size: float
    guess: Guess


def sense_of(understanding: Understanding, game: Game) -> Sense:
    """The vector is rounded as the file rounds it, so that a text scores the same before and after a restart."""
    evidence, encoding = understanding
    vector = encoding.vector.astype(np.float16).astype(np.float32)
    size = evidence.sizes[f"{game.name}.size"] * answered_growth(evidence.wording)
    return Sense(vector, gist(evidence.wording), evidence.wording.steps, size, game.guess(evidence))


class Senses:
    def __init__(self, store: Store | None, game: Game) -> None:
        self._store, self._game = store, game

    def work_out(self, texts: Collection[str], progress: Progress | None = None) -> dict[str, Sense]:
        model, found = served_model(), {}
        for done, text in enumerate(texts):
            if progress and done % 50 == 0:
                progress(done, len(texts))
            found[text] = sense_of(model.understand(text), self._game)
        return found

    def keep(self, db: sqlite3.Connection, senses: dict[str, Sense]) -> None:
        version = served_model().version
        rows = [
            (checksum(text), version, json.dumps(sense[1:]), sense.vector.astype(np.float16).tobytes())
            for text, sense in senses.items()
        ]
        db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)", rows)

    def stored(self, texts: Collection[str]) -> dict[str, Sense]:
        if self._store is None or not texts:
            return {}
        keys = {checksum(text): text for text in texts}
        query = """SELECT checksum, facts, vector FROM vectors
            WHERE model = ? AND checksum IN (SELECT value FROM json_each(?))"""
        with self._store.reading() as db:
            rows = db.execute(query, (served_model().version, json.dumps(list(keys)))).fetchall()
        if not rows:
            return {}
        vectors = np.frombuffer(b"".join(row[2] for row in rows), np.float16).reshape(len(rows), -1).astype(np.float32)
        facts = json.loads(f"[{','.join(row[1] for row in rows)}]")
        return {
            keys[row[0]]: Sense(vector, words, steps, size, Guess(*guess))
            for row, vector, (words, steps, size, guess) in zip(rows, vectors, facts, strict=True)
        }

    def missing(self, texts: Collection[str], progress: Progress | None = None) -> dict[str, Sense]:
        """Works out what the file lacks. Do this before a write begins, so that the table is not kept waiting."""
        return self.work_out(set(texts) - self.stored(texts).keys(), progress)

    def of(self, texts: Collection[str], progress: Progress | None = None) -> dict[str, Sense]:
        """Only after the model changes is anything missing. A file that cannot take the new readings still opens."""
        stored = self.stored(texts)
        fresh = self.work_out(set(texts) - stored.keys(), progress)
        if fresh and self._store:
            with suppress(StorageError), self._store.writing() as db:
                self.keep(db, fresh)
        return stored | fresh
