"""Rebuilds a served model from the corpus: fine-tune, export, fit the heads and the thresholds."""

import shutil
import tempfile
from pathlib import Path

from rich.progress import Progress

from assistant.training.calibrate import calibrate
from assistant.training.corpus import lines_of, read_corpus
from assistant.training.finetune import finetune
from assistant.training.finish import finish
from assistant.training.fit import fit_heads

UNSEEN_REPEATS = 4
"""The lines that the encoder never saw are few, and the most like what the heads will meet."""


def build(corpus: Path, target: Path, base: str, teacher: str, layers: int, epochs: int, limit: int | None) -> None:
    """Trains a model and puts it in the target folder, which is touched only once the whole model is ready."""
    bundles = read_corpus(corpus, limit)
    taught = [bundle for bundle in bundles if not bundle.held_out]
    for_the_encoder = [bundle for bundle in taught if not bundle.unseen]
    taught_lines = lines_of(taught)
    unseen_lines = lines_of([bundle for bundle in taught if bundle.unseen])
    held_out = [bundle for bundle in bundles if bundle.held_out]
    held_out_lines = lines_of(held_out)
    recipe: dict[str, str | int] = {
        "base": base,
        "teacher": teacher,
        "layers": layers,
        "epochs": epochs,
        "lines": len(taught_lines),
        "held_out": len(held_out_lines),
    }
    with tempfile.TemporaryDirectory() as scratch, Progress() as progress:
        folder = Path(scratch)
        finetune(for_the_encoder, base, teacher, layers, epochs, progress).export(folder)
        fit_heads(taught_lines + unseen_lines * UNSEEN_REPEATS, held_out_lines, folder, progress).save(folder)
        finish(folder, [line.text for line in taught_lines], recipe)
        progress.add_task("Fitting thresholds", total=None)
        calibrate(folder, held_out)
        shutil.copytree(folder, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
