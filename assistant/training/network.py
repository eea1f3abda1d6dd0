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
from assistant.language.encoder import EFFECT_WIDTH, ENCODER_FILE, TOKENIZER_FILE, Encoding


def load_pretrained(name: str) -> SentenceTransformer:
    try:
        return SentenceTransformer(name, device="cpu", model_kwargs={"attn_implementation": "eager"})
    except (OSError, ValueError) as error:
        raise InputError(f"{name} is not a sentence-transformers model on the hub or in a folder: {error}") from error


class Network(nn.Module):
    """The mean of the tokens keeps its general meaning, while the first token is free to specialise for the heads."""

    def __init__(self, base: SentenceTransformer) -> None:
        super().__init__()
        self.tokenizer = base.tokenizer
        self.transformer = base[0].auto_model
        self.transformer.get_input_embeddings().requires_grad_(False)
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
