"""Rebuilds a served model from the corpus: fine-tune, export, fit the heads, and encode the catalogue."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
from rich.progress import Progress

from assistant.advice.catalogue import built_in
from assistant.games.registry import GAMES
from assistant.language.encoder import ENCODER_FILE, Encoder
from assistant.language.heads import HEADS_FILE
from assistant.language.model import MANIFEST_FILE, VECTORS_FILE, checksum
from assistant.language.spelling import SPELLING_FILE, Speller, count_words
from assistant.training.corpus import read_corpus
from assistant.training.finetune import finetune
from assistant.training.fit import fit_heads

UNSEEN_REPEATS = 4
"""The lines that the encoder never saw are few, and the most like what the heads will meet."""


def build(corpus: Path, target: Path, base: str, teacher: str, layers: int, epochs: int, limit: int | None) -> None:
    """The target is touched only once the whole model is ready."""
    bundles = read_corpus(corpus, limit)
    taught = [bundle for bundle in bundles if not bundle.held_out]
    lines = [line for bundle in taught for line in bundle.lines]
    held_out = [line for bundle in bundles if bundle.held_out for line in bundle.lines]
    with tempfile.TemporaryDirectory() as scratch, Progress() as progress:
        folder = Path(scratch)
        finetune(
            [bundle for bundle in taught if bundle.kind != "unseen"], base, teacher, layers, epochs, progress
        ).export(folder)
        unseen = [line for bundle in taught if bundle.kind == "unseen" for line in bundle.lines]
        fit_heads(lines + unseen * UNSEEN_REPEATS, held_out, folder, progress).save(folder)
        finish(
            folder,
            [line.text for line in lines],
            {
                "base": base,
                "teacher": teacher,
                "layers": layers,
                "epochs": epochs,
                "lines": len(lines),
                "held_out": len(held_out),
            },
        )
        shutil.copytree(folder, target, dirs_exist_ok=True, copy_function=shutil.copyfile)


def finish(folder: Path, texts: list[str], recipe: dict[str, str | int]) -> None:
    """Adds what needs no learning: word counts, the catalogue's vectors, and a version that covers it all."""
    count_words(texts, folder)
    encoder = Encoder(folder)
    speller = Speller(folder, encoder.knows)
    lines = sorted({line for game in GAMES for entry in built_in(game).values() for line in entry.lines})
    vectors = np.array([encoder.encode(speller.mend(line)).vector for line in lines], np.float16)
    np.savez(folder / VECTORS_FILE, checksums=np.array([checksum(line) for line in lines]), vectors=vectors)
    weights = b"".join((folder / name).read_bytes() for name in (ENCODER_FILE, HEADS_FILE, SPELLING_FILE))
    manifest = {"version": hashlib.sha256(weights).hexdigest()[:12], **recipe}
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
