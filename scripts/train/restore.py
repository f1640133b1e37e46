"""From the shipped ONNX file back to PyTorch, so that training can go on from it."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array

from scripts.train.model import HIDDEN, Network
from scripts.train.moonshine import dequantised


def restore(network: Network, path: Path) -> None:
    """The spelling head is not shipped, and the frozen layers are Moonshine's, so those are left as they are."""
    graph = onnx.load(path).graph
    stored = {tensor.name: to_array(tensor) for tensor in graph.initializer}
    weights = {name.removeprefix("network."): value for name, value in stored.items()}
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            weights[_weight_used_by(node.name)] = dequantised(stored, node.input[1]).T
        elif node.op_type == "GRU":
            weights |= _gru_weights(*(stored[name] for name in node.input[1:4]))
    for name, parameter in network.named_parameters():
        if parameter.requires_grad and not name.startswith("spell"):
            parameter.data.copy_(torch.tensor(weights[name]).reshape(parameter.shape))


def _weight_used_by(node: str) -> str:
    """A node's name is the path of the modules that were called, which leaves out those that only hold others."""
    path = ".".join(node.split("/")[2:-1])
    return f"{path}.weight".replace(".fc", ".mlp.fc").replace("gather.gather", "gather")


def _gru_weights(inputs: np.ndarray, states: np.ndarray, biases: np.ndarray) -> dict[str, np.ndarray]:
    """ONNX has the update gate before the reset gate, and PyTorch has it after."""
    order = np.arange(3 * HIDDEN).reshape(3, HIDDEN)[[1, 0, 2]].ravel()
    weights = {}
    for way, suffix in enumerate(("l0", "l0_reverse")):
        input_bias, state_bias = np.split(biases[way], 2)
        parts = {"weight_ih": inputs[way], "weight_hh": states[way], "bias_ih": input_bias, "bias_hh": state_bias}
        weights |= {f"context.{name}_{suffix}": part[order] for name, part in parts.items()}
    return weights
