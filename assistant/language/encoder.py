"""The fine-tuned sentence encoder, served by ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from assistant.language.encoding import Encoding

ENCODER_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"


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
