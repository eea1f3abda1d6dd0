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
from typing import NamedTuple

from assistant.advice.catalogue import built_in
from assistant.resources import EVALUATION
from assistant.training.scoring import read_rows

ROWS = {"warm_ms": ("Warm", "ms"), "cold_start_seconds": ("Cold start", "s"), "peak_megabytes": ("Peak memory", "MB")}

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


class Measurement(NamedTuple):
    warm_ms: float
    cold_start_seconds: float
    """From launch to the first answer."""
    peak_megabytes: float


def measure(python: str, setup: str, folder: str) -> Measurement:
    """Runs the job in a folder through the `answer` that some setup code defines, in a process of its own."""
    start = time.perf_counter()
    call = [python, "-c", WORKER.format(setup=setup)]
    with subprocess.Popen(call, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as worker:
        assert worker.stdout
        # The worker prints a blank line as soon as it has its first answer.
        worker.stdout.readline()
        cold_start = time.perf_counter() - start
        report = worker.stdout.read()
    if not report:
        sys.exit(f"{python} could not run the benchmark.")
    seconds, peak_bytes = json.loads(report)
    return Measurement(1000 * median(seconds), cold_start, peak_bytes / 1e6)


def print_table(ours: list[Measurement], stock: list[Measurement]) -> None:
    """Prints the median of each figure, as Markdown."""
    print("| | Ours | Stock | Ratio |\n|---|---|---|---|")
    for field, (name, unit) in ROWS.items():
        our_median = median(getattr(run, field) for run in ours)
        stock_median = median(getattr(run, field) for run in stock)
        print(f"| {name} | {our_median:.3g} {unit} | {stock_median:.3g} {unit} | {stock_median / our_median:.1f} |")


def main() -> None:
    """Measures the two builds in turn, so that any other load on the machine falls on both."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stock", required=True, help="a Python that has sentence-transformers")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    stock_python = str(Path(options.stock).absolute())
    every_other_row = read_rows(EVALUATION, "elshore*.jsonl")[::2]
    job = {
        "catalogue": [line for entry in built_in("elshore").values() for line in entry.lines],
        "intents": [row["text"] for row in every_other_row],
    }
    ours = []
    stock = []
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "job.json").write_text(json.dumps(job), "ascii")
        # This run is not counted. It fetches the stock model and encodes the catalogue, as ours has already.
        measure(stock_python, STOCK.format(cached=False), folder)
        for _ in range(options.runs):
            ours.append(measure(sys.executable, OURS, folder))
            stock.append(measure(stock_python, STOCK.format(cached=True), folder))
    print_table(ours, stock)


if __name__ == "__main__":
    main()
