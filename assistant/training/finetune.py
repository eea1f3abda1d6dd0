"""Fine-tunes one encoder for every job at once: labels, sizes, telling effects apart, and staying general."""

import random
from collections.abc import Sequence

import torch
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn import functional

from assistant.training.batches import epoch_batches
from assistant.training.corpus import Bundle, lines_of
from assistant.training.lines import Line
from assistant.training.network import MASKED, Network, load_pretrained
from assistant.training.noise import Noise

LEARNING_RATE = 1.2e-4
HEAD_LEARNING_RATE = 1.5e-3
WARM_UP_STEEPNESS = 20
"""The learning rate rises this many times as fast as it then falls."""
MAX_GRADIENT_NORM = 2.0
DROPOUT = 0.1

HEAD_WEIGHTS = {
    "effect": 1.5,
    "domain": 1.0,
    "command": 1.0,
    "count": 0.8,
    "approach": 1.2,
    "action": 1.0,
    "tier": 0.5,
    "universal": 0.5,
    "turn": 1.0,
    "axis": 1.0,
    "question": 1.0,
    "topic": 1.2,
    "parts": 0.5,
    "trigger": 0.6,
}
"""By the last part of a head's name."""
OTHER_HEAD_WEIGHT = 0.25
MEANING_WEIGHT = 2.5
SIZE_WEIGHT = 0.5
CONTRAST_WEIGHT = 1.5

LABEL_SMOOTHING = 0.04
TYPICAL_LOG_SIZE = 4
"""Taken off each size, so that an untrained head's answer of 0 is already a fair guess."""
SIZE_HUBER_DELTA = 0.6
LADDER_STEEPNESS = 3
"""A step up a ladder is pressed on until its logarithm rises by about one over this."""
CONTRAST_TEMPERATURE = 0.07
ALIGN_ON_ONE_IN = 3
"""One text in this many is enough to find the rotation between the teacher and the base model."""


class Objective(nn.Module):
    """The losses, and the throwaway heads that they need. The served heads are fitted later, on int8 features."""

    def __init__(self, width: int, lines: Sequence[Line], meanings: dict[str, Tensor]) -> None:
        super().__init__()
        self.meanings = meanings
        self.classes: dict[str, list[str]] = {}
        for head in sorted({head for line in lines for head in line.labels}):
            self.classes[head] = sorted({answer for line in lines for answer in line.answers(head)})
        self.size_heads = sorted({head for line in lines for head in line.sizes})
        # One layer serves every head. Its output is split into a score for each class, and one number for each size.
        self.widths = [len(classes) for classes in self.classes.values()] + [1] * len(self.size_heads)
        self.heads = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(width, sum(self.widths)))

    def forward(self, bundles: list[Bundle], meaning: Tensor, effect: Tensor, features: Tensor) -> Tensor:
        """Returns the mean loss of a batch's lines, given the network's three outputs for them."""
        lines = lines_of(bundles)
        head_names = [*self.classes, *self.size_heads]
        outputs = dict(zip(head_names, self.heads(features).split(self.widths, 1), strict=True))

        loss = MEANING_WEIGHT * self._meaning_loss(lines, meaning)
        for head, classes in self.classes.items():
            weight = HEAD_WEIGHTS.get(head.split(".")[-1], OTHER_HEAD_WEIGHT)
            loss = loss - weight * _log_likelihood(head, classes, lines, outputs[head])
        for head in self.size_heads:
            loss = loss + SIZE_WEIGHT * _size_loss(head, lines, outputs[head])
        if bundles[0].kind == "ladder":
            loss = loss + _ladder_loss(bundles, outputs["elshore.size"])
        if bundles[0].kind == "contrast":
            loss = loss + CONTRAST_WEIGHT * _contrast_loss(effect, [line.trick for line in lines])
        return loss / len(lines)

    def _meaning_loss(self, lines: list[Line], meaning: Tensor) -> Tensor:
        """Returns how far the lines' meanings lie from the teacher's.

        The target is the clean line's, so typos, asides and refused alternatives are learnt to mean nothing.
        """
        targets = []
        for line in lines:
            # The teacher is not asked about a line whose words change from epoch to epoch, so that has no target.
            known = [self.meanings[text] for text in line.parts or (line.text,) if text in self.meanings]
            targets.append(sum(known, torch.zeros(meaning.shape[1])))
        taught = functional.normalize(torch.stack(targets))
        return (1 - (meaning * taught).sum(1)).sum()


