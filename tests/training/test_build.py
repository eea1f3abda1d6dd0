import json
import os
from importlib.util import find_spec

import pytest

SMALL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.mark.skipif(not find_spec("sentence_transformers"), reason="needs the train extra")
def test_a_slice_of_the_corpus_trains_through_to_a_served_answer(adjudicate, tmp_path):
    options = ["--base", SMALL, "--teacher", SMALL, "--epochs", 2, "--limit", 150]
    trained = adjudicate("train", *options, "--out", tmp_path / "model")
    assert trained.returncode == 0, trained.stderr
    served = adjudicate(
        "suggest",
        "call up a thick fog and a storm",
        "--json",
        env=os.environ | {"ADJUDICATOR_MODEL": str(tmp_path / "model")},
    )
    assert json.loads(served.stdout)["domains"][0] == "Atmospherics"
    assert json.loads((tmp_path / "model" / "model.json").read_text())["base"] == SMALL
