"""A sentence-transformers model with the three outputs that are served, and its export to int8 ONNX."""

import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import normalize

from assistant.errors import InputError
from assistant.language.encoder import ENCODER_FILE, TOKENIZER_FILE
from assistant.language.encoding import EFFECT_WIDTH, Encoding


def load_pretrained(name: str) -> SentenceTransformer:
    try:
        return SentenceTransformer(name, device="cpu", model_kwargs={"attn_implementation": "eager"})
    except (OSError, ValueError) as error:
        raise InputError(f"{name} is not a sentence-transformers model on the hub or in a folder: {error}") from error


class OneSentenceAttention(nn.Module):
    """BERT's self-attention for a single unpadded sentence, in one product and with no shapes to work out.

    It gives the same numbers, and serves a fifth faster.
    """

    def __init__(self, general: nn.Module) -> None:
        super().__init__()
        parts = (general.query, general.key, general.value)
        self.heads, self.width = general.num_attention_heads, general.attention_head_size
        self.project = nn.Linear(general.query.in_features, 3 * self.heads * self.width)
        self.project.weight = nn.Parameter(torch.cat([part.weight for part in parts]))
        self.project.bias = nn.Parameter(torch.cat([part.bias for part in parts]))

    def forward(self, states: Tensor, *_: object, **__: object) -> tuple[Tensor, None]:
        query, key, value = self.project(states).view(-1, 3 * self.heads, self.width).transpose(0, 1).split(self.heads)
        attended = (query @ key.transpose(1, 2) / self.width**0.5).softmax(-1) @ value
        return attended.transpose(0, 1).reshape(1, -1, self.heads * self.width), None


class Network(nn.Module):
    """The mean of the tokens keeps its general meaning, while the first token is free to specialise for the heads."""

    def __init__(self, base: SentenceTransformer, layers: int) -> None:
        super().__init__()
        self.tokenizer = base.tokenizer
        self.transformer = base[0].auto_model
        self.transformer.get_input_embeddings().requires_grad_(False)
        if encoder := getattr(self.transformer, "encoder", None):
            # Every layer costs time in every suggestion. Alternate ones below the top two are missed least.
            spare = range(len(encoder.layer) - 3, 0, -2)[: max(len(encoder.layer) - layers, 0)]
            encoder.layer = nn.ModuleList(layer for at, layer in enumerate(encoder.layer) if at not in spare)
        self.feature_width = 3 * self.transformer.config.hidden_size
        self.effect = nn.Linear(self.feature_width, EFFECT_WIDTH)

    def forward(self, tokens: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor]:
        states = self.transformer(input_ids=tokens, attention_mask=mask)[0].float()
        mean = states.mean(1) if mask is None else (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        # The peak lets one clause of a long sentence speak up, as the second half of a combined command must.
        peak = (states if mask is None else states.masked_fill(mask[..., None] == 0, -1e4)).amax(1)
        features = torch.cat([states[:, 0], mean, peak], dim=1)
        return normalize(mean), normalize(self.effect(features).float()), features

    def encode(self, texts: list[str]) -> tuple[Tensor, Tensor, Tensor]:
        batch = self.tokenizer(texts, padding=True, truncation=True, max_length=128, return_tensors="pt")
        return self.forward(batch["input_ids"], batch["attention_mask"])

    def export(self, folder: Path) -> None:
        """After this, the network takes only one sentence at a time."""
        if self.transformer.config.model_type == "bert":
            for layer in self.transformer.encoder.layer:
                layer.attention.self = OneSentenceAttention(layer.attention.self)
        self.eval()
        with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
            exact = Path(scratch) / ENCODER_FILE
            torch.onnx.export(
                self,
                (self.tokenizer(["a few words to trace"], return_tensors="pt")["input_ids"],),
                exact,
                input_names=["tokens"],
                output_names=list(Encoding._fields),
                dynamic_axes={"tokens": {1: "length"}},
                opset_version=17,
                dynamo=False,
            )
            # Without VNNI, x86 sums int8 products in 16 bits, which full-range weights overflow.
            quantize_dynamic(
                exact, folder / ENCODER_FILE, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
            )
        tokenizer = Tokenizer.from_str(self.tokenizer.backend_tokenizer.to_str())
        tokenizer.no_padding()
        # After long scene-setting, the request usually comes last.
        tokenizer.enable_truncation(256, direction="left")
        tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
