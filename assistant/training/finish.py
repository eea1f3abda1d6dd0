"""Completes a trained model's folder with what needs no learning, and so no torch."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from assistant.advice.catalogue import built_in
from assistant.games.registry import GAMES
from assistant.language.encoder import ENCODER_FILE
from assistant.language.heads import HEADS_FILE
from assistant.language.model import MANIFEST_FILE, VECTORS_FILE, Model, checksum
from assistant.language.spelling import SPELLING_FILE, count_words
from assistant.language.thresholds import THRESHOLDS_FILE, Thresholds

_VERSION_LENGTH = 12


def finish(folder: Path, texts: list[str], recipe: Mapping[str, str | int]) -> None:
    """Adds word counts, a manifest and the catalogue's vectors to a folder that holds the encoder and the heads."""
    count_words(texts, folder)
    _write_manifest(folder, recipe)
    (folder / THRESHOLDS_FILE).write_text(Thresholds().to_json(), "utf-8")
    # The folder is now a model that loads, so the catalogue is encoded just as a served intent will be.
    _write_catalogue_vectors(Model(folder))


def _write_manifest(folder: Path, recipe: Mapping[str, str | int]) -> None:
    """Writes the recipe, with a version that changes whenever anything learnt does."""
    learnt = b"".join((folder / name).read_bytes() for name in (ENCODER_FILE, HEADS_FILE, SPELLING_FILE))
    manifest = {"version": hashlib.sha256(learnt).hexdigest()[:_VERSION_LENGTH], **recipe}
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")


def _write_catalogue_vectors(model: Model) -> None:
    entries = [entry for game in GAMES for entry in built_in(game).values()]
    lines = sorted({line for entry in entries for line in entry.lines})
    checksums = np.array([checksum(line) for line in lines])
    vectors = np.array([model.encode(line).vector for line in lines], np.float16)
    np.savez(model.folder / VECTORS_FILE, checksums=checksums, vectors=vectors)
