"""From a torch network to the graphs that run it: in place during training, and as ONNX afterwards."""

import warnings
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from torch import nn

from glossator.models.folder import Graph

_WORTH_HALVING = 1024  # weights in a tensor


def as_graph(network: nn.Module) -> Graph:
    """The network behind the interface of its exported graph. Inputs are passed in the order given."""

    def run(inputs: Mapping[str, NDArray[Any]]) -> Sequence[NDArray[Any]]:
        device = next(chain(network.parameters(), network.buffers())).device
        with torch.no_grad():
            outputs = network(*(torch.as_tensor(array, device=device) for array in inputs.values()))
        return [output.cpu().numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs])]

    return run


def export(network: nn.Module, example: Mapping[str, NDArray[Any]], free_axes: Mapping[str, int], path: Path) -> None:
    """Write the network as ONNX. The first `free_axes[name]` axes of each input may have any size."""
    with warnings.catch_warnings(action="ignore"):  # the tracer warns of itself; tests compare its result with torch
        torch.onnx.export(
            network.cpu().eval(),
            tuple(map(torch.as_tensor, example.values())),
            path,
            input_names=list(example),
            dynamic_axes={name: {axis: f"{name}_{axis}" for axis in range(free_axes[name])} for name in example},
            opset_version=18,
            dynamo=False,  # tracing keeps an LSTM as one operator over any length
        )
    model = onnx.load(path)
    _store_as_half(model.graph)
    onnx.save(model, path)


def _store_as_half(graph: onnx.GraphProto) -> None:
    """Halve the file. ONNX Runtime folds the casts when it loads the graph, and computes in full precision."""
    for tensor in graph.initializer:
        weights = numpy_helper.to_array(tensor)
        if weights.dtype == np.float32 and weights.size >= _WORTH_HALVING:
            name = tensor.name
            tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
