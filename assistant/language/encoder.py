"""The fine-tuned sentence encoder, served by ONNX Runtime."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vector = NDArray[np.float32]

ENCODER_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"
EFFECT_WIDTH = 128


class Encoding(NamedTuple):
    """Three views of one text, from one pass."""

    meaning: Vector
    """Unit length. Near for texts on the same subject, in any field, and so also for opposites."""
    effect: Vector
    """Unit length. Trained to set "fuse the lock" apart from "open the lock"."""
    features: Vector
    """What the heads read."""

    @property
    def vector(self) -> Vector:
        """What is stored and searched: the meaning, then the effect."""
        return np.concatenate([self.meaning, self.effect])

    def leaning_to(self, other: "Encoding") -> "Encoding":
        """With both vectors two thirds of the way to another's, and the same features."""
        meaning, effect = self.meaning + 2 * other.meaning, self.effect + 2 * other.effect
        return Encoding(meaning / np.linalg.norm(meaning), effect / np.linalg.norm(effect), self.features)

    def probe(self, effect_share: float) -> Vector:
        """Its product with a stored vector is a blend of the two similarities."""
        return np.concatenate([self.meaning * (1 - effect_share), self.effect * effect_share])


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A sentence is too little work to share between more threads.
        options.intra_op_num_threads = 2
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / ENCODER_FILE, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))

    def knows(self, word: str) -> bool:
        """Whether a lower-case word is whole in the vocabulary."""
        return self._tokenizer.token_to_id(word) is not None

    def encode(self, text: str) -> Encoding:
        """Texts go one at a time: int8 scales are chosen per batch, so in a batch neighbours would change a vector."""
        tokens = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        return Encoding(*(output[0] for output in self._session.run(None, {"tokens": tokens})))
