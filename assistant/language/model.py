"""The served model: everything that is learnt from the corpus, loaded once and only when first needed."""

import hashlib
import json
import os
import threading
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from assistant.errors import InputError
from assistant.language.analysis import Analysis
from assistant.language.encoder import Encoder
from assistant.language.encoding import Encoding, Vector
from assistant.language.heads import Heads
from assistant.language.intent import Intent
from assistant.language.spelling import Speller
from assistant.resources import MODEL

if TYPE_CHECKING:
    from assistant.language.reader import Reader

MANIFEST_FILE = "model.json"
VECTORS_FILE = "catalogue.npz"
MODEL_VARIABLE = "ADJUDICATOR_MODEL"


def checksum(text: str) -> int:
    """A key for a text's vector, small enough for SQLite and NumPy."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


class Model:
    def __init__(self, folder: Path) -> None:
        if not (folder / MANIFEST_FILE).is_file():
            raise InputError(f"There is no trained model in {folder}.")
        self.folder = folder
        self.version: str = json.loads((folder / MANIFEST_FILE).read_text("utf-8"))["version"]
        self._encoder = Encoder(folder)
        self._heads = Heads.load(folder)
        self._speller = Speller(folder, self._encoder.knows)
        self._reading = threading.Lock()

    @cached_property
    def _reader(self) -> "Reader":
        # Importing spaCy is most of a cold start, and searching the catalogue does not need it.
        from assistant.language.reader import Reader

        return Reader()

    def analyse(self, intent: Intent, names: tuple[str, ...] = ()) -> Analysis:
        with self._reading:
            wording = self._reader.read(intent, names)
        encoding = self.encode(wording.request)
        if wording.ruled_out:
            # A refused alternative still draws the vectors towards itself, so they lean to the words that are left.
            encoding = encoding.leaning_to(self.encode(" ".join(wording.words)))
        return Analysis(wording, encoding, *self._heads.judge(encoding.features))

    def encode(self, text: str) -> Encoding:
        return self._encoder.encode(self._speller.mend(text))

    def stored_vectors(self) -> dict[int, Vector]:
        """The built-in catalogue's lines, encoded when the model was trained, by their checksums."""
        if not (self.folder / VECTORS_FILE).is_file():
            return {}
        with np.load(self.folder / VECTORS_FILE) as stored:
            return dict(zip(stored["checksums"].tolist(), stored["vectors"].astype(np.float32), strict=True))


@cache
def served_model() -> Model:
    return Model(Path(os.environ.get(MODEL_VARIABLE, MODEL)))
