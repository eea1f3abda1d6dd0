import json
import shutil

import numpy as np

from assistant.advice.catalogue import built_in
from assistant.language.encoder import ENCODER_FILE, TOKENIZER_FILE
from assistant.language.heads import HEADS_FILE
from assistant.language.model import MANIFEST_FILE, Model, checksum
from assistant.resources import MODEL
from assistant.training.finish import finish


def test_a_finished_model_stores_the_vectors_that_it_would_serve(tmp_path, monkeypatch):
    entry = built_in("elshore")["fuse-door"].but(examples=("weld the hatch shut", "seel the dooor"))
    monkeypatch.setattr("assistant.training.finish.built_in", lambda game: {entry.id: entry})
    for name in (ENCODER_FILE, TOKENIZER_FILE, HEADS_FILE):
        shutil.copyfile(MODEL / name, tmp_path / name)
    finish(tmp_path, ["seal the door"] * 20, {"epochs": 1})

    model = Model(tmp_path)
    stored = model.stored_vectors()
    assert stored.keys() == {checksum(line) for line in entry.lines}
    for line in entry.lines:
        np.testing.assert_allclose(stored[checksum(line)], model.encode(line).vector, atol=0.001)
    assert json.loads((tmp_path / MANIFEST_FILE).read_text()) == {"version": model.version, "epochs": 1}
