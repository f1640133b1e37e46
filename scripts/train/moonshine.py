"""Moonshine tiny as PyTorch modules. Its weights are read back from the quantised files in its makers' wheel."""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.hearing.encoder import WIDTH
from companion.hearing.moonshine.network import embedded_folder, read_tokens

# The reader of .ort files comes with onnxruntime, but imports itself as if it were at the top.
sys.path.append(str(Path(onnxruntime.__file__).parent / "tools" / "ort_format_model"))
from ort_flatbuffers_py.fbs.InferenceSession import InferenceSession

HEADS, LAYERS, TOKENS = 8, 6, 32_768
ROTARY = 32  # of each head's 36 dimensions, so many carry the position
NUMBER_TYPES = {1: np.float32, 2: np.uint8, 3: np.int8}


def _graphs(graph: Any) -> Iterator[Any]:
    yield graph
    for node in map(graph.Nodes, range(graph.NodesLength())):
        for attribute in map(node.Attributes, range(node.AttributesLength())):
            if attribute.G() is not None:
                yield from _graphs(attribute.G())


def dequantised(stored: dict[str, np.ndarray], key: str) -> np.ndarray:
    stem = key.removesuffix("_quantized")
    return np.asarray((stored[key].astype(np.float32) - stored[f"{stem}_zero_point"]) * stored[f"{stem}_scale"])


def _read_weights(name: str) -> dict[str, Tensor]:
    """A quantised matrix has lost its name, so it takes that of the node which uses it."""
    graphs = list(_graphs(InferenceSession.GetRootAs((embedded_folder() / name).read_bytes(), 0).Model().Graph()))
    stored = {}
    for tensor in (graph.Initializers(n) for graph in graphs for n in range(graph.InitializersLength())):
        if tensor.DataType() in NUMBER_TYPES and tensor.RawDataLength():
            numbers = tensor.RawDataAsNumpy().view(NUMBER_TYPES[tensor.DataType()])
            stored[tensor.Name().decode()] = numbers.reshape([tensor.Dims(n) for n in range(tensor.DimsLength())])

    weights = {key.removesuffix("_merged_0").removesuffix("_add_tensor"): value for key, value in stored.items()}
    for key in stored:
        if "embed_tokens" in key and key.endswith("_quantized"):
            weights["embedding"] = dequantised(stored, key)
    for node in (graph.Nodes(n) for graph in graphs for n in range(graph.NodesLength())):
        *path, operation = node.Name().decode().strip("/").split("/")
        if operation == "MatMul_quant":
            weights[".".join([*path, "weight"])] = dequantised(stored, node.Inputs(1).decode()).T
    return {key.removeprefix("model.decoder."): torch.tensor(np.array(value)) for key, value in weights.items()}


@cache
def _token_ids() -> dict[str, int]:
    return {token: number for number, token in enumerate(read_tokens(embedded_folder()))}


@cache
def tokenise(word: str) -> list[int]:
    """Byte-pair encoding, in which the tokens that were learnt first are merged first."""
    ids, pieces = _token_ids(), list(word)
    while merges := [
        (ids[left + right], at) for at, (left, right) in enumerate(pairwise(pieces)) if left + right in ids
    ]:
        _, at = min(merges)
        pieces[at : at + 2] = ["".join(pieces[at : at + 2])]
    return [ids[piece] for piece in pieces]


def _with_positions(heads: Tensor) -> Tensor:
    angles = torch.arange(heads.shape[2])[:, None] * 10_000 ** (-torch.arange(0, ROTARY, 2) / ROTARY)
    even, odd = heads[..., 0:ROTARY:2], heads[..., 1:ROTARY:2]
    cos, sin = angles.cos(), angles.sin()
    # Queries and keys are only ever multiplied together, so the order of their dimensions does not matter.
    return torch.cat([even * cos - odd * sin, odd * cos + even * sin, heads[..., ROTARY:]], -1)


