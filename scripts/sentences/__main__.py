"""Rebuilds companion/sentences/classifier.onnx."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from companion.sentences.classifier import WEIGHTS, tokenise
from scripts.sentences.examples import Example, Writer, written

START = "sentence-transformers/all-MiniLM-L12-v2"  # Apache-2.0
PASSES, BATCH = 8, 48
ENCODER_RATE, HEAD_RATE, WARM_UP = 1.2e-4, 3e-3, 0.06
HAS_HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
KINDS = sorted(written())


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(START, attn_implementation="eager", add_pooling_layer=False)
        self.encoder.embeddings.requires_grad_(False)  # so that words which it never meets keep their places
        self.head = nn.Linear(self.encoder.config.hidden_size, len(KINDS))

    def forward(self, tokens: Tensor) -> Tensor:
        return self.head(self.encoder(tokens).last_hidden_state.mean(1)).float().softmax(-1)


def batches(examples: list[Example], ids: Mapping[str, int], random: Random) -> Iterator[tuple[Tensor, Tensor]]:
    """Tokens, and which kinds are right. A batch's sentences are of one length, so none needs padding."""
    by_length: dict[int, list[tuple[list[int], list[bool]]]] = {}
    for example in random.sample(examples, len(examples)):
        tokens = tokenise(example.words, ids)
        by_length.setdefault(len(tokens), []).append((tokens, [kind in example.kinds for kind in KINDS]))
    groups = [rows[start : start + BATCH] for rows in by_length.values() for start in range(0, len(rows), BATCH)]
    for group in random.sample(groups, len(groups)):
        tokens, is_right = zip(*group, strict=True)
        yield torch.tensor(tokens), torch.tensor(is_right)


def fit(network: Network, ids: Mapping[str, int]) -> None:
    random = Random(0)
    writer = Writer(random)
    steps = [batch for _ in range(PASSES) for batch in batches(writer.one_pass(), ids, random)]
    groups = [{"params": network.encoder.encoder.parameters()}, {"params": network.head.parameters()}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    rates = [ENCODER_RATE, HEAD_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, len(steps), pct_start=WARM_UP, cycle_momentum=False
    )
    for step, (tokens, is_right) in enumerate(steps):
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_HALF_PRECISION):
            chances = network.train()(tokens)
        loss = -(chances * is_right).sum(1).log().sum() / BATCH
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 200 == 0:
            print(f"step {step} of {len(steps)}: {loss.item():.3f}", flush=True)


def export(network: Network, ids: Mapping[str, int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full_size = Path(folder, "full.onnx")
        sample = (torch.zeros(1, 5, dtype=torch.long),)
        axes = {"tokens": {1: "length"}}
        torch.onnx.export(network.eval(), sample, full_size, input_names=["tokens"], dynamic_axes=axes, dynamo=False)
        # Without the reduced range, eight-bit sums overflow on many x86 processors.
        quantize_dynamic(full_size, WEIGHTS, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    model = onnx.load(WEIGHTS)
    onnx.helper.set_model_props(
        model, {"kinds": " ".join(KINDS), "tokens": "\n".join(sorted(ids, key=ids.__getitem__))}
    )
    onnx.save(model, WEIGHTS)


def main() -> None:
    torch.manual_seed(0)
    network, ids = Network(), AutoTokenizer.from_pretrained(START).get_vocab()
    fit(network, ids)
    export(network, ids)


if __name__ == "__main__":
    main()
