"""Our whole suggestion beside the obvious build's bare match: warm, from a cold start, and in memory.

Run it in an environment without torch, and name the Python of one that has sentence-transformers:

    python -m benchmarks.side_by_side --stock .venv-train/bin/python
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from assistant.advice.catalogue import built_in
from assistant.resources import EVALUATION
from assistant.training.scoring import read_rows

OURS = "from assistant import suggest as answer"
STOCK = """
import numpy as np
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu", local_files_only={cached})
if not {cached}:
    np.save("vectors.npy", model.encode(job["catalogue"], normalize_embeddings=True))
vectors = np.load("vectors.npy")
def answer(text):
    # A matrix product would wake BLAS's threads against torch's, and flatter us by doubling the time.
    return np.vecdot(vectors, model.encode(text, normalize_embeddings=True)).argmax()
"""
WORKER = """
import json, resource, sys, time
job = json.load(open("job.json"))
{setup}
answer("I want to seal this door")
print(flush=True)
times = []
for text in job["intents"]:
    start = time.perf_counter()
    answer(text)
    times.append(time.perf_counter() - start)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([times, peak]))
"""


def measure(python: str, setup: str, folder: str) -> tuple[float, float, float]:
    """Warm milliseconds, seconds from launch to the first answer, and peak megabytes."""
    start = time.perf_counter()
    call = [python, "-c", WORKER.format(setup=setup)]
    with subprocess.Popen(call, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as worker:
        assert worker.stdout
        worker.stdout.readline()
        cold = time.perf_counter() - start
        times, peak = json.loads(worker.stdout.read() or sys.exit(f"{python} could not run the benchmark."))
    return 1000 * median(times), cold, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stock", required=True, help="a Python that has sentence-transformers")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    stock = str(Path(options.stock).absolute())
    job = {
        "catalogue": [line for entry in built_in("elshore").values() for line in entry.lines],
        "intents": [row["text"] for row in read_rows(EVALUATION, "elshore*.jsonl")][::2],
    }
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "job.json").write_text(json.dumps(job), "ascii")
        measure(stock, STOCK.format(cached=False), folder)
        runs = [
            (measure(sys.executable, OURS, folder), measure(stock, STOCK.format(cached=True), folder))
            for _ in range(options.runs)
        ]
    print("| | Ours | Stock | Ratio |\n|---|---|---|---|")
    for at, (name, unit) in enumerate([("Warm", "ms"), ("Cold start", "s"), ("Peak memory", "MB")]):
        ours, theirs = (median(run[side][at] for run in runs) for side in (0, 1))
        print(f"| {name} | {ours:.3g} {unit} | {theirs:.3g} {unit} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
