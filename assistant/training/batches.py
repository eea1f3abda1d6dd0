"""Deals the corpus into batches for fine-tuning."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from assistant.training.corpus import Bundle
from assistant.training.noise import Noise

BATCH_LINES = 40
JOINED_SHARE = 0.07
"""How many combined commands are made up in each epoch, for each bundle of the corpus."""
REPEATED_CONTRAST_SHARE = 1 / 3
"""Telling effects apart is the slowest lesson, so some contrasts come round twice."""

_KINDS_KEPT_TOGETHER = ("ladder", "contrast")
_LENGTH_JITTER = (0.94, 1.06)
"""Blurs the order by length, so that a line has different neighbours in each epoch."""


class Example(NamedTuple):
    bundle: Bundle
    texts: list[str]
    """Each of its lines, roughened."""


Batch = list[Example]


def epoch_batches(
    bundles: Sequence[Bundle], noise: Noise, rng: random.Random, count_tokens: Callable[[str], int]
) -> list[Batch]:
    """Returns one epoch's batches, shuffled. Each holds one kind of bundle."""
    contrasts = [bundle for bundle in bundles if bundle.kind == "contrast"]
    repeated = [bundle for bundle in contrasts if rng.random() < REPEATED_CONTRAST_SHARE]
    joined = [Bundle("line", (noise.joined(),)) for _ in range(int(JOINED_SHARE * len(bundles)))]

    pools: dict[str, list[Example]] = defaultdict(list)
    for bundle in [*bundles, *repeated, *joined]:
        varied = Bundle(bundle.kind, tuple(line.varied(rng) for line in bundle.lines))
        for part in _parts(varied):
            texts = [noise.roughen(line) for line in part.lines]
            pools[_pool_name(part)].append(Example(part, texts))

    batches = []
    for examples in pools.values():
        batches += _batches_of_like_length(examples, rng, count_tokens)
    rng.shuffle(batches)
    return batches


def _parts(bundle: Bundle) -> list[Bundle]:
    if bundle.kind in _KINDS_KEPT_TOGETHER:
        return [bundle]
    return [Bundle("line", (line,)) for line in bundle.lines]


def _pool_name(bundle: Bundle) -> str:
    # Effects of one domain share a batch, since those are the ones that are hard to tell apart.
    if bundle.kind == "contrast":
        return str(bundle.lines[0].answers("elshore.domain"))
    return bundle.kind


def _batches_of_like_length(
    examples: list[Example], rng: random.Random, count_tokens: Callable[[str], int]
) -> list[Batch]:
    """Returns batches of about `BATCH_LINES` lines. Lines of like length go together, to waste little on padding."""

    def rough_length(example: Example) -> float:
        return max(map(count_tokens, example.texts)) * rng.uniform(*_LENGTH_JITTER)

    ordered = sorted(examples, key=rough_length)
    line_count = sum(len(example.texts) for example in ordered)
    examples_per_batch = BATCH_LINES * len(ordered) // line_count
    return [ordered[start : start + examples_per_batch] for start in range(0, len(ordered), examples_per_batch)]
