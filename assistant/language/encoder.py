"""The fine-tuned sentence encoder, served by ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from assistant.language.encoding import Encoding

ENCODER_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"
THREADS = 2
"""A sentence is too little work to share between more."""


class Encoder:
    """Turns a text into an `Encoding`."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = THREADS
        # The second thread would otherwise go on spinning after each sentence, waiting for another.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # The variable that `assistant/__init__.py` sets does not cover Windows' own tracing.
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / ENCODER_FILE, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))

    def knows(self, word: str) -> bool:
        """Returns whether a lower-case word is whole in the vocabulary."""
        return self._tokenizer.token_to_id(word) is not None

    def fits(self, text: str) -> bool:
        """Returns whether `encode` would read all of a text. It drops the start of one that has too many tokens."""
        return not self._tokenizer.encode(text).overflowing

    def count_tokens(self, text: str) -> int:
        """Returns how many tokens `encode` would read."""
        return len(self._tokenizer.encode(text))

    def encode(self, text: str) -> Encoding:
        """Returns the encoding of one text.

        There are no batches: int8 scales are chosen per batch, so a text's neighbours would change its vectors.
        """
        tokens = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        meanings, effects, features = self._session.run(None, {"tokens": tokens})
        return Encoding(meanings[0], effects[0], features[0])