def _norm() -> nn.LayerNorm:
    return nn.LayerNorm(WIDTH, bias=False)


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.q_proj, self.k_proj, self.v_proj, self.o_proj = (nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(4))

    def forward(self, states: Tensor, source: Tensor | None = None, mask: Tensor | None = None) -> Tensor:
        def split(projected: Tensor) -> Tensor:
            return projected.reshape(projected.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)

        attended = states if source is None else source
        queries, keys, values = split(self.q_proj(states)), split(self.k_proj(attended)), split(self.v_proj(attended))
        if source is None:
            queries, keys = _with_positions(queries), _with_positions(keys)
        # Written out, because PyTorch's own attention is slow to train in half precision.
        scores = queries @ keys.transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        if mask is not None:
            scores = scores.masked_fill(~mask, -torch.inf)
        mixed = scores.softmax(-1) @ values
        return self.o_proj(mixed.transpose(1, 2).flatten(2))


class EncoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.self_attn, self.input_layernorm, self.post_attention_layernorm = Attention(), _norm(), _norm()
        self.mlp = nn.ModuleDict({"fc1": nn.Linear(WIDTH, 4 * WIDTH), "fc2": nn.Linear(4 * WIDTH, WIDTH)})

    def forward(self, states: Tensor) -> Tensor:
        states = states + self.self_attn(self.input_layernorm(states))
        return states + self.mlp.fc2(functional.gelu(self.mlp.fc1(self.post_attention_layernorm(states))))


class DecoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.self_attn, self.encoder_attn = Attention(), Attention()
        self.input_layernorm, self.post_attention_layernorm, self.final_layernorm = _norm(), _norm(), _norm()
        self.mlp = nn.ModuleDict({"fc1": nn.Linear(WIDTH, 8 * WIDTH), "fc2": nn.Linear(4 * WIDTH, WIDTH)})

    def forward(self, states: Tensor, sound: Tensor, is_sound: Tensor) -> Tensor:
        earlier = torch.ones(states.shape[1], states.shape[1], dtype=torch.bool).tril()
        states = states + self.self_attn(self.input_layernorm(states), mask=earlier)
        states = states + self.encoder_attn(self.post_attention_layernorm(states), sound, is_sound[:, None, None])
        value, gate = self.mlp.fc1(self.final_layernorm(states)).chunk(2, -1)
        return states + self.mlp.fc2(functional.silu(gate) * value)


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.groupnorm = nn.Conv1d(1, WIDTH, 127, 64, bias=False), nn.GroupNorm(1, WIDTH)
        self.conv2, self.conv3 = nn.Conv1d(WIDTH, 2 * WIDTH, 7, 3), nn.Conv1d(2 * WIDTH, WIDTH, 3, 2)
        self.layers, self.layer_norm = nn.ModuleList(EncoderLayer() for _ in range(LAYERS)), _norm()
        weights = _read_weights("encoder_model.ort")
        weights["groupnorm.weight"] = weights["onnx::Mul_2080"][:, 0]
        weights["groupnorm.bias"] = weights["onnx::Add_2081"][:, 0]
        self.load_state_dict({name: weights[name] for name in self.state_dict()})
        for layer in (self.conv1, self.groupnorm, self.conv2):  # training these would cost a third more
            layer.requires_grad_(False)

    def forward(self, sound: Tensor) -> list[Tensor]:
        """The states after the convolutions, after each layer, and at the end."""
        bands = functional.gelu(self.conv2(self.groupnorm(torch.tanh(self.conv1(sound[:, None])))))
        states = [functional.gelu(self.conv3(bands)).transpose(1, 2).float()]
        for layer in self.layers:
            states.append(layer(states[-1]))
        return [*states, self.layer_norm(states[-1])]


class Decoder(nn.Module):
    """Never trained, so that the box can use the one in the wheel."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding, self.proj_out = nn.Parameter(torch.empty(TOKENS, WIDTH)), nn.Linear(WIDTH, TOKENS, bias=False)
        self.layers, self.norm = nn.ModuleList(DecoderLayer() for _ in range(LAYERS)), _norm()
        weights = _read_weights("decoder_model_merged.ort")
        self.load_state_dict({name: weights[name] for name in self.state_dict()})
        self.requires_grad_(False)

    def forward(self, tokens: Tensor, sound: Tensor, is_sound: Tensor, is_wanted: Tensor) -> Tensor:
        """Logits for the next token, only at the places where they are wanted."""
        states = self.embedding[tokens]
        for layer in self.layers:
            states = layer(states, sound, is_sound)
        return self.proj_out(self.norm(states[is_wanted])).float()