def _log_likelihood(head: str, classes: list[str], lines: list[Line], scores: Tensor) -> Tensor:
    """Returns how likely a head finds the right answers. A line that does not teach it adds nothing."""
    shares = torch.tensor([[line.answers(head).get(name, 0.0) for name in classes] for line in lines])
    smoothed = (1 - LABEL_SMOOTHING) * shares + LABEL_SMOOTHING * shares.mean(1, keepdim=True)
    return (smoothed * scores.log_softmax(1)).sum()


def _size_loss(head: str, lines: list[Line], estimates: Tensor) -> Tensor:
    rows = [row for row, line in enumerate(lines) if head in line.sizes]
    sizes = torch.tensor([lines[row].sizes[head] - TYPICAL_LOG_SIZE for row in rows])
    return functional.huber_loss(estimates[rows, 0], sizes, "sum", delta=SIZE_HUBER_DELTA)


def _ladder_loss(bundles: list[Bundle], estimates: Tensor) -> Tensor:
    """Returns a loss that is low when each line of a ladder is judged clearly larger than the one before."""
    ladders = estimates[:, 0].split([len(bundle.lines) for bundle in bundles])
    rises = torch.cat([ladder.diff() for ladder in ladders])
    return functional.softplus(1 - LADDER_STEEPNESS * rises).sum()


def _contrast_loss(vectors: Tensor, tricks: list[str]) -> Tensor:
    """Returns a loss that is low when each wording is nearer to every other of its trick than to any other line."""
    same = torch.tensor([[one == other for other in tricks] for one in tricks])
    scores = vectors @ vectors.T / CONTRAST_TEMPERATURE
    rivals = scores.masked_fill(same, MASKED).logsumexp(1, keepdim=True)
    pairs = same & ~torch.eye(len(tricks), dtype=torch.bool)
    return functional.softplus(rivals - scores)[pairs].mean() * len(tricks)


def _quickest_precision() -> torch.autocast:
    """Returns a context that works in bfloat16 if the processor has it. Imitating it is a hundred times slower."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def _unit_vectors(model_name: str, texts: list[str]) -> Tensor:
    return load_pretrained(model_name).encode(texts, convert_to_tensor=True, normalize_embeddings=True).float()


def _taught_meanings(base: str, teacher: str, texts: list[str]) -> dict[str, Tensor]:
    """Returns the teacher's vectors, turned to lie as near to the base model's as a rotation allows."""
    with _quickest_precision():
        base_vectors = _unit_vectors(base, texts[::ALIGN_ON_ONE_IN])
        teacher_vectors = _unit_vectors(teacher, texts)
    # The orthogonal Procrustes solution.
    left, _, right = torch.linalg.svd(teacher_vectors[::ALIGN_ON_ONE_IN].T @ base_vectors, full_matrices=False)
    return dict(zip(texts, functional.normalize(teacher_vectors @ left @ right), strict=True))


def finetune(
    bundles: Sequence[Bundle], base: str, teacher: str, layers: int, epochs: int, progress: Progress
) -> Network:
    """Returns the base model, thinned towards some number of layers and trained on the bundles."""
    torch.manual_seed(0)
    rng = random.Random(0)
    lines = lines_of(bundles)
    network = Network(load_pretrained(base), layers)
    asking = progress.add_task("Asking the teacher", total=None)
    meanings = _taught_meanings(base, teacher, [line.text for line in lines if not line.template])
    progress.update(asking, total=1, completed=1)
    objective = Objective(network.feature_width, lines, meanings)
    noise = Noise(lines, seed=0)
    batches = []
    for _ in range(epochs):
        batches += epoch_batches(bundles, noise, rng, network.count_tokens)

    def share_of_learning_rate(step: int) -> float:
        rising = WARM_UP_STEEPNESS * (step + 1)
        falling = len(batches) - step
        return min(rising, falling) / len(batches)

    body = [weights for weights in network.transformer.parameters() if weights.requires_grad]
    heads = [*network.effect.parameters(), *objective.parameters()]
    groups = [{"params": body, "lr": LEARNING_RATE}, {"params": heads, "lr": HEAD_LEARNING_RATE}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, share_of_learning_rate)
    # The body has no dropout, whose random numbers would take a third of the time. Hidden tokens do its job.
    network.eval()
    for batch in progress.track(batches, description="Fine-tuning"):
        texts = [text for example in batch for text in example.texts]
        with _quickest_precision():
            outputs = network.encode(texts)
        loss = objective([example.bundle for example in batch], *outputs)
        loss.backward()
        nn.utils.clip_grad_norm_(body, MAX_GRADIENT_NORM, foreach=True)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return network
