"""Fine-tunes one encoder for every job at once: labels, sizes, telling effects apart, and staying general."""

import random
from collections.abc import Sequence

import torch
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn import functional

from assistant.training.corpus import Bundle, Line
from assistant.training.network import Network, load_pretrained
from assistant.training.noise import Noise

BATCH_LINES = 40
LEARNING_RATE = 1.2e-4
HEAD_LEARNING_RATE = 1.5e-3
HEAD_WEIGHTS = {"domain": 1.0, "command": 1.0, "count": 0.8, "approach": 0.7, "tier": 0.5, "universal": 0.5}
OTHER_HEAD_WEIGHT = 0.25
MEANING_WEIGHT = 2.5
CONTRAST_WEIGHT = 1.5
JOINED_SHARE = 0.07
CONTRAST_TEMPERATURE = 0.07


class Objective(nn.Module):
    """The losses, and the throwaway heads that they need. The served heads are fitted later, on int8 features."""

    def __init__(self, width: int, lines: Sequence[Line], meanings: dict[str, Tensor]) -> None:
        super().__init__()
        self.meanings = meanings
        self.classes = {
            head: sorted({label for line in lines for label in line.labels.get(head, ())})
            for head in sorted({head for line in lines for head in line.labels})
        }
        self.sizes = sorted({head for line in lines for head in line.sizes})
        self.widths = [*map(len, self.classes.values()), *(1 for _ in self.sizes)]
        self.heads = nn.Sequential(nn.Dropout(0.1), nn.Linear(width, sum(self.widths)))

    def forward(self, bundles: list[Bundle], meaning: Tensor, effect: Tensor, features: Tensor) -> Tensor:
        lines = [line for bundle in bundles for line in bundle.lines]
        outputs = dict(zip([*self.classes, *self.sizes], self.heads(features).split(self.widths, 1), strict=True))
        # The target is the clean line's, so typos, asides and refused alternatives are learnt to mean nothing.
        taught = functional.normalize(
            torch.stack([sum(self.meanings[text] for text in line.parts or [line.text]) for line in lines])
        )
        loss = MEANING_WEIGHT * (1 - (meaning * taught).sum(1)).sum()
        for head, classes in self.classes.items():
            shares = torch.tensor([[line.labels.get(head, {}).get(name, 0.0) for name in classes] for line in lines])
            smoothed = 0.96 * shares + 0.04 * shares.mean(1, keepdim=True)
            weight = HEAD_WEIGHTS.get(head.rpartition(".")[2], OTHER_HEAD_WEIGHT)
            loss = loss - weight * (smoothed * outputs[head].log_softmax(1)).sum()
        for head in self.sizes:
            rows = [row for row, line in enumerate(lines) if head in line.sizes]
            sizes = torch.tensor([lines[row].sizes[head] - 4 for row in rows])
            loss = loss + 0.5 * functional.huber_loss(outputs[head][rows, 0], sizes, "sum", delta=0.6)
        if bundles[0].kind == "ladder":
            rungs = outputs["elshore.size"][:, 0].split([len(bundle.lines) for bundle in bundles])
            loss = loss + functional.softplus(1 - 3 * torch.cat([ladder.diff() for ladder in rungs])).sum()
        if bundles[0].kind == "contrast":
            loss = loss + CONTRAST_WEIGHT * _contrast(effect, [line.effect for line in lines])
        return loss / len(lines)


def _contrast(vectors: Tensor, effects: list[str]) -> Tensor:
    """Each wording must be nearer to every other wording of its effect than to any line of another effect."""
    same = torch.tensor([[one == other for other in effects] for one in effects])
    scores = vectors @ vectors.T / CONTRAST_TEMPERATURE
    rivals = scores.masked_fill(same, -1e4).logsumexp(1, keepdim=True)
    pairs = same & ~torch.eye(len(effects), dtype=torch.bool)
    return functional.softplus(rivals - scores)[pairs].mean() * len(effects)


def _taught_meanings(base: str, teacher: str, texts: list[str]) -> dict[str, Tensor]:
    """The teacher's vectors, turned to lie as near to the base model's as a rotation allows."""
    with torch.autocast("cpu", torch.bfloat16):
        ours, theirs = (
            load_pretrained(name).encode(some, convert_to_tensor=True, normalize_embeddings=True).float()
            for name, some in ((base, texts[::3]), (teacher, texts))
        )
    left, _, right = torch.linalg.svd(theirs[::3].T @ ours, full_matrices=False)
    return dict(zip(texts, functional.normalize(theirs @ left @ right), strict=True))


def _batches(bundles: Sequence[Bundle], noise: Noise, chance: random.Random) -> list[list[tuple[Bundle, list[str]]]]:
    """One epoch of bundles with their roughened texts. Lines of like length go together, to waste little on padding."""
    pools: dict[str, list[tuple[Bundle, list[str]]]] = {}
    # Telling effects apart is the slowest lesson, so a third of the contrasts come round twice.
    again = [bundle for bundle in bundles if bundle.kind == "contrast" and chance.random() < 1 / 3]
    joined = [Bundle("line", (noise.joined(),)) for _ in range(int(JOINED_SHARE * len(bundles)))]
    for bundle in [*bundles, *again, *joined]:
        together = bundle.kind in ("ladder", "contrast")
        for part in [bundle] if together else [Bundle("line", (line,)) for line in bundle.lines]:
            # Effects of one domain share a batch, since those are the ones that are hard to tell apart.
            pool = str(part.lines[0].labels["elshore.domain"]) if part.kind == "contrast" else part.kind
            pools.setdefault(pool, []).append((part, [noise.roughen(line) for line in part.lines]))
    batches = []
    for items in pools.values():
        items.sort(key=lambda item: max(map(len, item[1])) * chance.uniform(0.88, 1.12))
        step = BATCH_LINES * len(items) // sum(len(texts) for _, texts in items)
        batches += [items[start : start + step] for start in range(0, len(items), step)]
    chance.shuffle(batches)
    return batches


def finetune(
    bundles: Sequence[Bundle], base: str, teacher: str, layers: int, epochs: int, progress: Progress
) -> Network:
    torch.manual_seed(0)
    chance = random.Random(0)
    lines = [line for bundle in bundles for line in bundle.lines]
    network = Network(load_pretrained(base), layers)
    asking = progress.add_task("Asking the teacher", total=None)
    meanings = _taught_meanings(base, teacher, [line.text for line in lines])
    progress.update(asking, total=1, completed=1)
    objective = Objective(network.feature_width, lines, meanings)
    noise = Noise(lines, seed=0)
    batches = [batch for _ in range(epochs) for batch in _batches(bundles, noise, chance)]

    body = [weights for weights in network.transformer.parameters() if weights.requires_grad]
    heads = [*network.effect.parameters(), *objective.parameters()]
    groups = [{"params": body, "lr": LEARNING_RATE}, {"params": heads, "lr": HEAD_LEARNING_RATE}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    total = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min(20 * (step + 1), total - step) / total)
    network.train()
    for batch in progress.track(batches, description="Fine-tuning"):
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network.encode([text for _, texts in batch for text in texts])
        objective([bundle for bundle, _ in batch], *outputs).backward()
        nn.utils.clip_grad_norm_(body, 2.0, foreach=True)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return network
